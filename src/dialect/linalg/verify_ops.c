/* What each op asks beyond the checks of verify.c. These run first, so they can rely on little. */
#include "dialect/linalg/hooks.h"
#include "ir/permutation.h"

/* `4, 8`. MLIR shows a run-time size as the number that stands for it. */
static const char *list_text(const Op *op, IntList list)
{
    Text text = {0};
    for (size_t i = 0; i < list.count; i++)
        text_format(&text, "%s%lld", i == 0 ? "" : ", ", (long long)list.items[i]);
    const char *kept = context_intern(op_context(op), text_str(&text));
    text_free(&text);
    return kept;
}

static IntList shape_at(const Op *op, size_t operand)
{
    return op_operand(op, operand)->type->shape;
}

/* ---- linalg.map and linalg.reduce ---- */

bool linalg_verify_map(const Op *op)
{
    Values arguments = op_entry_arguments(op);
    size_t init = op->operand_count - 1;
    if (arguments.count != op->operand_count)
        return op_fail(
            op, "expects number of operands to match the arity of mapper, but got: %u and %u",
            op->operand_count, arguments.count);
    for (size_t i = 0; i < init; i++) {
        const Type *element = op_operand(op, i)->type->element;
        if (values_at(arguments, i)->type != element)
            return op_fail(op, "expected element type of input '%s' to match bbArg type '%s'",
                           type_text(element), type_text(values_at(arguments, i)->type));
    }
    for (size_t i = 0; i < init; i++) {
        if (!int_lists_equal(shape_at(op, i), shape_at(op, init)))
            return op_fail(op, "expected shape of input (%s) to match shape of output (%s)",
                           list_text(op, shape_at(op, i)), list_text(op, shape_at(op, init)));
    }
    return true;
}

static bool verify_same_shapes(const Op *op, Values operands, const char *role)
{
    for (size_t i = 1; i < operands.count; i++) {
        if (!int_lists_equal(values_at(operands, i)->type->shape,
                             values_at(operands, 0)->type->shape))
            return op_fail(op,
                           "expects all %ss to have the same shapes. Shape at %s-index %zu is not "
                           "equal to the shape at %s-index 0.",
                           role, role, i, role);
    }
    return true;
}

static bool verify_reduced_shape(const Op *op, IntList input, IntList init)
{
    IntList reduced = op_ints_attr(op, "dimensions");
    for (size_t i = 0; i < reduced.count; i++) {
        if ((uint64_t)reduced.items[i] >= input.count)
            return op_fail(op, "dimensions for reduction should be in the range [0, %lld].",
                           (long long)input.count - 1);
    }
    Context *context = op_context(op);
    IntList left = permuted(context, input, other_positions(context, reduced, input.count));
    if (left.count != init.count)
        return op_fail(op,
                       "number of dimensions after reduction %zu doesn't match the init rank %zu",
                       left.count, init.count);
    return int_lists_equal(left, init) ||
           op_fail(op, "init dimensions [%s] doesn't match input dimensions after reduction [%s]",
                   list_text(op, init), list_text(op, left));
}

bool linalg_verify_reduce(const Op *op)
{
    Values inputs = structured_inputs(op), arguments = op_entry_arguments(op);
    if (inputs.count == 0 || op->operand_count != 2 * inputs.count)
        return op_fail(op, "expected as many inits as inputs, and at least one");
    if (!verify_same_shapes(op, inputs, "input") ||
        !verify_same_shapes(op, op_inits(op), "output") ||
        !verify_reduced_shape(op, shape_at(op, 0), shape_at(op, inputs.count)))
        return false;
    if (arguments.count != op->operand_count)
        return op_fail(op, "mismatching number of operands and block arguments");
    for (size_t i = 0; i < arguments.count; i++) {
        const Type *element = op_operand(op, i)->type->element;
        if (values_at(arguments, i)->type != element)
            return op_fail(op,
                           "%s element type '%s' does not match corresponding block argument type "
                           "'%s'",
                           i < inputs.count ? "input" : "output", type_text(element),
                           type_text(values_at(arguments, i)->type));
    }
    return true;
}

/* ---- Ops that only move elements ---- */

bool linalg_verify_transpose(const Op *op)
{
    IntList permutation = op_ints_attr(op, "permutation");
    IntList input = shape_at(op, 0), init = shape_at(op, 1);
    if (!is_permutation(permutation))
        return op_fail(op, "permutation is not valid");
    if (input.count != init.count)
        return op_fail(op, "input rank %zu does not match init rank %zu", input.count, init.count);
    if (permutation.count != input.count)
        return op_fail(op, "size of permutation %zu does not match the argument rank %zu",
                       permutation.count, input.count);
    for (size_t i = 0; i < init.count; i++) {
        int64_t size = input.items[permutation.items[i]];
        if (init.items[i] != size)
            return op_fail(op,
                           "dim(result, %zu) = %lld doesn't match dim(input, permutation[%zu]) = "
                           "%lld",
                           i, (long long)init.items[i], i, (long long)size);
    }
    return true;
}

bool linalg_verify_broadcast(const Op *op)
{
    IntList added = op_ints_attr(op, "dimensions"), input = shape_at(op, 0), init = shape_at(op, 1);
    if (input.count + added.count != init.count)
        return op_fail(op,
                       "input rank plus added dimensions does not match init rank. input rank: "
                       "%zu, dimensions size: %zu, init rank: %zu",
                       input.count, added.count, init.count);
    for (size_t i = 0; i < added.count; i++) {
        if ((uint64_t)added.items[i] >= init.count)
            return op_fail(op, "dimension %zu is out of range. expected range: [0, %zu], got: %lld",
                           i, init.count - 1, (long long)added.items[i]);
    }
    if (!are_distinct_positions(added, init.count))
        return op_fail(op, "dimensions should not contain duplicates");
    for (size_t i = 0, kept = 0; i < init.count; i++) {
        if (!int_list_holds(added, (int64_t)i) && input.items[kept++] != init.items[i])
            return op_fail(op, "input dim %zu should match init dim %zu. input: %lld, init: %lld",
                           kept - 1, i, (long long)input.items[kept - 1], (long long)init.items[i]);
    }
    return true;
}

bool linalg_verify_fill(const Op *op)
{
    if (op->operand_count != 2 || op_inits(op).count != 1)
        return op_fail_plain(op, "expected op with 1 input and 1 output");
    const Type *value = op_operand(op, 0)->type, *element = op_operand(op, 1)->type->element;
    if (type_is_tensor(value) || type_is_memref(value))
        return op_fail_plain(op, "expected op with scalar input");
    return value == element ||
           op_fail(op, "expected fill value type ('%s') to match output element type ('%s')",
                   type_text(value), type_text(element));
}

/* ---- Convolutions and products ---- */

static bool has_zero(const Attr *steps)
{
    for (size_t i = 0; steps && i < steps->elements.count; i++) {
        if (attr_int(steps->elements.items[i]) == 0)
            return true;
    }
    return false;
}

bool linalg_verify_convolution(const Op *op)
{
    if (op->operand_count < 3 || op_inits(op).count != 1)
        return op_fail_plain(op, "expected op with 2 inputs and 1 output");
    bool has_steps = schema_is_inherent(op->info->schema, "strides");
    if (has_steps && (has_zero(op_attr(op, "strides")) || has_zero(op_attr(op, "dilations"))))
        return op_fail_plain(op, "unexpected loop dimension for convolution op");
    return true;
}

static bool verify_contraction_map(const Op *op, AffineMap map, const Type *type, size_t loops)
{
    if (!affine_map_is_projected_permutation(map))
        return op_fail_plain(op, "provided affine_map is not a projected permutation");
    if (type_is_shaped(type) && map.results.count != type->shape.count)
        return op_fail_plain(
            op, "ranks of shaped operand and results of corresponding affine_map differ");
    if (!type_is_shaped(type) && map.results.count != 0)
        return op_fail_plain(
            op, "affine_map specifies shaped access while operand has non-shaped type");
    return map.dim_count == loops ||
           op_fail_plain(op, "iteration spaces of provided affine_maps differ");
}

bool linalg_verify_contract(const Op *op)
{
    AttrList maps = op_attr(op, "indexing_maps")->elements;
    if (maps.count != 3 || op->operand_count != 3)
        return op_fail(op, "expected 3 operands and 3 indexing maps");
    size_t loops = attr_map(maps.items[0]).dim_count;
    for (size_t i = 0; i < maps.count; i++) {
        if (!verify_contraction_map(op, attr_map(maps.items[i]), op_operand(op, i)->type, loops))
            return false;
    }
    bool contracts = false;
    for (size_t loop = 0; loop < loops; loop++) {
        int inputs = affine_map_uses_dim(attr_map(maps.items[0]), loop) +
                     affine_map_uses_dim(attr_map(maps.items[1]), loop);
        bool is_parallel = affine_map_uses_dim(attr_map(maps.items[2]), loop);
        if (!is_parallel && inputs != 2)
            return op_fail_plain(
                op, "iteration space dim at index %zu %s", loop,
                inputs == 0 ? "not used to access any operand"
                            : "is neither a contracting dim nor of parallel iteration type");
        contracts |= !is_parallel;
    }
    return contracts || op_fail_plain(op, "'indexing_maps' do not specify a contracting dimension");
}

/* Whether each subscript of an operand is one that it has by default. */
static bool has_usual_subscripts(const Op *op, AffineMap map, size_t operand)
{
    AffineMap usual =
        attr_map(linalg_default_maps(op_context(op), op_def(op))->elements.items[operand]);
    for (size_t i = 0; i < map.results.count; i++) {
        const AffineExpr *subscript = map.results.items[i];
        if (subscript->kind != AFFINE_DIM || !affine_map_uses_dim(usual, (size_t)subscript->value))
            return false;
    }
    return true;
}

static bool subscripts_are(AffineMap map, IntList loops)
{
    for (size_t i = 0; i < loops.count && i < map.results.count; i++) {
        if (!affine_uses_dim(map.results.items[i], (size_t)loops.items[i]))
            return false;
    }
    return map.results.count == loops.count;
}

bool linalg_verify_matmul(const Op *op)
{
    AttrList maps = structured_maps(op);
    for (size_t i = 0; i < MIN(maps.count, 2); i++) {
        AffineMap map = attr_map(maps.items[i]);
        if (!has_usual_subscripts(op, map, i))
            return op_fail(op, "Unexpected dim expression in map result.");
        if (map.results.count < 2 && !subscripts_are(map, INTS(2)))
            return op_fail(op, "Invalid broadcast requested, should be (d2).");
    }
    return true;
}

/* The loops of a batch of products. */
enum {
    BATCH,
    ROW,
    COLUMN,
    SUM,
};

static bool verify_batch_input(const Op *op, AffineMap map, size_t operand)
{
    if (!has_usual_subscripts(op, map, operand))
        return op_fail(
            op, "Unexpected result dim expression (outside the set of default result dims).");
    if (map.results.count > 3)
        return op_fail(op, "no. of result dim expressions exceeds 3.");
    if (map.results.count == 3)
        return affine_uses_dim(map.results.items[0], BATCH) ||
               op_fail(op, "Invalid batch dimension expression.");
    return subscripts_are(map, INTS(SUM)) || subscripts_are(map, INTS(BATCH, SUM)) ||
           subscripts_are(map, operand == 0 ? INTS(ROW, SUM) : INTS(SUM, COLUMN)) ||
           op_fail(op, "Invalid broadcast requested.");
}

bool linalg_verify_batch_matmul(const Op *op)
{
    AttrList maps = structured_maps(op);
    if (maps.count != 3)
        return op_fail(op, "Indexing_map attribute must have 3 affine maps.");
    if (!verify_batch_input(op, attr_map(maps.items[0]), 0) ||
        !verify_batch_input(op, attr_map(maps.items[1]), 1))
        return false;
    AffineMap init = attr_map(maps.items[2]);
    IntList loops = op_is(op, LINALG_BATCH_MATMUL) ? INTS(BATCH, ROW, COLUMN) : INTS(ROW, COLUMN);
    if (init.results.count != loops.count)
        return op_fail(op, "expects %zu dims, but got (%zu).", loops.count, init.results.count);
    return subscripts_are(init, loops) || op_fail(op, "Invalid output map result dimension.");
}

/* ---- linalg.softmax ---- */

bool linalg_verify_softmax(const Op *op)
{
    const Type *input = op_operand(op, 0)->type, *output = op_operand(op, 1)->type;
    if (input->element != output->element)
        return op_fail(op, "failed to verify that input and output have same element type");
    if (input->shape.count != output->shape.count || !shapes_are_compatible(input, output))
        return op_fail(op, "incompatible output shape");
    if ((uint64_t)op_int_attr(op, "dimension") >= input->shape.count)
        return op_fail(op, "incorrect dimension specified");
    return linalg_verify_destination(op);
}
