/* A lowered linalg.matmul loads its sum and stores it back at every step. */
#include "rewrites/loops/vectorize/stored_sums.h"

#include "analysis/memory/accesses.h"
#include "passes/licm.h"
#include "rewrites/loops/conditions.h"
#include "rewrites/loops/groups.h"
#include "rewrites/loops/vectorize/vectorizer.h"

/* ---- Recognizing ---- */

static bool have_one_fixed_place(const Op *loop, const Op *load, const Op *store)
{
    Values place = op_operands(load);
    if (place.count + 1 != store->operand_count)
        return false;
    for (size_t i = 0; i < place.count; i++) {
        if (values_at(place, i) != op_operand(store, i + 1) ||
            !value_can_leave(values_at(place, i), loop))
            return false;
    }
    return true;
}

bool find_stored_sum(const Op *loop, StoredSum *sum)
{
    FOR_EACH_OP (op, for_body(loop)) {
        const Value *next = op_is(op, VECTOR_LOAD) ? find_term(op_result(op, 0), &sum->term) : NULL;
        if (!next || !value_has_one_use(next))
            continue;
        sum->load = op;
        sum->store = next->first_use->op;
        return op_is(sum->store, VECTOR_STORE) && sum->store->block == op->block &&
               have_one_fixed_place(loop, op, sum->store);
    }
    return false;
}

/* It is too late for a new run-time test, but those that the vector loop needs will do. */
static bool are_apart(LoopEditor *editor, const Access *a, const Access *b)
{
    Assumption assumption;
    Aliasing aliasing = accesses_interfere(editor->analysis, a, b, &assumption);
    if (aliasing != ALIAS_UNLESS_DISTINCT)
        return aliasing != ALIAS_MAY;
    size_t count = editor->conditions.count;
    bool is_tested = editor->checks == CHECKS_OFF ||
                     (assume_no_overlap(editor, &a->origins, &b->origins, &assumption) &&
                      editor->conditions.count == count);
    editor->conditions.count = count;
    return is_tested;
}

/* A guard in the loop may be what keeps the load in bounds. */
static bool is_undisturbed(LoopEditor *editor, const Op *loop, const StoredSum *sum)
{
    AccessVec own = {0}, all = {0};
    collect_accesses(editor->analysis, sum->store, loop, &own);
    collect_accesses(editor->analysis, loop, loop, &all);
    bool holds = own.count == 1;
    for (size_t i = 0; holds && i < all.count; i++) {
        const Access *other = &all.items[i];
        holds = other->op == sum->load || other->op == sum->store ||
                (other->kind != ACCESS_PANIC && are_apart(editor, &own.items[0], other));
    }
    vec_free(&own);
    vec_free(&all);
    return holds;
}

/* ---- Carrying ---- */

/* NULL if the loop is sure to run. A conditional in its place would keep the loops around it from
 * being jammed. */
static Value *build_entry_mask(LoopEditor *editor, const Op *loop, const Type *sums)
{
    if (span_facts(editor, loop, loop).starts && !for_is_unsigned(loop))
        return NULL;
    Rewriter *rw = editor->rw;
    Value *runs = build_cmpi(rw, for_is_unsigned(loop) ? CMPI_ULT : CMPI_SLT, for_lower(loop),
                             for_upper(loop));
    return build_broadcast(rw, type_with_scalar(sums, runs->type), runs);
}

Op *carry_stored_sum(LoopEditor *editor, Op *loop, const StoredSum *sum)
{
    if (!is_undisturbed(editor, loop, sum))
        return loop;
    Rewriter *rw = editor->rw;
    for (size_t i = 0; i < sum->load->operand_count; i++)
        hoist_value(rw, op_operand(sum->load, i), loop);
    Value *buffer = op_operand(sum->load, 0);
    Values indices = values_drop(op_operands(sum->store), 2);
    const Type *type = op_result_type(sum->load);

    rewriter_before(rw, loop);
    Value *mask = build_entry_mask(editor, loop, type);
    size_t index = loop->result_count;
    loop = for_add_iter_args(rw, loop, VALUES(build_load_under(rw, mask, type, buffer, indices)));
    rewriter_after(rw, loop);
    build_store_under(rw, mask, op_result(loop, index), buffer, indices);

    rewriter_set_operand(rw, for_yield(loop), index, op_operand(sum->store, 0));
    rewriter_erase_op(rw, sum->store);
    rewriter_replace_op(rw, sum->load, VALUES(values_at(for_iter_args(loop), index)));
    return loop;
}
