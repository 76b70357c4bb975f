/* What holds of every structured op, and of the ops that belong in its body. */
#include "dialect/linalg/classify.h"
#include "dialect/linalg/hooks.h"
#include "ir/effects.h"

bool linalg_verify_destination(const Op *op)
{
    Span inits = op_init_positions(op);
    size_t tensors = 0;
    for (size_t i = inits.start; i < inits.start + inits.count; i++) {
        const Type *type = op_operand(op, i)->type;
        if (!type_is_tensor(type) && !type_is_memref(type))
            return op_fail(op, "expected that operand #%zu is a tensor or a memref", i);
        tensors += type_is_tensor(type);
    }
    if (op->result_count != tensors)
        return op_fail(op,
                       "expected the number of tensor results (%u) to be equal to the number of "
                       "output tensors (%zu)",
                       op->result_count, tensors);
    for (size_t i = inits.start, result = 0; result < tensors; i++) {
        const Type *type = op_operand(op, i)->type;
        if (type_is_tensor(type) && op_result(op, result++)->type != type)
            return op_fail(op,
                           "expected type of operand #%zu ('%s') to match type of corresponding "
                           "result ('%s')",
                           i, type_text(type), type_text(op_result(op, result - 1)->type));
    }
    return true;
}

/* ---- Indexing maps ---- */

static const char *map_text(Context *context, AffineMap map)
{
    Str text = str_drop(str(attr_text(attr_affine_map(context, map))), strlen("affine_map<"));
    return arena_string(context_arena(context), text.data, text.length - 1);
}

static bool verify_map_ranks(const Op *op, AttrList maps)
{
    if (maps.count != op->operand_count)
        return op_fail(op,
                       "expected the number of indexing_map (%zu) to be equal to the number of "
                       "input/output operands (%u)",
                       maps.count, op->operand_count);
    for (size_t i = 0; i < maps.count; i++) {
        AffineMap map = attr_map(maps.items[i]);
        size_t rank = operand_shape(op_operand(op, i)).count;
        if (map.symbol_count != 0)
            return op_fail(op, "unexpected symbols in indexing_map #%zu", i);
        if (map.results.count != rank)
            return op_fail(op,
                           "expected operand #%zu rank (%zu) to match the result rank of "
                           "indexing_map (%zu)",
                           i, rank, map.results.count);
    }
    return true;
}

static bool fail_not_invertible(const Op *op, AttrList maps, size_t dim_count)
{
    VEC(const AffineExpr *) all = {0};
    for (size_t i = 0; i < maps.count; i++) {
        AffineExprList results = attr_map(maps.items[i]).results;
        for (size_t j = 0; j < results.count; j++)
            vec_push(&all, results.items[j]);
    }
    AffineMap joined = {(uint32_t)dim_count, 0, LIST_OF(AffineExprList, all)};
    op_fail(op, "invalid indexing maps are non-invertible: (%s)", map_text(op_context(op), joined));
    vec_free(&all);
    return false;
}

/* Checks the subscripts at the first and the last point of the loops against an operand's size. */
static bool verify_extent(const Op *op, OperandDim at, AffineMap map, IntList first, IntList last)
{
    int64_t size = op_operand(op, at.operand)->type->shape.items[at.dim], start, end;
    const AffineExpr *subscript = map.results.items[at.dim];
    if (size == DYNAMIC || size == 0)
        return true;
    if (!affine_evaluate(subscript, first, &start) || !affine_evaluate(subscript, last, &end) ||
        MAX(start, end) == INT64_MAX)
        return op_fail(op, "cannot evaluate expression #%zu in %s", at.dim,
                       map_text(op_context(op), map));
    if (MIN(start, end) < 0)
        return op_fail(op, "unexpected result less than 0 at expression #%zu in %s", at.dim,
                       map_text(op_context(op), map));
    int64_t needed = MAX(start, end) + 1;
    bool is_exact = subscript->kind == AFFINE_DIM;
    return (is_exact ? needed == size : needed <= size) ||
           op_fail(
               op,
               "inferred input/output operand #%zu has shape's dimension #%zu to be %s%lld, but "
               "found %lld",
               at.operand, at.dim, is_exact ? "" : "greater than or equal to ", (long long)needed,
               (long long)size);
}

static bool verify_extents(const Op *op, AttrList maps, IntList first, IntList last)
{
    for (size_t i = 0; i < maps.count; i++) {
        AffineMap map = attr_map(maps.items[i]);
        for (size_t dim = 0; dim < map.results.count; dim++)
            if (!verify_extent(op, (OperandDim){i, dim}, map, first, last))
                return false;
    }
    return true;
}

/* Each loop must get its trip count from an operand. If all are known, the operands must fit. */
static bool verify_ranges(const Op *op, AttrList maps)
{
    size_t count = 0;
    for (size_t i = 0; i < maps.count; i++)
        count = MAX(count, attr_map(maps.items[i]).dim_count);
    int64_t *first = xcalloc(2 * count, sizeof *first), *last = first + count;
    bool holds = true, is_static = true;
    for (size_t loop = 0; holds && loop < count; loop++) {
        OperandDim source = find_loop_source(maps, loop);
        holds = source.operand < maps.count || fail_not_invertible(op, maps, count);
        int64_t range = holds ? op_operand(op, source.operand)->type->shape.items[source.dim] : 0;
        is_static &= range != DYNAMIC;
        last[loop] = range != DYNAMIC ? range - 1 : 0;
    }
    if (holds && is_static)
        holds = verify_extents(op, maps, (IntList){first, count}, (IntList){last, count});
    free(first);
    return holds;
}

static bool verify_loop_count(const Op *op, AttrList maps)
{
    size_t loops = structured_loop_count(op);
    for (size_t i = 0; i < maps.count; i++) {
        if (attr_map(maps.items[i]).dim_count != loops)
            return op_fail(op,
                           "expected indexing_map #%zu to have %zu dim(s) to match the number of "
                           "loops",
                           i, loops);
    }
    return true;
}

/* ---- Operands and the body ---- */

static bool verify_one_kind(const Op *op)
{
    return op->operand_count == 0 || structured_is_on_tensors(op) == op_has_no_memrefs(op) ||
           op_fail(op, "expected to have pure tensor or buffer semantics");
}

/* The custom syntax sees to this, but the generic form does not. */
static bool verify_named_operands(const Op *op)
{
    const StructuredDef *def = structured_def(op_def(op));
    size_t inputs = op_is(op, LINALG_ELEMENTWISE)
                        ? function_arity((ScalarFunction)op_int_attr(op, "kind"))
                        : def->input_count;
    return !def->body || (op->operand_count == inputs + 1 && op_inits(op).count == 1) ||
           op_fail(op, "expected %zu input%s and 1 output", inputs, inputs == 1 ? "" : "s");
}

static bool verify_arguments(const Op *op)
{
    const Block *body = structured_body(op);
    if (!body)
        return op_fail(op, "expects to have 1 region with 1 block");
    if (body->arguments.count != op->operand_count)
        return op_fail(op, "expected as many non-induction variable region arguments as the number "
                           "of input/output operands");
    for (size_t i = 0; i < op->operand_count; i++) {
        const Type *element = operand_element_type(op_operand(op, i)->type);
        if (block_argument(body, i)->type != element)
            return op_fail(op,
                           "expected type of bb argument #%zu ('%s') to match element or self type "
                           "of the corresponding operand ('%s')",
                           i, type_text(block_argument(body, i)->type), type_text(element));
        if (element == op_operand(op, i)->type &&
            (type_is_tensor(element) || type_is_memref(element)))
            return op_fail(op, "expected operand #%zu to have a rank", i);
    }
    return true;
}

static bool verify_contraction(const Op *op)
{
    if (op->operand_count != 3 || op_inits(op).count != 1)
        return op_fail_plain(op, "expected op with 2 inputs and 1 output");
    if (!structured_has_plain_maps(op))
        return op_fail_plain(op, "expected indexing maps to be projected permutations");
    ContractionBody body;
    return (!match_contraction_body(op, &body) && is_sum_of_product(body.sum, body.product)) ||
           op_fail_plain(op, "expected add/mul op in the body");
}

static bool verify_signature(const Op *op)
{
    AttrList maps = structured_maps(op);
    return linalg_verify_destination(op) && verify_one_kind(op) && verify_map_ranks(op, maps) &&
           verify_ranges(op, maps) && verify_loop_count(op, maps);
}

/* That depends only on the op's name, attributes and types, which the layers of a model repeat. */
static bool verify_signature_once(const Op *op)
{
    enum {
        MAX_KEY = 12,
    };
    const void *key[MAX_KEY] = {op->info, op->attrs};
    size_t count = 2;
    if (count + op->operand_count + 1 + op->result_count > MAX_KEY)
        return verify_signature(op);
    for (size_t i = 0; i < op->operand_count; i++)
        key[count++] = op_operand(op, i)->type;
    key[count++] = NULL;
    for (size_t i = 0; i < op->result_count; i++)
        key[count++] = op_result(op, i)->type;
    const void **sound = context_memo(op_context(op), (const void *)key, count * sizeof *key);
    if (!*sound && verify_signature(op))
        *sound = op->info;
    return *sound != NULL;
}

bool linalg_verify_structured(const Op *op)
{
    return verify_signature_once(op) && verify_arguments(op) &&
           (!structured_def(op_def(op))->is_contraction || verify_contraction(op)) &&
           verify_named_operands(op);
}

/* ---- Ops in the body ---- */

static bool verify_parent(const Op *op)
{
    return op_is_structured(op_parent(op)) ||
           op_fail(op, "expected parent op with LinalgOp interface");
}

bool linalg_verify_yield(const Op *op)
{
    if (op_parent(op) && op_parent(op)->region_count != 1)
        return op_fail(op, "expected single non-empty parent region");
    if (!verify_parent(op))
        return false;
    Values inits = op_inits(op_parent(op));
    if (op->operand_count != inits.count)
        return op_fail(op,
                       "expected number of yield values (%u) to match the number of inits / outs "
                       "operands of the enclosing LinalgOp (%u)",
                       op->operand_count, inits.count);
    for (size_t i = 0; i < inits.count; i++) {
        const Type *element = operand_element_type(values_at(inits, i)->type);
        if (op_operand(op, i)->type != element)
            return op_fail(op,
                           "type of yield operand %zu ('%s') doesn't match the element type of the "
                           "enclosing linalg.generic op ('%s')",
                           i + 1, type_text(op_operand(op, i)->type), type_text(element));
    }
    return true;
}

bool linalg_verify_index(const Op *op)
{
    if (!verify_parent(op))
        return false;
    size_t loop = (size_t)op_int_attr(op, "dim"), count = structured_loop_count(op_parent(op));
    return loop < count ||
           op_fail(op,
                   "expected dim (%zu) to be lower than the number of loops (%zu) of the enclosing "
                   "LinalgOp",
                   loop, count);
}
