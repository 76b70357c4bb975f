/*
 * How control and values move between an op and its regions, so that the verifier, constant
 * propagation, canonicalization and alias analysis can treat every loop and conditional alike.
 *
 * Control leaves from the op itself, or from a terminator without successors in one of its regions.
 * It arrives at the start of a region, or after the op. Some operands of the op that it leaves from
 * are forwarded, and become the region's arguments or the op's results.
 */
#ifndef RRC_IR_INTERFACES_REGION_FLOW_H
#define RRC_IR_INTERFACES_REGION_FLOW_H

#include "ir/op.h"

/* NULL stands for the point after the op. */
typedef VEC(Region *) FlowTargets;

/* Appends the targets that control may reach from the end of `from`, or from before the op if
 * `from` is NULL. `selector` is the first operand of the op that control leaves from, if that
 * operand is a known constant and is not forwarded. */
typedef void FlowTargetsHook(const Op *op, const Region *from, const Attr *selector,
                             FlowTargets *targets);

typedef struct RegionFlow {
    FlowTargetsHook *targets;
    /* The operands that the op itself forwards. Without this function, it forwards none. */
    Span (*entry_operands)(const Op *op);
    /* The arguments of a region that receive forwarded values. Without this function, all do. */
    Span (*inputs)(const Region *region);
} RegionFlow;

DECLARE_INTERFACE(RegionFlow);
#define REGION_FLOW(...) IMPLEMENTATION(RegionFlow, __VA_ARGS__)

/* For an op without operands that runs its one region once. */
#define RUN_ONCE_FLOW REGION_FLOW(.targets = run_once_targets)
FlowTargetsHook run_once_targets;

bool op_has_region_flow(const Op *op);
/* Whether control leaves a region of its parent at this op. */
bool op_exits_region(const Op *op);

/* In these, `source` is `op` itself, or exits one of its regions. */

/* Replaces the contents of `targets` by where control may go from `source`. */
void flow_targets(const Op *op, const Op *source, const Attr *selector, FlowTargets *targets);
/* The operands that `source` forwards. A terminator that is not RETURN_LIKE does not forward its
 * first operand, which selects the target. */
Span flow_sent(const Op *op, const Op *source);
/* The arguments or results that receive them at `target`. */
Values flow_received(const Op *op, const Region *target);

/* Appends the values that may be forwarded to `receiver`: first the op's own operand, then what
 * each region yields, unless control never reaches that region's end. Fails if `receiver` is not
 * the target of any forwarding. */
MUST_USE bool flow_senders(const Value *receiver, ValueVec *senders);

/* Verifier hooks: the types agree along every edge; no region has arguments. */
bool verify_region_flow(const Op *op);
bool verify_no_region_arguments(const Op *op);

#endif
