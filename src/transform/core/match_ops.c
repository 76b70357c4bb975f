/* Predicates, and the ops that search the payload with named sequences made of them. */
#include "ir/function.h"
#include "rewrites/loops/versions.h"
#include "transform/core/core.h"
#include "transform/interpreter/state.h"
#include "transform/interpreter/structure.h"
#include "transform/interpreter/syntax.h"
#include "transform/interpreter/types.h"

/* ---- Predicates ---- */

const Op *single_target(Interp *interp, const Op *self)
{
    EntityList targets = interp_operand(interp, self, 0);
    if (targets.count == 1)
        return targets.items[0].op;
    fail_definitely(
        interp, self,
        "SingleOpMatchOpTrait requires the operand handle to point to a single payload op");
    return NULL;
}

static Outcome apply_match_name(Interp *interp, const Op *self)
{
    const Op *target = single_target(interp, self);
    if (!target)
        return OUTCOME_DEFINITE;
    AttrList names = op_attr(self, "op_names")->elements;
    for (size_t i = 0; i < names.count; i++)
        if (str_is(names.items[i]->text, op_name(target)))
            return OUTCOME_SUCCESS;
    return fail_silenceably(interp, self, "wrong operation name");
}

static Outcome apply_match_empty(Interp *interp, const Op *self)
{
    size_t count = interp_operand(interp, self, 0).count;
    if (count > 1)
        return fail_definitely(interp, self,
                               "AtMostOneOpMatcherOpTrait requires the operand handle to point to "
                               "at most one payload op");
    return count == 0 ? OUTCOME_SUCCESS : fail_silenceably(interp, self, "operation is not empty");
}

static const EnumDef comparisons = {
    .cases =
        (const EnumCase[]){{"eq", 0}, {"ne", 1}, {"lt", 2}, {"le", 3}, {"gt", 4}, {"ge", 5}, {0}},
};

typedef struct Comparison {
    const char *wording;
    bool if_below, if_equal, if_above;
} Comparison;

static const Comparison meanings[] = {
    {"equal to", false, true, false},     {"not equal to", true, false, true},
    {"less than", true, false, false},    {"less than or equal to", true, true, false},
    {"greater than", false, false, true}, {"greater than or equal to", false, true, true},
};

static Outcome compare_pair(Interp *interp, const Op *self, size_t index, const Attr *param,
                            const Attr *reference)
{
    if (param->kind != ATTR_INTEGER || reference->kind != ATTR_INTEGER)
        return fail_definitely(interp, self, "non-integer parameter value not expected");
    if (param->type != reference->type)
        return fail_definitely(interp, self,
                               "mismatching integer attribute types in parameter #%zu", index);
    Comparison meaning = meanings[op_int_attr(self, "predicate")];
    int order = wide_compare(attr_wide(param), attr_wide(reference), true);
    if (order < 0 ? meaning.if_below : order == 0 ? meaning.if_equal : meaning.if_above)
        return OUTCOME_SUCCESS;
    fail_silenceably(interp, self, "expected parameter to be %s %lld, got %lld", meaning.wording,
                     (long long)wide_to_signed(attr_wide(reference)),
                     (long long)wide_to_signed(attr_wide(param)));
    failure_note(interp, value_place(op_operand(self, 0)),
                 "value # %zu associated with the parameter defined here", index);
    return OUTCOME_SILENCEABLE;
}

static Outcome apply_compare(Interp *interp, const Op *self)
{
    EntityList params = interp_operand(interp, self, 0);
    EntityList references = interp_operand(interp, self, 1);
    if (params.count != references.count)
        return fail_silenceably(interp, self,
                                "parameters have different payload lengths (%zu vs %zu)",
                                params.count, references.count);
    Outcome outcome = OUTCOME_SUCCESS;
    for (size_t i = 0; i < params.count && outcome == OUTCOME_SUCCESS; i++)
        outcome = compare_pair(interp, self, i, params.items[i].param, references.items[i].param);
    return outcome;
}

/* ---- What both searches share ---- */

/* The position of the first two types that are different kinds of handle, or `a.count`. */
static size_t first_mismatch(TypeList a, TypeList b)
{
    size_t i = 0;
    while (i < a.count && handle_kind(a.items[i]) == handle_kind(b.items[i]))
        i++;
    return i;
}

/* NULL after a definite failure. */
static const Block *resolve_body(Interp *interp, const Op *self, const Attr *name)
{
    const Op *sequence = resolve_sequence(interp_symbols(interp), self, name);
    if (sequence && !function_is_declaration(sequence))
        return op_body(sequence, 0);
    fail_definitely(interp, self, "unresolved external symbol %s", attr_text(name));
    return NULL;
}

/* Leaves *yielded NULL if there is no match, which is no failure. */
static Outcome try_matcher(Interp *interp, const Op *self, const Block *matcher,
                           const EntityList *arguments, EntityList **yielded)
{
    Outcome outcome = run_body(interp, self, matcher, arguments, BODY_MATCHES, yielded);
    if (outcome != OUTCOME_SILENCEABLE)
        return outcome;
    silence_failure(interp, self);
    return OUTCOME_SUCCESS;
}

/* ---- transform.collect_matching ---- */

static bool verify_collect(const Op *op, SymbolTables *tables)
{
    const Attr *name = op_attr(op, "matcher");
    const Op *matcher = resolve_sequence(tables, op, name);
    if (!matcher)
        return op_fail_plain(op, "unresolved matcher symbol %s", attr_text(name));
    const Type *type = function_type(matcher);
    if (type->members.count != 1 || handle_kind(type->members.items[0]) != HANDLE_OPS)
        return op_fail_plain(op, "expected the matcher to take one operation handle argument");
    if (!argument_is_marked(matcher, 0, ARGUMENT_READONLY))
        return op_fail_plain(op, "expected the matcher argument to be marked readonly");
    if (type->results.count != op->result_count)
        return op_fail_plain(
            op, "expected the matcher to yield as many values as op has results (%u), got %zu",
            op->result_count, type->results.count);
    size_t i = first_mismatch(type->results, values_types(op_results(op)));
    return i == op->result_count ||
           op_fail_plain(op, "mismatching type interfaces for matcher result and op result #%zu",
                         i);
}

static Outcome collect_one(Interp *interp, const Op *self, const Block *matcher, Op *op)
{
    EntityList *yielded = NULL;
    Outcome outcome =
        try_matcher(interp, self, matcher, &(EntityList){&(Entity){.op = op}, 1}, &yielded);
    for (size_t i = 0; yielded && i < self->result_count; i++) {
        if (yielded[i].count != 1)
            return fail_silenceably(interp, self,
                                    "result #%zu, associated with %zu payload objects, expected 1",
                                    i, yielded[i].count);
        interp_add_all(interp, op_result(self, i), yielded[i]);
    }
    return outcome;
}

/* In post-order, and gathered first: a matcher can reach ops that do change the payload. */
static OpVec list_candidates(EntityList roots, bool with_roots)
{
    OpVec candidates = {0};
    for (size_t i = 0; i < roots.count; i++)
        FOR_EACH_OP_POSTORDER (op, roots.items[i].op)
            if ((with_roots || op != roots.items[i].op) && !op_is_hidden(op))
                vec_push(&candidates, op);
    return candidates;
}

static Outcome apply_collect(Interp *interp, const Op *self)
{
    const Block *matcher = resolve_body(interp, self, op_attr(self, "matcher"));
    if (!matcher)
        return OUTCOME_DEFINITE;
    OpVec candidates = list_candidates(interp_operand(interp, self, 0), true);
    Outcome outcome = OUTCOME_SUCCESS;
    for (size_t i = 0; i < candidates.count && outcome == OUTCOME_SUCCESS; i++)
        if (!op_is_erased(candidates.items[i]))
            outcome = collect_one(interp, self, matcher, candidates.items[i]);
    vec_free(&candidates);
    return outcome;
}

/* ---- transform.foreach_match ---- */

static bool parse_pairs(Parser *parser, OpDraft *draft)
{
    Context *context = parser_context(parser);
    AttrVec matchers = {0}, actions = {0};
    do {
        Str matcher, action;
        if (!parse_symbol_name(parser, &matcher) || !parse_token(parser, "->") ||
            !parse_symbol_name(parser, &action))
            return false;
        vec_push_in(parser_arena(parser), &matchers, attr_symbol(context, matcher));
        vec_push_in(parser_arena(parser), &actions, attr_symbol(context, action));
    } while (accept_token(parser, ","));
    draft_add_attr(draft, "matchers", attr_array(context, LIST_OF(AttrList, matchers)));
    draft_add_attr(draft, "actions", attr_array(context, LIST_OF(AttrList, actions)));
    return true;
}

static bool accept_flag(Parser *parser, OpDraft *draft, const char *name)
{
    if (draft_attr(draft, name) || !accept_token(parser, name))
        return false;
    draft_add_attr(draft, name, attr_unit(parser_context(parser)));
    return true;
}

static bool parse_foreach_match(Parser *parser, OpDraft *draft)
{
    while (accept_flag(parser, draft, "restrict_root") ||
           accept_flag(parser, draft, "flatten_results")) {
    }
    OperandNames names = {0};
    return parse_token(parser, "in") && parse_one_operand(parser, &names) &&
           (!accept_token(parser, ",") || parse_operands(parser, &names)) &&
           parse_pairs(parser, draft) && parse_functional_tail(parser, draft, names);
}

static void print_foreach_match(Printer *printer, const Op *op)
{
    print_text(printer, op_has_attr(op, "restrict_root") ? " restrict_root" : "");
    print_text(printer, op_has_attr(op, "flatten_results") ? " flatten_results" : "");
    print_text(printer, " in ");
    print_values(printer, op_operands(op));
    print_text(printer, " ");
    AttrList matchers = op_attr(op, "matchers")->elements;
    for (size_t i = 0; i < matchers.count; i++) {
        print_text(printer, i != 0 ? ", " : "");
        print_newline(printer);
        print_text(printer, "    ");
        print_attr(printer, matchers.items[i]);
        print_text(printer, " -> ");
        print_attr(printer, op_attr(op, "actions")->elements.items[i]);
    }
    print_functional_tail(printer, op, "restrict_root flatten_results matchers actions");
}

static void name_results(const Op *op, size_t index, Text *name)
{
    (void)op;
    text_append(name, index == 0 ? "updated_root" : "yielded");
}

static bool verify_pairs(const Op *op)
{
    size_t count = op_attr(op, "matchers")->elements.count;
    if (count != op_attr(op, "actions")->elements.count)
        return op_fail(op, "expected the same number of matchers and actions");
    return count != 0 || op_fail(op, "expected at least one match/action pair");
}

static bool verify_matcher(const Op *op, const Op *matcher)
{
    TypeList inputs = function_type(matcher)->members;
    const char *name = symbol_name(matcher);
    if (inputs.count != op->operand_count)
        return op_fail_plain(op,
                             "the number of operands (%u) doesn't match the number of matcher "
                             "arguments (%zu) for @%s",
                             op->operand_count, inputs.count, name);
    for (size_t i = 0; i < inputs.count; i++)
        if (argument_is_marked(matcher, i, ARGUMENT_CONSUMED))
            return op_fail(op, "does not expect matcher symbol to consume its operand #%zu", i);
    size_t i = first_mismatch(inputs, values_types(op_operands(op)));
    return i == inputs.count ||
           op_fail_plain(
               op,
               "mismatching type interfaces for operand and matcher argument #%zu of matcher @%s",
               i, name);
}

static bool verify_action(const Op *op, const Op *matcher, const Op *action)
{
    TypeList matched = function_type(matcher)->results;
    const Type *type = function_type(action);
    const char *name = symbol_name(action);
    if (matched.count != type->members.count)
        return op_fail_plain(op,
                             "mismatching number of matcher results and action arguments between "
                             "@%s (%zu) and @%s (%zu)",
                             symbol_name(matcher), matched.count, name, type->members.count);
    size_t i = first_mismatch(matched, type->members);
    if (i != matched.count)
        return op_fail_plain(op,
                             "mismatching type interfaces for matcher result and action argument "
                             "#%zuof matcher @%s and action @%s",
                             i, symbol_name(matcher), name);
    TypeList outputs = values_types(values_drop(op_results(op), 1));
    if (type->results.count != outputs.count)
        return op_fail_plain(op,
                             "the number of action results (%zu) for @%s doesn't match the number "
                             "of extra op results (%zu)",
                             type->results.count, name, outputs.count);
    i = first_mismatch(outputs, type->results);
    return i == outputs.count ||
           op_fail_plain(
               op, "mismatching type interfaces for action result #%zu of action @%s and op result",
               i, name);
}

static bool verify_foreach_match(const Op *op, SymbolTables *tables)
{
    AttrList matchers = op_attr(op, "matchers")->elements;
    AttrList actions = op_attr(op, "actions")->elements;
    for (size_t i = 0; i < matchers.count; i++) {
        const Op *matcher = resolve_sequence(tables, op, matchers.items[i]);
        const Op *action = resolve_sequence(tables, op, actions.items[i]);
        if (!matcher)
            return op_fail_plain(op, "unresolved matcher symbol %s", attr_text(matchers.items[i]));
        if (!action)
            return op_fail_plain(op, "unresolved action symbol %s", attr_text(actions.items[i]));
        if (!verify_callee_marks(matcher) || !verify_callee_marks(action) ||
            !verify_matcher(op, matcher) || !verify_action(op, matcher, action))
            return false;
    }
    return true;
}

typedef struct MatchSearch {
    Interp *interp;
    const Op *self;
    size_t pair_count;
    const Block **matchers, **actions;
    DiagSink failed; /* One error, with notes on each action that failed. */
} MatchSearch;

static void note_failed_action(MatchSearch *search, const Block *action, const Op *matched)
{
    DiagSink *failure = &search->interp->failure;
    if (search->failed.diags.count == 0)
        diag_error(&search->failed, op_place(search->self), "actions failed");
    Diag *summary = search->failed.diags.items[0];
    for (size_t i = 0; i < failure->diags.count; i++) {
        Diag *error = failure->diags.items[i];
        diag_note(summary, op_place(block_parent(action)), "failed action: %s",
                  text_string(&error->message));
        for (size_t k = 0; k < error->notes.count; k++)
            diag_note(summary, error->notes.items[k]->place, "%s",
                      text_string(&error->notes.items[k]->message));
    }
    diag_note(summary, op_place(matched), "when applied to this matching payload");
    diag_sink_clear(failure);
}

static Outcome run_action(MatchSearch *search, const Block *action, const EntityList *arguments,
                          const Op *matched)
{
    Interp *interp = search->interp;
    const Op *self = search->self;
    EntityList *yielded = NULL;
    Outcome outcome = run_body(interp, self, action, arguments, BODY_COLLECTS, &yielded);
    if (outcome == OUTCOME_DEFINITE)
        return outcome;
    if (outcome == OUTCOME_SILENCEABLE)
        note_failed_action(search, action, matched);
    for (size_t i = 1; i < self->result_count; i++) {
        if (yielded[i - 1].count != 1 && !op_has_attr(self, "flatten_results"))
            return fail_definitely(interp, self,
                                   "action @%s has results associated with multiple payload "
                                   "entities, but flattening was not requested",
                                   symbol_name(block_parent(action)));
        interp_add_all(interp, op_result(self, i), yielded[i - 1]);
    }
    return OUTCOME_SUCCESS;
}

static Outcome match_and_act(MatchSearch *search, const EntityList *arguments)
{
    for (size_t i = 0; i < search->pair_count; i++) {
        EntityList *matched = NULL;
        Outcome outcome =
            try_matcher(search->interp, search->self, search->matchers[i], arguments, &matched);
        if (outcome != OUTCOME_SUCCESS)
            return outcome;
        if (matched)
            return run_action(search, search->actions[i], matched, arguments[0].items[0].op);
    }
    return OUTCOME_SUCCESS;
}

static bool resolve_pairs(MatchSearch *search)
{
    AttrList matchers = op_attr(search->self, "matchers")->elements;
    AttrList actions = op_attr(search->self, "actions")->elements;
    search->pair_count = matchers.count;
    search->matchers = ARENA_ARRAY(interp_arena(search->interp), const Block *, matchers.count);
    search->actions = ARENA_ARRAY(interp_arena(search->interp), const Block *, matchers.count);
    for (size_t i = 0; i < matchers.count; i++) {
        search->matchers[i] = resolve_body(search->interp, search->self, matchers.items[i]);
        if (!search->matchers[i])
            return false;
        search->actions[i] = resolve_body(search->interp, search->self, actions.items[i]);
        if (!search->actions[i])
            return false;
    }
    return true;
}

static Outcome apply_foreach_match(Interp *interp, const Op *self)
{
    MatchSearch search = {.interp = interp, .self = self};
    if (!resolve_pairs(&search))
        return OUTCOME_DEFINITE;
    EntityList *arguments = interp_get_all(interp, op_operands(self));
    OpVec candidates = list_candidates(arguments[0], op_has_attr(self, "restrict_root"));
    Outcome outcome = OUTCOME_SUCCESS;
    for (size_t i = 0; i < candidates.count && outcome == OUTCOME_SUCCESS; i++) {
        Entity candidate = {.op = candidates.items[i]};
        arguments[0] = (EntityList){&candidate, 1};
        if (!op_is_erased(candidate.op))
            outcome = match_and_act(&search, arguments);
    }
    vec_free(&candidates);

    interp_add_all(interp, op_result(self, 0), interp_operand(interp, self, 0));
    if (outcome == OUTCOME_SUCCESS && search.failed.diags.count != 0)
        outcome = OUTCOME_SILENCEABLE;
    diag_sink_move(&search.failed, &interp->failure);
    diag_sink_clear(&search.failed);
    return outcome;
}

#define OPS_FILE "transform/core/match_ops.def"
#include "ir/define_ops.h"

static const AttrConstraint constraints[] = {
    {"comparison", "allowed 32-bit signless integer cases: 0, 1, 2, 3, 4, 5", .type = type_i32,
     .enumeration = &comparisons},
    {0},
};

const Dialect match_extension = {TRANSFORM_EXTENSION, .ops = ops, .attr_constraints = constraints};
