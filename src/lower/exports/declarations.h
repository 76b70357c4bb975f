/* What the callers of a module's exports need to know, as text. */
#ifndef RRC_LOWER_EXPORTS_DECLARATIONS_H
#define RRC_LOWER_EXPORTS_DECLARATIONS_H

#include "ir/op.h"

/* A header for C and C++. */
void write_c_header(const Op *module, Text *out);
/* JSON, for bindings to other languages. docs/calling.md has the format. */
void write_signatures(const Op *module, Text *out);

/* As Reussir source has them: `[u8; ?, 3]`, and `fn f(a: u8) -> f32`. */
void write_source_type(const Type *type, Text *out);
void write_source_declaration(const Op *export, Text *out);

#endif
