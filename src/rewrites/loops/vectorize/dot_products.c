/* There are two cases. If the vector loop itself sums, its lanes are neighbouring terms already,
 * and each group of them shares one sum. If an inner loop sums, each lane has a sum of its own:
 * that loop then takes a group of steps at once, and interleaves their factors.
 *
 * An instruction for bytes may want other signs than the factors have. Flipping the top bit of x
 * gives x + 128 as an unsigned number, or x - 128 as a signed one. What that adds to the sum, the
 * *excess*, is 128 or -128 times the sum of y, and is subtracted after the loop. */
#include "rewrites/loops/vectorize/dot_products.h"

#include "analysis/dependence/reduction.h"
#include "analysis/names.h"
#include "dialect/scf/bounds.h"
#include "dialect/vector/vector.h"
#include "ir/effects.h"
#include "rewrites/loops/groups.h"
#include "rewrites/loops/jam.h"
#include "rewrites/loops/statements.h"
#include "rewrites/loops/vectorize/stored_sums.h"
#include "rewrites/loops/vectorize/vectorize.h"
#include "target/target.h"

enum {
    SUM_BITS = 32,
    FEWEST_SUMS = 4, /* In the smallest instruction. */
    BYTE_GROUP = 4,
    PAIR_GROUP = 2,
    TOP_BIT = 128,
    LONG_LOOP_TRIPS = 256,
};

static Value *extend(Rewriter *rw, DotFactor factor, unsigned bits)
{
    const Type *type = type_with_scalar(factor.value->type, type_integer(rw->context, bits));
    return build_int_cast(rw, factor.value, type, factor.is_signed);
}

Value *build_dot_product(Rewriter *rw, Value *sums, DotFactor x, DotFactor y)
{
    Value *left = extend(rw, x, SUM_BITS);
    Value *products = build_binary(rw, ARITH_MULI, left, extend(rw, y, SUM_BITS));
    int64_t count = lane_count(sums->type);
    const Type *groups =
        type_vector(INTS(count, lane_count(products->type) / count), sums->type->element);
    return build_multi_reduction(rw, COMBINE_ADD, build_shape_cast(rw, groups, products), sums,
                                 1 << 1);
}

/* ---- Choosing the instruction ---- */

static unsigned bits_of(DotFactor factor)
{
    return factor.value ? type_scalar(factor.value->type)->width : 0;
}

/* 0 if the target has none. The one for pairs takes signed 16-bit factors. */
static int64_t choose_group(const Target *target, const DotTerm *term)
{
    if (target->byte_dot_bits != 0 && bits_of(term->x) <= 8 && bits_of(term->y) <= 8)
        return BYTE_GROUP;
    bool fits = (bits_of(term->x) <= 8 || term->x.is_signed) &&
                (bits_of(term->y) <= 8 || term->y.is_signed);
    return fits && target->pair_dot_bits != 0 ? PAIR_GROUP : 0;
}

/* The sign that x must have, beside that of y. */
static bool wanted_sign(const Target *target, const DotTerm *term)
{
    return term->y.is_signed != target_has(target, TARGET_MIXED_DOT);
}

static bool needs_flip(const Target *target, const DotTerm *term, int64_t group)
{
    return group == BYTE_GROUP && term->x.value && term->x.is_signed != wanted_sign(target, term);
}

/* ---- The operands of an instruction ---- */

/* One instruction in a loop. */
typedef struct Dot {
    const Target *target;
    Rewriter *rw;
    int64_t group;
    DotTerm term; /* With the lanes and the width that the instruction takes. */
} Dot;

static DotFactor widen_to_group(const Dot *dot, DotFactor factor)
{
    return dot->group == BYTE_GROUP ? factor : (DotFactor){extend(dot->rw, factor, 16), true};
}

/* A constant in the place of x. */
static DotFactor constant_factor(const Dot *dot, int64_t value)
{
    return (DotFactor){build_int(dot->rw, dot->term.y.value->type, value),
                       dot->group == PAIR_GROUP || wanted_sign(dot->target, &dot->term)};
}

static Value *add_products(const Dot *dot, Value *sums)
{
    DotFactor x = dot->term.x.value ? dot->term.x : constant_factor(dot, 1);
    if (needs_flip(dot->target, &dot->term, dot->group))
        x = (DotFactor){
            build_binary(dot->rw, ARITH_XORI, x.value, constant_factor(dot, TOP_BIT).value),
            !x.is_signed};
    return build_dot_product(dot->rw, sums, x, dot->term.y);
}

/* ---- The excess ---- */

static void subtract_after(Rewriter *rw, Value *sums, Value *excess)
{
    Value *corrected = build_binary(rw, ARITH_SUBI, sums, excess);
    rewriter_replace_uses(rw, sums, corrected);
    rewriter_set_operand(rw, value_op(corrected), 0, sums);
}

/* With a second instruction. Returns the loop that takes the place of the old one. */
static Op *carry_excess(const Dot *dot, Op *loop, size_t index)
{
    Rewriter *rw = dot->rw;
    size_t added = loop->result_count;
    rewriter_before(rw, loop);
    loop = for_add_iter_args(rw, loop, VALUES(build_zero(rw, op_result(loop, index)->type)));
    rewriter_before(rw, for_yield(loop));
    Value *excess = build_dot_product(rw, values_at(for_iter_args(loop), added),
                                      constant_factor(dot, TOP_BIT), dot->term.y);
    rewriter_set_operand(rw, for_yield(loop), added, excess);
    rewriter_after(rw, loop);
    subtract_after(rw, op_result(loop, index), op_result(loop, added));
    return loop;
}

/* If y is the same in all lanes, a loop of its own sums it a whole vector at a time. That loop
 * covers the iterations below `upper`. */
static void sum_excess_apart(LoopEditor *editor, Op *loop, Value *upper, size_t index,
                             const DotTerm *term)
{
    Rewriter *rw = editor->rw;
    const Target *target = context_target(rw->context);
    Value *sums = op_result(loop, index);
    rewriter_after(rw, loop);
    Op *apart = build_for(rw, for_lower(loop), upper, for_step(loop),
                          VALUES(build_zero(rw, sums->type->element)));
    for_set_unsigned(rw, apart, for_is_unsigned(loop));
    name_after(for_induction(apart), for_induction(loop), "sum");

    Map mapping = {0};
    map_put(&mapping, for_induction(loop), for_induction(apart));
    map_values(&mapping, for_iter_args(loop), for_inits(loop));
    rewriter_in_body(rw, for_body(apart));
    for (const Op *op = for_body(loop)->first; op != for_yield(loop); op = op->next)
        rewriter_clone(rw, op, &mapping);
    Value *y =
        extend(rw, (DotFactor){mapped_value(&mapping, term->y.value), term->y.is_signed}, SUM_BITS);
    build_yield(rw, VALUES(build_binary(rw, ARITH_ADDI, values_at(for_iter_args(apart), 0), y)));
    erase_dead_ops(rw, for_body(apart));
    map_free(&mapping);

    rewriter_after(rw, apart);
    Value *factor = build_int(rw, y->type, term->x.is_signed ? TOP_BIT : -TOP_BIT);
    Value *excess = build_binary(rw, ARITH_MULI, op_result(apart, 0), factor);
    subtract_after(rw, sums, build_broadcast(rw, sums->type, excess));

    /* It only reads, so it needs no check; nor may it repeat the caller's run-time tests. */
    LoopEditor unchecked = loop_editor(rw, editor->analysis, CHECKS_OFF);
    unchecked.budget = UINT64_MAX;
    loop_vectorize(&unchecked, apart, (Vectorization){.width = target->byte_dot_bits / 8});
    loop_editor_free(&unchecked);
}

/* ---- The sums of the vector loop ---- */

static DotFactor as_lanes(const Dot *dot, DotFactor factor, int64_t count)
{
    if (!factor.value)
        return factor;
    factor = widen_to_group(dot, factor);
    if (factor.value->type->kind != TYPE_VECTOR)
        factor.value =
            build_broadcast(dot->rw, type_vector(INTS(count), factor.value->type), factor.value);
    return factor;
}

/* The loop's result goes to a vector.reduction, so only the total of its lanes matters. */
static Op *share_sums(Dot *dot, Op *loop, size_t index)
{
    Rewriter *rw = dot->rw;
    Value *sums = values_at(for_iter_args(loop), index);
    int64_t count = lane_count(sums->type);
    const Type *type = type_vector(INTS(count / dot->group), sums->type->element);
    rewriter_before(rw, loop);
    Value *total = build_reduction(rw, COMBINE_ADD, values_at(for_inits(loop), index), NULL, 0);
    rewriter_set_operand(rw, loop, FOR_CONTROL_OPERANDS + index,
                         build_insert(rw, total, build_zero(rw, type), MIXED(mixed_int(0))));
    rewriter_set_type(rw, sums, type);
    rewriter_set_type(rw, op_result(loop, index), type);

    rewriter_before(rw, for_yield(loop));
    dot->term.x = as_lanes(dot, dot->term.x, count);
    dot->term.y = as_lanes(dot, dot->term.y, count);
    rewriter_set_operand(rw, for_yield(loop), index, add_products(dot, sums));
    erase_dead_ops(rw, for_body(loop));
    return needs_flip(dot->target, &dot->term, dot->group) ? carry_excess(dot, loop, index) : loop;
}

/* ---- The sums of an inner loop ---- */

static bool only_computes(const Op *loop)
{
    FOR_EACH_OP (op, for_body(loop))
        if (op->region_count != 0 || (op_effects(op) & ~(unsigned)EFFECT_READ))
            return false;
    return true;
}

static int64_t group_for_term(const Op *loop, const DotTerm *term, const Value *sums)
{
    if (!term->x.value || lane_count(sums->type) < FEWEST_SUMS)
        return 0;
    const Target *target = context_target(op_context(loop));
    return target ? choose_group(target, term) : 0;
}

/* The group that suits all the loop's carried values, or 0. */
static int64_t choose_inner_group(LoopEditor *editor, const Op *loop)
{
    int64_t group = 0, step;
    for (size_t i = 0; i < loop->result_count; i++) {
        DotTerm term;
        int64_t own =
            find_only_term(loop, i, &term) ? group_for_term(loop, &term, op_result(loop, i)) : 0;
        if (own == 0 || (i != 0 && own != group))
            return 0;
        group = own;
    }
    return group != 0 && only_computes(loop) && for_scaled_step(loop, (uint64_t)group, &step) &&
                   may_fill_group(editor, loop, (uint64_t)group)
               ? group
               : 0;
}

/* For a loop whose body has been repeated: replaces a chain of sums by one instruction. */
static void merge_steps(Dot *dot, Op *loop, size_t index)
{
    Rewriter *rw = dot->rw;
    Value *xs[BYTE_GROUP], *ys[BYTE_GROUP], *sums = values_at(for_iter_args(loop), index);
    const Value *partial = sums;
    size_t group = (size_t)dot->group;
    for (size_t i = 0; i < group; i++) {
        partial = find_term(partial, &dot->term);
        xs[i] = dot->term.x.value;
        ys[i] = dot->term.y.value;
    }
    rewriter_before(rw, for_yield(loop));
    unsigned bits = group == BYTE_GROUP ? 8 : 16;
    int64_t count = lane_count(sums->type);
    DotFactor *x = &dot->term.x, *y = &dot->term.y;
    x->value = interleave_factors(rw, values_of(xs, group), x->is_signed, bits, count);
    y->value = interleave_factors(rw, values_of(ys, group), y->is_signed, bits, count);
    x->is_signed |= group == PAIR_GROUP;
    y->is_signed |= group == PAIR_GROUP;
    rewriter_set_operand(rw, for_yield(loop), index, add_products(dot, sums));
}

static void group_steps(LoopEditor *editor, Op *loop, int64_t group)
{
    Rewriter *rw = editor->rw;
    Dot dot = {context_target(rw->context), rw, group, {{0}, {0}}};
    size_t count = loop->result_count;
    bool is_long = cut_factor(loop, LONG_LOOP_TRIPS) == LONG_LOOP_TRIPS;
    bool *is_corrected = xcalloc(count, sizeof(bool));
    Groups groups = groups_begin(editor, loop, (uint64_t)group);
    for (size_t i = 0; i < count; i++) {
        find_term(values_at(for_iter_args(loop), i), &dot.term);
        is_corrected[i] = is_long && needs_flip(dot.target, &dot.term, group) &&
                          dot.term.y.value->type->kind != TYPE_VECTOR;
        if (is_corrected[i])
            sum_excess_apart(editor, loop, groups.upper, i, &dot.term);
    }
    Carry *chained = xcalloc(count, sizeof(Carry));
    loop = jam_copies(rw, loop, (size_t)group, chained);
    for (size_t i = 0; i < count; i++) {
        merge_steps(&dot, loop, i);
        if (needs_flip(dot.target, &dot.term, group) && !is_corrected[i])
            loop = carry_excess(&dot, loop, i);
    }
    erase_dead_ops(rw, for_body(loop));
    groups_finish(rw, loop, &groups);
    free(chained);
    free(is_corrected);
}

static void form_inner_dot_products(LoopEditor *editor, Op *loop)
{
    StoredSum sum;
    if (find_stored_sum(loop, &sum) && group_for_term(loop, &sum.term, op_result(sum.load, 0)) != 0)
        loop = carry_stored_sum(editor, loop, &sum);
    int64_t group = choose_inner_group(editor, loop);
    if (group != 0)
        group_steps(editor, loop, group);
}

/* ---- The whole ---- */

Op *form_dot_products(LoopEditor *editor, Op *vector_loop)
{
    OpVec loops = {0};
    op_collect(vector_loop, SCF_FOR, &loops);
    for (size_t i = 0; i < loops.count; i++) {
        if (loops.items[i] != vector_loop)
            form_inner_dot_products(editor, loops.items[i]);
    }
    vec_free(&loops);

    for (size_t i = 0, count = vector_loop->result_count; i < count; i++) {
        Dot dot = {.rw = editor->rw};
        if (!find_only_term(vector_loop, i, &dot.term))
            continue;
        dot.target = context_target(editor->rw->context);
        dot.group = dot.target ? choose_group(dot.target, &dot.term) : 0;
        if (dot.group != 0 &&
            lane_count(op_result(vector_loop, i)->type) >= FEWEST_SUMS * dot.group)
            vector_loop = share_sums(&dot, vector_loop, i);
    }
    return vector_loop;
}
