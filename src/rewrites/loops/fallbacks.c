#include "rewrites/loops/fallbacks.h"

#include "dialect/affine/affine.h"
#include "dialect/arith/arith.h"
#include "dialect/cf/cf.h"
#include "dialect/func/func.h"
#include "dialect/memref/memref.h"
#include "dialect/scf/scf.h"
#include "ir/function.h"
#include "ir/verifier.h"
#include "rewrites/loops/parallel.h"

/* Immutable, so that a function and its copies can share one. */
typedef struct Fallback {
    const Op *as_written;
    Condition condition;
    const struct Fallback *earlier; /* The list of the earlier conditions. */
} Fallback;

bool conditions_equal(Condition a, Condition b)
{
    return a.subjects[0] == b.subjects[0] && a.subjects[1] == b.subjects[1] && a.bits == b.bits;
}

/* ---- Keeping track ---- */

static void assign(Fallbacks *fallbacks, Op *function, const Fallback *fallback)
{
    if (!fallback) {
        map_remove(&fallbacks->by_function, function);
        return;
    }
    if (!map_has(&fallbacks->by_function, function))
        vec_push(&fallbacks->functions, function);
    map_put(&fallbacks->by_function, function, fallback);
}

void fallbacks_prepare(Fallbacks *fallbacks, Op *function)
{
    if (fallbacks->pending == function)
        return;
    const Fallback *known = map_get(&fallbacks->by_function, function);
    Rewriter silent = {.context = op_context(function)};
    fallbacks->pending = function;
    Op *copy = known ? NULL : rewriter_clone(&silent, function, NULL);
    /* The review of parallel loops will not see the copy. */
    if (copy)
        make_sequential(&silent, copy);
    fallbacks->pending_copy = known ? known->as_written : copy;
}

void fallbacks_require(Fallbacks *fallbacks, Condition condition)
{
    const Fallback *earlier = map_get(&fallbacks->by_function, fallbacks->pending);
    for (const Fallback *known = earlier; known; known = known->earlier)
        if (conditions_equal(known->condition, condition))
            return;
    Fallback *fallback = ARENA_NEW(&fallbacks->arena, Fallback);
    *fallback = (Fallback){fallbacks->pending_copy, condition, earlier};
    assign(fallbacks, fallbacks->pending, fallback);
}

void fallbacks_settle(Fallbacks *fallbacks)
{
    fallbacks->pending = NULL;
}

void fallbacks_share(Fallbacks *fallbacks, const Op *function, Op *twin)
{
    assign(fallbacks, twin, map_get(&fallbacks->by_function, function));
}

void fallbacks_free(Fallbacks *fallbacks)
{
    arena_free(&fallbacks->arena);
    vec_free(&fallbacks->functions);
    map_free(&fallbacks->by_function);
}

/* ---- Installing ---- */

static Value *build_tests(Rewriter *rw, const Fallback *fallback, Values arguments)
{
    Value *all = NULL;
    ValueVec results = {0};
    for (; fallback; fallback = fallback->earlier) {
        rewriter_instantiate_body(rw, op_body(fallback->condition.test, 0), arguments, &results);
        all = all ? build_binary(rw, ARITH_ANDI, all, vec_last(&results)) : vec_last(&results);
    }
    vec_free(&results);
    return all;
}

static bool fits_in_conditional(const Op *function)
{
    return region_has_one_block(op_region(function, 0)) &&
           op_is(op_body(function, 0)->last, FUNC_RETURN) && affine_allows_nesting(function);
}

/* A static memref.alloca is part of the frame, and can be promoted to registers, only in
 * the entry block. */
static bool stays_in_entry_block(const Op *op)
{
    return op_is(op, MEMREF_ALLOCA) && op->operand_count == 0;
}

static void yield_if_any(Rewriter *rw, Values values)
{
    if (values.count != 0)
        build_yield(rw, values);
}

static void install_conditional(Rewriter *rw, Op *function, const Fallback *fallback)
{
    Block *entry = op_body(function, 0);
    Op *first = entry->first, *exit = entry->last;
    rewriter_at_start(rw, entry);
    Value *holds = build_tests(rw, fallback, block_arguments(entry));
    Op *choice = build_if(rw, function_type(function)->results, holds, true);
    for (Op *op = first, *next; op != exit; op = next) {
        next = op->next;
        if (stays_in_entry_block(op))
            rewriter_at_start(rw, entry);
        else
            rewriter_in_body(rw, if_then(choice));
        rewriter_move(rw, op);
    }
    rewriter_in_body(rw, if_then(choice));
    yield_if_any(rw, op_operands(exit));

    ValueVec results = {0};
    rewriter_in_body(rw, if_else(choice));
    rewriter_instantiate_body(rw, op_body(fallback->as_written, 0), block_arguments(entry),
                              &results);
    yield_if_any(rw, VALUES_IN(results));
    vec_free(&results);
    rewriter_set_operands(rw, exit, op_results(choice));
}

static void install_branch(Rewriter *rw, Op *function, const Fallback *fallback)
{
    Region *body = op_region(function, 0);
    Block *entry = body->first, *scheduled = rewriter_split_block(rw, entry, entry->first);
    const Block *last = body->last;
    rewriter_clone_region(rw, op_region(fallback->as_written, 0), body, NULL, NULL);
    rewriter_at_end(rw, entry);
    Value *holds = build_tests(rw, fallback, block_arguments(entry));
    build_cond_br(rw, holds, (Jump){scheduled, NO_VALUES},
                  (Jump){last->next, block_arguments(entry)});
}

static bool install(Rewriter *rw, Op *function, const Fallback *fallback)
{
    if (function_is_declaration(function) ||
        function_type(function) != function_type(fallback->as_written))
        return op_fail(function, "needs a run-time test that %s, but has changed its signature",
                       fallback->condition.text);
    rw->location = function->location;
    if (fits_in_conditional(function) && fits_in_conditional(fallback->as_written))
        install_conditional(rw, function, fallback);
    else
        install_branch(rw, function, fallback);
    return true;
}

bool fallbacks_install(Fallbacks *fallbacks, Rewriter *rw, const Op *root)
{
    bool succeeded = true;
    for (size_t i = 0; i < fallbacks->functions.count; i++) {
        Op *function = fallbacks->functions.items[i];
        const Fallback *fallback = map_get(&fallbacks->by_function, function);
        if (!fallback || op_is_erased(function) ||
            (root && !op_contains(root, function) && !op_contains(function, root)))
            continue;
        assign(fallbacks, function, NULL);
        succeeded &= install(rw, function, fallback);
    }
    return succeeded;
}
