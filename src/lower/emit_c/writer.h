/* What the C emitter's files share.
 *
 * Each SSA value becomes a variable, each block a label, and each op one statement. All memory goes
 * through memcpy(), so C's rules on aliasing and alignment never apply. */
#ifndef RRC_LOWER_EMIT_C_WRITER_H
#define RRC_LOWER_EMIT_C_WRITER_H

#include "dialect/llvm/llvm.h"
#include "lower/codegen.h"

typedef struct Writer {
    const CodegenOptions *options;
    Arena arena;      /* Holds every string that the functions below return. */
    Text definitions; /* Of the types, each after those that it holds. */
    Text *out;        /* Where statements go. */
    Map types;        /* To their names in C. */
    Map symbols;      /* From their own names to those in C. */
    Map functions;    /* From their own names to their ops. */
    Map formulas;     /* From an OpDef; see formulas.c. */
    const Op *op;     /* The one at hand, for errors. */
    bool has_stack;   /* Whether the function at hand keeps a list for rr_push(). */
    bool has_failed;
} Writer;

#define FORMAT(writer, ...) arena_format(&(writer)->arena, __VA_ARGS__)

/* Reports, once, that the op at hand has no counterpart in C. */
void refuse_in_c(Writer *writer, const char *reason);

/* ---- values.c ---- */

/* Ready to stand before a name: `uint8_t `, or `void *`. */
const char *c_type(Writer *writer, const Type *type);
/* The unsigned or signed C type that holds at least `width` bits. */
const char *c_integer_type(unsigned width, bool is_signed);
/* A variable, or a literal. A value's number is in its `scratch`. */
const char *c_value(Writer *writer, const Value *value);
/* Whether its uses spell it out, so that it needs no variable. */
bool is_literal(const Value *value);
/* For a scalar, or in braces for an array's or a vector's elements. `as_bits` spells floats as the
 * integers with their bits, since a global's initializer cannot call a function. */
const char *c_constant(Writer *writer, const Attr *value, const Type *type, bool as_bits);
/* The members that a position names, such as `.m1.items[3]`. */
const char *c_member_path(Writer *writer, const Type *aggregate, IntList position);
/* In quotes, with nothing in it that C could take for more than text. */
const char *c_string(Writer *writer, Str text);
int64_t struct_member_offset(const Type *type, size_t index);

/* ---- formulas.c ---- */

void index_formulas(Writer *writer);
/* Returns false if the op is not arithmetic, a comparison or a conversion. */
bool write_formula(Writer *writer, const Op *op);
/* An integer, read as signed. */
const char *c_signed_value(Writer *writer, const Value *value);
/* `def` applied to two scalars of one type. */
const char *c_binary(Writer *writer, const OpDef *def, const Type *type, const char *a,
                     const char *b);

/* ---- calls.c ---- */

/* `uint8_t name(int8_t, void *)` */
const char *function_declarator(Writer *writer, const Op *function, const char *name,
                                bool names_parameters);
/* Refuses a function or a call that C would not pass values to as other code expects. */
void require_c_convention(Writer *writer, const Op *op);
/* The statements that open a function's body. */
void receive_parameters(Writer *writer, const Op *function, bool is_visible);
void write_call(Writer *writer);
void write_return(Writer *writer);

/* ---- statements.c ---- */

PRINTF_LIKE(2, 3) void write_line(Writer *writer, const char *format, ...);
/* Whether an llvm.alloca can be an ordinary local array. */
bool is_fixed_slot(const Op *op);
void write_statement(Writer *writer, const Op *op);

#endif
