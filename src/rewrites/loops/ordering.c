#include "rewrites/loops/ordering.h"

#include "analysis/dependence/wrapping.h"
#include "analysis/memory/hazards.h"
#include "dialect/scf/bounds.h"
#include "rewrites/loops/conditions.h"

enum {
    MAX_COMPARED_PAIRS = 300000,
    MAX_ACCESSES = 20000,
    MAX_REPORTED_DISTANCE = 1 << 20,
};

bool order_is_possible(Model *model)
{
    if (!model_is_possible(model))
        return false;
    size_t known = model->system.constraints.count + model->disjunctions.count;
    model_relate_products(model);
    return model->system.constraints.count + model->disjunctions.count == known ||
           model_is_possible(model);
}

bool try_below(Model *model, Linear a, Linear b)
{
    ModelMark mark = model_mark(model);
    model_assume_below(model, a, b);
    if (order_is_possible(model))
        return true;
    model_rewind(model, mark);
    return false;
}

static const Value *counter_of(const Op *loop)
{
    return loop_dimension(loop, 0).counter;
}

Linear loop_distance(Model *model, const Op *loop)
{
    return model_distance(model, counter_of(loop), counter_of(loop));
}

bool assume_same_group(Model *model, const Op *loop, uint64_t size)
{
    Linear ahead = loop_distance(model, loop);
    int64_t reach;
    model_assume_below(model, linear_constant(0), ahead);
    if (for_scaled_step(loop, size - 1, &reach))
        model_assume_at_most(model, ahead, linear_constant(reach));
    return order_is_possible(model);
}

bool try_inner_overtaking(Model *model, const Op *inner)
{
    Linear ahead = loop_distance(model, inner);
    if (try_below(model, ahead, linear_constant(0)))
        return true;
    model_assume_equal(model, ahead, linear_constant(0));
    return false;
}

/* ---- Searching ---- */

static void add_distance(Model *model, const Op *loop, Linear ahead, Conflict *conflict)
{
    Distance *distance = &conflict->distances[conflict->depth++];
    distance->loop = loop;
    model->effort = 0;
    distance->has_least = model_minimum(model, ahead, MAX_REPORTED_DISTANCE, &distance->least);
    distance->is_exact =
        distance->has_least && model_proves_at_most(model, ahead, linear_constant(distance->least));
}

static bool counts_in_order(const Op *op)
{
    return loop_rank(op) == 1 && (!op_is_parallel_loop(op) || op_is_marked_parallel(op));
}

static void measure(Model *model, const Reordering *reordering, Conflict *conflict)
{
    const Op *loop = reordering->scopes[0], *other = reordering->scopes[1];
    if (!counts_in_order(loop) || !counts_in_order(other))
        return;
    add_distance(model, loop, model_distance(model, counter_of(loop), counter_of(other)), conflict);
    while (loop == other && conflict->depth < MAX_REPORTED_DEPTH) {
        const Op *outer = loop;
        loop = op_ancestor_in(conflict->first.op, op_body(outer, 0));
        other = op_ancestor_in(conflict->second.op, op_body(outer, 0));
        if (loop != other || !counts_in_order(loop))
            return;
        add_distance(model, loop, loop_distance(model, loop), conflict);
    }
}

typedef struct PairSearch {
    LoopEditor *editor;
    const Reordering *reordering;
    Model model;
    size_t compared;
    Map exactness; /* For each scope's accesses, whether their subscripts are exact. */
    Map tested;    /* The accesses whose subscripts a condition keeps exact. */
} PairSearch;

static void search_free(PairSearch *search)
{
    model_free(&search->model);
    map_free(&search->exactness);
    map_free(&search->tested);
}

static bool may_swap(PairSearch *search, const Access *first, const Access *second,
                     bool *is_located)
{
    Model *model = &search->model;
    model_rewind(model, (ModelMark){0});
    model->effort = 0;
    *is_located = model_assume_same_element(model, search->editor->analysis, first, second);
    search->compared++;
    return search->reordering->swaps(search->reordering, model, first, second);
}

static bool is_exact(PairSearch *search, const Access *access, const Op *scope)
{
    if (!map_has(&search->exactness, access->op))
        map_put_int(&search->exactness, access->op,
                    subscripts_are_exact(editor_ranges(search->editor), access->op, scope));
    return map_get_int(&search->exactness, access->op) != 0;
}

static bool is_kept_exact(PairSearch *search, const Access *access, const Op *scope)
{
    const Reordering *reordering = search->reordering;
    const Op *start = reordering->start ? reordering->start : reordering->scopes[0];
    return is_exact(search, access, scope) || map_has(&search->tested, access->op) ||
           (assume_no_wrap(search->editor, access->op, scope, start) &&
            map_add(&search->tested, access->op));
}

/* For a pair that is swapped only if a subscript wraps: returns an access whose subscript could
 * wrap in that way, with no run-time test to rule it out; or NULL. */
static const Op *find_harmful_wrap(PairSearch *search, const Access *first, const Access *second)
{
    const Op *const *scopes = search->reordering->scopes;
    if (!access_has_place(first) || !access_has_place(second) ||
        (is_exact(search, first, scopes[0]) && is_exact(search, second, scopes[1])) ||
        (scopes[0] == scopes[1] &&
         subscripts_wrap_alike(editor_ranges(search->editor), first->op, second->op, scopes[0])))
        return NULL;
    bool is_located;
    search->model.subscripts_may_wrap = true;
    bool is_harmful = may_swap(search, first, second, &is_located);
    search->model.subscripts_may_wrap = false;
    if (!is_harmful)
        return NULL;
    if (!is_kept_exact(search, first, scopes[0]))
        return first->op;
    return is_kept_exact(search, second, scopes[1]) ? NULL : second->op;
}

/* For a pair that seems swapped: whether it is not, given that rows `i * n` and `k * n` of a
 * flattened array are the same or lie apart. That needs subscripts that are exact in the whole
 * nest. */
static bool rows_keep_apart(PairSearch *search, const Access *first, const Access *second)
{
    LoopEditor *editor = search->editor;
    const Reordering *reordering = search->reordering;
    const Op *loop = reordering->scopes[0], *nest = loop;
    while (op_enclosing(nest, SCF_FOR))
        nest = op_enclosing(nest, SCF_FOR);
    if (nest == loop || loop != reordering->scopes[1])
        return false;
    PairSearch rows = {editor, reordering,
                       .model = {editor_ranges(editor), {loop, loop}, .row_scope = nest}};
    bool is_located;
    bool is_apart = !may_swap(&rows, first, second, &is_located) &&
                    is_kept_exact(&rows, first, nest) && is_kept_exact(&rows, second, nest) &&
                    is_kept_exact(search, first, loop) && is_kept_exact(search, second, loop);
    search_free(&rows);
    return is_apart;
}

static bool is_conflict(PairSearch *search, const Access *first, const Access *second,
                        Conflict *conflict)
{
    LoopEditor *editor = search->editor;
    const Reordering *reordering = search->reordering;
    const Op *loop = reordering->scopes[0];
    if (!reordering->mixes_iterations && access_is_private(first, loop) &&
        access_is_private(second, loop))
        return false;
    Assumption assumption = {0};
    Aliasing aliasing = accesses_interfere(editor->analysis, first, second, &assumption);
    if (aliasing == ALIAS_NO)
        return false;

    bool is_located;
    bool is_swapped = may_swap(search, first, second, &is_located);
    const Op *wrapping = is_swapped ? NULL : find_harmful_wrap(search, first, second);
    if (is_swapped ? is_located && rows_keep_apart(search, first, second) : !wrapping)
        return false;
    bool is_merely_unproved = aliasing == ALIAS_UNLESS_DISTINCT;
    if (is_merely_unproved &&
        assume_no_overlap(editor, &first->origins, &second->origins, &assumption))
        return false;
    *conflict =
        (Conflict){*first, *second, is_located, is_merely_unproved, assumption, wrapping, {{0}}, 0};
    measure(&search->model, reordering, conflict);
    return true;
}

static bool search_pairs(PairSearch *search, const AccessVec *firsts, const AccessVec *seconds,
                         Conflict *conflict)
{
    bool is_too_large = firsts->count > MAX_ACCESSES || seconds->count > MAX_ACCESSES;
    for (size_t i = 0; i < firsts->count && !is_too_large; i++) {
        for (size_t k = 0; k < seconds->count; k++)
            if (is_conflict(search, &firsts->items[i], &seconds->items[k], conflict))
                return true;
        is_too_large = search->compared > MAX_COMPARED_PAIRS;
    }
    *conflict = (Conflict){.first.op = search->reordering->scopes[0]};
    return is_too_large;
}

bool find_conflict(LoopEditor *editor, const Reordering *reordering, Conflict *conflict)
{
    if (editor->checks == CHECKS_OFF)
        return false;
    const Op *first = reordering->scopes[0], *second = reordering->scopes[1];
    AccessVec firsts = {0}, seconds = {0};
    if (second != first)
        collect_accesses(editor->analysis, second, first, &seconds);
    if (second == first || seconds.count != 0)
        collect_accesses(editor->analysis, first, first, &firsts);

    PairSearch search = {editor, reordering,
                         .model = {editor_ranges(editor), .scopes = {first, second}}};
    bool found = search_pairs(&search, &firsts, second == first ? &firsts : &seconds, conflict);
    search_free(&search);
    vec_free(&firsts);
    vec_free(&seconds);
    return found;
}

bool require_order_kept(LoopEditor *editor, const Reordering *reordering)
{
    Conflict conflict;
    return !find_conflict(editor, reordering, &conflict) || refuse_conflict(editor, &conflict);
}

bool always_swaps(const Reordering *self, Model *model, const Access *first, const Access *second)
{
    (void)self, (void)first, (void)second;
    return order_is_possible(model);
}

bool are_independent(LoopEditor *editor, const Op *earlier, const Op *later)
{
    size_t conditions = editor->conditions.count;
    Conflict conflict;
    if (!find_conflict(editor,
                       &(Reordering){{earlier, later}, always_swaps, .mixes_iterations = true},
                       &conflict))
        return true;
    editor->conditions.count = conditions;
    return false;
}

/* ---- Guards ---- */

const Op *find_guard_in(LoopEditor *editor, const Op *root)
{
    AccessVec accesses = {0};
    if (editor->checks != CHECKS_OFF)
        collect_accesses(editor->analysis, root, root, &accesses);
    const Op *guard = NULL;
    for (size_t i = 0; i < accesses.count && !guard; i++)
        if (accesses.items[i].kind == ACCESS_PANIC)
            guard = accesses.items[i].op;
    vec_free(&accesses);
    return guard;
}

bool require_independent_of_guard(LoopEditor *editor, const Op *guard, const Op *moved,
                                  const Op *from)
{
    const Op *hazard = find_hazard(editor->analysis, moved, from);
    if (!hazard)
        return true;
    refuse(editor, hazard, "this would come to run before a guard that may be what keeps it safe");
    return refuse(editor, guard, "that guard is here");
}
