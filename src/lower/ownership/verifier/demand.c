#include "lower/ownership/verifier/demand.h"

Demand demand_copy(const Demand *demand)
{
    Demand copy = {.returns = demand->returns};
    for (size_t i = 0; i < demand->claims.count; i++)
        vec_push(&copy.claims, demand->claims.items[i]);
    for (size_t i = 0; i < demand->late_uses.count; i++)
        vec_push(&copy.late_uses, demand->late_uses.items[i]);
    return copy;
}

void demand_free(Demand *demand)
{
    vec_free(&demand->claims);
    vec_free(&demand->late_uses);
    demand->returns = false;
}

/* Where the claim on `place` is, or would be. */
static size_t position_of(const ClaimVec *claims, const PlaceNode *place)
{
    size_t low = 0;
    for (size_t high = claims->count; low < high;) {
        size_t middle = low + ((high - low) / 2);
        if (claims->items[middle].place->number < place->number)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

int64_t demanded_references(const Demand *demand, const PlaceNode *place)
{
    const ClaimVec *claims = &demand->claims;
    size_t at = position_of(claims, place);
    return at < claims->count && claims->items[at].place == place ? claims->items[at].count : 0;
}

static void set_count(Demand *demand, PlaceNode *place, int64_t count)
{
    ClaimVec *claims = &demand->claims;
    size_t at = position_of(claims, place);
    if (at == claims->count || claims->items[at].place != place) {
        vec_push(claims, (Claim){0});
        memmove(&claims->items[at + 1], &claims->items[at],
                (claims->count - 1 - at) * sizeof(Claim));
    }
    claims->items[at] = (Claim){place, count};
    if (count == 0)
        memmove(&claims->items[at], &claims->items[at + 1], (--claims->count - at) * sizeof(Claim));
}

void demand_add(Demand *demand, PlaceNode *place, int64_t count)
{
    int64_t old = place ? demanded_references(demand, place) : ANY_REFERENCES;
    if (old != ANY_REFERENCES)
        set_count(demand, place, count == ANY_REFERENCES ? count : old + count);
}

void demand_take(Demand *demand, const PlaceNode *root, ClaimVec *claims)
{
    size_t kept = position_of(&demand->claims, root);
    for (size_t i = kept; i < demand->claims.count; i++) {
        Claim claim = demand->claims.items[i];
        if (claim.place->root == root)
            vec_push(claims, claim);
        else
            demand->claims.items[kept++] = claim;
    }
    demand->claims.count = kept;
}

static void meet_at(Demand *demand, const Demand *other, PlaceNode *place, Meeting *meeting)
{
    int64_t ours = demanded_references(demand, place), theirs = demanded_references(other, place);
    if (ours == theirs || theirs == ANY_REFERENCES)
        return;
    if (ours == ANY_REFERENCES) {
        set_count(demand, place, theirs);
        meeting->has_changed = true;
    } else if (!meeting->conflict) {
        meeting->conflict = place;
    }
}

static void add_late_use(Demand *demand, LateUse use)
{
    for (size_t i = 0; i < demand->late_uses.count; i++) {
        if (demand->late_uses.items[i].place == use.place)
            return;
    }
    vec_push(&demand->late_uses, use);
}

Meeting demand_meet(Demand *demand, const Demand *other)
{
    Meeting meeting = {0};
    if (!other->returns)
        return meeting;
    if (!demand->returns) {
        demand_free(demand);
        *demand = demand_copy(other);
        return (Meeting){.has_changed = true};
    }
    for (size_t i = demand->claims.count; i-- > 0;)
        meet_at(demand, other, demand->claims.items[i].place, &meeting);
    for (size_t i = 0; i < other->claims.count; i++)
        meet_at(demand, other, other->claims.items[i].place, &meeting);
    for (size_t i = 0; i < other->late_uses.count; i++)
        add_late_use(demand, other->late_uses.items[i]);
    return meeting;
}
