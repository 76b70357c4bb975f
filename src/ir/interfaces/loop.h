/* Counted loops: ops that run their one block at every point of a range, or of a grid of ranges,
 * that is known before they start. Any other loop has only the trait LOOP_LIKE. */
#ifndef RRC_IR_INTERFACES_LOOP_H
#define RRC_IR_INTERFACES_LOOP_H

#include "ir/index_expr.h"
#include "ir/interfaces/region_flow.h"
#include "ir/mixed.h"

/* The counter takes the values lower, lower + step and so on, while they are below `upper`. */
typedef struct LoopDimension {
    Value *counter; /* An argument of the body. */
    Mixed lower, upper, step;
    bool is_unsigned;
    /* A bound may instead be the largest or the smallest result of a map. `lower` or `upper` then
     * says nothing: it is the lowest or the highest index. A map without results is absent. */
    AppliedMap lower_map, upper_map;
} LoopDimension;

static inline bool has_mapped_bounds(LoopDimension dimension)
{
    return dimension.lower_map.map.results.count + dimension.upper_map.map.results.count != 0;
}

/* The positions of the loop-carried values. The body's terminator takes their next values, and the
 * loop's results are their final values, both in the same order. */
typedef struct CarriedPositions {
    Span initial;   /* Among the loop's operands. */
    Span arguments; /* Among the body's. */
} CarriedPositions;

typedef struct CountedLoop {
    size_t (*rank)(const Op *loop); /* Without this function, it has one dimension. */
    LoopDimension (*dimension)(const Op *loop, size_t index);
    CarriedPositions (*carried)(const Op *loop); /* May be NULL. */
    /* The program asserts that the iterations are independent, and so may run at once. */
    bool is_parallel;
} CountedLoop;

DECLARE_INTERFACE(CountedLoop);
#define COUNTED_LOOP(...) IMPLEMENTATION(CountedLoop, __VA_ARGS__)

/* Marks a loop that has an order, such as an scf.for, as one whose iterations may run at once. */
#define PARALLEL_ATTR "rrc.parallel"

/* All three are false for NULL. */
bool op_is_counted_loop(const Op *op);
bool op_is_marked_parallel(const Op *op);
/* By its kind or by the mark. Its iterations must not come to share a buffer. */
bool op_is_parallel_loop(const Op *op);

/* 0 for any other op. */
size_t loop_rank(const Op *op);
LoopDimension loop_dimension(const Op *loop, size_t index);
/* If the value is a loop's counter, finds the dimension that it belongs to. */
MUST_USE bool find_counted_dimension(const Value *value, LoopDimension *dimension);

/* All dimensions at once, for a loop without mapped bounds. The context owns the lists. */
typedef struct LoopBounds {
    MixedList lower, upper, step;
    Values inductions;
} LoopBounds;

LoopBounds loop_bounds(const Op *loop);

/* The outermost loop of any kind that holds `op` but not the definition of `value`, or NULL. */
Op *nest_around(const Op *op, const Value *value);

/* ---- Carried values ---- */

typedef struct CarriedValue {
    Value *initial;
    Value *current; /* The body's argument. */
    Value *next;    /* What the body yields. */
    Value *result;
} CarriedValue;

CarriedValue loop_carried_value(const Op *loop, size_t index);
/* Finds the carried value whose `current` or `result` the value is. */
MUST_USE bool find_carried_value(const Value *value, CarriedValue *carried);
/* Finds the carried value whose `initial` or `next` is this operand. */
MUST_USE bool find_carried_by_use(const Use *use, CarriedValue *carried);

/* The region flow of a loop that has `carried`. */
#define COUNTED_LOOP_FLOW \
    REGION_FLOW(counted_loop_targets, counted_loop_entry_operands, counted_loop_inputs)

FlowTargetsHook counted_loop_targets;
Span counted_loop_entry_operands(const Op *op);
Span counted_loop_inputs(const Region *region);

#endif
