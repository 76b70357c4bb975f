#include "dialect/arith/arith.h"
#include "dialect/scf/hooks.h"
#include "dialect/tensor/tensor.h"

void rewriter_in_body(Rewriter *rw, Block *block)
{
    rw->block = block;
    rw->before = block_terminator(block);
}

Op *build_yield(Rewriter *rw, Values values)
{
    return build_op(rw, SCF_YIELD, .operands = values);
}

/* Gives a region of `op` its block, and its terminator too if the op has no results. */
static Block *add_body(const Rewriter *outer, Op *op, size_t region, TypeList arguments)
{
    Rewriter rw = *outer;
    Block *block = build_block(&rw, op_region(op, region), NULL, arguments);
    if ((op->result_count == 0 || op_is(op, SCF_FORALL)) && op_def(op)->terminator) {
        Op *terminator = build_op(&rw, op_def(op)->terminator, .operands = NO_VALUES);
        if (terminator->region_count != 0)
            build_block(&rw, op_region(terminator, 0), NULL, NO_TYPES);
    }
    return block;
}

Op *scf_rebuild(Rewriter *rw, Op *op, Values operands, TypeList results)
{
    rewriter_before(rw, op);
    Op *copy = build_op(rw, op_def(op), .operands = operands, .results = results,
                        .dictionary = op->attrs, .region_count = op->region_count);
    for (size_t i = 0; i < op->region_count; i++)
        rewriter_move_blocks(rw, op_region(op, i), op_region(copy, i), NULL);
    return copy;
}

void scf_keep_results(Rewriter *rw, Op *op, Values kept)
{
    Op *narrower = scf_rebuild(rw, op, op_operands(op), values_types(kept));
    for (size_t i = 0; i < kept.count; i++)
        rewriter_replace_uses(rw, values_at(kept, i), op_result(narrower, i));
    rewriter_erase_op(rw, op);
}

void replace_op_with_block(Rewriter *rw, Op *op, Block *block, Values arguments)
{
    Op *terminator = block->last;
    rewriter_before(rw, op);
    rewriter_inline_block(rw, block, arguments);
    ValueVec results = {0};
    values_append(&results, values_slice(op_operands(terminator), 0, op->result_count));
    rewriter_erase_op(rw, terminator);
    rewriter_replace_op(rw, op, VALUES_IN(results));
    vec_free(&results);
}

/* ---- scf.for ---- */

bool for_is_unsigned(const Op *loop)
{
    /* The integer model asks this for every counter that it reads, so skip the name check. */
    return op_find_attr(loop, "unsignedCmp") != NULL;
}

void for_set_unsigned(Rewriter *rw, Op *loop, bool is_unsigned)
{
    rewriter_set_attr(rw, loop, "unsignedCmp", is_unsigned ? attr_unit(rw->context) : NULL);
}

Op *build_for(Rewriter *rw, Value *lower, Value *upper, Value *step, Values inits)
{
    ValueVec operands = {0};
    values_append(&operands, VALUES(lower, upper, step));
    values_append(&operands, inits);
    TypeList carried = values_types(inits);
    Op *loop = build_op(rw, SCF_FOR, .operands = VALUES_IN(operands), .results = carried);
    vec_free(&operands);
    rewriter_insert_argument(rw, add_body(rw, loop, 0, carried), 0, lower->type);
    return loop;
}

/* The constant that was added to `lower`, without wrapping, to get `upper`. */
static bool added_constant(const Value *lower, const Value *upper, bool is_unsigned,
                           int64_t *distance)
{
    const Op *sum = lower && upper ? value_op_if(upper, ARITH_ADDI) : NULL;
    if (!sum || !(op_overflow(sum) & (is_unsigned ? OVERFLOW_NUW : OVERFLOW_NSW)))
        return false;
    for (size_t i = 0; i < 2; i++)
        if (op_operand(sum, i) == lower && value_constant_int(op_operand(sum, 1 - i), distance))
            return true;
    return false;
}

/* How far `upper` lies above `lower`; 0 if it does not. */
static bool constant_span(Mixed lower, Mixed upper, unsigned width, bool is_unsigned,
                          uint64_t *span)
{
    int64_t from = 0;
    int64_t to = 0;
    if (!mixed_equal(lower, upper) &&
        !(mixed_constant(lower, &from) && mixed_constant(upper, &to))) {
        from = 0;
        if (!added_constant(lower.value, upper.value, is_unsigned, &to))
            return false;
    }
    bool ascends =
        is_unsigned ? low_bits((uint64_t)from, width) < low_bits((uint64_t)to, width) : from < to;
    *span = ascends ? low_bits((uint64_t)to - (uint64_t)from, width) : 0;
    return true;
}

bool constant_trips(Mixed lower, Mixed upper, Mixed step, unsigned width, bool is_unsigned,
                    uint64_t *trips)
{
    uint64_t span;
    int64_t stride;
    if (!constant_span(lower, upper, width, is_unsigned, &span))
        return false;
    *trips = 0;
    if (span == 0)
        return true;
    if (!mixed_constant(step, &stride) || stride == 0 || (stride < 0 && !is_unsigned))
        return false;
    *trips = ((span - 1) / low_bits((uint64_t)stride, width)) + 1;
    return true;
}

bool for_constant_trips(const Op *loop, uint64_t *trips)
{
    return constant_trips(mixed_value(for_lower(loop)), mixed_value(for_upper(loop)),
                          mixed_value(for_step(loop)), for_lower(loop)->type->width,
                          for_is_unsigned(loop), trips);
}

Op *for_add_iter_args(Rewriter *rw, Op *loop, Values inits)
{
    ValueVec values = {0};
    values_append(&values, op_operands(loop));
    values_append(&values, inits);
    Values operands = VALUES_IN(values);
    Op *wider =
        scf_rebuild(rw, loop, operands, values_types(values_drop(operands, FOR_CONTROL_OPERANDS)));

    values.count = 0;
    values_append(&values, for_yielded(wider));
    for (size_t i = loop->result_count; i < wider->result_count; i++)
        vec_push(&values, rewriter_add_argument(rw, for_body(wider), op_result(wider, i)->type));
    rewriter_set_operands(rw, for_yield(wider), VALUES_IN(values));
    vec_free(&values);
    rewriter_replace_op(rw, loop, values_slice(op_results(wider), 0, loop->result_count));
    return wider;
}

void for_inline_body(Rewriter *rw, Op *loop)
{
    ValueVec arguments = {0};
    vec_push(&arguments, for_lower(loop));
    values_append(&arguments, for_inits(loop));
    replace_op_with_block(rw, loop, for_body(loop), VALUES_IN(arguments));
    vec_free(&arguments);
}

/* ---- Conditionals and scf.while ---- */

Op *build_for_like(Rewriter *rw, const Op *model, Value *lower, Value *upper, Value *step,
                   Values inits)
{
    Op *loop = build_for(rw, lower, upper, step, inits);
    NamedAttrList attrs = model->attrs->entries;
    for (size_t i = 0; i < attrs.count; i++)
        rewriter_set_attr(rw, loop, attrs.items[i].name, attrs.items[i].value);
    return loop;
}

Op *build_if(Rewriter *rw, TypeList results, Value *condition, bool with_else)
{
    Op *op = build_op(rw, SCF_IF, .operands = VALUES(condition), .results = results);
    add_body(rw, op, 0, NO_TYPES);
    if (with_else || results.count != 0)
        add_body(rw, op, 1, NO_TYPES);
    return op;
}

void build_if_around(Rewriter *rw, Op *op, Value *condition)
{
    rewriter_before(rw, op);
    Op *branch = build_if(rw, values_types(op_results(op)), condition, true);
    for (size_t i = 0; i < op->result_count; i++)
        rewriter_replace_uses(rw, op_result(op, i), op_result(branch, i));
    rewriter_at_start(rw, if_then(branch));
    rewriter_move(rw, op);
    if (op->result_count != 0)
        build_yield(rw, op_results(op));
    rewriter_at_start(rw, if_else(branch));
}

Op *build_while(Rewriter *rw, TypeList results, Values inits)
{
    Op *loop = build_op(rw, SCF_WHILE, .operands = inits, .results = results);
    add_body(rw, loop, 0, values_types(op_operands(loop)));
    add_body(rw, loop, 1, results);
    return loop;
}

Op *build_condition(Rewriter *rw, Value *condition, Values forwarded)
{
    ValueVec operands = {0};
    vec_push(&operands, condition);
    values_append(&operands, forwarded);
    Op *op = build_op(rw, SCF_CONDITION, .operands = VALUES_IN(operands));
    vec_free(&operands);
    return op;
}

Region *index_switch_region(const Op *op, int64_t selector)
{
    IntList cases = op_ints_attr(op, "cases");
    for (size_t i = 0; i < cases.count; i++)
        if (cases.items[i] == selector)
            return op_region(op, i + 1);
    return op_region(op, 0);
}

Op *build_index_switch(Rewriter *rw, TypeList results, Value *selector, IntList cases)
{
    Op *op = build_op(rw, SCF_INDEX_SWITCH, .operands = VALUES(selector), .results = results,
                      .attrs = ATTRS({"cases", attr_int_array(rw->context, 64, cases)}),
                      .region_count = cases.count + 1);
    for (size_t i = 0; i < op->region_count; i++)
        add_body(rw, op, i, NO_TYPES);
    return op;
}

Op *build_execute_region(Rewriter *rw, TypeList results)
{
    Op *op = build_op(rw, SCF_EXECUTE_REGION, .results = results);
    add_body(rw, op, 0, NO_TYPES);
    return op;
}

/* ---- scf.parallel and scf.forall ---- */

void forall_set_bounds(Rewriter *rw, Op *forall, LoopBounds bounds)
{
    op_set_mixed_list(rw, forall, "staticLowerBound", "dynamicLowerBound", bounds.lower);
    op_set_mixed_list(rw, forall, "staticUpperBound", "dynamicUpperBound", bounds.upper);
    op_set_mixed_list(rw, forall, "staticStep", "dynamicStep", bounds.step);
}

Op *build_forall(Rewriter *rw, MixedList lower, MixedList upper, MixedList step, Values outputs)
{
    TypeList shared = values_types(outputs);
    Op *loop = build_op(rw, SCF_FORALL, .operands = outputs, .results = shared,
                        .segments = INTS(0, 0, 0, outputs.count));
    forall_set_bounds(rw, loop, (LoopBounds){.lower = lower, .upper = upper, .step = step});
    Block *body = add_body(rw, loop, 0, shared);
    for (size_t i = 0; i < lower.count; i++)
        rewriter_insert_argument(rw, body, i, type_index(rw->context));
    return loop;
}

/* The lower bounds, then the upper ones, then the steps. */
static void build_bound_values(Rewriter *rw, const Op *grid, ValueVec *values)
{
    LoopBounds bounds = loop_bounds(grid);
    const MixedList lists[3] = {bounds.lower, bounds.upper, bounds.step};
    for (size_t list = 0; list < COUNT_OF(lists); list++)
        for (size_t i = 0; i < lists[list].count; i++)
            vec_push(values, build_mixed(rw, lists[list].items[i]));
}

Op *forall_to_parallel(Rewriter *rw, Op *forall)
{
    size_t rank = loop_rank(forall);
    ValueVec values = {0};
    rewriter_before(rw, forall);
    build_bound_values(rw, forall, &values);
    Op *parallel = build_op(rw, SCF_PARALLEL, .operands = VALUES_IN(values),
                            .segments = INTS(rank, rank, rank, 0),
                            .attrs = ATTRS({"mapping", op_attr(forall, "mapping")}));
    vec_free(&values);

    rewriter_move_blocks(rw, op_region(forall, 0), op_region(parallel, 0), NULL);
    Op *terminator = op_body(parallel, 0)->last;
    rewriter_before(rw, terminator);
    build_from_def(rw, SCF_REDUCE, (OpParts){0});
    rewriter_erase_op(rw, terminator);
    rewriter_replace_op(rw, forall, NO_VALUES);
    rewriter_after(rw, parallel);
    return parallel;
}

static void inline_reductions(Rewriter *rw, Op *reduce, Values accumulators, ValueVec *results)
{
    for (size_t i = 0; i < reduce->operand_count; i++) {
        Op *result = op_body(reduce, i)->last;
        rewriter_before(rw, reduce);
        rewriter_inline_block(rw, op_body(reduce, i),
                              VALUES(values_at(accumulators, i), op_operand(reduce, i)));
        vec_push(results, op_operand(result, 0));
        rewriter_erase_op(rw, result);
    }
    rewriter_erase_op(rw, reduce);
}

/* Appends `outputs`, each with the slices inserted that the loop's body writes into it. */
static void insert_shared_slices(Rewriter *rw, const Op *forall, Values outputs, ValueVec *results)
{
    Op *terminator = op_body(forall, 0)->last;
    values_append(results, outputs);
    rewriter_before(rw, terminator);
    FOR_EACH_OP (insertion, op_body(terminator, 0)) {
        Value **output = &results->items[slice_whole(insertion)->index - loop_rank(forall)];
        rw->location = insertion->location;
        *output = build_insert_slice(rw, slice_part(insertion), *output, op_slice(insertion));
    }
}

/* Moves the body of a grid to the insertion point, and fills the empty `results` with what one
 * iteration makes of `carried`. */
static void inline_iteration(Rewriter *rw, Op *grid, Values counters, Values carried,
                             ValueVec *results)
{
    Rewriter inside = *rw;
    Op *terminator = op_body(grid, 0)->last;
    ValueVec arguments = {0};
    values_append(&arguments, counters);
    if (op_is(grid, SCF_FORALL)) {
        insert_shared_slices(&inside, grid, carried, results);
        rewriter_erase_op(&inside, terminator);
        values_append(&arguments, carried);
    }
    rewriter_inline_block(rw, op_body(grid, 0), VALUES_IN(arguments));
    vec_free(&arguments);
    if (op_is(grid, SCF_PARALLEL))
        inline_reductions(&inside, terminator, carried, results);
}

Values grid_inits(const Op *grid)
{
    return op_named_operands(grid, op_is(grid, SCF_FORALL) ? "outputs" : "initVals");
}

void inline_first_iteration(Rewriter *rw, Op *grid)
{
    MixedList lower = loop_bounds(grid).lower;
    ValueVec counters = {0}, results = {0};
    rewriter_before(rw, grid);
    for (size_t i = 0; i < lower.count; i++)
        vec_push(&counters, build_mixed(rw, lower.items[i]));
    inline_iteration(rw, grid, VALUES_IN(counters), grid_inits(grid), &results);
    rewriter_replace_op(rw, grid, VALUES_IN(results));
    vec_free(&counters);
    vec_free(&results);
}

void grid_to_for(Rewriter *rw, Op *grid, OpVec *loops)
{
    size_t rank = loop_rank(grid);
    Values carried = grid_inits(grid);
    ValueVec bounds = {0};
    ValueVec counters = {0};
    Op *outermost = NULL;
    rewriter_before(rw, grid);
    build_bound_values(rw, grid, &bounds);
    Rewriter inside = *rw;
    for (size_t i = 0; i < rank; i++) {
        Op *loop = build_for(&inside, bounds.items[i], bounds.items[rank + i],
                             bounds.items[(2 * rank) + i], carried);
        if (!outermost)
            outermost = loop;
        else if (carried.count != 0)
            build_yield(&inside, op_results(loop));
        if (loops)
            vec_push(loops, loop);
        vec_push(&counters, for_induction(loop));
        carried = for_iter_args(loop);
        rewriter_in_body(&inside, for_body(loop));
    }

    ValueVec results = {0};
    inline_iteration(&inside, grid, VALUES_IN(counters), carried, &results);
    if (outermost && results.count != 0)
        build_yield(&inside, VALUES_IN(results));
    rewriter_replace_op(rw, grid, outermost ? op_results(outermost) : VALUES_IN(results));
    vec_free(&bounds);
    vec_free(&counters);
    vec_free(&results);
}
