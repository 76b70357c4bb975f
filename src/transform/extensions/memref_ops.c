/* The ops that move, multibuffer and erase buffers. */
#include "analysis/memory/stack_use.h"
#include "dialect/memref/memref.h"
#include "dialect/scf/scf.h"
#include "ir/effects.h"
#include "rewrites/loops/buffers.h"
#include "rewrites/memref/memref_patterns.h"
#include "rewrites/tensor/tensor_rewrites.h"
#include "rewrites/vector/hoisting.h"
#include "transform/extensions/extensions.h"
#include "transform/interpreter/interpreter.h"
#include "transform/interpreter/loop_outcome.h"
#include "transform/interpreter/syntax.h"
#include "transform/interpreter/types.h"

static Outcome apply_to_global(Interp *interp, const Op *self, Op *target)
{
    if (!op_is(target, MEMREF_ALLOCA))
        return fail_on_wrong_op(interp, self, target);
    if (!may_become_global(interp_editor(interp), target))
        return conclude_rewrite(interp, self, target, false, "failed to make a global");
    const Type *type = op_result(target, 0)->type;
    Op *table = symbol_table_around(target);
    Rewriter *rw = interp_rewriter(interp);
    const char *name = symbol_fresh_name(interp_symbols(interp), table, "alloca");
    rewriter_at_end(rw, op_body(table, 0));
    Op *definition = build_global(rw, name, type, NULL, false);
    /* MLIR drops this, though an access may rely on it. */
    rewriter_set_attr(rw, definition, "alignment", op_attr(target, "alignment"));
    interp_add_op(interp, self, 1, definition);
    rewriter_before(rw, target);
    Value *global = build_get_global(rw, name, type);
    interp_add_op(interp, self, 0, value_op(global));
    rewriter_replace_op(rw, target, VALUES(global));
    return OUTCOME_SUCCESS;
}

static Outcome apply_multibuffer(Interp *interp, const Op *self, Op *target)
{
    if (!op_is(target, MEMREF_ALLOC))
        return fail_on_wrong_op(interp, self, target);
    /* A buffer that is used outside every loop is passed over, as in MLIR. */
    FOR_EACH_USE (use, op_result(target, 0))
        if (!op_is(use->op, MEMREF_DEALLOC) && !op_enclosing_with_trait(use->op, LOOP_LIKE))
            return OUTCOME_SUCCESS;
    Op *widened = multibuffer(interp_editor(interp), target, op_int_attr(self, "factor"),
                              op_has_attr(self, "skip_analysis"));
    if (widened)
        interp_add_op(interp, self, 0, widened);
    /* MLIR reports this one at the buffer. */
    Outcome outcome = conclude_rewrite(interp, widened ? self : target, target, widened != NULL,
                                       "op failed to multibuffer");
    if (!widened)
        failure_note(interp, op_place(self), "as this asked");
    return outcome;
}

/* ---- Buffers that nothing reads ---- */

/* Appends the users, each before the view that it uses. Returns false if one may read. */
static bool list_writers(const Value *buffer, OpVec *users)
{
    FOR_EACH_USE (use, buffer) {
        Op *user = use->op;
        bool only_writes = (op_operand_marks(user, use_index(use)) & MEMORY_MARKS) &&
                           user->result_count == 0 && !(op_own_effects(user) & EFFECT_READ);
        bool is_view = op_is(user, MEMREF_SUBVIEW) || op_is(user, MEMREF_EXPAND_SHAPE) ||
                       op_is(user, MEMREF_COLLAPSE_SHAPE);
        if (is_view ? !list_writers(op_result(user, 0), users) : !only_writes)
            return false;
        vec_push(users, user);
    }
    return true;
}

static Outcome apply_erase_dead(Interp *interp, const Op *self, Op *target)
{
    (void)self;
    forward_transfers(interp_editor(interp), target);
    OpVec dead = {0};
    FOR_EACH_OP_POSTORDER (op, target) {
        size_t count = dead.count;
        if (!op_is(op, MEMREF_ALLOC) && !op_is(op, MEMREF_ALLOCA))
            continue;
        if (list_writers(op_result(op, 0), &dead))
            vec_push(&dead, op);
        else
            dead.count = count;
    }
    for (size_t i = 0; i < dead.count; i++)
        if (!op_is_erased(dead.items[i]))
            rewriter_erase_op(interp_rewriter(interp), dead.items[i]);
    vec_free(&dead);
    return OUTCOME_SUCCESS;
}

/* ---- Patterns ---- */

enum {
    DEFAULT_STACK_BYTES = 1 << 20, /* Without a `size_limit`. */
    /* Together, buffers may take this many times the limit, or the default if that is more. That
     * leaves half of the usual stack of 8 MiB. */
    STACK_LIMITS = 4,
    HEAP_ALIGNMENT = 16,
};

static bool ignores_alignment(const Use *use)
{
    const Op *user = use->op;
    return !op_find_attr(user, "alignment") &&
           (op_is(user, MEMREF_DIM) || !user->info->dialect ||
            (op_operand_marks(user, use_index(use)) & MEMORY_MARKS));
}

/* MLIR drops the alignment. It is kept here if any user could depend on it. Bytes that are viewed
 * as wider elements also rely on malloc's alignment. */
static int64_t needed_alignment(const Value *buffer, int64_t stated)
{
    int64_t needed = 0;
    FOR_EACH_USE (use, buffer) {
        const Op *user = use->op;
        int64_t here = ignores_alignment(use) ? 0 : stated;
        if (op_is(user, MEMREF_VIEW))
            here = MAX(stated, HEAP_ALIGNMENT);
        else if (op_is_view(user) && user->result_count == 1 && !op_find_attr(user, "alignment"))
            here = needed_alignment(op_result(user, 0), stated);
        needed = MAX(needed, here);
    }
    return needed;
}

typedef struct StackRule {
    Analysis *analysis;
    int64_t size_limit;
} StackRule;

static bool stack_has_room(const StackRule *rule, const Op *alloc)
{
    double used =
        stack_bytes_through(rule->analysis, op_enclosing_with_trait(alloc, FUNCTION_LIKE));
    return used + (double)buffer_bytes(op_result_type(alloc)) <=
           STACK_LIMITS * (double)MAX(rule->size_limit, DEFAULT_STACK_BYTES);
}

static bool move_to_stack(Rewriter *rw, Op *alloc, const void *data)
{
    const StackRule *rule = data;
    const Value *buffer = op_result(alloc, 0);
    Op *dealloc = NULL;
    FOR_EACH_USE (use, buffer)
        if (op_is(use->op, MEMREF_DEALLOC) && use->op->block == alloc->block)
            dealloc = use->op;
    if (!dealloc || alloc->operand_count != 0 || buffer_bytes(buffer->type) >= rule->size_limit)
        return false;
    Op *home = find_stack_home(rule->analysis, alloc);
    if (!home || !stack_has_room(rule, alloc))
        return false;
    rewriter_before(rw, home);
    rw->location = alloc->location;
    Value *stacked = build_allocation(rw, MEMREF_ALLOCA, buffer->type, NO_VALUES,
                                      needed_alignment(buffer, op_int_attr(alloc, "alignment")));
    rewriter_erase_op(rw, dealloc);
    rewriter_replace_op(rw, alloc, VALUES(stacked));
    return true;
}

static void add_stack_pattern(Interp *interp, const Op *self, PatternSet *patterns)
{
    StackRule *rule = ARENA_NEW(interp_arena(interp), StackRule);
    int64_t limit = op_int_attr(self, "size_limit");
    *rule = (StackRule){interp_editor(interp)->analysis, limit != 0 ? limit : DEFAULT_STACK_BYTES};
    pattern_set_add_bound(patterns, MEMREF_ALLOC, "move-to-stack", move_to_stack, rule);
}

#define OPS_FILE "transform/extensions/memref_ops.def"
#include "ir/define_ops.h"

static const TypeConstraint constraints[] = {
    HANDLE_TO("alloc_handle", "memref.alloc"),
    HANDLE_TO("alloca_handle", "memref.alloca"),
    {0},
};

const Dialect memref_extension = {TRANSFORM_EXTENSION, .ops = ops, .type_constraints = constraints};
