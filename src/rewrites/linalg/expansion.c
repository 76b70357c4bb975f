/* Reshapes keep ops from fusing. A tensor.collapse_shape can move down past its user, and a
 * tensor.expand_shape up past its producer, if that op works on the longer shape instead. */
#include "dialect/affine/affine.h"
#include "dialect/arith/arith.h"
#include "dialect/tensor/tensor.h"
#include "ir/dominance.h"
#include "ir/effects.h"
#include "ir/fold.h"
#include "ir/permutation.h"
#include "rewrites/linalg/generics.h"
#include "rewrites/linalg/linalg_rewrites.h"

enum {
    MAX_SIZE_OPS = 64, /* How many ops may move up to compute the sizes of an expansion. */
};

/* ---- Sizes that are needed earlier than they are computed ---- */

/* Appends, in order, the ops that must move before `op` for it to use `value`. */
static bool find_movers(Dominance *dominance, Value *value, const Op *op, OpVec *movers,
                        size_t *budget)
{
    if (value_dominates(dominance, value, op))
        return true;
    Op *mover = value_op(value);
    if (!mover || mover->region_count != 0 || !op_is_pure(mover) || (*budget)-- == 0)
        return false;
    for (size_t i = 0; i < mover->operand_count; i++) {
        if (!find_movers(dominance, op_operand(mover, i), op, movers, budget))
            return false;
    }
    vec_push(movers, mover);
    return true;
}

/* Moves the insertion point before `op`, and makes the sizes of an expand_shape available there. If
 * it cannot, it returns false and changes no op. */
static bool hoist_sizes(Rewriter *rw, const Op *expand, Op *op)
{
    Dominance dominance = {0};
    OpVec movers = {0};
    Map moved = {0};
    size_t budget = MAX_SIZE_OPS;
    bool can_move = true;
    for (size_t i = 1; can_move && i < expand->operand_count; i++)
        can_move = find_movers(&dominance, op_operand(expand, i), op, &movers, &budget);
    rewriter_before(rw, op);
    for (size_t i = 0; can_move && i < movers.count; i++) {
        if (map_add(&moved, movers.items[i]))
            rewriter_move(rw, movers.items[i]);
    }
    dominance_free(&dominance);
    vec_free(&movers);
    map_free(&moved);
    return can_move;
}

/* ---- Structured ops ---- */

/* The reshape cuts some of the op's loops into several. */
typedef struct Expansion {
    Op *op;
    const Op *reshape;
    size_t operand;     /* The one that has the reshape's shorter shape. */
    const Attr *groups; /* The new loops of each old one, as a reassociation. */
    MixedList ranges;   /* Of the new loops. */
} Expansion;

static Value *longer_tensor(const Op *reshape)
{
    return op_is(reshape, TENSOR_EXPAND_SHAPE) ? op_result(reshape, 0) : op_operand(reshape, 0);
}

/* The dimensions of the longer shape that a loop becomes; none if the reshape does not see it. */
static Span reshaped_dims(const Expansion *self, size_t loop)
{
    int64_t dim = affine_map_find_dim(structured_map(self->op, self->operand), loop);
    return dim >= 0 ? reshape_group(self->reshape, (size_t)dim) : (Span){0};
}

/* An operand can be expanded only if its type is just as static as the loops' ranges are. */
static bool has_uniform_sizes(const Op *op)
{
    for (size_t i = 0; i < op->operand_count; i++) {
        AffineExprList loops = structured_map(op, i).results;
        for (size_t dim = 0; dim < loops.count; dim++)
            if (op_operand(op, i)->type->shape.items[dim] !=
                structured_static_range(op, (size_t)loops.items[dim]->value))
                return false;
    }
    return true;
}

static bool can_expand(const Op *op, size_t operand)
{
    return op_is_structured(op) && op_operand(op, operand)->type->shape.count != 0 &&
           structured_has_plain_maps(op) && has_uniform_sizes(op);
}

static void build_ranges(Rewriter *rw, Expansion *self)
{
    MixedList sizes = op_is(self->reshape, TENSOR_EXPAND_SHAPE)
                          ? expand_output_shape(self->reshape)
                          : build_shaped_sizes(rw, longer_tensor(self->reshape));
    IntList shape = longer_tensor(self->reshape)->type->shape;
    MixedList old = build_loop_ranges(rw, self->op);
    Arena *arena = context_arena(rw->context);
    MixedVec ranges = {0};
    IntVec lengths = {0};
    for (size_t loop = 0; loop < old.count; loop++) {
        Span dims = reshaped_dims(self, loop);
        if (dims.count == 0)
            vec_push_in(arena, &ranges, old.items[loop]);
        for (size_t i = dims.start; i < dims.start + dims.count; i++)
            vec_push_in(arena, &ranges,
                        shape.items[i] != DYNAMIC ? mixed_int(shape.items[i])
                                                  : mixed_value(build_mixed(rw, sizes.items[i])));
        vec_push_in(arena, &lengths, (int64_t)MAX(dims.count, 1));
    }
    self->ranges = LIST_OF(MixedList, ranges);
    self->groups = reassociation_of(rw->context, LIST_OF(IntList, lengths));
}

/* The members of some groups, one group after another, and how they are grouped then. */
typedef struct GroupChoice {
    IntList members;
    const Attr *groups;
} GroupChoice;

static GroupChoice select_groups(const Attr *groups, IntList chosen)
{
    Arena *arena = context_arena(groups->context);
    IntVec members = {0}, lengths = {0};
    for (size_t i = 0; i < chosen.count; i++) {
        Span group = reassociation_group(groups, (size_t)chosen.items[i]);
        for (size_t j = 0; j < group.count; j++)
            vec_push_in(arena, &members, (int64_t)(group.start + j));
        vec_push_in(arena, &lengths, (int64_t)group.count);
    }
    return (GroupChoice){LIST_OF(IntList, members),
                         reassociation_of(groups->context, LIST_OF(IntList, lengths))};
}

/* The new loops that index an operand. */
static GroupChoice loops_of(const Expansion *self, size_t operand)
{
    AffineMap map = structured_map(self->op, operand);
    return select_groups(self->groups, affine_map_dims(op_context(self->op), map));
}

static Value *expand_operand(Rewriter *rw, const Expansion *self, size_t operand)
{
    Value *tensor = op_operand(self->op, operand);
    GroupChoice loops = loops_of(self, operand);
    if (operand == self->operand && op_is(self->reshape, TENSOR_COLLAPSE_SHAPE))
        return longer_tensor(self->reshape);
    if (loops.members.count == loops.groups->elements.count)
        return tensor;
    return build_tensor_expand(rw, NULL, tensor, loops.groups,
                               permuted_mixed(rw->context, self->ranges, loops.members));
}

/* The old counter of a loop, from those of the loops that it was cut into. */
static Value *build_old_counter(Rewriter *rw, const Expansion *self, size_t loop)
{
    Context *context = rw->context;
    Span group = reassociation_group(self->groups, loop);
    const AffineExpr *outer =
        affine_binary(AFFINE_MUL, affine_dim(context, 1), affine_symbol(context, 0));
    AffineMap step = {2, 1, AFFINE_EXPRS(affine_binary(AFFINE_ADD, affine_dim(context, 0), outer))};
    ValueVec inner = {0};
    for (size_t i = 1; i < group.count; i++)
        vec_push(&inner, build_linalg_index(rw, group.start + i));
    Mixed counter = mixed_value(build_linalg_index(rw, group.start));
    for (size_t i = 1; i < group.count; i++)
        counter = build_folded_affine(
            rw, AFFINE_APPLY, step,
            MIXED(mixed_value(inner.items[i - 1]), counter, self->ranges.items[group.start + i]));
    vec_free(&inner);
    return build_mixed(rw, counter);
}

static Op *build_expanded_generic(Rewriter *rw, const Expansion *self, Values operands)
{
    Context *context = rw->context;
    const Op *op = self->op;
    GenericDraft draft = {0};
    AttrVec iterators = {0};
    for (size_t i = 0; i < operands.count; i++) {
        AffineMap map = affine_map_of_dims(context, self->ranges.count, loops_of(self, i).members);
        (use_is_init(&op_uses(op)[i]) ? generic_add_init : generic_add_input)(
            &draft, values_at(operands, i), attr_affine_map(context, map));
    }
    for (size_t i = 0; i < self->ranges.count; i++)
        vec_push(&iterators,
                 structured_iterators(op).items[reassociation_group_of(self->groups, i)]);
    Op *generic =
        generic_build_around(rw, &draft, LIST_OF(AttrList, iterators), structured_body(op));
    vec_free(&iterators);
    Rewriter inside = *rw;
    FOR_EACH_OP_SAFE (index, structured_body(generic)) {
        if (!op_is(index, LINALG_INDEX))
            continue;
        rewriter_before(&inside, index);
        replace_with(&inside, index,
                     build_old_counter(&inside, self, (size_t)op_int_attr(index, "dim")));
    }
    return generic;
}

/* The ops that suit any rank keep their names. */
static Op *build_expanded_op(Rewriter *rw, const Expansion *self, Values operands)
{
    if (op_is(self->op, LINALG_FILL) || op_is(self->op, LINALG_COPY))
        return rebuild_structured(rw, self->op, operands);
    if (op_is(self->op, LINALG_TRANSPOSE))
        return build_linalg_transpose(rw, values_at(operands, 0), values_at(operands, 1),
                                      inverse_permutation(rw->context, loops_of(self, 0).members));
    return build_expanded_generic(rw, self, operands);
}

/* Replaces the op, and returns the one with more loops. */
static Op *expand_loops(Rewriter *rw, Op *op, size_t operand, const Op *reshape)
{
    Expansion self = {.op = op, .reshape = reshape, .operand = operand};
    ValueVec operands = {0}, results = {0};
    rewriter_before(rw, op);
    build_ranges(rw, &self);
    for (size_t i = 0; i < op->operand_count; i++)
        vec_push(&operands, expand_operand(rw, &self, i));
    Op *expanded = build_expanded_op(rw, &self, VALUES_IN(operands));
    for (size_t i = 0; i < op->result_count; i++) {
        Value *result = op_result(expanded, i);
        if (result->type->shape.count != op_result(op, i)->type->shape.count)
            result = build_tensor_collapse(rw, result,
                                           loops_of(&self, structured_inputs(op).count + i).groups);
        vec_push(&results, result);
    }
    rewriter_replace_op(rw, op, VALUES_IN(results));
    vec_free(&operands);
    vec_free(&results);
    return expanded;
}

static bool sink_collapse(Rewriter *rw, Op *op)
{
    for (size_t i = 0; op_is_structured(op) && i < structured_inputs(op).count; i++) {
        const Op *collapse = value_producer(op_operand(op, i), TENSOR_COLLAPSE_SHAPE);
        if (collapse && value_has_one_use(op_operand(op, i)) && can_expand(op, i))
            return expand_loops(rw, op, i, collapse) != NULL;
    }
    return false;
}

static bool lift_expand(Rewriter *rw, Op *expand)
{
    Value *result = op_operand(expand, 0);
    Op *op = value_producer(result, NULL);
    if (!op_is_structured(op) || !is_only_use_of_producer(result))
        return false;
    size_t init = use_index(tied_init(result));
    if (!can_expand(op, init) || !hoist_sizes(rw, expand, op))
        return false;
    return replace_with(rw, expand, op_result(expand_loops(rw, op, init, expand), result->index));
}

/* ---- Pads ---- */

/* An expansion to any sizes, from a source whose type may be more or less static than they are. */
static Value *build_expand_casting(Rewriter *rw, Value *source, const Attr *groups, MixedList sizes)
{
    IntList shape = collapsed_shape(static_shape(rw->context, sizes), groups);
    source = build_tensor_cast(rw, source, type_with_shape(source->type, shape));
    return sizes.count == shape.count ? source
                                      : build_tensor_expand(rw, NULL, source, groups, sizes);
}

/* A pad's amounts for the longer shape of a reshape. Fails if it pads a dimension that is cut. */
static bool expand_amounts(const Op *reshape, MixedList amounts, MixedList *expanded)
{
    size_t rank = longer_tensor(reshape)->type->shape.count;
    Mixed *items = ARENA_ARRAY(context_arena(op_context(reshape)), Mixed, rank);
    for (size_t i = 0; i < amounts.count; i++) {
        Span group = reshape_group(reshape, i);
        if (group.count == 1)
            items[group.start] = amounts.items[i];
        else if (!mixed_is(amounts.items[i], 0))
            return false;
    }
    *expanded = (MixedList){items, rank};
    return true;
}

/* A constant may stand in the pad's own body, but the greedy driver has moved it out. */
static bool plan_pad(const Op *pad, const Op *reshape, MixedList *low, MixedList *high)
{
    const Value *padding = pad_uniform_value(pad);
    return padding && !value_is_inside(padding, pad) &&
           expand_amounts(reshape, pad_low(pad), low) &&
           expand_amounts(reshape, pad_high(pad), high);
}

static Value *build_pad_like(Rewriter *rw, const Op *pad, Value *source, MixedList low,
                             MixedList high)
{
    Op *like = build_tensor_pad(rw, NULL, source, low, high, pad_uniform_value(pad));
    rewriter_set_attr(rw, like, "nofold", op_attr(pad, "nofold"));
    return op_result(like, 0);
}

/* The pad's own type may say more than its amounts do. */
static Value *with_padded_sizes(Rewriter *rw, Value *padded, const Op *pad, const Op *reshape)
{
    size_t rank = padded->type->shape.count;
    int64_t *shape = ARENA_ARRAY(context_arena(rw->context), int64_t, rank);
    for (size_t i = 0; i < rank; i++)
        shape[i] = padded->type->shape.items[i];
    for (size_t i = 0; i < op_result_type(pad)->shape.count; i++) {
        if (reshape_group(reshape, i).count == 1)
            shape[reshape_group(reshape, i).start] = op_result_type(pad)->shape.items[i];
    }
    return build_tensor_cast(rw, padded, type_with_shape(padded->type, (IntList){shape, rank}));
}

static bool pad_before_collapse(Rewriter *rw, Op *pad)
{
    const Op *collapse = value_producer(op_operand(pad, 0), TENSOR_COLLAPSE_SHAPE);
    MixedList low, high;
    if (!collapse || !value_has_one_use(op_operand(pad, 0)) ||
        !plan_pad(pad, collapse, &low, &high))
        return false;
    Value *padded = build_pad_like(rw, pad, op_operand(collapse, 0), low, high);
    Value *collapsed = build_tensor_collapse(rw, with_padded_sizes(rw, padded, pad, collapse),
                                             op_attr(collapse, "reassociation"));
    return replace_with(rw, pad, build_tensor_cast(rw, collapsed, op_result_type(pad)));
}

static bool pad_after_expand(Rewriter *rw, Op *expand)
{
    Op *pad = value_producer(op_operand(expand, 0), TENSOR_PAD);
    MixedList low, high;
    if (!pad || !value_has_one_use(op_operand(expand, 0)) || !plan_pad(pad, expand, &low, &high) ||
        !hoist_sizes(rw, expand, pad))
        return false;
    Value *source = op_operand(pad, 0);
    const Attr *groups = op_attr(expand, "reassociation");
    MixedList whole = expand_output_shape(expand);
    Mixed *sizes = arena_copy(context_arena(rw->context), whole.items, whole.count * sizeof *sizes);
    for (size_t i = 0; i < groups->elements.count; i++) {
        if (reassociation_group(groups, i).count == 1)
            sizes[reassociation_group(groups, i).start] = build_shaped_size(rw, source, i);
    }
    Value *expanded = build_expand_casting(rw, source, groups, (MixedList){sizes, whole.count});
    Value *padded = build_pad_like(rw, pad, expanded, low, high);
    return replace_with(rw, expand, build_tensor_cast(rw, padded, op_result_type(expand)));
}

/* ---- Two reshapes ---- */

/* Whether a dimension between the two is only collapsed, only expanded, or ends up as it began. */
static bool reshapes_commute_at(const Op *collapse, const Op *expand, size_t dim)
{
    Span before = reshape_group(collapse, dim), after = reshape_group(expand, dim);
    if (before.count == 1 || after.count == 1)
        return true;
    IntList old = {longer_tensor(collapse)->type->shape.items + before.start, before.count};
    IntList final = {longer_tensor(expand)->type->shape.items + after.start, after.count};
    return int_lists_equal(old, final) && count_dynamic(old) <= 1;
}

static bool expand_before_collapse(Rewriter *rw, Op *expand)
{
    const Op *collapse = value_producer(op_operand(expand, 0), TENSOR_COLLAPSE_SHAPE);
    size_t rank = op_operand(expand, 0)->type->shape.count;
    for (size_t dim = 0; collapse && dim < rank; dim++) {
        if (!reshapes_commute_at(collapse, expand, dim))
            return false;
    }
    if (!collapse || rank == 0)
        return false;
    Arena *arena = context_arena(rw->context);
    Value *source = op_operand(collapse, 0);
    MixedList old = build_shaped_sizes(rw, source), final = expand_output_shape(expand);
    MixedVec sizes = {0};
    IntVec cuts = {0}, merges = {0}; /* The lengths of the groups of the two new reshapes. */
    for (size_t dim = 0; dim < rank; dim++) {
        Span before = reshape_group(collapse, dim), after = reshape_group(expand, dim);
        bool is_cut = before.count == 1;
        for (size_t i = 0; i < MAX(before.count, after.count); i++)
            vec_push_in(arena, &sizes,
                        is_cut ? final.items[after.start + i] : old.items[before.start + i]);
        for (size_t i = 0; i < before.count; i++)
            vec_push_in(arena, &cuts, is_cut ? (int64_t)after.count : 1);
        for (size_t i = 0; i < after.count; i++)
            vec_push_in(arena, &merges, after.count == 1 ? (int64_t)before.count : 1);
    }
    Value *result =
        build_expand_casting(rw, source, reassociation_of(rw->context, LIST_OF(IntList, cuts)),
                             LIST_OF(MixedList, sizes));
    if (merges.count != sizes.count)
        result = build_tensor_collapse(rw, result,
                                       reassociation_of(rw->context, LIST_OF(IntList, merges)));
    return replace_with(rw, expand, build_tensor_cast(rw, result, op_result_type(expand)));
}

const Pattern expansion_patterns[] = {
    {TENSOR_EXPAND_SHAPE, "lift-expand", lift_expand},
    {TENSOR_EXPAND_SHAPE, "pad-after-expand", pad_after_expand},
    {TENSOR_EXPAND_SHAPE, "expand-before-collapse", expand_before_collapse},
    {TENSOR_PAD, "pad-before-collapse", pad_before_collapse},
    {ANY_DESTINATION_OP, "sink-collapse", sink_collapse},
    {0},
};
