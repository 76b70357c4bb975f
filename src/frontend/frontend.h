/* The front end: Reussir source in, a module of the reussir dialect out.
 *
 *     lex -> parse -> resolve names -> infer types -> instantiate and emit -> add reference
 * counting
 *
 * Each function's body is checked once, with its type parameters opaque, and emitted once for each
 * list of type arguments that the program reaches. */
#ifndef RRC_FRONTEND_FRONTEND_H
#define RRC_FRONTEND_FRONTEND_H

#include "ir/op.h"

typedef struct FrontendInput {
    Source *root;             /* Already added to the context. */
    const char *package_name; /* NULL for a single file, in which `mod` is an error. */
} FrontendInput;

typedef struct NameList {
    const char *const *items;
    size_t count;
} NameList;

/* The context owns all of it. */
typedef struct FrontendOutput {
    /* Detached and not yet verified, but for its inline schedules. NULL after errors. */
    Op *module;
    NameList files;   /* The names of the sources read, the root first. */
    NameList exports; /* The trampolines' symbols, in source order. */
    bool has_main;    /* Whether one of them is REUSSIR_MAIN_SYMBOL. */
} FrontendOutput;

/* The context must have the standard, reussir and transform dialects. Errors and warnings go to its
 * sink, for diag_render_framed(). */
FrontendOutput frontend_compile(Context *context, FrontendInput input);

/* Why a package cannot have this name, or NULL if it can. */
const char *frontend_check_package_name(const char *name);

#endif
