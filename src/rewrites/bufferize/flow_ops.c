/* How the ops that only hand tensors on bufferize: loops, conditionals, branches and selects. They
 * stay as they are, and their values change type. */
#include "dialect/arith/arith.h"
#include "dialect/bufferization/bufferization.h"
#include "dialect/scf/scf.h"
#include "dialect/tensor/tensor.h"
#include "dialect/vector/vector.h"
#include "rewrites/bufferize/bufferizable.h"

static void retype_tensors(Bufferizer *bufferizer, Values values)
{
    for (size_t i = 0; i < values.count; i++) {
        Value *value = values_at(values, i);
        if (type_is_tensor(value->type))
            retype_as_buffer(bufferizer, value, planned_buffer_type(bufferizer, value));
    }
}

static bool hand_on_buffers(Bufferizer *bufferizer, Op *op)
{
    ValueVec receivers = {0};
    bool fits = true;
    for (size_t i = 0; fits && i < op->operand_count; i++, receivers.count = 0) {
        const Use *use = &op_uses(op)[i];
        if (!type_is_tensor(use->value->type))
            continue;
        bufferizable_of(bufferizer, op)->receivers(use, &receivers);
        Value *buffer =
            receivers.count == 0
                ? NULL
                : buffer_as(bufferizer, use, planned_buffer_type(bufferizer, receivers.items[0]));
        if (buffer)
            rewriter_set_operand(bufferizer->rw, op, i, buffer);
        fits = buffer ||
               (receivers.count == 0 && op_fail(op, "only i1 condition values are supported"));
    }
    vec_free(&receivers);
    return fits;
}

static bool rewrite_in_place(Bufferizer *bufferizer, Op *op)
{
    if (!hand_on_buffers(bufferizer, op))
        return false;
    retype_tensors(bufferizer, op_results(op));
    for (size_t i = 0; i < op->region_count; i++)
        if (op_body(op, i))
            retype_tensors(bufferizer, block_arguments(op_body(op, i)));
    for (size_t i = 0; i < op->successor_count; i++)
        retype_tensors(bufferizer, block_arguments(op_successor(op, i)));
    return true;
}

/* ---- Ops with region flow, and their terminators ---- */

static const Op *flow_owner(const Op *op)
{
    return op_exits_region(op) ? op_parent(op) : op;
}

static size_t flow_index(const Use *use)
{
    return use_index(use) - flow_sent(flow_owner(use->op), use->op).start;
}

static void add_tensor_at(Values values, size_t index, ValueVec *tensors)
{
    if (index < values.count && type_is_tensor(values_at(values, index)->type))
        vec_push(tensors, values_at(values, index));
}

static void flow_receivers(const Use *use, ValueVec *receivers)
{
    const Op *owner = flow_owner(use->op);
    size_t index = flow_index(use);
    /* A counted loop has one type for each value, even if its bounds rule out some edges. */
    if (op_is_counted_loop(owner)) {
        vec_push(receivers, values_at(flow_received(owner, op_region(owner, 0)), index));
        vec_push(receivers, op_result(owner, index));
        return;
    }
    FlowTargets targets = {0};
    flow_targets(owner, use->op, NULL, &targets);
    for (size_t i = 0; i < targets.count; i++)
        vec_push(receivers, values_at(flow_received(owner, targets.items[i]), index));
    vec_free(&targets);
}

static bool surely_runs(const Op *loop)
{
    if (loop_rank(loop) != 1)
        return false;
    LoopDimension range = loop_dimension(loop, 0);
    uint64_t trips;
    return !has_mapped_bounds(range) &&
           constant_trips(range.lower, range.upper, range.step, range.counter->type->width,
                          range.is_unsigned, &trips) &&
           trips != 0;
}

/* A loop may write to the buffers that it carries. loops.c sees to what its terminators hand on. */
static unsigned describe_flow(Bufferizer *bufferizer, const Use *use, ValueVec *aliases)
{
    (void)bufferizer;
    const Op *owner = flow_owner(use->op);
    if (!op_has_trait(owner, LOOP_LIKE)) {
        flow_receivers(use, aliases);
        return ROLE_READS | ROLE_IN_PLACE | ROLE_EQUIVALENT;
    }
    if (owner != use->op)
        return ROLE_READS;
    for (size_t i = 0; i < owner->region_count; i++)
        add_tensor_at(flow_received(owner, op_region(owner, i)), flow_index(use), aliases);
    add_tensor_at(op_results(owner), flow_index(use), aliases);
    return ROLE_WRITES | ROLE_EQUIVALENT | (surely_runs(owner) ? 0 : ROLE_READS);
}

const Bufferizable bufferizable_region_flow = {
    describe_flow,
    .receivers = flow_receivers,
    .rewrite = rewrite_in_place,
};

/* ---- Branches and selects ---- */

static void branch_receivers(const Use *use, ValueVec *receivers)
{
    const Op *branch = use->op;
    for (size_t i = 0; i < branch->successor_count; i++) {
        Span sent = op_def(branch)->successor_operands(branch, i);
        if (span_contains(sent, use_index(use)))
            vec_push(receivers,
                     block_argument(op_successor(branch, i), use_index(use) - sent.start));
    }
}

static unsigned describe_branch(Bufferizer *bufferizer, const Use *use, ValueVec *aliases)
{
    (void)bufferizer;
    branch_receivers(use, aliases);
    return ROLE_READS | ROLE_EQUIVALENT;
}

const Bufferizable bufferizable_branch = {
    describe_branch,
    .receivers = branch_receivers,
    .rewrite = rewrite_in_place,
};

static void select_receivers(const Use *use, ValueVec *receivers)
{
    if (use_index(use) != 0)
        vec_push(receivers, op_result(use->op, 0));
}

static unsigned describe_select(Bufferizer *bufferizer, const Use *use, ValueVec *aliases)
{
    (void)bufferizer;
    select_receivers(use, aliases);
    return ROLE_EQUIVALENT;
}

/* ---- scf.forall ---- */

static size_t output_index(const Use *use)
{
    return use_index(use) - (use->op->operand_count - use->op->result_count);
}

static Value *shared_output(const Op *forall, size_t index)
{
    return block_argument(op_body(forall, 0), loop_rank(forall) + index);
}

static void forall_receivers(const Use *use, ValueVec *receivers)
{
    vec_push(receivers, shared_output(use->op, output_index(use)));
    vec_push(receivers, op_result(use->op, output_index(use)));
}

static unsigned describe_forall(Bufferizer *bufferizer, const Use *use, ValueVec *aliases)
{
    (void)bufferizer;
    forall_receivers(use, aliases);
    return ROLE_READS | ROLE_WRITES | ROLE_EQUIVALENT;
}

static bool rewrite_forall(Bufferizer *bufferizer, Op *op)
{
    Rewriter *rw = bufferizer->rw, inner = *rw;
    take_buffers(bufferizer, op);
    Values buffers = op_named_operands(op, "outputs");
    rewriter_at_start(&inner, op_body(op, 0));
    for (size_t i = buffers.count; i-- > 0;) {
        Value *shared = shared_output(op, i);
        rewriter_replace_uses(rw, shared,
                              build_to_tensor(&inner, shared->type, values_at(buffers, i)));
        rewriter_erase_argument(rw, op_body(op, 0), shared->index);
    }
    rewriter_splice_operands(rw, rebuild_with_results(rw, op, NO_TYPES), "outputs", NO_VALUES);
    return replace_with_buffers(bufferizer, op, buffers);
}

/* Whether an iteration uses only elements of a shared output that it goes on to replace. */
static bool stays_in_own_slice(const Use *use, const Op *forall)
{
    const Op *user = use->op;
    if (op_is(user, TENSOR_DIM) ||
        (op_is(user, TENSOR_PARALLEL_INSERT_SLICE) && use_index(use) == 1))
        return true;
    FOR_EACH_OP (insert, op_body(op_body(forall, 0)->last, 0)) {
        if (!op_inserts_slice(insert) || slice_whole(insert) != use->value)
            continue;
        if (slice_is_whole(op_slice(insert), use->value->type->shape) ||
            ((op_is(user, TENSOR_EXTRACT_SLICE) || op_is(user, VECTOR_TRANSFER_READ)) &&
             have_same_slice(user, insert)))
            return true;
    }
    return false;
}

void isolate_iterations(Rewriter *rw, Op *forall)
{
    Values inits = op_named_operands(forall, "outputs");
    for (size_t i = 0; i < inits.count; i++) {
        for (Use *use = shared_output(forall, i)->first_use, *next; use; use = next) {
            next = use->next;
            if (!stays_in_own_slice(use, forall))
                rewriter_set_operand(rw, use->op, use_index(use), values_at(inits, i));
        }
    }
}

const BufferizableOp bufferizable_flow_ops[] = {
    {ARITH_SELECT,
     BUFFERIZABLE(describe_select, .receivers = select_receivers, .rewrite = rewrite_in_place)},
    {SCF_FORALL,
     BUFFERIZABLE(describe_forall, .receivers = forall_receivers, .rewrite = rewrite_forall)},
    {0},
};
