#include "tools/rrc/tune/search.h"

#include "transform/extensions/tune.h"

static size_t option_count(const TuneSearch *search, size_t choice)
{
    return search->choices->all.items[choice].options.count;
}

static Attempt *find_equivalent(const TuneSearch *search, const size_t *selection)
{
    for (size_t i = 0; i < search->attempts.count; i++) {
        Attempt *attempt = &search->attempts.items[i];
        size_t same = 0;
        while (same < search->choices->all.count &&
               (!attempt->was_asked[same] || attempt->selection[same] == selection[same]))
            same++;
        if (same == search->choices->all.count)
            return attempt;
    }
    return NULL;
}

/* Moves one choice by `distance` options, either way, to an untried selection. */
static bool step_aside(const TuneSearch *search, size_t *selection, size_t distance)
{
    for (size_t choice = 0; choice < search->choices->all.count; choice++) {
        size_t start = selection[choice];
        size_t moved[] = {start + distance, start - distance}; /* The second may wrap. */
        for (size_t i = 0; i < COUNT_OF(moved); i++) {
            selection[choice] = moved[i];
            if (moved[i] < option_count(search, choice) && !find_equivalent(search, selection))
                return true;
        }
        selection[choice] = start;
    }
    return false;
}

static bool was_ever_chosen(const TuneSearch *search, size_t choice, size_t option)
{
    for (size_t i = 0; i < search->attempts.count; i++) {
        const Attempt *attempt = &search->attempts.items[i];
        if (attempt->was_asked[choice] && attempt->selection[choice] == option)
            return true;
    }
    return false;
}

/* Moves one choice among regions to one that has never run. Regions have no order, so a slow one
 * says nothing about its neighbours. */
static bool enter_new_region(const TuneSearch *search, size_t *selection)
{
    for (size_t choice = 0; choice < search->choices->all.count; choice++) {
        if (!op_is(search->choices->all.items[choice].op, TRANSFORM_TUNE_ALTERNATIVES))
            continue;
        size_t start = selection[choice];
        for (size_t region = 0; region < option_count(search, choice); region++) {
            selection[choice] = region;
            if (!was_ever_chosen(search, choice, region) && !find_equivalent(search, selection))
                return true;
        }
        selection[choice] = start;
    }
    return false;
}

bool search_propose(TuneSearch *search, Attempt *attempt)
{
    size_t count = search->choices->all.count, most_options = 0;
    *attempt = (Attempt){arena_allocate(&search->arena, count * sizeof(size_t)),
                         .was_asked = arena_allocate(&search->arena, count * sizeof(bool))};
    for (size_t i = 0; i < count; i++) {
        attempt->selection[i] = (option_count(search, i) - 1) / 2;
        most_options = MAX(most_options, option_count(search, i));
    }
    for (size_t i = 0; i < search->attempts.count; i++) {
        memcpy(attempt->selection, search->attempts.items[i].selection, count * sizeof(size_t));
        if (enter_new_region(search, attempt->selection))
            return true;
    }
    /* Options are usually listed by size, so the nearest are the likeliest. */
    for (size_t i = 0; i < search->attempts.count; i++) {
        memcpy(attempt->selection, search->attempts.items[i].selection, count * sizeof(size_t));
        for (size_t distance = 1; distance < most_options; distance++) {
            if (step_aside(search, attempt->selection, distance))
                return true;
        }
    }
    return search->attempts.count == 0;
}

static bool is_better(const Attempt *a, const Attempt *b)
{
    return a->status != b->status ? a->status < b->status
                                  : a->status == ATTEMPT_MEASURED && a->seconds < b->seconds;
}

void search_learn(TuneSearch *search, Attempt attempt)
{
    Attempt *place = find_equivalent(search, attempt.selection);
    if (place && !is_better(&attempt, place))
        return;
    if (!place) {
        vec_push_in(&search->arena, &search->attempts, attempt);
        place = &vec_last(&search->attempts);
    }
    for (; place > search->attempts.items && is_better(&attempt, place - 1); place--)
        *place = place[-1];
    *place = attempt;
}
