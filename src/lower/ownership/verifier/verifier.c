/* Whole functions: what each takes from its callers, and whether its body agrees.
 *
 * Nothing marks a parameter as borrowed, so that is inferred. A function counts as never returning
 * until a walk finds a path that does. Its callers are then walked again, until nothing changes. */
#include "dialect/func/func.h"
#include "dialect/memref/memref.h"
#include "dialect/reussir/reussir.h"
#include "dialect/scf/scf.h"
#include "ir/function.h"
#include "lower/ownership/verifier/walk.h"

Conventions *conventions_create(void)
{
    return xcalloc(1, sizeof(Conventions));
}

void conventions_destroy(Conventions *conventions)
{
    for (size_t i = 0; i < conventions->owned.count; i++)
        demand_free(conventions->owned.items[i]);
    vec_free(&conventions->owned);
    vec_free(&conventions->queue);
    map_free(&conventions->summaries);
    map_free(&conventions->loop_heads);
    symbol_tables_free(&conventions->symbols);
    places_free(&conventions->places);
    free(conventions);
}

/* ---- Summaries ---- */

static bool holds_owned(Values values)
{
    for (size_t i = 0; i < values.count; i++) {
        if (type_is_owned(values_at(values, i)->type))
            return true;
    }
    return false;
}

static bool can_be_walked(const Op *op)
{
    if (op->region_count > 0)
        return regions_can_be_walked(op);
    if (op->info->dialect == &reussir_dialect)
        return !op_is(op, REUSSIR_RC_FETCH) && !op_is(op, REUSSIR_RC_SET) &&
               !op_is(op, REUSSIR_RC_REINTERPRET) && !op_is(op, REUSSIR_RC_DROP_LATER) &&
               !op_is(op, REUSSIR_ARRAY_COPY);
    return op_has_trait(op, CALL_LIKE) || op_has_trait(op, RETURN_LIKE) ||
           op_is(op, SCF_CONDITION) || op_is(op, MEMREF_STORE) || !holds_owned(op_operands(op));
}

static void enqueue(Conventions *conventions, FunctionSummary *summary)
{
    if (!summary->is_queued)
        vec_push(&conventions->queue, summary);
    summary->is_queued = true;
}

static FunctionSummary *summary_of(Conventions *conventions, const Op *function)
{
    FunctionSummary *summary = map_get(&conventions->summaries, function);
    if (!summary) {
        summary = ARENA_NEW(&conventions->places.arena, FunctionSummary);
        summary->function = function;
        map_put(&conventions->summaries, function, summary);
        vec_push(&conventions->owned, &summary->entry);
        enqueue(conventions, summary);
    }
    return summary;
}

FunctionSummary *callee_summary(Conventions *conventions, const Op *call)
{
    if (!op_is(call, FUNC_CALL) || !holds_owned(op_operands(call)))
        return NULL;
    const Op *callee = call_callee(&conventions->symbols, call);
    return callee && !function_is_declaration(callee) ? summary_of(conventions, callee) : NULL;
}

static void survey(Conventions *conventions, FunctionSummary *summary)
{
    summary->is_surveyed = true;
    summary->is_opaque = op_has_attr(summary->function, OUTLINED_ATTR);
    FOR_EACH_NESTED_OP (op, summary->function) {
        summary->is_opaque |= !can_be_walked(op);
        FunctionSummary *callee = callee_summary(conventions, op);
        if (callee)
            vec_push_in(&conventions->places.arena, &callee->callers, summary);
    }
    if (!summary->is_opaque)
        name_places(&conventions->places, summary->function);
}

/* Returns whether its callers have something to learn. */
static bool summarize(Conventions *conventions, FunctionSummary *summary)
{
    if (!summary->is_surveyed)
        survey(conventions, summary);
    else if (summary->is_opaque)
        return false;
    bool has_changed = false;
    Walk walk = {conventions, &conventions->places, summary, .has_learned = true};
    while (walk.has_learned && !summary->is_opaque) {
        walk.has_learned = false;
        Demand entry = walk_function(&walk);
        has_changed |= demand_meet(&summary->entry, &entry).has_changed;
        demand_free(&entry);
    }
    return has_changed || summary->is_opaque;
}

static void summarize_queued(Conventions *conventions)
{
    for (size_t i = 0; i < conventions->queue.count; i++) {
        FunctionSummary *summary = conventions->queue.items[i];
        summary->is_queued = false;
        bool has_changed = summarize(conventions, summary);
        for (size_t j = 0; has_changed && j < summary->callers.count; j++)
            enqueue(conventions, summary->callers.items[j]);
    }
    conventions->queue.count = 0;
}

/* The first box in a parameter of which the function does not take `count` references, or NULL. */
static const PlaceNode *find_demand_other_than(Places *places, const FunctionSummary *summary,
                                               size_t index, int64_t count)
{
    const Value *parameter = block_argument(op_body(summary->function, 0), index);
    PlaceVec boxes = {0};
    if (type_is_owned(parameter->type))
        collect_refcounted(places, place_of(places, parameter), &boxes);
    const PlaceNode *found = NULL;
    for (size_t i = 0; !found && i < boxes.count; i++) {
        int64_t taken = demanded_references(&summary->entry, boxes.items[i]);
        found = taken == count || taken == ANY_REFERENCES ? NULL : boxes.items[i];
    }
    vec_free(&boxes);
    return found;
}

bool parameter_is_borrowed(Places *places, const FunctionSummary *summary, size_t index)
{
    return summary->entry.returns && find_demand_other_than(places, summary, index, 1) &&
           !find_demand_other_than(places, summary, index, 0);
}

Convention parameter_convention(Conventions *conventions, const Op *function, size_t index)
{
    const FunctionSummary *summary = summary_of(conventions, function);
    summarize_queued(conventions);
    if (summary->is_opaque || !summary->entry.returns)
        return CONVENTION_UNKNOWN;
    if (!find_demand_other_than(&conventions->places, summary, index, 1))
        return CONVENTION_CONSUMED;
    return parameter_is_borrowed(&conventions->places, summary, index) ? CONVENTION_BORROWED
                                                                       : CONVENTION_UNKNOWN;
}

/* ---- Checking ---- */

/* The names of the functions that closures, C or function values may call. */
static Map find_escaping(const Op *root)
{
    Map names = {0};
    AttrVec references = {0};
    FOR_EACH_NESTED_OP (op, root) {
        if (!op_is(op, FUNC_CALL))
            symbol_collect_references(op->attrs, &references);
    }
    for (size_t i = 0; i < references.count; i++)
        map_add(&names, references.items[i]->text.data);
    vec_free(&references);
    return names;
}

/* A caller that is out of sight hands over one reference with each box. Of a function that is
 * checked alone, nothing is known either way. */
static bool has_unseen_callers(const FunctionSummary *summary, const Op *root, const Map *escaping)
{
    const Op *function = summary->function;
    if (!op_is(function, FUNC_FUNC) || map_has(escaping, symbol_name(function)))
        return true;
    for (size_t i = 0; i < summary->callers.count; i++) {
        if (summary->callers.items[i] != summary)
            return false;
    }
    return function != root && symbol_is_public(function);
}

static void check_parameters(Walk *walk, const Demand *entry, bool must_consume)
{
    const Op *function = walk->summary->function;
    const PlaceNode *wrong = demand_meet(&walk->summary->entry, entry).conflict;
    for (size_t i = 0; i < entry->claims.count; i++) {
        Claim taken = entry->claims.items[i];
        /* Only its box owns a field. */
        for (const PlaceNode *whole = taken.place->whole; whole; whole = whole->whole)
            wrong =
                place_is_refcounted(whole) && taken.count != ANY_REFERENCES ? taken.place : wrong;
    }
    for (size_t i = 0; must_consume && !wrong && i < op_body(function, 0)->arguments.count; i++)
        wrong = find_demand_other_than(walk->places, walk->summary, i, 1);
    if (wrong)
        report_fault(walk, function, wrong, "does not release a box of its caller's exactly once");
}

static bool check(Conventions *conventions, FunctionSummary *summary, bool must_consume)
{
    if (summary->is_opaque)
        return true;
    Walk walk = {conventions, &conventions->places, summary, .reports = true};
    Demand entry = walk_function(&walk);
    if (entry.returns)
        check_parameters(&walk, &entry, must_consume);
    demand_free(&entry);
    /* The second walk takes what a trip of a loop uses back to the end of the trip before. */
    walk.checks_uses = true;
    for (int round = 0; round < 2; round++) {
        entry = walk_function(&walk);
        demand_free(&entry);
    }
    return !walk.has_failed;
}

bool function_is_sound(Conventions *conventions, const Op *function)
{
    FunctionSummary *summary = summary_of(conventions, function);
    summarize_queued(conventions);
    DiagSink ignored = {0};
    DiagSink *sink = context_redirect_sink(op_context(function), &ignored);
    bool is_sound = !summary->is_opaque && check(conventions, summary, false);
    diag_sink_clear(context_redirect_sink(op_context(function), sink));
    return is_sound;
}

/* `unchecked` counts the functions that it skips. */
static bool verify_functions(const Op *root, size_t *unchecked)
{
    Conventions *conventions = conventions_create();
    VEC(FunctionSummary *) summaries = {0};
    FOR_EACH_NESTED_OP (op, root) {
        if (op_is(op, REUSSIR_CLOSURE_CREATE) ||
            (op_is(op, FUNC_FUNC) && !function_is_declaration(op)))
            vec_push(&summaries, summary_of(conventions, op));
    }
    summarize_queued(conventions);
    Map escaping = find_escaping(root);
    bool is_right = true;
    for (size_t i = 0; is_right && i < summaries.count; i++) {
        FunctionSummary *summary = summaries.items[i];
        is_right = check(conventions, summary, has_unseen_callers(summary, root, &escaping));
        *unchecked += summary->is_opaque;
    }
    map_free(&escaping);
    vec_free(&summaries);
    conventions_destroy(conventions);
    return is_right;
}

bool verify_ownership(const Op *root)
{
    return verify_functions(root, &(size_t){0});
}

static bool run_verifier(PassRun *run)
{
    size_t unchecked = 0;
    return verify_functions(run->root, &unchecked) &&
           (unchecked == 0 || !pass_flag(run, "complete") ||
            op_fail(run->root, "holds %zu function(s) whose ownership cannot be followed",
                    unchecked));
}

const Pass verify_ownership_pass = {
    .name = "reussir-verify-ownership",
    .summary = "Checks that each box is alive where it is used, and is released exactly once.",
    .anchor = "builtin.module",
    .options =
        (const PassOption[]){
            {"complete", OPTION_FLAG, NULL, "Fail too if it has to skip a function."}, {0}},
    .run = run_verifier,
};
