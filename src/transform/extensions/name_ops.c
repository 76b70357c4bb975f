/* `transform.rrc.loop`, `stage` and `array`: the ops that find things by their names in the source.
 *
 * Each lists all that has a name inside a root, and picks from that, once for each of the names
 * that its string separates by commas. One declaration may stand for
 * many things, because inlining and schedules make copies. Two declarations of one name are
 * ambiguous, unless they lie in different functions or under different roots. */
#include "analysis/names.h"
#include "analysis/producers.h"
#include "dialect/reussir/reussir.h"
#include "dialect/scf/scf.h"
#include "ir/interfaces/loop.h"
#include "ir/interfaces/view.h"
#include "rewrites/loops/versions.h"
#include "transform/extensions/extensions.h"
#include "transform/interpreter/interpreter.h"

enum {
    MAX_LISTED = 24,
};

typedef struct NameCandidate {
    ValueName name;
    Entity entity;
    bool is_result; /* Of the function, rather than a variable that is named `result`. */
    /* For a stage: the value that it makes, and its Producer's origin. */
    const Value *made;
    Location origin;
} NameCandidate;

typedef VEC(NameCandidate) NameCandidates;

typedef struct LookupKind {
    const char *noun;
    /* Appends the candidates in `scope`, which is a function or lies in one. */
    void (*list)(Op *scope, NameCandidates *found);
} LookupKind;

static void add_names(NameCandidates *found, const Value *value, NameCandidate candidate)
{
    ValueNameVec names = {0};
    distinct_names(value, &names);
    for (size_t i = 0; i < names.count; i++) {
        candidate.name = *names.items[i];
        vec_push(found, candidate);
    }
    vec_free(&names);
}

static Op *function_at(Op *op)
{
    Op *function =
        op_has_trait(op, FUNCTION_LIKE) ? op : op_enclosing_with_trait(op, FUNCTION_LIKE);
    return function ? function : op;
}

static NameCandidate as_result(Op *scope, NameCandidate candidate)
{
    candidate.name = (ValueName){context_intern(op_context(scope), str(RESULT_NAME)),
                                 .location = function_at(scope)->location};
    candidate.is_result = true;
    return candidate;
}

/* ---- Loops ---- */

/* Any integer of an uncounted loop's state may be what its author thinks of as the counter. */
static bool names_loop(const Value *argument, const Op *loop)
{
    LoopDimension dimension;
    return op_is_counted_loop(loop) ? find_counted_dimension(argument, &dimension)
                                    : value_may_be_counter(argument);
}

static void list_loops(Op *scope, NameCandidates *found)
{
    FOR_EACH_NESTED_OP (op, scope) {
        if (!op_has_trait(op, LOOP_LIKE) || op_is_hidden(op))
            continue;
        Values arguments = op_entry_arguments(op);
        for (size_t i = 0; i < arguments.count; i++) {
            if (names_loop(values_at(arguments, i), op))
                add_names(found, values_at(arguments, i), (NameCandidate){.entity.op = op});
        }
    }
}

/* ---- Stages ---- */

static void add_stages(const Producers *producers, Op *scope, Values values, bool are_results,
                       NameCandidates *found)
{
    ProducerVec nests = {0};
    for (size_t i = 0; i < values.count; i++) {
        const Value *value = values_at(values, i);
        nests.count = 0;
        if (are_results || source_names(value))
            find_producers(producers, value, &nests);
        for (size_t j = 0; j < nests.count; j++) {
            Op *nest = nests.items[j].nest;
            NameCandidate candidate = {.entity.op = nest,
                                       .made = are_results ? values_at(values, 0) : value,
                                       .origin = nests.items[j].origin};
            if (!op_contains(scope, nest) || op_is_hidden(nest))
                continue;
            if (are_results)
                vec_push(found, as_result(scope, candidate));
            else
                add_names(found, value, candidate);
        }
    }
    vec_free(&nests);
}

/* A tensor has lost its name by the time that loops make it. */
static void add_lowered_stage(Op *scope, Op *op, NameCandidates *found)
{
    bool is_nest = op_is(op, SCF_FOR) && !same_location(op->location, op_parent(op)->location);
    const ValueName *name = is_nest ? lowered_tensor_name(op) : NULL;
    if (name && op_contains(scope, op) && !op_is_hidden(op))
        vec_push(found, (NameCandidate){*name, .entity.op = op, .origin = op->location});
}

static void list_stages(Op *scope, NameCandidates *found)
{
    Op *function = function_at(scope);
    Producers producers = producers_of(function);
    FOR_EACH_NESTED_OP (op, function) {
        add_stages(&producers, scope, op_entry_arguments(op), false, found);
        add_stages(&producers, scope, op_results(op), false, found);
        add_lowered_stage(scope, op, found);
        if (op_has_trait(op, RETURN_LIKE) && op_parent(op) == function)
            add_stages(&producers, scope, op_operands(op), true, found);
    }
    producers_free(&producers);
}

/* ---- Arrays ---- */

/* A buffer goes by its own name, and by that of each buffer or array that it is a view of. */
static void add_buffer(Op *scope, Value *buffer, NameCandidates *found)
{
    NameCandidate candidate = {.entity.value = buffer};
    const Value *array = array_behind(buffer);
    if (buffer != array)
        add_names(found, buffer, candidate);
    add_names(found, array, candidate);
    if (value_is_returned(array))
        vec_push(found, as_result(scope, candidate));
}

static void add_buffers(Op *scope, Values values, Map *seen, NameCandidates *found)
{
    for (size_t i = 0; i < values.count; i++) {
        Value *value = values_at(values, i);
        if (value->type->kind == TYPE_MEMREF && map_add(seen, value))
            add_buffer(scope, value, found);
    }
}

static void list_arrays(Op *scope, NameCandidates *found)
{
    Map seen = {0};
    FOR_EACH_NESTED_OP (op, scope) {
        if (op_is_hidden(op))
            continue;
        add_buffers(scope, op_operands(op), &seen, found);
        add_buffers(scope, op_entry_arguments(op), &seen, found);
        add_buffers(scope, op_results(op), &seen, found);
    }
    map_free(&seen);
}

/* ---- Picking ---- */

typedef struct Lookup {
    Interp *interp;
    const Op *self;
    const LookupKind *kind;
    const char *name;
} Lookup;

/* The functions in `root`, or `root` itself if it is no module. */
static void add_scopes(Op *root, OpVec *scopes)
{
    if (op_has_trait(root, COMPILE_TIME))
        return;
    if (!op_has_trait(root, SYMBOL_TABLE)) {
        vec_push(scopes, root);
        return;
    }
    FOR_EACH_OP (op, op_body(root, 0)) {
        if (op->region_count != 0)
            add_scopes(op, scopes);
    }
}

/* The function's result wins over a variable named `result`, which may be an inlined helper's. */
static NameCandidates find_matches(const Lookup *lookup, Op *scope)
{
    NameCandidates found = {0};
    lookup->kind->list(scope, &found);
    bool has_result = false;
    for (size_t i = 0; i < found.count; i++)
        has_result |= found.items[i].is_result && found.items[i].name.text == lookup->name;
    size_t count = 0;
    for (size_t i = 0; i < found.count; i++) {
        if (found.items[i].name.text == lookup->name && found.items[i].is_result == has_result)
            found.items[count++] = found.items[i];
    }
    found.count = count;
    return found;
}

static bool is_empty_stage(const NameCandidate *candidate)
{
    const Op *nest = candidate->entity.op;
    uint64_t trips;
    return candidate->made && op_is(nest, SCF_FOR) && for_constant_trips(nest, &trips) &&
           trips == 0;
}

/* A function often gives an empty array if the shapes do not suit it. That nest is not the one that
 * is meant, unless there is no other. */
static void drop_empty_stages(NameCandidates *candidates)
{
    size_t count = 0;
    for (size_t i = 0; i < candidates->count; i++) {
        if (!is_empty_stage(&candidates->items[i]))
            candidates->items[count++] = candidates->items[i];
    }
    candidates->count = count != 0 ? count : candidates->count;
}

static const void *entity_key(Entity entity, bool is_op)
{
    return is_op ? (const void *)entity.op : (const void *)entity.value;
}

/* One thing may have a name twice, as the nest has in `let sum = for [sum = ...]`. */
static void drop_repeats(NameCandidates *candidates, bool are_ops)
{
    Map seen = {0};
    size_t count = 0;
    for (size_t i = 0; i < candidates->count; i++) {
        if (map_add(&seen, entity_key(candidates->items[i].entity, are_ops)))
            candidates->items[count++] = candidates->items[i];
    }
    candidates->count = count;
    map_free(&seen);
}

/* The nests that write one memref, such as a fill and a sum, are one stage. */
static bool are_copies(const NameCandidate *a, const NameCandidate *b)
{
    return same_declaration(&a->name, &b->name) &&
           (a->made != b->made || same_location(a->origin, b->origin) ||
            (a->made && type_is_memref(a->made->type)));
}

/* Keeps one of each set of copies, and stops when there are more than can be listed. */
static void drop_copies(NameCandidates *candidates)
{
    size_t count = 0;
    for (size_t i = 0; i < candidates->count && count <= MAX_LISTED; i++) {
        size_t known = 0;
        while (known < count && !are_copies(&candidates->items[known], &candidates->items[i]))
            known++;
        if (known == count)
            candidates->items[count++] = candidates->items[i];
    }
    candidates->count = count;
}

/* ---- Failing ---- */

/* A stage is shown where its nest is, since several nests may make one variable. */
static Place candidate_place(const Lookup *lookup, const NameCandidate *candidate)
{
    return location_place(interp_context(lookup->interp),
                          candidate->made ? candidate->origin : candidate->name.location);
}

/* `"i" (line 7), "k" (line 8)` */
static const char *list_text(const Lookup *lookup, NameCandidates candidates)
{
    Text text = {0};
    for (size_t i = 0; i < MIN(candidates.count, MAX_LISTED); i++) {
        Place place = candidate_place(lookup, &candidates.items[i]);
        text_format(&text, "%s\"%s\"", i != 0 ? ", " : "", candidates.items[i].name.text);
        if (place.line != 0)
            text_format(&text, " (line %u)", place.line);
    }
    const char *list = arena_format(interp_arena(lookup->interp), "%s%s", text_string(&text),
                                    candidates.count > MAX_LISTED ? ", ..." : "");
    text_free(&text);
    return list;
}

static Outcome fail_as_ambiguous(const Lookup *lookup, NameCandidates matches)
{
    const char *noun = lookup->kind->noun;
    fail_silenceably(lookup->interp, lookup->self, "the %s name \"%s\" is ambiguous: it may be %s",
                     noun, lookup->name, list_text(lookup, matches));
    for (size_t i = 0; i < MIN(matches.count, MAX_LISTED); i++)
        failure_note(lookup->interp, candidate_place(lookup, &matches.items[i]), "%s is here",
                     i == 0 ? "one" : "another");
    failure_note(lookup->interp, (Place){0},
                 "give the one that you mean a name of its own, or look inside a stage or a loop "
                 "that holds no other, as in `transform.rrc.%s \"%s\" in %%stage`",
                 noun, lookup->name);
    return OUTCOME_SILENCEABLE;
}

/* The name may belong to a function that the schedule was not given. */
static void note_match_elsewhere(const Lookup *lookup, OpVec searched)
{
    OpVec scopes = {0};
    add_scopes(interp_payload(lookup->interp), &scopes);
    bool wants_anchor =
        searched.count != 0 && op_has_attr(searched.items[0], TRANSFORM_ANCHOR_ATTR);
    for (size_t i = 0, matched = 0; i < scopes.count && matched == 0; i++) {
        NameCandidates matches = find_matches(lookup, scopes.items[i]);
        matched = matches.count != 0 && !matches.items[0].is_result;
        if (matched)
            failure_note(lookup->interp, candidate_place(lookup, &matches.items[0]),
                         "there is one here, in %s, %s", function_title(scopes.items[i]),
                         wants_anchor && !op_has_attr(scopes.items[i], TRANSFORM_ANCHOR_ATTR)
                             ? "which has no `#[transform_anchor]`"
                             : "but outside the root");
        vec_free(&matches);
    }
    vec_free(&scopes);
}

static Outcome fail_as_missing(const Lookup *lookup, OpVec scopes)
{
    const char *noun = lookup->kind->noun;
    NameCandidates all = {0};
    for (size_t i = 0; i < scopes.count; i++)
        lookup->kind->list(scopes.items[i], &all);
    Suggestion suggestion = {.word = str(lookup->name)};
    for (size_t i = 0; i < all.count; i++)
        suggestion_consider(&suggestion, all.items[i].name.text);
    drop_copies(&all);
    if (all.count == 0)
        fail_silenceably(lookup->interp, lookup->self,
                         "no %s is named \"%s\": the root has no %s with a name", noun,
                         lookup->name, noun);
    else
        fail_silenceably(lookup->interp, lookup->self, "no %s is named \"%s\": the root has %s",
                         noun, lookup->name, list_text(lookup, all));
    if (suggestion.best)
        failure_note(lookup->interp, (Place){0}, "did you mean \"%s\"?", suggestion.best);
    else
        note_match_elsewhere(lookup, scopes);
    vec_free(&all);
    return OUTCOME_SILENCEABLE;
}

/* ---- The ops ---- */

/* A fused loop may hold its namesake. That comes first, so that an op can consume them both. */
static void put_inner_first(NameCandidates *matches)
{
    for (size_t i = 1; i < matches->count; i++) {
        NameCandidate inner = matches->items[i];
        size_t k = i;
        for (; k > 0 && op_contains(matches->items[k - 1].entity.op, inner.entity.op); k--)
            matches->items[k] = matches->items[k - 1];
        matches->items[k] = inner;
    }
}

static Outcome give_matches(const Lookup *lookup, Op *scope, Map *given, bool *is_found)
{
    const Value *result = op_result(lookup->self, 0);
    NameCandidates matches = find_matches(lookup, scope);
    bool are_ops = handle_kind(result->type) == HANDLE_OPS;
    drop_empty_stages(&matches);
    drop_repeats(&matches, are_ops);
    if (are_ops)
        put_inner_first(&matches);
    for (size_t i = 0; i < matches.count; i++) {
        Entity entity = matches.items[i].entity;
        if (map_add(given, entity_key(entity, are_ops)))
            interp_add(lookup->interp, result, entity);
    }
    *is_found |= matches.count != 0;
    drop_copies(&matches);
    Outcome outcome = matches.count > 1 ? fail_as_ambiguous(lookup, matches) : OUTCOME_SUCCESS;
    vec_free(&matches);
    return outcome;
}

static Outcome look_up_name(const Lookup *lookup, OpVec scopes, Map *given)
{
    bool is_found = false;
    Outcome outcome = OUTCOME_SUCCESS;
    for (size_t i = 0; i < scopes.count && outcome == OUTCOME_SUCCESS; i++)
        outcome = give_matches(lookup, scopes.items[i], given, &is_found);
    return is_found ? outcome : fail_as_missing(lookup, scopes);
}

static Outcome look_up(Interp *interp, const Op *self, const LookupKind *kind)
{
    EntityList roots = interp_operand(interp, self, 0);
    if (roots.count == 0)
        return fail_on_empty_handle(interp, self, 0);
    OpVec scopes = {0};
    for (size_t i = 0; i < roots.count; i++)
        add_scopes(roots.items[i].op, &scopes);
    Map given = {0};
    Outcome outcome = OUTCOME_SUCCESS;
    for (const char *rest = op_string_attr(self, "name"); rest && outcome == OUTCOME_SUCCESS;) {
        size_t length = strcspn(rest, ",");
        Str name = str_trim((Str){rest, length});
        name = str_drop(name, str_starts_with(name, "%") || str_starts_with(name, "@"));
        Lookup lookup = {interp, self, kind, context_intern(interp_context(interp), name)};
        outcome = look_up_name(&lookup, scopes, &given);
        rest = rest[length] ? rest + length + 1 : NULL;
    }
    map_free(&given);
    vec_free(&scopes);
    return outcome;
}

static Outcome apply_loop(Interp *interp, const Op *self)
{
    return look_up(interp, self, &(const LookupKind){"loop", list_loops});
}

static Outcome apply_stage(Interp *interp, const Op *self)
{
    return look_up(interp, self, &(const LookupKind){"stage", list_stages});
}

static Outcome apply_array(Interp *interp, const Op *self)
{
    return look_up(interp, self, &(const LookupKind){"array", list_arrays});
}

#define OPS_FILE "transform/extensions/name_ops.def"
#include "ir/define_ops.h"

const Dialect name_extension = {TRANSFORM_EXTENSION, .ops = ops};

bool schedules_use_names(const Op *module)
{
    const Op *op = module;
    while (op && op->info->dialect != &name_extension) {
        bool is_payload = op_has_trait(op, FUNCTION_LIKE) && !op_has_trait(op, COMPILE_TIME);
        op = is_payload ? op_next_skipping(op, module) : op_next_preorder(op, module);
    }
    return op != NULL;
}
