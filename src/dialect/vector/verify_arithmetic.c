/* Verifiers of the vector ops that reduce and multiply, and of those that mask them. */
#include "dialect/vector/hooks.h"
#include "ir/interfaces/region_flow.h"
#include "ir/verifier.h"

/* ---- Reductions ---- */

bool vector_verify_reduction(const Op *op)
{
    const Type *vector = op_operand(op, 0)->type;
    const Type *type = op_result(op, 0)->type;
    CombiningKind kind = op_combining_kind(op);
    if (!verify_same_element(op, 0, "source operand"))
        return false;
    if (vector->shape.count > 1)
        return op_fail(op, "unsupported reduction rank: %zu", vector->shape.count);
    return (type == vector->element && combining_op(kind, type)) ||
           op_fail(op, "unsupported reduction type ''%s'' for kind '%s'", type_text(type),
                   enum_keyword(vector_kind_attr.enumeration, kind));
}

bool vector_verify_multi_reduction(const Op *op)
{
    const Type *source = op_operand(op, 0)->type;
    Dims shape = shape_without(source, reduced_dimensions(op));
    const Type *expected = vector_or_scalar_of(&shape, source->element);
    return verify_same_element(op, 0, "source operand") &&
           (op_result_type(op) == expected ||
            op_fail(op, "destination type '%s' is incompatible with source type '%s'",
                    type_text(op_result_type(op)), type_text(source)));
}

bool vector_verify_scan(const Op *op)
{
    const Type *source = op_operand(op, 0)->type, *initial = op_operand(op, 1)->type;
    int64_t dimension = op_int_attr(op, "reduction_dim");
    if ((uint64_t)dimension >= source->shape.count)
        return op_fail(op, "reduction dimension %lld has to be less than %zu", (long long)dimension,
                       source->shape.count);
    if (initial->shape.count + 1 != source->shape.count)
        return op_fail(op, "initial value rank %zu has to be equal to %zu", initial->shape.count,
                       source->shape.count - 1);
    Dims shape = shape_without(source, UINT64_C(1) << dimension);
    if (!int_lists_equal(initial->shape, LIST_OF(IntList, shape)) ||
        initial->element != source->element)
        return op_fail(op, "incompatible input/initial value shapes");
    return combining_op(op_combining_kind(op), source) ||
           op_fail(op, "unsupported reduction type '%s' for kind '%s'", type_text(source->element),
                   enum_keyword(vector_kind_attr.enumeration, op_combining_kind(op)));
}

/* ---- vector.outerproduct ---- */

static bool verify_outer_shapes(const Op *op, const Type *lhs, const Type *rhs, const Type *result)
{
    bool is_outer = rhs->kind == TYPE_VECTOR;
    if (lhs->shape.count != 1)
        return op_fail(op, "expected 1-d vector for operand #1");
    if (is_outer && rhs->shape.count != 1)
        return op_fail(op, "expected 1-d vector for operand #2");
    if (result->shape.count != (is_outer ? 2 : 1))
        return op_fail(op, "expected %d-d vector result", is_outer ? 2 : 1);
    if (lhs->shape.items[0] != result->shape.items[0])
        return op_fail(op, "expected #1 operand dim to match result dim #1");
    if (is_outer && rhs->shape.items[0] != result->shape.items[1])
        return op_fail(op, "expected #2 operand dim to match result dim #2");
    return !is_outer || !lhs->flags || rhs->flags ||
           op_fail(op, "expected either both or only #2 operand dim to be scalable");
}

bool vector_verify_outerproduct(const Op *op)
{
    const Type *result = op_result_type(op);
    if (!verify_same_element(op, 0, "lhs operand") || !verify_same_element(op, 1, "rhs operand") ||
        !verify_outer_shapes(op, op_operand(op, 0)->type, op_operand(op, 1)->type, result))
        return false;
    if (op->operand_count == 3 && op_operand(op, 2)->type != result)
        return op_fail(op, "expected operand #3 of same type as result type");
    return combining_op(op_combining_kind(op), result) ||
           op_fail(op, "unsupported outerproduct type");
}

/* ---- vector.contract ---- */

static bool selects_distinct_dimensions(AffineExprList results)
{
    uint64_t seen = 0;
    for (size_t i = 0; i < results.count; i++) {
        if (results.items[i]->kind != AFFINE_DIM || has_bit(seen, (size_t)results.items[i]->value))
            return false;
        seen |= UINT64_C(1) << results.items[i]->value;
    }
    return true;
}

static bool verify_indexing_map(const Op *op, size_t operand, const Attr *attr)
{
    size_t iterators = op_attr(op, "iterator_types")->elements.count;
    size_t rank = vector_rank(op_operand(op, operand)->type);
    if (attr->kind != ATTR_AFFINE_MAP)
        return op_fail(op, "expected indexing map %zu to be an affine map", operand);
    AffineMap map = attr_map(attr);
    if (map.symbol_count != 0)
        return op_fail(op, "expected indexing map %zu to have no symbols", operand);
    if (map.dim_count != iterators)
        return op_fail(op, "expected indexing map %zu to have %zu number of inputs", operand,
                       iterators);
    if (map.results.count != rank)
        return op_fail(op, "expected indexing map %zu to have %zu number of outputs", operand,
                       rank);
    if (iterators > MAX_VECTOR_RANK)
        return op_fail(op, "has more than %d iterators", MAX_VECTOR_RANK);
    return selects_distinct_dimensions(map.results) ||
           op_fail(op, "expected indexing map %zu to be a projected permutation of its inputs",
                   operand);
}

/* The size of an operand along an iterator; 0 if it does not have that dimension. */
static int64_t size_along(const Op *op, ContractionOperand operand, size_t iterator)
{
    Dims iterators = contraction_iterators(op, operand);
    for (size_t i = 0; i < iterators.count; i++)
        if ((size_t)iterators.items[i] == iterator)
            return op_operand(op, operand)->type->shape.items[i];
    return 0;
}

/* Counts the iterators of one type that both factors have. Fails if their sizes differ. */
static bool count_shared(const Op *op, bool reduces, size_t *count)
{
    bool agree = true;
    *count = 0;
    for (size_t i = 0; i < op_attr(op, "iterator_types")->elements.count; i++) {
        int64_t lhs = size_along(op, CONTRACTION_LHS, i), rhs = size_along(op, CONTRACTION_RHS, i);
        if (contraction_reduces(op, i) == reduces && lhs != 0 && rhs != 0) {
            ++*count;
            agree &= lhs == rhs;
        }
    }
    return agree;
}

static bool verify_accumulator(const Op *op, bool has_free_dimensions)
{
    const Type *acc = op_operand(op, CONTRACTION_ACC)->type, *result = op_result_type(op);
    bool are_vectors = acc->kind == TYPE_VECTOR && result->kind == TYPE_VECTOR;
    if (has_free_dimensions ? !are_vectors
                            : acc->kind == TYPE_VECTOR || result->kind == TYPE_VECTOR)
        return op_fail(op, "invalid accumulator/result vector shape");
    Dims bounds = contraction_bounds(op), iterators = contraction_iterators(op, CONTRACTION_ACC);
    if (has_free_dimensions && int_list_holds(LIST_OF(IntList, bounds), 0))
        return op_fail(op, "expected all dimensions to be either a LHS or a RHS dimension");
    Dims shape = dims_at(LIST_OF(IntList, bounds), LIST_OF(IntList, iterators));
    shape.scalable = low_bits(has_free_dimensions ? result->flags : 0, (unsigned)shape.count);
    const Type *expected = vector_of(&shape, type_scalar(result));
    return !has_free_dimensions || (result == expected && acc == expected) ||
           op_fail(op, "invalid accumulator/result vector shape, expected: '%s'",
                   type_text(expected));
}

static bool verify_contracted_shapes(const Op *op)
{
    size_t contracted, batched;
    bool contracted_agree = count_shared(op, true, &contracted);
    if (contracted == 0)
        return op_fail(op, "expected at least one contracting dimension pair");
    if (!contracted_agree)
        return op_fail(op, "invalid contracting dimension map");
    if (!count_shared(op, false, &batched))
        return op_fail(op, "invalid batch dimension map");
    return verify_accumulator(op, vector_rank(op_operand(op, 0)->type) > contracted ||
                                      vector_rank(op_operand(op, 1)->type) > contracted);
}

static bool verify_iterators_are_used(const Op *op)
{
    Dims bounds = contraction_bounds(op);
    if (!int_list_holds(LIST_OF(IntList, bounds), 0))
        return true;
    Text results = {0}, dimensions = {0};
    for (size_t i = 0; i < bounds.count; i++)
        text_format(&dimensions, "%sd%zu", i == 0 ? "" : ", ", i);
    for (ContractionOperand operand = CONTRACTION_LHS; operand <= CONTRACTION_ACC; operand++) {
        Dims iterators = contraction_iterators(op, operand);
        for (size_t i = 0; i < iterators.count; i++)
            text_format(&results, "%sd%lld", results.length == 0 ? "" : ", ",
                        (long long)iterators.items[i]);
    }
    op_fail(op, "invalid indexing maps are non-invertible: ((%s) -> (%s))",
            text_string(&dimensions), text_string(&results));
    text_free(&results);
    text_free(&dimensions);
    return false;
}

bool vector_verify_contract(const Op *op)
{
    const Type *element = op_operand(op, 0)->type->element;
    AttrList maps = op_attr(op, "indexing_maps")->elements;
    if (element != op_operand(op, 1)->type->element)
        return op_fail(op, "failed to verify that lhs and rhs have same element type");
    if (!verify_same_element(op, CONTRACTION_ACC, "third operand acc"))
        return false;
    if (element->kind == TYPE_INTEGER && !type_is_signless(element))
        return op_fail(op, "only supports signless integer types");
    if (maps.count != 3)
        return op_fail(op, "expected an indexing map for each vector operand");
    for (size_t i = 0; i < maps.count; i++)
        if (!verify_indexing_map(op, i, maps.items[i]))
            return false;
    if (!verify_contracted_shapes(op))
        return false;
    return (combining_op(op_combining_kind(op), op_result_type(op)) ||
            op_fail(op, "unsupported contraction type")) &&
           verify_iterators_are_used(op);
}

/* ---- Masks ---- */

bool vector_verify_constant_mask(const Op *op)
{
    const Type *type = op_result_type(op);
    IntList sizes = op_ints_attr(op, "mask_dim_sizes");
    if (type->shape.count == 0) {
        if (sizes.count != 1)
            return op_fail_plain(op, "array attr must have length 1 for 0-D vectors");
        return sizes.items[0] == 0 || sizes.items[0] == 1 ||
               op_fail_plain(op, "mask dim size must be either 0 or 1 for 0-D vectors");
    }
    if (sizes.count != type->shape.count)
        return op_fail(op, "must specify array attr of size equal vector result rank");
    size_t zeros = 0;
    for (size_t i = 0; i < sizes.count; i++) {
        int64_t size = sizes.items[i];
        if (size < 0 || size > type->shape.items[i])
            return op_fail(op, "array attr of size out of bounds of vector result dimension size");
        if (dimension_is_scalable(type, i) && size != 0 && size != type->shape.items[i])
            return op_fail(op, "only supports 'none set' or 'all set' scalable dimensions");
        zeros += size == 0;
    }
    return zeros == 0 || zeros == sizes.count ||
           op_fail(op, "expected all mask dim sizes to be zeros, as a result of conjunction with "
                       "zero mask dim");
}

bool vector_verify_create_mask(const Op *op)
{
    size_t rank = op_result_type(op)->shape.count;
    return op->operand_count == MAX(rank, 1) ||
           op_fail(op, rank == 0 ? "must specify exactly one operand for 0-D create_mask"
                                 : "must specify an operand for each result vector dimension");
}

static bool verify_passthru(const Op *op, const Op *masked)
{
    if (!op_is(masked, VECTOR_TRANSFER_READ))
        return op_fail(op, "doesn't expect a passthru argument for this maskable operation");
    return op_operand(op, 1)->type == op_result_type(masked) ||
           op_fail(op, "expects passthru type to match result type");
}

static bool verify_masked_op(const Op *op, const Op *masked, const Op *yield)
{
    if (!op_is_maskable(masked))
        return op_fail(op, "expects a MaskableOpInterface within the mask region");
    if (masked->result_count != op->result_count)
        return op_fail(op, "expects number of results to match maskable operation number of "
                           "results");
    if (!values_equal(op_results(masked), op_operands(yield)))
        return op_fail(op, "expects all the results from the MaskableOpInterface to match all the "
                           "values returned by the terminator");
    if (!type_lists_equal(values_types(op_results(masked)), values_types(op_results(op))))
        return op_fail(op, "expects result type to match maskable operation result type");
    /* The type of its mask is defined only if the op itself is valid. */
    if (!verify_against_definition(masked) || !op_def(masked)->verify(masked))
        return false;
    if (op_operand(op, 0)->type != expected_mask_type(masked))
        return op_fail(op, "expects a '%s' mask for the maskable operation",
                       type_text(expected_mask_type(masked)));
    return op->operand_count == 1 || verify_passthru(op, masked);
}

bool vector_verify_mask(const Op *op)
{
    const Block *body = op_body(op, 0);
    const Op *yield = body->last;
    if (!verify_no_region_arguments(op))
        return false;
    if (!yield)
        return op_fail(op, "expects a terminator within the mask region");
    if (yield->previous && yield->previous != body->first)
        return op_fail(op, "expects only one operation to mask");
    if (!op_is(yield, VECTOR_YIELD))
        return op_fail(op, "expects a terminator within the mask region");
    if (yield->operand_count != op->result_count)
        return op_fail(op, "expects number of results to match mask region yielded values");
    if (yield->previous)
        return verify_masked_op(op, yield->previous, yield);
    return type_lists_equal(values_types(op_operands(yield)), values_types(op_results(op))) ||
           op_fail(op, "expects result type to match the yielded value's type");
}
