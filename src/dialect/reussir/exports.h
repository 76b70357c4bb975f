/*
 * `reussir.export`: a function that other languages call with the platform's convention.
 *
 * Its `signature` holds the types as the source has them: `si32`, `ui8`, `i1` and floats for
 * numbers, memrefs for arrays, and tuples. The caller's buffers reach the function as *external
 * boxes*, which point at their elements: see runtime/runtime.h. They can go wherever a box of their
 * type can, so the module lists those types, and every view of one allows for both kinds of box.
 */
#ifndef RRC_DIALECT_REUSSIR_EXPORTS_H
#define RRC_DIALECT_REUSSIR_EXPORTS_H

#include "dialect/reussir/reussir.h"

/* On a module with exports: the array types in their signatures. */
#define EXTERNAL_ARRAYS_ATTR "reussir.external_arrays"
/* On an op that allocates an array: the position of the result that the array may become, among the
 * parts of the current export's result. */
#define RESULT_PART_ATTR "reussir.result_part"

/* One number or array in a signature. The members of a tuple are parts, in order. */
typedef struct ExportPart {
    const char *name; /* `result`, a parameter's, or such as `pair_0`. It may be no C identifier. */
    const Type *number; /* The number, or each element, as the signature has it. */
    const Type *type;   /* As the function has it. */
    IntList shape;      /* Empty for a number. */
    size_t parameter;   /* Which of the signature's inputs holds it. */
    int64_t offset;     /* Where it lies in that parameter, or in the result. */
    bool is_result;
} ExportPart;

/* The parameters' parts come first. The context owns all of it. */
typedef struct ExportParts {
    ExportPart *items;
    size_t count, capacity;
    size_t parameter_count;
    bool has_unknown_result; /* A result has a `?`. */
} ExportParts;

ExportParts export_parts(const Op *export);

/* The type that the function has for one in a signature. NULL for the empty tuple. */
const Type *exported_value_type(const Type *type);
/* The type in which C passes a number: a float of 16 bits travels as one of 32. */
const Type *passed_number_type(const Type *number);

/* The symbols that an export defines. The second and the third exist only if a result has a `?`. */
typedef enum ExportSymbol {
    EXPORT_PLAIN, /* Allocates the results that have a `?`. */
    EXPORT_INTO,  /* Takes a buffer for each result. */
    EXPORT_FREE,
    EXPORT_PACKED, /* Takes its arguments as an array, for a caller that has no C compiler. */
    EXPORT_SYMBOL_COUNT,
} ExportSymbol;

/* Interned. NULL if there is no such symbol. */
const char *export_symbol(Context *context, const char *name, ExportSymbol which,
                          bool has_unknown_result);
/* Whether C and C++ let a header declare that name, and its parameters keep theirs. */
bool is_free_c_identifier(const char *name);

/* These ask about the module that is or holds `op`. */
bool module_has_exports(const Op *op);
bool array_may_be_external(const Op *op, const Type *array);
/* Whether the op, which may be NULL, is an `array.view` of such a type. */
bool view_may_be_external(const Op *op);

/* Lists the array types of a new export in its module. */
void declare_external_arrays(Rewriter *rw, const Op *export);

/* The op's hooks. */
bool reussir_verify_export(const Op *export);
bool reussir_verify_export_symbols(const Op *export, SymbolTables *tables);

#endif
