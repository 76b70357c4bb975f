/* Estimates how long code runs, so that a short loop is not worth a thread's while. */
#include "dialect/arith/arith.h"
#include "dialect/scf/bounds.h"
#include "lower/threads/threads.h"

enum {
    MOST_WORK = 1 << 30, /* Estimates stop here, so that no product of two overflows. */
    GUESSED_TRIPS = 128,
    RECURSION_WORK = 1 << 14,
    WHOLE_BUFFER_WORK = 1 << 10, /* Of an op such as a copy. */
    MAX_CALL_DEPTH = 16,
};

typedef struct WorkCounter {
    Analysis *analysis;
    Map callees; /* The work of each. */
    unsigned depth;
    bool has_guessed;
} WorkCounter;

static int64_t work_of(WorkCounter *counter, const Op *op);

static int64_t guess(WorkCounter *counter, int64_t number)
{
    counter->has_guessed = true;
    return number;
}

static int64_t trips_of(WorkCounter *counter, const Op *op)
{
    if (!op_is_counted_loop(op))
        return op_has_trait(op, LOOP_LIKE) ? guess(counter, GUESSED_TRIPS) : 1;
    int64_t product = 1;
    for (size_t i = 0; i < loop_rank(op); i++) {
        LoopDimension range = loop_dimension(op, i);
        uint64_t trips;
        if (!constant_trips(range.lower, range.upper, range.step, range.counter->type->width,
                            range.is_unsigned, &trips))
            trips = (uint64_t)guess(counter, GUESSED_TRIPS);
        product = MIN(product * (int64_t)MIN(trips, MOST_WORK), MOST_WORK);
    }
    return product;
}

static int64_t work_of_call(WorkCounter *counter, const Op *call)
{
    const Op *callee = analysis_callee(counter->analysis, call);
    if (!callee || counter->depth == MAX_CALL_DEPTH)
        return guess(counter, RECURSION_WORK);
    if (!map_has(&counter->callees, callee)) {
        map_put_int(&counter->callees, callee, RECURSION_WORK);
        counter->depth++;
        map_put_int(&counter->callees, callee, work_of(counter, callee));
        counter->depth--;
    }
    return map_get_int(&counter->callees, callee);
}

static int64_t own_work(WorkCounter *counter, const Op *op)
{
    if (op_has_trait(op, CALL_LIKE))
        return work_of_call(counter, op);
    if (op_has_trait(op, CONSTANT_LIKE))
        return 0;
    bool is_bulk = (op->info->schema->marks & MARK_WRITTEN) && !op_accesses_elements(op);
    return is_bulk ? guess(counter, WHOLE_BUFFER_WORK) : 1;
}

static int64_t work_of(WorkCounter *counter, const Op *op)
{
    int64_t work = own_work(counter, op);
    for (size_t i = 0; i < op->region_count; i++) {
        FOR_EACH_BLOCK (block, op_region(op, i)) {
            FOR_EACH_OP (inner, block)
                work += work_of(counter, inner);
        }
    }
    int64_t trips = trips_of(counter, op);
    return MIN(MIN(work, MOST_WORK) * trips, MOST_WORK);
}

int64_t guess_work(Analysis *analysis, const Op *op)
{
    WorkCounter counter = {.analysis = analysis};
    int64_t work = work_of(&counter, op);
    map_free(&counter.callees);
    return work;
}

bool is_surely_within(Analysis *analysis, const Op *op, int64_t work)
{
    WorkCounter counter = {.analysis = analysis};
    bool holds = work_of(&counter, op) <= work && !counter.has_guessed;
    map_free(&counter.callees);
    return holds;
}

/* ---- At run time ---- */

static Value *build_capped(Rewriter *rw, Value *number)
{
    return build_binary(rw, ARITH_MINUI, number, build_index(rw, MOST_WORK));
}

Value *build_repeated_work(Rewriter *rw, Value *work, Value *times)
{
    return build_capped(rw, build_binary(rw, ARITH_MULI, work, build_capped(rw, times)));
}

static bool has_bounds_before(const Op *loop, const Op *outer)
{
    for (size_t i = 0; i < FOR_CONTROL_OPERANDS; i++)
        if (value_is_inside(op_operand(loop, i), outer))
            return false;
    return for_induction(loop)->type->width <= INDEX_WIDTH;
}

static Value *build_body_work(Rewriter *rw, WorkCounter *counter, const Op *loop, const Op *outer)
{
    Value *sum = build_index(rw, 1);
    int64_t fixed = 0;
    FOR_EACH_OP (op, for_body(loop)) {
        if (!op_is(op, SCF_FOR)) {
            fixed += work_of(counter, op);
            continue;
        }
        Value *trips = has_bounds_before(op, outer) ? build_iteration_count(rw, op)
                                                    : build_index(rw, trips_of(counter, op));
        Value *each = build_body_work(rw, counter, op, outer);
        sum = build_binary(rw, ARITH_ADDI, sum, build_repeated_work(rw, each, trips));
    }
    return build_capped(rw, build_binary(rw, ARITH_ADDI, sum, build_index(rw, fixed)));
}

Value *build_iteration_work(Rewriter *rw, Analysis *analysis, const Op *loop)
{
    WorkCounter counter = {.analysis = analysis};
    Value *work = build_body_work(rw, &counter, loop, loop);
    map_free(&counter.callees);
    return work;
}
