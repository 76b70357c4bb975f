/* Writes MLIR text, byte for byte as `mlir-opt` does. Below the entry points is what a `print` hook
 * works with. */
#ifndef RRC_IR_PRINTER_H
#define RRC_IR_PRINTER_H

#include "ir/op.h"

typedef enum PrintFlag {
    PRINT_GENERIC = 1 << 0, /* Safe for IR that does not verify. */
    PRINT_LOCATIONS = 1 << 1,
    PRINT_LOCAL_SCOPE = 1 << 2,  /* No aliases; number values from the nearest isolated op. */
    PRINT_SKIP_REGIONS = 1 << 3, /* `{...}` for each. */
} PrintFlag;

/* Appends an op. One without a parent comes with its aliases and a final newline; any other keeps
 * the value names that it has in the whole. */
void print_op(const Op *op, unsigned flags, Text *out);

/* Takes all the text in `out`, and empties it. */
typedef void (*TextDrain)(Text *out, void *data);

/* The same, but calls `drain` on `out` as it goes, where it can. The last part stays in `out`. */
void print_op_draining(const Op *op, unsigned flags, Text *out, TextDrain drain, void *data);

/* The bytes of `out` that an op took. */
typedef struct OpSpan {
    const Op *op;
    size_t start, end;
} OpSpan;

typedef VEC(OpSpan) OpSpans;

/* As print_op(), and appends a span for each op printed, in order. Needs PRINT_LOCAL_SCOPE. */
void print_op_with_spans(const Op *op, unsigned flags, Text *out, OpSpans *spans);
/* The same as a string for messages, which the context owns. */
const char *op_text(const Op *op, unsigned flags);

/* The buffer being written, for the text_ functions. */
Text *printer_text(Printer *printer);
void print_text(Printer *printer, const char *text);
PRINTF_LIKE(2, 3) void print_format(Printer *printer, const char *format, ...);
void print_int(Printer *printer, int64_t value);
/* `?` for DYNAMIC. */
void print_extent(Printer *printer, int64_t extent);
/* `[1, 2]` */
void print_integer_list(Printer *printer, IntList values);
/* A line break, and the current op's indentation. */
void print_newline(Printer *printer);
/* By one step, for the lines that follow. */
void printer_indent(Printer *printer);
void printer_outdent(Printer *printer);
/* In quotes, with escapes. */
void print_string(Printer *printer, Str text);
void print_symbol_name(Printer *printer, Str name);
void print_enum(Printer *printer, const EnumDef *enumeration, uint64_t value);

void print_type(Printer *printer, const Type *type);
/* A dialect's type without its `!dialect.name`. */
void print_short_type(Printer *printer, const Type *type);
/* Lists have ", " between their items. */
void print_types(Printer *printer, TypeList types);
void print_value_types(Printer *printer, Values values);
/* " -> " and the result types, or nothing if there are none. */
void print_optional_arrow_types(Printer *printer, TypeList types);
/* `(inputs) -> results` */
void print_functional_type(Printer *printer, TypeList inputs, TypeList results);
/* The named types whose bodies are being printed, innermost last. A hook pushes and pops. */
TypeVec *printer_open_types(Printer *printer);

void print_attr(Printer *printer, const Attr *attr);
void print_attr_without_type(Printer *printer, const Attr *attr);
/* `(d0) -> (d0 + 1)` */
void print_bare_affine_map(Printer *printer, AffineMap map);
/* The map's results with its operands in place: `%i + 1, symbol(%n)` */
void print_value_exprs(Printer *printer, AffineMap map, Values operands);
/* A dialect's attribute without its `#dialect.name`. */
void print_short_attr(Printer *printer, const Attr *attr);
/* " {a = 1}" or " attributes {a = 1}", or nothing if no attribute is left. `elided` holds the
 * space-separated names to leave out, or is NULL. Operand segments are always left out. */
void print_attr_dict(Printer *printer, const Op *op, const char *elided);
void print_attr_dict_with_keyword(Printer *printer, const Op *op, const char *elided);

void print_value(Printer *printer, const Value *value);
void print_values(Printer *printer, Values values);
/* `%name: type {attrs}`, and its location if those are on. `attrs` may be NULL. */
void print_argument(Printer *printer, const Value *argument, const Attr *attrs);
/* Just that location, after a space. */
void print_argument_location(Printer *printer, const Value *argument);
void print_successor(Printer *printer, const Block *block);
/* `^bb1(%a : i32)` */
void print_successor_and_operands(Printer *printer, const Block *block, Values operands);

typedef enum RegionStyle {
    REGION_PLAIN = 0,
    REGION_HIDE_ARGUMENTS = 1 << 0, /* The op's syntax has shown those of the entry block. */
    REGION_HIDE_TERMINATOR = 1 << 1,
    REGION_SHOW_EMPTY_BLOCK = 1 << 2,
} RegionStyle;

/* From its name on, for an op that its parent shows in line. */
void print_op_without_results(Printer *printer, const Op *op);
/* From `{` to `}`. */
void print_region(Printer *printer, const Region *region, unsigned style);

#endif
