/* What the files of the linalg dialect share. */
#ifndef RRC_DIALECT_LINALG_HOOKS_H
#define RRC_DIALECT_LINALG_HOOKS_H

#include "dialect/linalg/linalg.h"
#include "ir/dominance.h"
#include "ir/printer.h"

/* MLIR's cache of a named op's maps, which shows in generic form. rrc never relies on it. */
#define MEMOIZED_MAPS_ATTR "linalg.memoized_indexing_maps"

/* The attribute `kind` of linalg.elementwise: the unary functions, the binary ones, and select. */
typedef enum ScalarFunction {
    FUNCTION_EXP,
    FUNCTION_LOG,
    FUNCTION_ABS,
    FUNCTION_CEIL,
    FUNCTION_FLOOR,
    FUNCTION_NEGF,
    FUNCTION_RECIPROCAL,
    FUNCTION_ROUND,
    FUNCTION_SQRT,
    FUNCTION_RSQRT,
    FUNCTION_SQUARE,
    FUNCTION_TANH,
    FUNCTION_ERF,
    FUNCTION_ADD,
    FUNCTION_SUB,
    FUNCTION_MUL,
    FUNCTION_DIV,
    FUNCTION_DIV_UNSIGNED,
    FUNCTION_MAX_SIGNED,
    FUNCTION_MIN_SIGNED,
    FUNCTION_MAX_UNSIGNED,
    FUNCTION_MIN_UNSIGNED,
    FUNCTION_POWF,
    FUNCTION_SELECT,
} ScalarFunction;

static inline size_t function_arity(ScalarFunction function)
{
    return function < FUNCTION_ADD ? 1 : function < FUNCTION_SELECT ? 2 : 3;
}

/* The attribute `cast`. */
typedef enum CastKind {
    CAST_SIGNED,
    CAST_UNSIGNED,
} CastKind;

/* Two array attributes. */
typedef struct Indexing {
    const Attr *maps, *iterators;
} Indexing;

typedef struct BodyBuilder BodyBuilder;
/* Builds a named op's body from its arguments, and returns what it yields. */
typedef Value *ScalarBody(BodyBuilder *builder, Values elements);

/* The `data` of a structured op's definition. */
typedef struct StructuredDef {
    /* Its indexing follows from `loops` and `maps`, or else from `index`. An op that has the
     * attribute `indexing_maps` uses those maps instead. */
    const char *loops, *maps;
    Indexing (*index)(const Op *op);

    ScalarBody *body; /* NULL if the op's text gives it. */
    size_t input_count;
    ScalarFunction function; /* Of a body that takes one. */
    bool is_contraction;
    const char *result_name;
} StructuredDef;

static inline const StructuredDef *structured_def(const OpDef *def)
{
    return def->data;
}

/* linalg.c */
extern const AttrDef linalg_iterator_attr, linalg_cast_attr, linalg_elementwise_kind_attr;
extern const EnumDef linalg_iterator_kinds;

/* structure.c */
Span structured_init_positions(const Op *op);
/* The dimensions of a ranked tensor or memref. Any other operand counts as one element. */
IntList operand_shape(const Value *operand);
const Type *operand_element_type(const Type *type);
/* The maps of a matrix product that states none. */
const Attr *linalg_default_maps(Context *context, const OpDef *def);
const Attr *linalg_identity_maps(Context *context, size_t count, size_t rank);
Indexing linalg_index_pointwise(const Op *op);
Indexing linalg_index_elementwise(const Op *op);
Indexing linalg_index_reduce(const Op *op);
Indexing linalg_index_transpose(const Op *op);
Indexing linalg_index_broadcast(const Op *op);
Indexing linalg_index_contract(const Op *op);
const Attr *linalg_memoized_maps(const Op *op);
Mixed linalg_structured_result_size(Rewriter *rw, const Op *op, size_t result, size_t dimension);

/* bodies.c */
ScalarBody linalg_copy_body, linalg_fill_body, linalg_function_body, linalg_multiply_add_body,
    linalg_quantized_body, linalg_pooling_body, linalg_random_body;
/* One for each operand's element. */
void linalg_add_arguments(Rewriter *rw, Block *body, Values operands);
/* Adds a block with those arguments. */
Block *linalg_add_body(Rewriter rw, Region *region, Values operands);
/* Fills that block for a named op with the attributes `kind` and `cast`, which may be NULL. Returns
 * NULL, or why the op does not accept such elements. */
const char *linalg_build_body(Rewriter rw, Block *body, const OpDef *def, const Attr *kind,
                              const Attr *cast);

/* syntax.c */
bool linalg_parse_generic(Parser *parser, OpDraft *draft);
void linalg_print_generic(Printer *printer, const Op *op);
bool linalg_parse_named(Parser *parser, OpDraft *draft);
void linalg_print_named(Printer *printer, const Op *op);
bool linalg_parse_elementwise(Parser *parser, OpDraft *draft);
void linalg_print_elementwise(Printer *printer, const Op *op);
bool linalg_parse_contraction(Parser *parser, OpDraft *draft);
void linalg_print_contraction(Printer *printer, const Op *op);
bool linalg_parse_with_payload(Parser *parser, OpDraft *draft);
void linalg_print_with_payload(Printer *printer, const Op *op);
bool linalg_parse_rearrangement(Parser *parser, OpDraft *draft);
void linalg_print_rearrangement(Printer *printer, const Op *op);
bool linalg_parse_yield(Parser *parser, OpDraft *draft);
void linalg_print_yield(Printer *printer, const Op *op);

/* verify.c */
bool linalg_verify_destination(const Op *op);
bool linalg_verify_structured(const Op *op);
bool linalg_verify_yield(const Op *op);
bool linalg_verify_index(const Op *op);

/* verify_ops.c */
bool linalg_verify_map(const Op *op);
bool linalg_verify_reduce(const Op *op);
bool linalg_verify_transpose(const Op *op);
bool linalg_verify_broadcast(const Op *op);
bool linalg_verify_fill(const Op *op);
bool linalg_verify_convolution(const Op *op);
bool linalg_verify_contract(const Op *op);
bool linalg_verify_matmul(const Op *op);
bool linalg_verify_batch_matmul(const Op *op);
bool linalg_verify_softmax(const Op *op);

/* winograd.c */
bool linalg_verify_winograd_filter(const Op *op);
bool linalg_verify_winograd_input(const Op *op);
bool linalg_verify_winograd_output(const Op *op);

/* packing.c */
bool linalg_parse_relayout(Parser *parser, OpDraft *draft);
void linalg_print_relayout(Printer *printer, const Op *op);
bool linalg_verify_relayout(const Op *op);
bool linalg_relayout_is_speculatable(const Op *op);
/* What a plain shape becomes, as far as the static tiles tell. The context owns the list. */
IntList packed_shape(Packing packing, IntList plain);
/* Whether a tile is known not to divide its dimension. */
bool packing_needs_padding(Packing packing);

/* tiling.c */
void linalg_build_point(Rewriter *rw, const Op *op, Values counters);

/* The files of patterns. */
bool linalg_fold_index(const Op *op, const Attr *const *constants, Folded *results);
bool linalg_fold_transpose(const Op *op, const Attr *const *constants, Folded *results);
bool linalg_fold_relayout(const Op *op, const Attr *const *constants, Folded *results);
bool linalg_skip_memref_casts(Rewriter *rw, Op *op);
/* Both give a tied result the operand's new type, and its users a cast. The second returns whether
 * the shape is a new one. */
void linalg_set_tensor_operand(Rewriter *rw, Op *op, size_t operand, Value *tensor);
bool linalg_cast_operand(Rewriter *rw, Op *op, size_t operand, IntList shape);

extern const Pattern linalg_patterns[], linalg_cast_patterns[], linalg_packing_patterns[];

#endif
