/* How control and values move between an op and its regions, so that the verifier, constant
 * propagation and canonicalization can treat every loop and conditional alike.
 *
 * Control leaves from the op itself, or from a terminator without successors in one of its regions.
 * It arrives at the start of a region, or after the op. Some operands of the op that it leaves from
 * travel with it, and become the region's arguments or the op's results. */
#ifndef RRC_IR_REGION_FLOW_H
#define RRC_IR_REGION_FLOW_H

#include "ir/op.h"

/* NULL stands for the point after the op. */
typedef VEC(Region *) FlowTargets;

typedef struct RegionFlow {
    /* Appends where control may go from the end of `from`, or from before the op if that is NULL.
     * `selector` is the first operand of the op that it leaves from, if that is a known constant.
     */
    void (*targets)(const Op *op, const Region *from, const Attr *selector, FlowTargets *targets);
    /* How many operands of the op, and arguments of each region, come before those that travel. */
    size_t control_operands;
    size_t control_arguments;
} RegionFlow;

/* For an op without operands that runs its one region once. */
extern const RegionFlow run_once_flow;

/* Whether control leaves a region of its parent at this op. */
bool op_exits_region(const Op *op);

/* The operands that travel from `source`, which is `op` itself or exits one of its regions. A
 * terminator that is not RETURN_LIKE keeps its first operand back, to decide where to go. */
Span flow_sent(const Op *op, const Op *source);
/* The values that they become at `target`. */
Values flow_received(const Op *op, const Region *target);

/* Verifier hooks: the types agree along every edge; no region has arguments. */
bool verify_region_flow(const Op *op);
bool verify_no_region_arguments(const Op *op);

#endif
