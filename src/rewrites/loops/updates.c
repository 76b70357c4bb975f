#include "rewrites/loops/updates.h"

#include "analysis/dependence/reduction.h"
#include "analysis/integers/guards.h"
#include "analysis/names.h"
#include "dialect/memref/memref.h"
#include "dialect/scf/scf.h"
#include "ir/equivalence.h"
#include "rewrites/loops/conditions.h"
#include "rewrites/loops/ordering.h"

/* ---- One update ---- */

static const OpDef *combiner_of(const Op *step)
{
    if (op_is(step, ARITH_SUBI) || op_is(step, ARITH_SUBF))
        return op_is(step, ARITH_SUBI) ? ARITH_ADDI : ARITH_ADDF;
    return step && is_combiner(op_def(step)) ? op_def(step) : NULL;
}

/* The load whose only use this is. A bounds check may stand around it. */
static Op *sole_load(const Value *value)
{
    Op *op = value_has_one_use(value) ? value_op(value) : NULL;
    if (op_is(op, SCF_IF) && guard_of(op).condition) {
        const Block *passed = guard_of(op).passes_if ? if_then(op) : if_else(op);
        Op *load = sole_load(op_operand(passed->last, value->index));
        return load && op_contains(op, load) ? load : NULL;
    }
    return op_is(op, MEMREF_LOAD) ? op : NULL;
}

static bool is_same_element(const Op *load, const Op *store)
{
    bool is_same = access_buffer(load) == access_buffer(store);
    for (size_t i = 0; is_same && i < access_indices(load).count; i++)
        is_same = values_equivalent(values_at(access_indices(load), i),
                                    values_at(access_indices(store), i));
    return is_same;
}

/* Another store in between might be to the same element, and would be lost. */
static bool follows_undisturbed(const Op *first, const Op *store)
{
    if (first->block != store->block)
        return false;
    for (const Op *between = first; between != store; between = between->next)
        FOR_EACH_NESTED_OP (op, between)
            if (op_is(op, MEMREF_STORE) && access_buffer(op) == access_buffer(store))
                return false;
    return true;
}

static bool match_update(Op *store, Update *update)
{
    const Value *stored = op_operand(store, 0);
    Op *step = value_op(stored);
    if (!combiner_of(step) || !value_has_one_use(stored) || !type_is_number(stored->type))
        return false;
    size_t sides = combiner_of(step) == op_def(step) ? 2 : 1;
    for (size_t i = 0; i < sides; i++) {
        *update = (Update){sole_load(op_operand(step, i)), step, store};
        if (update->load && is_same_element(update->load, store) &&
            follows_undisturbed(value_op(op_operand(step, i)), store))
            return true;
    }
    return false;
}

/* ---- One array ---- */

static void add_update(UpdatedArrayVec *arrays, Update update)
{
    Value *buffer = access_buffer(update.store);
    size_t i = 0;
    while (i < arrays->count && arrays->items[i].buffer != buffer)
        i++;
    if (i == arrays->count)
        vec_push(arrays, (UpdatedArray){buffer, combiner_of(update.step), {0}});
    vec_push(&arrays->items[i].updates, update);
}

static bool belongs_to_update(const UpdatedArray *array, const Op *op)
{
    for (size_t i = 0; i < array->updates.count; i++)
        if (op == array->updates.items[i].load || op == array->updates.items[i].store)
            return true;
    return false;
}

static bool updates_later(const Reordering *self, Model *model, const Access *first,
                          const Access *second)
{
    return belongs_to_update(self->data, first->op) && belongs_to_update(self->data, second->op) &&
           try_below(model, linear_constant(0), loop_distance(model, self->scopes[0]));
}

/* Copies would do nothing for `sums[i] += x` in the loop over `i`. */
static bool is_contended(LoopEditor *editor, const Op *loop, const UpdatedArray *array)
{
    ScheduleChecks checks = editor->checks;
    editor->checks = CHECKS_STRICT; /* No answer is worth a run-time test. */
    Conflict conflict;
    bool found =
        find_conflict(editor, &(Reordering){{loop, loop}, updates_later, .data = array}, &conflict);
    editor->checks = checks;
    return found;
}

static bool may_regroup(LoopEditor *editor, const UpdatedArray *array)
{
    for (size_t i = 0; i < array->updates.count; i++) {
        const Op *step = array->updates.items[i].step;
        if (combiner_of(step) != array->combiner)
            return refuse(editor, step,
                          "`%s` is also updated with '%s', which does not mix with this",
                          buffer_name(array->buffer), array->combiner->name);
        if (op_result_type(step)->kind == TYPE_FLOAT && !(op_fastmath(step) & FASTMATH_REASSOC))
            return refuse_rounding(editor, step);
    }
    return true;
}

static bool is_only_updated(LoopEditor *editor, const Op *loop, const UpdatedArray *array)
{
    AccessVec accesses = {0};
    collect_accesses(editor->analysis, loop, loop, &accesses);
    Access own = {loop, ACCESS_ELEMENT, true, origins_of(editor->analysis, array->buffer, loop),
                  NULL};
    bool holds = true;
    for (size_t i = 0; i < accesses.count && holds; i++) {
        const Access *other = &accesses.items[i];
        Assumption assumption;
        Aliasing aliasing = editor->checks == CHECKS_OFF || belongs_to_update(array, other->op)
                                ? ALIAS_NO
                                : accesses_interfere(editor->analysis, &own, other, &assumption);
        holds =
            aliasing == ALIAS_NO ||
            (aliasing == ALIAS_UNLESS_DISTINCT &&
             assume_no_overlap(editor, &own.origins, &other->origins, &assumption)) ||
            refuse(editor, other->op, "this may %s `%s` while its updates are still in the copies",
                   other->writes ? "write" : "read", buffer_name(array->buffer));
    }
    vec_free(&accesses);
    return holds;
}

bool find_updated_arrays(LoopEditor *editor, const Op *loop, UpdatedArrayVec *arrays)
{
    FOR_EACH_NESTED_OP (op, loop) {
        Update update;
        if (op_is(op, MEMREF_STORE) && !value_is_inside(access_buffer(op), loop) &&
            match_update(op, &update) && op_contains(loop, update.load))
            add_update(arrays, update);
    }
    size_t kept = 0;
    for (size_t i = 0; i < arrays->count; i++) {
        if (is_contended(editor, loop, &arrays->items[i]))
            arrays->items[kept++] = arrays->items[i];
        else
            vec_free(&arrays->items[i].updates);
    }
    bool has_updates = arrays->count != 0;
    arrays->count = kept;
    for (size_t i = 0; i < kept; i++)
        if (!may_regroup(editor, &arrays->items[i]) ||
            !is_only_updated(editor, loop, &arrays->items[i]))
            return false;
    return kept != 0 ||
           refuse(editor, loop, "%s",
                  has_updates ? "no two iterations of this loop update the same element"
                              : "this loop has no update such as `h[b] + 1`, which is stored "
                                "back to `h[b]` and is used for nothing else");
}

void updated_arrays_free(UpdatedArrayVec *arrays)
{
    for (size_t i = 0; i < arrays->count; i++)
        vec_free(&arrays->items[i].updates);
    vec_free(arrays);
}
