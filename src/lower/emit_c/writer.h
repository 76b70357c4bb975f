/* What the C emitter's files share.
 *
 * Each SSA value becomes a variable, each block a label, and each op one statement. All memory goes
 * through memcpy(), so C's rules on aliasing and alignment never apply. */
#ifndef RRC_LOWER_EMIT_C_WRITER_H
#define RRC_LOWER_EMIT_C_WRITER_H

#include "dialect/llvm/llvm.h"
#include "lower/codegen.h"

typedef struct CWriter {
    const CodegenOptions *options;
    Arena arena;      /* Holds every string that the functions below return. */
    Text definitions; /* The type definitions, each after those of its members. */
    Text *out;        /* Where statements go. */
    Map types;        /* From a type to its name in C. */
    Map symbols;      /* From a symbol's name to its name in C. */
    Map functions;    /* From a function's name to its op. */
    Map formulas;     /* From an OpDef to its Formula; see formulas.c. */
    const Op *op;     /* The current op. */
    bool has_stack;   /* Whether the current function keeps a list for rr_push(). */
    bool has_failed;
} CWriter;

#define FORMAT(writer, ...) arena_format(&(writer)->arena, __VA_ARGS__)

/* Reports, once, that the current op has no counterpart in C. */
void refuse_in_c(CWriter *writer, const char *reason);

/* ---- values.c ---- */

/* Ready to stand before a name: `uint8_t `, or `void *`. */
const char *c_type(CWriter *writer, const Type *type);
/* The unsigned or signed C type that holds at least `width` bits. */
const char *c_integer_type(unsigned width, bool is_signed);
/* A variable, or a literal. A value's number is in its `scratch`. */
const char *c_value(CWriter *writer, const Value *value);
/* Whether it is written as a literal at each use, so that it needs no variable. */
bool is_literal(const Value *value);
/* A scalar constant, or the elements of an array or a vector in braces. `as_bits` spells floats as
 * the integers with their bits, since a global's initializer cannot call a function. */
const char *c_constant(CWriter *writer, const Attr *value, const Type *type, bool as_bits);
/* The members that a position names, such as `.m1.items[3]`. */
const char *c_member_path(CWriter *writer, const Type *aggregate, IntList position);
/* A string literal, in which every character that could be special to C is escaped. */
const char *c_string(CWriter *writer, Str text);
int64_t struct_member_offset(const Type *type, size_t index);

/* ---- formulas.c ---- */

void index_formulas(CWriter *writer);
/* Returns false if the op is not arithmetic, a comparison or a conversion. */
bool write_formula(CWriter *writer, const Op *op);
/* An integer, read as signed. */
const char *c_signed_value(CWriter *writer, const Value *value);
/* `def` applied to two scalars of one type. */
const char *c_binary(CWriter *writer, const OpDef *def, const Type *type, const char *a,
                     const char *b);

/* ---- calls.c ---- */

/* `uint8_t name(int8_t, void *)` */
const char *function_declarator(CWriter *writer, const Op *function, const char *name,
                                bool names_parameters);
/* Reports an error if the function or the call needs a calling convention that C cannot express. */
void require_c_convention(CWriter *writer, const Op *op);
/* The statements that open a function's body. */
void receive_parameters(CWriter *writer, const Op *function, bool is_visible);
void write_call(CWriter *writer);
void write_return(CWriter *writer);

/* ---- statements.c ---- */

PRINTF_LIKE(2, 3) void write_line(CWriter *writer, const char *format, ...);
/* Whether an llvm.alloca can be an ordinary local array. */
bool is_fixed_slot(const Op *op);
void write_statement(CWriter *writer, const Op *op);

#endif
