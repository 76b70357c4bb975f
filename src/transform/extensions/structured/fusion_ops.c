/* The ops that fuse producers into loops over tiles. */
#include "rewrites/linalg/tiling/fusion.h"
#include "transform/extensions/structured/tiling_ops.h"
#include "transform/interpreter/dialect.h"
#include "transform/interpreter/syntax.h"

static const SizeClause fuse_clauses[] = {
    {"tile_sizes", "static_tile_sizes", "tile_sizes", NULL},
    {"interchange", "static_tile_interchange", "tile_interchange", NULL},
};

static bool parse_fuse(Parser *parser, OpDraft *draft)
{
    OperandNames operands = {0};
    return parse_size_clauses(parser, draft, fuse_clauses, &operands) &&
           parse_functional_tail(parser, draft, operands);
}

static void print_fuse(Printer *printer, const Op *op)
{
    print_size_clauses(printer, op, fuse_clauses);
    print_functional_tail(printer, op, "static_tile_sizes static_tile_interchange");
}

static bool verify_fuse(const Op *op)
{
    IntList sizes = op_ints_attr(op, "static_tile_sizes");
    IntList order = op_ints_attr(op, "static_tile_interchange");
    if (order.count > sizes.count)
        return op_fail(op, "interchange length exceeds iteration space dimensions (%zu), found ",
                       sizes.count);
    for (size_t i = 0; i < order.count; i++) {
        int64_t loop = order.items[i];
        if (loop == DYNAMIC)
            continue;
        if ((uint64_t)loop >= sizes.count)
            return op_fail(op, "expects interchange values to be in range [0, %zu), found: %lld",
                           sizes.count, (long long)loop);
        if (int_list_holds((IntList){order.items, i}, loop))
            return op_fail(op, "found duplicate interchange value: %lld", (long long)loop);
    }
    size_t loops = op_has_attr(op, "use_forall") ? 1 : count_tiled_loops(sizes);
    if (loops != op->result_count - 1)
        return op_fail(op, "expects %zu loop results", loops);
    return verify_size_clause(op, fuse_clauses[0]) && verify_size_clause(op, fuse_clauses[1]);
}

static Outcome resolve_order(Interp *interp, const Op *self, IntList *order)
{
    MixedList given;
    Outcome outcome = resolve_size_clause(interp, self, fuse_clauses[1], &given);
    return outcome == OUTCOME_SUCCESS ? require_constant_sizes(interp, self, given, order)
                                      : outcome;
}

static Outcome apply_fuse(Interp *interp, const Op *self)
{
    TilingOptions options = {.kind =
                                 op_has_attr(self, "use_forall") ? TILE_WITH_FORALL : TILE_WITH_FOR,
                             .extents = tiled_extents(interp)};
    Outcome outcome = resolve_size_clause(interp, self, fuse_clauses[0], &options.sizes);
    if (outcome == OUTCOME_SUCCESS)
        outcome = resolve_order(interp, self, &options.order);
    EntityList targets = interp_operand(interp, self, 0);
    for (size_t i = 0; i < targets.count && outcome == OUTCOME_SUCCESS; i++) {
        Op *target = targets.items[i].op;
        TiledLoops tiled;
        if (op_is_erased(target))
            continue;
        if (!OP_INTERFACE(target, Tiling))
            return fail_definitely(interp, self, "only TilingInterface ops are supported");
        bool applied = tile_and_fuse(interp_editor(interp), target, options,
                                     op_has_attr(self, "apply_cleanup"), &tiled);
        if (applied)
            add_tiled_loops(interp, self, tiled);
        outcome = conclude_rewrite(interp, self, target, applied, "failed to tile and fuse");
    }
    return outcome;
}

/* ---- fuse_into_containing_op ---- */

/* The uses of a producer that are still to be fused. */
typedef struct PendingUses {
    size_t count;
    bool has_inner;
    Use *operand; /* A use as an operand of the container itself. */
} PendingUses;

/* `kept` has the positions of the container's operands that have had their turn, and remain. */
static PendingUses find_pending(const Op *producer, const Op *container, const IntVec *kept)
{
    PendingUses pending = {0};
    for (size_t i = 0; i < producer->result_count; i++) {
        FOR_EACH_USE (use, op_result(producer, i)) {
            bool is_operand = use->op == container;
            if (!op_contains(container, use->op) ||
                (is_operand && int_list_holds(LIST_OF(IntList, *kept), (int64_t)use_index(use))))
                continue;
            pending.count++;
            pending.has_inner = pending.has_inner || !is_operand;
            if (is_operand && !pending.operand)
                pending.operand = use;
        }
    }
    return pending;
}

/* Fuses one use of the first producer that has any, and drops it from the list after its last. */
static Outcome fuse_next(Interp *interp, const Op *self, OpVec *producers, Container *container,
                         IntVec *kept)
{
    for (size_t i = 0; i < producers->count; i++) {
        Op *producer = producers->items[i];
        PendingUses pending = find_pending(producer, container->op, kept);
        if (pending.count == 0)
            continue;
        LoopEditor *editor = interp_editor(interp);
        bool applied = pending.has_inner ? fuse_inner_use(editor, producer, container)
                                         : fuse_initial_value(editor, pending.operand, container);
        if (!pending.has_inner && value_op(pending.operand->value) == producer)
            vec_push_in(interp_arena(interp), kept, (int64_t)use_index(pending.operand));
        if (find_pending(producer, container->op, kept).count == 0) {
            producers->count--;
            memmove((void *)&producers->items[i], (void *)&producers->items[i + 1],
                    (producers->count - i) * sizeof *producers->items);
        }
        return conclude_rewrite(interp, self, producer, applied,
                                "could not fuse the producer into the containing op");
    }
    fail_silenceably(interp, self, "could not find next producer to fuse into container");
    failure_note(interp, op_place(container->op), "containing op");
    return OUTCOME_SILENCEABLE;
}

static Outcome apply_fuse_into(Interp *interp, const Op *self)
{
    EntityList listed = interp_operand(interp, self, 0),
               containers = interp_operand(interp, self, 1);
    if (containers.count != 1)
        return fail_definitely(interp, self, "requires exactly one containing_op handle (got %zu)",
                               containers.count);
    Container container = {.op = containers.items[0].op, .extents = tiled_extents(interp)};
    OpVec producers = {0};
    IntVec kept = {0};
    for (size_t i = 0; i < listed.count; i++)
        op_push_once(&producers, listed.items[i].op);
    Outcome outcome = OUTCOME_SUCCESS;
    while (producers.count != 0 && outcome == OUTCOME_SUCCESS)
        outcome = fuse_next(interp, self, &producers, &container, &kept);
    for (size_t i = 0; i < container.fused.count; i++)
        interp_add_op(interp, self, 0, container.fused.items[i]);
    interp_add_op(interp, self, 1, container.op);
    vec_free(&container.fused);
    vec_free(&producers);
    return outcome;
}

#define OPS_FILE "transform/extensions/structured/fusion_ops.def"
#include "ir/define_ops.h"

const Dialect fusion_extension = {TRANSFORM_EXTENSION, .ops = ops};
