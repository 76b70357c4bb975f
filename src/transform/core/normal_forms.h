/* A normal form is a property of an op and of everything in it, written as an attribute.
 * `!transform.normalized_op<#form>` holds only ops that have it, and `transform.payload` holds only
 * IR that does. To add one, have an attribute of an extension implement this interface. */
#ifndef RRC_TRANSFORM_CORE_NORMAL_FORMS_H
#define RRC_TRANSFORM_CORE_NORMAL_FORMS_H

#include "ir/op.h"

typedef struct NormalForm {
    /* Looks at one op, not at those inside it. Says how it breaks the form, or returns NULL. */
    const char *(*violation)(const Op *op);
} NormalForm;

DECLARE_INTERFACE(NormalForm);

#endif
