#include "loops/ordering.h"

#include "analysis/hazards.h"
#include "dialect/scf/bounds.h"

enum {
    MAX_COMPARED_PAIRS = 300000,
    MAX_ACCESSES = 20000,
    MAX_REPORTED_DISTANCE = 1 << 20,
};

bool order_is_possible(Model *model)
{
    if (!model_is_possible(model))
        return false;
    size_t known = model->system.constraints.count;
    model_relate_products(model);
    return model->system.constraints.count == known || model_is_possible(model);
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

Linear loop_distance(Model *model, const Op *loop)
{
    return model_distance(model, for_induction(loop), for_induction(loop));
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

static void add_distance(Model *model, Linear ahead, Conflict *conflict)
{
    Distance *distance = &conflict->distances[conflict->depth++];
    model->effort = 0;
    distance->has_least = model_minimum(model, ahead, MAX_REPORTED_DISTANCE, &distance->least);
    distance->is_exact =
        distance->has_least && model_proves_at_most(model, ahead, linear_constant(distance->least));
}

static void measure(Model *model, const Reordering *reordering, Conflict *conflict)
{
    const Op *loop = reordering->scopes[0], *other = reordering->scopes[1];
    if (!op_is(loop, SCF_FOR) || !op_is(other, SCF_FOR))
        return;
    add_distance(model, model_distance(model, for_induction(loop), for_induction(other)), conflict);
    while (loop == other && conflict->depth < MAX_REPORTED_DEPTH) {
        const Op *outer = loop;
        loop = op_ancestor_in(conflict->first.op, for_body(outer));
        other = op_ancestor_in(conflict->second.op, for_body(outer));
        if (loop != other || !op_is(loop, SCF_FOR))
            return;
        add_distance(model, loop_distance(model, loop), conflict);
    }
}

typedef struct PairSearch {
    LoopEditor *editor;
    const Reordering *reordering;
    Model model;
    size_t compared;
} PairSearch;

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

    Model *model = &search->model;
    model_rewind(model, (ModelMark){0});
    model->effort = 0;
    bool is_located = model_assume_meeting(model, editor->analysis, first, second);
    search->compared++;
    if (!reordering->swaps(reordering, model, first, second))
        return false;
    if (aliasing == ALIAS_UNLESS_DISTINCT && editor->checks != CHECKS_STRICT) {
        record_assumption(editor, assumption);
        return false;
    }
    *conflict = (Conflict){*first,     *second, is_located, aliasing == ALIAS_UNLESS_DISTINCT,
                           assumption, {{0}},   0};
    measure(model, reordering, conflict);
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

    PairSearch search = {
        editor, reordering, {&editor->analysis->ranges, .scopes = {first, second}}, 0};
    bool found = search_pairs(&search, &firsts, second == first ? &firsts : &seconds, conflict);
    model_free(&search.model);
    vec_free(&firsts);
    vec_free(&seconds);
    return found;
}

/* ---- Explaining ---- */

/* "(i, j)", or the iteration that lies the conflict's distances before that one: "(i-1, j+1)". */
static void name_iteration(const Conflict *conflict, bool is_first, Text *out)
{
    text_append(out, conflict->depth > 1 ? "iteration (" : "iteration ");
    for (size_t i = 0; i < conflict->depth; i++) {
        Distance distance = conflict->distances[i];
        text_format(out, "%s%c", i != 0 ? ", " : "", "ijklmn"[i]);
        if (is_first && !distance.is_exact)
            text_append(out, "'");
        else if (is_first && distance.least != 0)
            text_format(out, "%+lld", -(long long)distance.least);
    }
    text_append(out, conflict->depth > 1 ? ")" : "");
}

static bool is_certain(const Conflict *conflict)
{
    bool is_exact = conflict->is_located && conflict->depth != 0;
    for (size_t i = 0; i < conflict->depth; i++)
        is_exact &= conflict->distances[i].is_exact;
    return is_exact;
}

static BrokenDependence broken_by(const Conflict *conflict)
{
    BrokenDependence broken = {.is_certain = is_certain(conflict)};
    size_t depth = conflict->is_located ? MIN(conflict->depth, COUNT_OF(broken.distances)) : 0;
    for (size_t i = 0; i < depth && conflict->distances[i].has_least; i++)
        broken.distances[broken.depth++] = conflict->distances[i].least;
    return broken;
}

static void explain_memory(LoopEditor *editor, const Conflict *conflict)
{
    editor->broken = broken_by(conflict);
    const char *verb = conflict->second.writes ? "overwrite" : "read";
    Text text = {0};
    if (conflict->depth != 0)
        name_iteration(conflict, false, &text);
    else
        text_append(&text, "this");
    text_format(&text, is_certain(conflict) ? " %ss what " : " may %s what ", verb);
    if (conflict->depth != 0)
        name_iteration(conflict, true, &text);
    else
        text_append(&text, "earlier code");
    refuse(editor, conflict->second.op, "%s %s, and would come to run before it",
           text_string(&text), conflict->first.writes ? "wrote" : "read");
    refuse(editor, conflict->first.op, "that %s is here",
           conflict->first.writes ? "write" : "read");
    text_free(&text);
}

bool refuse_conflict(LoopEditor *editor, const Conflict *conflict)
{
    const Access *first = &conflict->first, *second = &conflict->second;
    if (!second->op)
        return refuse(editor, first->op, "this holds too many accesses to compare them all");
    if (first->kind == ACCESS_UNKNOWN || second->kind == ACCESS_UNKNOWN) {
        const Access *opaque = second->kind == ACCESS_UNKNOWN ? second : first;
        const Access *other = opaque == second ? first : second;
        refuse(editor, opaque->op,
               "'%s' may write output or any memory, so its place in the order "
               "matters",
               op_name(opaque->op));
        return refuse(editor, other->op, "%s",
                      other->op == opaque->op ? "its runs would change places with each other"
                                              : "it would change places with this");
    }
    explain_memory(editor, conflict);
    if (conflict->is_merely_unproved)
        return refuse(editor, second->op,
                      "that is so only if %s overlap; rule it out with `llvm.noalias` or "
                      "`memref.distinct_objects`",
                      assumption_text(conflict->assumption));
    if (!conflict->is_located)
        refuse(editor, second->op,
               "the two may share memory, and their places in it cannot be "
               "compared");
    return false;
}

bool require_order_kept(LoopEditor *editor, const Reordering *reordering)
{
    Conflict conflict;
    return !find_conflict(editor, reordering, &conflict) || refuse_conflict(editor, &conflict);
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

bool require_no_need_of(LoopEditor *editor, const Op *guard, const Op *moved, const Op *from)
{
    const Op *hazard = find_hazard(editor->analysis, moved, from);
    if (!hazard)
        return true;
    refuse(editor, hazard, "this would come to run before a guard that may be what keeps it safe");
    return refuse(editor, guard, "that guard is here");
}
