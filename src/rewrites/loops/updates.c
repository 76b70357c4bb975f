#include "rewrites/loops/updates.h"

#include "analysis/dependence/reduction.h"
#include "analysis/integers/guards.h"
#include "analysis/names.h"
#include "dialect/memref/memref.h"
#include "dialect/scf/scf.h"
#include "ir/effects.h"
#include "ir/equivalence.h"
#include "rewrites/loops/conditions.h"
#include "rewrites/loops/ordering.h"

enum {
    MAX_COMPARED_OPS = 64, /* Of two subscripts. */
};

/* ---- Seeing through bounds checks ---- */

/* The block that runs if `op` is an scf.if whose other block panics; otherwise NULL. */
static const Block *guarded_block(const Op *op)
{
    if (!op_is(op, SCF_IF) || !guard_of(op).condition)
        return NULL;
    return guard_of(op).passes_if ? if_then(op) : if_else(op);
}

static const Value *without_guard(const Value *value)
{
    const Block *passed = guarded_block(value_op(value));
    return passed ? op_operand(passed->last, value->index) : value;
}

static const Op *with_guard(const Op *op)
{
    return guarded_block(op_parent(op)) == op->block ? op_parent(op) : op;
}

/* Whether the two accesses run together, with no store to `buffer` between them; or with no write
 * at all, if that is NULL. */
static bool run_undisturbed(const Op *a, const Op *b, const Value *buffer)
{
    if (with_guard(a)->block != with_guard(b)->block)
        return false;
    bool is_between = false;
    FOR_EACH_NESTED_OP (op, op_parent(with_guard(a))) {
        bool writes = buffer ? op_is(op, MEMREF_STORE) && access_buffer(op) == buffer
                             : (op_own_effects(op) & EFFECT_WRITE) && !op_may_panic(op);
        if (op == a || op == b)
            is_between = !is_between;
        else if (is_between && writes)
            return false;
    }
    return true;
}

/* `h[v[i]]` is written twice in an update, and each `v[i]` may have stayed a load of its own. */
static bool are_equal(const Value *a, const Value *b, int *budget)
{
    a = without_guard(a);
    b = without_guard(b);
    if (values_equivalent(a, b))
        return true;
    const Op *first = value_op(a), *second = value_op(b);
    bool holds = first && second && --*budget > 0 && a->index == b->index && a->type == b->type &&
                 first->info == second->info && first->attrs == second->attrs &&
                 first->operand_count == second->operand_count && first->region_count == 0 &&
                 (op_is(first, MEMREF_LOAD) ? run_undisturbed(first, second, NULL)
                                            : op_own_effects(first) == 0);
    for (size_t i = 0; holds && i < first->operand_count; i++)
        holds = are_equal(op_operand(first, i), op_operand(second, i), budget);
    return holds;
}

/* ---- One update ---- */

static const OpDef *extremum_of(const Op *select)
{
    static const OpDef *const picked[] = {
        [CMPI_SLT] = ARITH_MINSI, [CMPI_SLE] = ARITH_MINSI, [CMPI_SGT] = ARITH_MAXSI,
        [CMPI_SGE] = ARITH_MAXSI, [CMPI_ULT] = ARITH_MINUI, [CMPI_ULE] = ARITH_MINUI,
        [CMPI_UGT] = ARITH_MAXUI, [CMPI_UGE] = ARITH_MAXUI,
    };
    const Op *test = value_op_if(op_operand(select, 0), ARITH_CMPI);
    if (!test || !value_has_one_use(op_result(test, 0)))
        return NULL;
    IntPredicate predicate = (IntPredicate)op_int_attr(test, "predicate");
    Value *if_true = op_operand(select, 1), *if_false = op_operand(select, 2);
    if (values_equal(op_operands(test), VALUES(if_true, if_false)))
        return picked[predicate];
    bool is_swapped = values_equal(op_operands(test), VALUES(if_false, if_true));
    return is_swapped ? picked[cmpi_swapped(predicate)] : NULL;
}

static const OpDef *combiner_of(const Op *step)
{
    if (op_is(step, ARITH_SUBI) || op_is(step, ARITH_SUBF))
        return op_is(step, ARITH_SUBI) ? ARITH_ADDI : ARITH_ADDF;
    if (op_is(step, ARITH_SELECT))
        return extremum_of(step);
    return step && is_combiner(op_def(step)) ? op_def(step) : NULL;
}

/* The load that gives this operand of a step, if nothing else uses what it reads. */
static Op *load_behind(const Op *step, size_t operand)
{
    const Value *value = op_operand(step, operand), *loaded = without_guard(value);
    size_t uses = 0;
    FOR_EACH_USE (use, value)
        uses++;
    bool is_private = uses == (op_is(step, ARITH_SELECT) ? 2U : 1U) &&
                      (loaded == value || value_has_one_use(loaded));
    return is_private ? value_op_if(loaded, MEMREF_LOAD) : NULL;
}

static bool is_same_element(const Op *load, const Op *store)
{
    bool is_same = access_buffer(load) == access_buffer(store);
    for (size_t i = 0; is_same && i < access_indices(load).count; i++)
        is_same = are_equal(values_at(access_indices(load), i), values_at(access_indices(store), i),
                            &(int){MAX_COMPARED_OPS});
    return is_same;
}

/* Another store between the load and this one might be to the same element, and would be lost. */
static bool match_update(Op *store, Update *update)
{
    const Value *stored = op_operand(store, 0);
    Op *step = value_op(stored);
    if (!combiner_of(step) || !value_has_one_use(stored) || !type_is_number(stored->type))
        return false;
    size_t sides = op_is(step, ARITH_SUBI) || op_is(step, ARITH_SUBF) ? 1 : step->operand_count;
    for (size_t i = op_is(step, ARITH_SELECT); i < sides; i++) {
        *update = (Update){load_behind(step, i), step, store};
        if (update->load && is_same_element(update->load, store) &&
            run_undisturbed(update->load, store, access_buffer(store)))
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
            match_update(op, &update))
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
