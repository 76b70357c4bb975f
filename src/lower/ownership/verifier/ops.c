/* What each op without regions does to the demand. */
#include "dialect/memref/memref.h"
#include "dialect/reussir/reussir.h"
#include "lower/ownership/verifier/walk.h"

Diag *report_fault(Walk *walk, const Op *op, const PlaceNode *place, const char *problem)
{
    if (!walk->reports || walk->has_failed)
        return NULL;
    walk->has_failed = true;
    while (place->whole && !place_is_refcounted(place))
        place = place->whole;
    Diag *error = op_error(op, "%s", problem);
    diag_note(error, location_place(op_context(op), value_location(place->root->value)),
              place == place->root ? "the box is defined here" : "the box is a part of this value");
    return error;
}

/* ---- Giving and taking ---- */

void claim(Walk *walk, PlaceNode *place, int64_t count, Demand *demand)
{
    PlaceVec refcounted = {0};
    collect_refcounted(walk->places, place, &refcounted);
    for (size_t i = 0; i < refcounted.count; i++)
        demand_add(demand, refcounted.items[i], count);
    vec_free(&refcounted);
}

/* The place that begins with this value, or NULL if the value only names an earlier one. */
static PlaceNode *root_of(const Walk *walk, const Value *value)
{
    PlaceNode *place = place_of(walk->places, value);
    return place && place->value == value ? place : NULL;
}

/* Before a value's definition, nothing of it may be left to give up. */
static void end_root(Walk *walk, const Op *op, const PlaceNode *root, Demand *demand)
{
    ClaimVec left = {0};
    demand_take(demand, root, &left);
    for (size_t i = 0; i < left.count; i++) {
        if (left.items[i].count != ANY_REFERENCES)
            report_fault(walk, op, left.items[i].place,
                         left.items[i].count < 0 ? "gives a box that is not released often enough"
                                                 : "gives a box that is released too often");
    }
    forget_late_uses(root, demand);
    vec_free(&left);
}

void produce(Walk *walk, const Op *op, Values values, Demand *demand)
{
    for (size_t i = 0; i < values.count; i++) {
        const Value *value = values_at(values, i);
        PlaceNode *root = root_of(walk, value);
        /* A release frees the box itself unless its token is used. */
        bool is_owned = !type_is_address(value->type) && !op_is(op, MEMREF_LOAD) &&
                        (value_is_used(value) || !op_is(op, REUSSIR_RC_DEC));
        if (root && is_owned)
            claim(walk, root, -1, demand);
        if (root)
            end_root(walk, op, root, demand);
    }
}

void consume(Walk *walk, const Op *op, Values values, Demand *demand)
{
    for (size_t i = 0; i < values.count; i++) {
        if (type_is_owned(values_at(values, i)->type))
            claim(walk, place_of(walk->places, values_at(values, i)), 1, demand);
    }
    record_uses(walk, op, values, demand);
}

/* What a place was before its root, which is a result or an argument, got one of `values`.
 * `skipped` is the position that gets the first. */
static PlaceNode *source_of(Walk *walk, const PlaceNode *place, Values values, size_t skipped)
{
    const Value *value = values_at(values, place->root->value->index - skipped);
    return place_under(walk->places, place, place_of(walk->places, value));
}

static void claim_sources(Walk *walk, const ClaimVec *claims, Values values, size_t skipped,
                          Demand *demand)
{
    for (size_t i = 0; i < claims->count; i++)
        demand_add(demand, source_of(walk, claims->items[i].place, values, skipped),
                   claims->items[i].count);
}

void pass_values(Walk *walk, Values values, Values receivers, Demand *demand)
{
    size_t skipped = receivers.count > 0 ? values_at(receivers, 0)->index : 0;
    ClaimVec claims = {0};
    for (size_t i = 0; i < receivers.count; i++) {
        const PlaceNode *root = root_of(walk, values_at(receivers, i));
        if (root)
            demand_take(demand, root, &claims);
    }
    claim_sources(walk, &claims, values, skipped, demand);
    vec_free(&claims);
    for (size_t i = 0; i < demand->late_uses.count; i++) {
        PlaceNode **used = &demand->late_uses.items[i].place;
        size_t position = *used ? (*used)->root->value->index - skipped : SIZE_MAX;
        if (position < receivers.count && values_at(receivers, position) == (*used)->root->value)
            *used = source_of(walk, *used, values, skipped);
    }
}

/* ---- Single ops ---- */

static void walk_call(Walk *walk, const Op *call, Demand *demand)
{
    const FunctionSummary *callee = callee_summary(walk->conventions, call);
    Values arguments = op_operands(call);
    /* What the callee only borrows has to outlive the call. */
    for (size_t i = 0; callee && i < arguments.count; i++) {
        if (parameter_is_borrowed(walk->places, callee, i))
            record_uses(walk, call, values_slice(arguments, i, 1), demand);
    }
    check_late_uses(walk, call, demand);
    if (!callee) {
        consume(walk, call, arguments, demand);
    } else if (callee->entry.returns) {
        claim_sources(walk, &callee->entry.claims, arguments, 0, demand);
        record_uses(walk, call, arguments, demand);
    } else {
        demand_free(demand);
    }
    walk->summary->is_opaque |= callee && callee->is_opaque;
}

static void walk_release(Walk *walk, const Op *op, Demand *demand)
{
    Value *released = released_value(op) ? released_value(op) : op_operand(op, 0);
    check_late_uses(walk, op, demand);
    IntList bound = op_is(op, REUSSIR_RC_DEC) ? op_ints_attr(op, "boundMembers") : (IntList){0};
    size_t tag = (size_t)op_find_int_attr(op, "destructureTag");
    for (size_t i = 0; i < bound.count; i++)
        claim(walk, place_field(walk->places, released, tag, (size_t)bound.items[i]), -1, demand);
    claim(walk, place_of(walk->places, released), 1, demand);
    record_uses(walk, op, VALUES(released), demand);
}

static void walk_retain(Walk *walk, const Op *op, Demand *demand)
{
    Value *retained = op_retains(op) ? op_retains(op) : op_operand(op, 0);
    claim(walk, place_of(walk->places, retained), -1, demand);
    record_uses(walk, op, VALUES(retained), demand);
}

/* The last load of the element that a store overwrites; NULL if it fills a new array. */
static const Op *find_overwritten(const Op *store)
{
    Values element = values_drop(op_operands(store), 1);
    for (const Op *op = store; !op_has_trait(op, ISOLATED);
         op = op->previous ? op->previous : op_parent(op)) {
        if (op_is(op, MEMREF_LOAD) && values_equal(op_operands(op), element))
            return op;
        if (op == value_op(values_at(element, 0)))
            break;
    }
    return NULL;
}

/* An array owns its elements, so it trades the old one for the new. A plain buffer owns nothing. */
static void walk_store(Walk *walk, const Op *store, Demand *demand)
{
    if (!type_is_owned(op_operand(store, 0)->type) ||
        !place_of(walk->places, op_operand(store, 1))) {
        record_uses(walk, store, op_operands(store), demand);
        return;
    }
    const Op *load = find_overwritten(store);
    if (load)
        claim(walk, place_of(walk->places, op_result(load, 0)), -1, demand);
    consume(walk, store, op_operands(store), demand);
}

bool op_only_renames(const Op *op)
{
    return op_is_view(op) || op_wraps_operands(op) || op_is(op, REUSSIR_REF_SPILLED) ||
           op_is(op, REUSSIR_RECORD_EXTRACT) || op_is(op, REUSSIR_NULLABLE_CHECK) ||
           op_is(op, REUSSIR_NULLABLE_COERCE) || op_is(op, REUSSIR_RC_PREFETCH) ||
           op_is(op, MEMREF_PREFETCH);
}

/* An enum's other cases hold nothing where a part of one case is used. */
static void assume_cases_used(Walk *walk, const Op *op, Demand *demand)
{
    for (size_t i = 0; i < op->operand_count; i++) {
        const PlaceNode *part = place_of(walk->places, op_operand(op, i));
        for (; part && part != part->root; part = part->whole) {
            if (type_is_variant(part->whole->type))
                assume_tags(walk, part->whole, INTS((int64_t)part->index), true, demand);
        }
    }
}

static void walk_op(Walk *walk, const Op *op, Demand *demand)
{
    if (op_only_renames(op))
        return;
    if (op->region_count > 0 && !op_has_trait(op, ISOLATED)) {
        walk_regions(walk, op, demand);
        return;
    }
    produce(walk, op, op_results(op), demand);
    assume_cases_used(walk, op, demand);
    if (op_has_trait(op, CALL_LIKE) || op_is(op, REUSSIR_CLOSURE_EVAL) ||
        op_is(op, REUSSIR_ARRAY_UNIQUE))
        walk_call(walk, op, demand);
    else if (op_is(op, REUSSIR_RC_DEC) || op_is(op, REUSSIR_REF_DROP))
        walk_release(walk, op, demand);
    else if (op_is(op, REUSSIR_RC_INC) || op_is(op, REUSSIR_REF_ACQUIRE))
        walk_retain(walk, op, demand);
    else if (op_is(op, MEMREF_STORE))
        walk_store(walk, op, demand);
    else if (op_is(op, REUSSIR_RC_IS_UNIQUE))
        record_uses(walk, op, op_operands(op), demand);
    else
        consume(walk, op, op_operands(op), demand);
}

void walk_ops(Walk *walk, const Block *block, Demand *demand)
{
    /* What follows a panic is there only for its types. */
    FOR_EACH_OP (op, block) {
        if (op_is(op, REUSSIR_PANIC))
            demand_free(demand);
    }
    for (const Op *op = block->last->previous; op && demand->returns; op = op->previous)
        walk_op(walk, op, demand);
}
