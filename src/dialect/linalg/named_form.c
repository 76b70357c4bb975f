/* Finds the named op that a linalg.generic spells out, by trying the maps and the body of each. */
#include "dialect/affine/affine.h"
#include "dialect/arith/arith.h"
#include "dialect/linalg/classify.h"
#include "dialect/linalg/hooks.h"
#include "ir/effects.h"
#include "ir/permutation.h"

/* ---- Maps ---- */

/* Pairs the loops by the subscripts that are plain counters. Each loop of a named op is one. */
static bool pair_loops(const Op *op, AttrList maps, int64_t *loops)
{
    size_t count = structured_loop_count(op);
    for (size_t i = 0; i < maps.count; i++)
        if (attr_map(maps.items[i]).results.count != structured_map(op, i).results.count)
            return false;
    for (size_t loop = 0; loop < count; loop++) {
        OperandDim source = find_loop_source(maps, loop);
        const AffineExpr *subscript = structured_map(op, source.operand).results.items[source.dim];
        if (subscript->kind != AFFINE_DIM)
            return false;
        loops[loop] = subscript->value;
    }
    return is_permutation((IntList){loops, count});
}

/* The factor of one counter in a subscript that is linear. */
static const AffineExpr *scaled_as_in(const AffineExpr *subscript, const AffineExpr *counter,
                                      size_t loop_count, AttrVec *factors)
{
    Context *context = counter->context;
    int64_t *point = ARENA_ARRAY(context_arena(context), int64_t, loop_count);
    int64_t factor;
    point[counter->value] = 1;
    if (!affine_evaluate(subscript, (IntList){point, loop_count}, &factor) || factor < 1)
        factor = 1;
    vec_push_in(context_arena(context), factors, attr_i64(context, factor));
    return affine_binary(AFFINE_MUL, counter, affine_constant(context, factor));
}

static const Attr *steps_attr(Context *context, AttrVec steps)
{
    return attr_dense(type_tensor(INTS((int64_t)steps.count), type_i64(context)),
                      LIST_OF(AttrList, steps));
}

static bool has_subscripts_of(const Op *op, AttrList maps, NamedForm *form)
{
    Context *context = op_context(op);
    size_t count = form->loops.count;
    AffineExprList counters = affine_map_of_dims(context, count, form->loops).results;
    bool has_steps = schema_is_inherent(schema_compile(op_info_of(context, form->def)), "strides");
    AttrVec strides = {0}, dilations = {0};
    for (size_t i = 0; i < maps.count; i++) {
        AffineExprList named = attr_map(maps.items[i]).results;
        for (size_t k = 0; k < named.count; k++) {
            const AffineExpr *actual = structured_map(op, i).results.items[k];
            const AffineExpr *wanted = named.items[k];
            if (has_steps && wanted->kind == AFFINE_ADD)
                wanted = affine_binary(
                    AFFINE_ADD,
                    scaled_as_in(actual, counters.items[wanted->left->value], count, &strides),
                    scaled_as_in(actual, counters.items[wanted->right->value], count, &dilations));
            else
                wanted = affine_substitute(wanted, counters, (AffineExprList){0});
            if (affine_simplify(wanted, count, 0) != affine_simplify(actual, count, 0))
                return false;
        }
    }
    form->strides = has_steps ? steps_attr(context, strides) : NULL;
    form->dilations = has_steps ? steps_attr(context, dilations) : NULL;
    return true;
}

static bool has_nest_of(const Op *op, NamedForm *form)
{
    const char *letters = structured_def(form->def)->loops;
    size_t count = structured_loop_count(op);
    if (strlen(letters) != count)
        return false;
    AttrList maps = linalg_default_maps(op_context(op), form->def)->elements;
    int64_t *loops = ARENA_ARRAY(context_arena(op_context(op)), int64_t, count);
    form->loops = (IntList){loops, count};
    if (!pair_loops(op, maps, loops))
        return false;
    for (size_t i = 0; i < count; i++)
        if ((letters[i] < 'a') != (structured_iterator(op, (size_t)loops[i]) == ITERATOR_REDUCTION))
            return false;
    return has_subscripts_of(op, maps, form);
}

static bool is_pointwise(const Op *op, const OpDef *def)
{
    for (size_t i = 0; i < op->operand_count; i++) {
        bool is_scalar = def == LINALG_FILL && i == 0;
        if (is_scalar == type_is_shaped(op_operand(op, i)->type) ||
            (!is_scalar && !affine_map_is_identity(structured_map(op, i))))
            return false;
    }
    return structured_is_parallel(op);
}

/* ---- Bodies ---- */

typedef struct BodyMatch {
    const Op *op;
    bool swaps_inputs, commutes;
} BodyMatch;

/* Whether `actual` is computed as the named op computes `wanted`. Flags such as `nsw` are ignored,
 * since it is safe to drop them. */
static bool computes(const BodyMatch *match, const Value *actual, const Value *wanted)
{
    const Op *a = value_op(actual), *b = value_op(wanted);
    if (!b) {
        bool is_swapped = match->swaps_inputs && wanted->index < 2;
        return actual ==
               structured_element(match->op, is_swapped ? 1 - wanted->index : wanted->index);
    }
    if (!a || a->info != b->info || actual->type != wanted->type ||
        a->operand_count != b->operand_count || value_constant(actual) != value_constant(wanted))
        return false;
    if (match->commutes && op_has_trait(a, COMMUTATIVE) &&
        computes(match, op_operand(a, 0), op_operand(b, 1)) &&
        computes(match, op_operand(a, 1), op_operand(b, 0)))
        return true;
    for (size_t i = 0; i < a->operand_count; i++)
        if (!computes(match, op_operand(a, i), op_operand(b, i)))
            return false;
    return true;
}

static bool has_body_of(const Op *op, const NamedForm *form)
{
    Rewriter silent = {.context = op_context(op)};
    Block *body = rewriter_create_block(&silent);
    for (size_t i = 0; i < op->operand_count; i++)
        rewriter_add_argument(
            &silent, body, structured_element(op, form->swaps_inputs && i < 2 ? 1 - i : i)->type);
    BodyMatch match = {op, form->swaps_inputs, structured_def(form->def)->loops != NULL};
    return !linalg_build_body(silent, body, form->def, NULL, form->cast) &&
           computes(&match, structured_yielded(op, 0), op_operand(body->last, 0));
}

static bool has_form(const Op *op, NamedForm *form)
{
    Context *context = op_context(op);
    const StructuredDef *def = structured_def(form->def);
    if (def->input_count + 1 != op->operand_count || form->def == LINALG_FILL_RNG_2D ||
        !(def->loops ? has_nest_of(op, form)
                     : def->index == linalg_index_pointwise && is_pointwise(op, form->def)))
        return false;
    if (has_body_of(op, form))
        return true;
    if (schema_is_inherent(schema_compile(op_info_of(context, form->def)), "cast"))
        form->cast = attr_enum(context, &linalg_cast_attr, CAST_UNSIGNED);
    else
        form->swaps_inputs = !def->loops && def->input_count == 2;
    return has_body_of(op, form);
}

bool find_named_form(const Op *op, NamedForm *form)
{
    if (op_inits(op).count != 1)
        return false;
    FOR_EACH_OP (inner, structured_body(op))
        if (inner->next && !op_is_removable(inner))
            return false;
    for (const OpDef *const *def = linalg_dialect.ops; *def; def++) {
        *form = (NamedForm){.def = *def};
        if ((*def)->parse != linalg_parse_named && (*def)->parse != linalg_parse_contraction)
            continue;
        if (has_form(op, form))
            return true;
    }
    return false;
}
