/* The table of the linalg dialect. */
#include "dialect/affine/affine.h"
#include "dialect/arith/arith.h"
#include "dialect/linalg/hooks.h"
#include "dialect/linalg/tiles.h"
#include "dialect/math/math.h"
#include "dialect/memref/memref.h"
#include "dialect/tensor/tensor.h"
#include "ir/effects.h"
#include "ir/interfaces/result_sizes.h"

/* ---- Attributes ---- */

/* clang-format off */
#define UNARY_CASES                                                                        \
    {"exp", FUNCTION_EXP}, {"log", FUNCTION_LOG}, {"abs", FUNCTION_ABS},                   \
    {"ceil", FUNCTION_CEIL}, {"floor", FUNCTION_FLOOR}, {"negf", FUNCTION_NEGF},           \
    {"reciprocal", FUNCTION_RECIPROCAL}, {"round", FUNCTION_ROUND},                        \
    {"sqrt", FUNCTION_SQRT}, {"rsqrt", FUNCTION_RSQRT}, {"square", FUNCTION_SQUARE},       \
    {"tanh", FUNCTION_TANH}, {"erf", FUNCTION_ERF}
#define BINARY_CASES                                                                       \
    {"add", FUNCTION_ADD}, {"sub", FUNCTION_SUB}, {"mul", FUNCTION_MUL},                   \
    {"div", FUNCTION_DIV}, {"div_unsigned", FUNCTION_DIV_UNSIGNED},                        \
    {"max_signed", FUNCTION_MAX_SIGNED}, {"min_signed", FUNCTION_MIN_SIGNED},              \
    {"max_unsigned", FUNCTION_MAX_UNSIGNED}, {"min_unsigned", FUNCTION_MIN_UNSIGNED},      \
    {"powf", FUNCTION_POWF}
#define TERNARY_CASES {"select", FUNCTION_SELECT}
#define ENUMERATION(name, ...) {.cases = (const EnumCase[]){__VA_ARGS__, {0}}, .title = (name)}
/* clang-format on */

const EnumDef linalg_iterator_kinds =
    ENUMERATION("::mlir::utils::IteratorType", {"parallel", ITERATOR_PARALLEL},
                {"reduction", ITERATOR_REDUCTION});
static const EnumDef casts = ENUMERATION("::mlir::linalg::TypeFn", {"cast_signed", CAST_SIGNED},
                                         {"cast_unsigned", CAST_UNSIGNED});
static const EnumDef unary = ENUMERATION("::mlir::linalg::UnaryFn", UNARY_CASES);
static const EnumDef binary = ENUMERATION("::mlir::linalg::BinaryFn", BINARY_CASES);
static const EnumDef ternary = ENUMERATION("::mlir::linalg::TernaryFn", TERNARY_CASES);
static const EnumDef functions =
    ENUMERATION("::mlir::linalg::ElementwiseKind", UNARY_CASES, BINARY_CASES, TERNARY_CASES);
static const EnumDef winograd_forms = ENUMERATION(NULL, {"F_2_3", 0}, {"F_4_3", 1}, {"F_2_5", 2});

const AttrDef linalg_iterator_attr = {.name = "linalg.iterator_type",
                                      .enumeration = &linalg_iterator_kinds};
const AttrDef linalg_elementwise_kind_attr = {.name = "linalg.elementwise_kind",
                                              .enumeration = &functions};
const AttrDef linalg_cast_attr = {.name = "linalg.type_fn", .enumeration = &casts};
static const AttrDef unary_attr = {.name = "linalg.unary_fn", .enumeration = &unary};
static const AttrDef binary_attr = {.name = "linalg.binary_fn", .enumeration = &binary};
static const AttrDef ternary_attr = {.name = "linalg.ternary_fn", .enumeration = &ternary};

static bool verify_attribute(const Op *op, NamedAttr attribute)
{
    return strcmp(attribute.name, MEMOIZED_MAPS_ATTR) == 0 ||
           op_fail_plain(op, "attribute '\"%s\"' not supported by the linalg dialect",
                         attribute.name);
}

/* ---- Constraints ---- */

static bool is_ranked(const Type *type)
{
    return type->kind == TYPE_TENSOR || type->kind == TYPE_MEMREF;
}

static bool is_tensor_4d(const Type *type)
{
    return type->kind == TYPE_TENSOR && type->shape.count == 4;
}

static bool is_tensor_6d(const Type *type)
{
    return type->kind == TYPE_TENSOR && type->shape.count == 6;
}

static const TypeConstraint type_constraints[] = {
    {"shaped", "shaped of any type values", .holds = type_is_shaped},
    {"ranked", "memref of any type values or ranked tensor of any type values", .holds = is_ranked},
    {"tensor_4d", "4D tensor of any type values", .holds = is_tensor_4d, .kind = TYPE_TENSOR},
    {"tensor_6d", "6D tensor of any type values", .holds = is_tensor_6d, .kind = TYPE_TENSOR},
    {0},
};

static bool holds_only(const Attr *array, AttrKind kind, const AttrDef *def)
{
    for (size_t i = 0; i < array->elements.count; i++) {
        if (array->elements.items[i]->kind != kind || array->elements.items[i]->def != def)
            return false;
    }
    return true;
}

static bool holds_maps(const Attr *attr)
{
    return holds_only(attr, ATTR_AFFINE_MAP, NULL);
}

static bool holds_iterators(const Attr *attr)
{
    return holds_only(attr, ATTR_DIALECT, &linalg_iterator_attr);
}

static bool is_increasing(const Attr *attr)
{
    for (size_t i = 1; i < attr->ints.count; i++) {
        if (attr->ints.items[i - 1] >= attr->ints.items[i])
            return false;
    }
    return true;
}

static bool is_loop_position(const Attr *attr)
{
    return attr_int(attr) >= 0;
}

static bool is_dense_integers(const Attr *attr)
{
    return attr->kind == ATTR_DENSE && type_is_integer_or_index(attr->type->element);
}

#define DEFINE_STEPS_TEST(rank)                                  \
    static bool holds_steps_##rank(const Attr *attr)             \
    {                                                            \
        return attr->type->element == type_i64(attr->context) && \
               int_lists_equal(attr->type->shape, INTS(rank));   \
    }

DEFINE_STEPS_TEST(1)
DEFINE_STEPS_TEST(2)
DEFINE_STEPS_TEST(3)

static const AttrConstraint attr_constraints[] = {
    {"affine_maps", "AffineMap array attribute", SYNTAX_ARRAY, .holds = holds_maps},
    {"iterator_kinds", "Iterator type should be an enum.", SYNTAX_ARRAY, .holds = holds_iterators},
    {"cast_kind", "allowed 32-bit signless integer cases: 0, 1", .def = &linalg_cast_attr},
    {"elementwise_kind",
     "allowed 32-bit signless integer cases: 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, "
     "16, 17, 18, 19, 20, 21, 22, 23",
     .def = &linalg_elementwise_kind_attr},
    {"winograd_form", "allowed 32-bit signless integer cases: 0, 1, 2", .type = type_i32,
     .enumeration = &winograd_forms},
    {"increasing", "i64 dense array attribute should be in increasing order", SYNTAX_INT_ARRAY,
     .type = type_i64, .holds = is_increasing},
    {"loop_position", "64-bit signless integer attribute whose minimum value is 0",
     .type = type_i64, .holds = is_loop_position},
    {"steps_1", "64-bit signless int elements attribute of shape [1]", .holds = holds_steps_1,
     .has_kind = is_dense_integers},
    {"steps_2", "64-bit signless int elements attribute of shape [2]", .holds = holds_steps_2,
     .has_kind = is_dense_integers},
    {"steps_3", "64-bit signless int elements attribute of shape [3]", .holds = holds_steps_3,
     .has_kind = is_dense_integers},
    {0},
};

/* ---- Names ---- */

static void name_first_result(const Op *op, size_t index, Text *name)
{
    if (index == 0)
        text_append(name, structured_def(op_def(op))->result_name);
}

static void name_after_op(const Op *op, size_t index, Text *name)
{
    (void)index;
    text_append(name, strchr(op_name(op), '.') + 1);
}

static const char *name_in_or_out(const Op *op, size_t index)
{
    return index < op_init_positions(op).start ? "in" : "out";
}

static const char *name_in_or_init(const Op *op, size_t index)
{
    return index < op_init_positions(op).start ? "in" : "init";
}

/* ---- Interfaces ---- */

static Mixed size_from_operand(Rewriter *rw, const Op *op, size_t result, size_t dimension)
{
    (void)result;
    return build_shaped_size(rw, op_operand(op, op_is(op, LINALG_SOFTMAX) ? 0 : 1), dimension);
}

#define TILED_BY(tiling) (&(const Implementation){&Tiling_key, &(tiling)})

static const Implementation *const structured_interfaces[] = {
    DESTINATION(.inits = structured_init_positions, .absorbs_casts_itself = true),
    TILED_BY(structured_tiling),
    RESULT_SIZES(.build = linalg_structured_result_size),
    NULL,
};

#define INTO_SECOND_OPERAND(tiling, absorbs_casts)                                             \
    IMPLEMENTS(                                                                                \
        DESTINATION(.inits = second_operand_is_init, .absorbs_casts_itself = (absorbs_casts)), \
        RESULT_SIZES(.build = size_from_operand), TILED_BY(tiling))

bool op_is_structured(const Op *op)
{
    return op && op_def(op)->interfaces == structured_interfaces;
}

/* ---- The table ---- */

#define STRUCTURED_WITH(more_traits, ...)                                                         \
    .traits = RECURSIVE_EFFECTS | TENSORS_OR_BUFFERS | (more_traits), .terminator = LINALG_YIELD, \
    .is_speculatable = op_has_no_memrefs, .verify_regions = linalg_verify_structured,             \
    .interfaces = structured_interfaces, .data = &(const StructuredDef)                           \
    {                                                                                             \
        __VA_ARGS__                                                                               \
    }
#define STRUCTURED(...) STRUCTURED_WITH(0, __VA_ARGS__)
#define INS_AND_OUTS                                                    \
    .operands = "inputs: read any..., outputs: read written shaped...", \
    .results = "result_tensors: ranked_tensor...", .regions = "region"
#define CAST_ATTR "cast: cast_kind?"

#define NAMED_OP(...)                                                                 \
    INS_AND_OUTS, .parse = linalg_parse_named, .print = linalg_print_named,           \
        .implied_attrs = linalg_memoized_maps, .normalize = linalg_skip_memref_casts, \
        STRUCTURED(.index = linalg_index_pointwise, __VA_ARGS__)
#define POINTWISE(inputs, applied) \
    NAMED_OP(.input_count = (inputs), .body = linalg_function_body, .function = (applied))
#define MULTIPLY_ADD(letters, subscripts) \
    .input_count = 2, .loops = (letters), .maps = (subscripts), .body = linalg_multiply_add_body
#define PRODUCT(letters, subscripts) \
    NAMED_OP(.is_contraction = true, MULTIPLY_ADD(letters, subscripts))
#define MATRIX_PRODUCT(letters, subscripts)                                   \
    INS_AND_OUTS, .attrs = "indexing_maps: affine_maps?, " CAST_ATTR,         \
        .parse = linalg_parse_contraction, .print = linalg_print_contraction, \
        .normalize = linalg_skip_memref_casts,                                \
        STRUCTURED(.is_contraction = true, MULTIPLY_ADD(letters, subscripts))

#define WINDOWS(rank)                                                  \
    .attrs = "strides: steps_" #rank "?, dilations: steps_" #rank "?", \
    .verify = linalg_verify_convolution
#define CONVOLUTION(rank, letters, subscripts) \
    WINDOWS(rank), NAMED_OP(MULTIPLY_ADD(letters, subscripts))
#define QUANTIZED_CONVOLUTION(rank, letters, subscripts)                                \
    WINDOWS(rank), NAMED_OP(.input_count = 4, .loops = (letters), .maps = (subscripts), \
                            .body = linalg_quantized_body)
#define POOLING(rank, combiner, letters, subscripts)                                    \
    WINDOWS(rank), NAMED_OP(.input_count = 2, .loops = (letters), .maps = (subscripts), \
                            .body = linalg_pooling_body, .function = (combiner))

#define REARRANGEMENT(name, indexing)                                                           \
    .operands = "input: read ranked, init: written ranked", .results = "result: any_tensor...", \
    .regions = "region: block", .parse = linalg_parse_rearrangement,                            \
    .print = linalg_print_rearrangement, .name_result = name_first_result,                      \
    STRUCTURED(.result_name = (name), .index = (indexing), .input_count = 1,                    \
               .body = linalg_fill_body)
#define RELAYOUT(tiling)                                                                          \
    .results = "result: ranked_tensor = dest",                                                    \
    .attrs = "outer_dims_perm: i64_array?, inner_dims_pos: i64_array, "                           \
             "static_inner_tiles: i64_array",                                                     \
    .type_mismatch = "failed to verify that result type matches type of dest",                    \
    .traits = NO_EFFECTS, .is_speculatable = linalg_relayout_is_speculatable,                     \
    .parse = linalg_parse_relayout, .print = linalg_print_relayout, .name_result = name_after_op, \
    .verify = linalg_verify_relayout, .fold = linalg_fold_relayout,                               \
    INTO_SECOND_OPERAND(tiling, true)
#define WINOGRAD(source, source_rank, rank)                                   \
    .operands = source ": tensor_" source_rank "d, output: tensor_" rank "d", \
    .results = "result: tensor_" rank "d", .attrs = "fmr: winograd_form",     \
    .format = "attr-dict fmr($fmr) ins($" source " : type($" source ")) "     \
              "outs($output : type($output)) -> type($result)",               \
    .traits = NO_EFFECTS, INTO_SECOND_OPERAND(winograd_tiling, false)

#define OPS_FILE "dialect/linalg/ops.def"
#include "ir/define_ops.h"

const Dialect linalg_dialect = {
    .name = "linalg",
    .dependencies = (const Dialect *const[]){&arith_dialect, &affine_dialect, &math_dialect,
                                             &memref_dialect, &tensor_dialect, NULL},
    .ops = ops,
    .attrs =
        (const AttrDef *const[]){&linalg_iterator_attr, &linalg_elementwise_kind_attr,
                                 &linalg_cast_attr, &unary_attr, &binary_attr, &ternary_attr, NULL},
    .type_constraints = type_constraints,
    .attr_constraints = attr_constraints,
    .op_patterns = (const Pattern *const[]){linalg_patterns, linalg_fill_patterns,
                                            linalg_packing_patterns, NULL},
    .dialect_patterns = linalg_cast_patterns,
    .materialize_constant = arith_materialize,
    .verify_attribute = verify_attribute,
};
