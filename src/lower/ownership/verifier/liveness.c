/* Whether a box is alive where it is used. */
#include "dialect/memref/memref.h"
#include "dialect/reussir/reussir.h"
#include "dialect/scf/scf.h"
#include "ir/interfaces/view.h"
#include "lower/ownership/verifier/walk.h"

enum {
    DEEPEST_SEARCH = 64, /* In branches and loops that a borrowed value has come through. */
};

/* Appends what the argument of a loop, or the result of a branch or a loop, may have been. */
static void find_sources(const Value *value, ValueVec *sources)
{
    const Op *op = value_owner(value);
    if (op_is(op, SCF_FOR)) {
        vec_push(sources, values_at(for_inits(op), value->index - value->is_argument));
        vec_push(sources, values_at(for_yielded(op), value->index - value->is_argument));
    } else if (op_is(op, SCF_WHILE)) {
        vec_push(sources, op_operand(op, value->index));
        vec_push(sources, op_operand(while_after(op)->last, value->index));
    } else if (!value->is_argument && op_has_trait(op, RECURSIVE_EFFECTS)) {
        for (size_t i = 0; i < op->region_count; i++)
            vec_push(sources, op_operand(op_body(op, i)->last, value->index));
    }
}

typedef struct LivenessSearch {
    Walk *walk;
    const Demand *demand;
    /* A loop that the search has gone back round. The demand speaks of this trip's values in it,
     * and not of those of an earlier trip. */
    const Op *loop;
    int depth;
} LivenessSearch;

static bool is_alive(LivenessSearch search, const PlaceNode *place);

/* Round a loop the search comes back to where it was, which adds no new source. */
static bool sources_are_alive(LivenessSearch search, const PlaceNode *place)
{
    Places *places = search.walk->places;
    PlaceNode *root = place->root;
    if (root->visit == search.walk->conventions->searches || ++search.depth == DEEPEST_SEARCH)
        return true;
    if (root->value->is_argument && !(search.loop && value_is_inside(root->value, search.loop)))
        search.loop = value_owner(root->value);
    ValueVec sources = {0};
    find_sources(root->value, &sources);
    bool all_are = sources.count > 0;
    root->visit = all_are ? search.walk->conventions->searches : 0;
    for (size_t i = 0; all_are && i < sources.count; i++)
        all_are = is_alive(search, place_under(places, place, place_of(places, sources.items[i])));
    vec_free(&sources);
    return all_are;
}

static bool is_held(LivenessSearch search, const PlaceNode *place)
{
    /* A region keeps what its objects hold. */
    if (place->is_in_result ||
        (type_is(place->type, REUSSIR_RC_TYPE) && !place_is_refcounted(place)))
        return true;
    return demanded_references(search.demand, place) > 0 &&
           !(search.loop && value_is_inside(place->root->value, search.loop));
}

/* More references have been given up than were held, so its holder's is gone too. */
static bool is_overdrawn(LivenessSearch search, const PlaceNode *place)
{
    int64_t at_entry = demanded_references(&search.walk->summary->entry, place);
    return demanded_references(search.demand, place) < MIN(at_entry, 0);
}

static bool is_alive(LivenessSearch search, const PlaceNode *place)
{
    const PlaceNode *outermost = NULL; /* Of the boxes that it lies in, or is. */
    for (const PlaceNode *at = place; at; at = at->whole) {
        if (is_held(search, at))
            return true;
        if (is_overdrawn(search, at))
            return false;
        outermost = place_is_refcounted(at) ? at : outermost;
    }
    if (!outermost)
        return true;
    const FunctionSummary *summary = search.walk->summary;
    const Value *origin = outermost->root->value;
    if (type_is_address(origin->type) || value_op_if(origin, MEMREF_LOAD))
        return true; /* It was read from memory whose owner is not known. */
    if (value_owner(origin) == summary->function)
        return demanded_references(&summary->entry, outermost) <= 0;
    return sources_are_alive(search, outermost);
}

static bool is_alive_at(Walk *walk, const Demand *demand, const PlaceNode *place)
{
    walk->conventions->searches++;
    return is_alive((LivenessSearch){walk, .demand = demand}, place);
}

/* Such an address stays good whatever becomes of the box that the value was copied from. */
static bool points_at_copy(const Value *address)
{
    while (view_source(address) && !value_op_if(address, REUSSIR_RC_BORROW))
        address = view_source(address);
    if (address->is_argument && op_is(value_owner(address), REUSSIR_RECORD_DISPATCH))
        return points_at_copy(op_operand(value_owner(address), 0));
    return value_op_if(address, REUSSIR_REF_SPILLED) != NULL;
}

void record_uses(Walk *walk, const Op *op, Values values, Demand *demand)
{
    if (!walk->checks_uses)
        return;
    PlaceVec used = {0};
    for (size_t i = 0; i < values.count; i++) {
        const Value *value = values_at(values, i);
        if (type_is_address(value->type) && !points_at_copy(value))
            vec_push(&used, place_of(walk->places, value));
        else if (type_is_owned(value->type))
            collect_refcounted(walk->places, place_of(walk->places, value), &used);
    }
    for (size_t i = 0; i < used.count; i++) {
        if (!is_alive_at(walk, demand, used.items[i]))
            vec_push(&demand->late_uses, (LateUse){used.items[i], op});
    }
    vec_free(&used);
}

void check_late_uses(Walk *walk, const Op *op, Demand *demand)
{
    while (demand->late_uses.count > 0) {
        LateUse use = vec_pop(&demand->late_uses);
        if (is_alive_at(walk, demand, use.place))
            continue;
        Diag *error = report_fault(walk, use.user, use.place, "uses a box that may be dead");
        if (error)
            diag_note(error, op_place(op), "nothing keeps it alive past this op");
    }
}

void forget_late_uses(const PlaceNode *root, Demand *demand)
{
    size_t kept = 0;
    for (size_t i = 0; i < demand->late_uses.count; i++) {
        const PlaceNode *used = demand->late_uses.items[i].place;
        if (used && used->root != root)
            demand->late_uses.items[kept++] = demand->late_uses.items[i];
    }
    demand->late_uses.count = kept;
}
