/* The ops that lead from one part of the payload to another. */
#include "rewrites/loops/versions.h"
#include "transform/core/core.h"
#include "transform/interpreter/interpreter.h"
#include "transform/interpreter/syntax.h"
#include "transform/interpreter/types.h"

/* ---- transform.structured.match ---- */

typedef enum MatchInterface {
    MATCH_LINALG,
    MATCH_TILING,
    MATCH_LOOP_LIKE,
} MatchInterface;

static const EnumDef match_interfaces = {
    .cases = (const EnumCase[]){{"LinalgOp", MATCH_LINALG},
                                {"TilingInterface", MATCH_TILING},
                                {"LoopLikeInterface", MATCH_LOOP_LIKE},
                                {0}},
};

/* Each is NULL if it is not given. */
typedef struct Filters {
    const Attr *names, *interface, *attrs, *result_type, *operand_types;
    const OpInfo *last_info; /* The op kind last tested against `names`, and whether it passed. */
    bool last_passed;
} Filters;

static bool passes_names(Filters *filters, const Op *op)
{
    if (op->info != filters->last_info) {
        filters->last_info = op->info;
        filters->last_passed = false;
        for (size_t i = 0; i < filters->names->elements.count; i++)
            filters->last_passed |=
                strcmp(filters->names->elements.items[i]->text.data, op_name(op)) == 0;
    }
    return filters->last_passed;
}

static bool passes_filters(Filters *filters, const Op *op)
{
    if (filters->names && !passes_names(filters, op))
        return false;
    /* No op of ours has the other two interfaces. */
    if (filters->interface &&
        (attr_int(filters->interface) != MATCH_LOOP_LIKE || !op_has_trait(op, LOOP_LIKE)))
        return false;
    for (size_t i = 0; filters->attrs && i < filters->attrs->entries.count; i++) {
        NamedAttr wanted = filters->attrs->entries.items[i];
        if (op_find_attr(op, wanted.name) != wanted.value)
            return false;
    }
    return !filters->result_type ||
           (op->result_count == 1 && op_result(op, 0)->type == filters->result_type->type);
}

/* One type stands for every operand's. */
static bool has_operand_types(const Op *op, AttrList types)
{
    for (size_t i = 0; i < op->operand_count; i++)
        if (op_operand(op, i)->type != types.items[types.count == 1 ? 0 : i]->type)
            return false;
    return true;
}

static void warn_of_unknown_name(Context *context, const Op *self, Str name)
{
    if (op_info_find(context, name))
        return;
    Suggestion suggestion = {.word = name};
    context_load_ops(context);
    RegistryList known = context_list_sorted(context, REGISTRY_OPS);
    for (size_t i = 0; i < known.count; i++)
        suggestion_consider(&suggestion, known.items[i].name);
    Diag *warning = diag_warning(context_sink(context), op_place(self),
                                 "no op is named '%.*s', so none can match", STR_ARG(name));
    if (suggestion.best)
        text_format(&warning->message, "; did you mean '%s'?", suggestion.best);
}

static bool extra_warnings_are_on(Interp *interp)
{
    return schedule_settings(interp_context(interp))->extra_warnings;
}

static Outcome apply_match(Interp *interp, const Op *self)
{
    Filters filters = {
        .names = op_attr(self, "ops"),
        .interface = op_attr(self, "interface"),
        .attrs = op_attr(self, "op_attrs"),
        .result_type = op_attr(self, "filter_result_type"),
        .operand_types = op_attr(self, "filter_operand_types"),
    };
    if (filters.names && extra_warnings_are_on(interp))
        for (size_t i = 0; i < filters.names->elements.count; i++)
            warn_of_unknown_name(interp_context(interp), self,
                                 filters.names->elements.items[i]->text);

    EntityList roots = interp_operand(interp, self, 0);
    for (size_t i = 0; i < roots.count; i++) {
        FOR_EACH_OP_POSTORDER (op, roots.items[i].op) {
            if (!passes_filters(&filters, op) || op_is_hidden(op))
                continue;
            const Attr *types = filters.operand_types;
            if (types && types->elements.count != 1 && types->elements.count != op->operand_count)
                return fail_definitely(interp, self,
                                       "If filter_operand_types contains more than a type, then it "
                                       "must contain as much types as the number of operands in "
                                       "the target ops");
            if (!types || has_operand_types(op, types->elements))
                interp_add_op(interp, self, 0, op);
        }
    }
    return OUTCOME_SUCCESS;
}

/* ---- From op to op ---- */

static Outcome apply_select(Interp *interp, const Op *self, Op *target)
{
    if (strcmp(op_name(target), op_string_attr(self, "op_name")) == 0)
        interp_add_op(interp, self, 0, target);
    return OUTCOME_SUCCESS;
}

static Op *find_parent(const Op *self, const Op *target)
{
    const char *name = op_string_attr(self, "op_name");
    unsigned traits = op_has_attr(self, "isolated_from_above") ? ISOLATED : 0;
    int64_t remaining = op_int_attr(self, "nth_parent");
    for (Op *parent = op_parent(target); parent; parent = op_parent(parent))
        if (op_has_trait(parent, traits) && (!name || strcmp(name, op_name(parent)) == 0) &&
            !op_is_hidden(parent) && --remaining == 0)
            return parent;
    return NULL;
}

static Outcome apply_get_parent(Interp *interp, const Op *self)
{
    const char *name = op_string_attr(self, "op_name");
    if (name && extra_warnings_are_on(interp))
        warn_of_unknown_name(interp_context(interp), self, str(name));
    EntityList targets = interp_operand(interp, self, 0);
    bool deduplicates = op_has_attr(self, "deduplicate");
    Map seen = {0};
    size_t i = 0;
    for (Op *parent; i < targets.count && (parent = find_parent(self, targets.items[i].op)); i++)
        if (!deduplicates || map_add(&seen, parent))
            interp_add_op(interp, self, 0, parent);
    map_free(&seen);
    if (i == targets.count || op_has_attr(self, "allow_empty_results"))
        return OUTCOME_SUCCESS;
    fail_silenceably(interp, self, "could not find a parent op that matches all requirements");
    failure_note(interp, op_place(targets.items[i].op), "target op");
    return OUTCOME_SILENCEABLE;
}

static Outcome apply_get_producer(Interp *interp, const Op *self)
{
    int64_t number = op_int_attr(self, "operand_number");
    EntityList targets = interp_operand(interp, self, 0);
    for (size_t i = 0; i < targets.count; i++) {
        const Op *target = targets.items[i].op;
        Op *producer = (uint64_t)number < target->operand_count
                           ? value_op(op_operand(target, (size_t)number))
                           : NULL;
        if (!producer) {
            fail_silenceably(interp, self,
                             "could not find a producer for operand number: %lld of %s",
                             (long long)number, op_in_message(target));
            failure_note(interp, op_place(target), "target op");
            return OUTCOME_SILENCEABLE;
        }
        interp_add_op(interp, self, 0, producer);
    }
    return OUTCOME_SUCCESS;
}

static Outcome apply_get_consumers(Interp *interp, const Op *self)
{
    EntityList targets = interp_operand(interp, self, 0);
    if (targets.count == 0)
        return OUTCOME_SUCCESS;
    if (targets.count > 1)
        return fail_definitely(interp, self, "handle must be mapped to exactly one payload op");
    uint64_t number = (uint64_t)op_int_attr(self, "result_number");
    if (number >= targets.items[0].op->result_count)
        return fail_definitely(interp, self, "result number overflow");
    FOR_EACH_USE (use, op_result(targets.items[0].op, number))
        interp_add_op(interp, self, 0, use->op);
    return OUTCOME_SUCCESS;
}

/* ---- From values ---- */

static Outcome apply_get_defining_op(Interp *interp, const Op *self)
{
    EntityList values = interp_operand(interp, self, 0);
    for (size_t i = 0; i < values.count; i++) {
        const Value *value = values.items[i].value;
        if (value->is_argument) {
            fail_silenceably(interp, self, "cannot get defining op of block argument");
            failure_note(interp, value_place(value), "target value");
            return OUTCOME_SILENCEABLE;
        }
        interp_add_op(interp, self, 0, value_op(value));
    }
    return OUTCOME_SUCCESS;
}

static Outcome apply_get_type(Interp *interp, const Op *self)
{
    EntityList values = interp_operand(interp, self, 0);
    for (size_t i = 0; i < values.count; i++) {
        const Type *type = values.items[i].value->type;
        if (op_has_attr(self, "elemental"))
            type = type_scalar(type);
        interp_add(interp, op_result(self, 0), (Entity){.param = attr_type(type)});
    }
    return OUTCOME_SUCCESS;
}

/* ---- To values, by position: `[all]`, `[0, -1]` or `[except(0)]` ---- */

static bool parse_position_list(Parser *parser, OpDraft *draft)
{
    Context *context = parser_context(parser);
    IntVec positions = {0};
    if (accept_token(parser, "all")) {
        draft_add_attr(draft, "is_all", attr_unit(context));
    } else {
        bool is_inverted = accept_token(parser, "except");
        if (is_inverted && !parse_token(parser, "("))
            return false;
        do {
            int64_t position;
            if (!parse_integer(parser, &position))
                return false;
            vec_push_in(parser_arena(parser), &positions, position);
        } while (accept_token(parser, ","));
        if (is_inverted && !parse_token(parser, ")"))
            return false;
        draft_add_attr(draft, "is_inverted", is_inverted ? attr_unit(context) : NULL);
    }
    draft_add_attr(draft, "raw_position_list",
                   attr_int_array(context, 64, LIST_OF(IntList, positions)));
    return true;
}

static bool parse_positions(Parser *parser, OpDraft *draft)
{
    OperandNames names = {0};
    return parse_one_operand(parser, &names) && parse_token(parser, "[") &&
           parse_position_list(parser, draft) && parse_token(parser, "]") &&
           parse_functional_tail(parser, draft, names);
}

static void print_positions(Printer *printer, const Op *op)
{
    bool is_inverted = op_has_attr(op, "is_inverted");
    IntList positions = op_ints_attr(op, "raw_position_list");
    print_text(printer, " ");
    print_value(printer, op_operand(op, 0));
    print_text(printer, op_has_attr(op, "is_all") ? "[all" : is_inverted ? "[except(" : "[");
    for (size_t i = 0; i < positions.count; i++)
        print_format(printer, "%s%lld", i != 0 ? ", " : "", (long long)positions.items[i]);
    print_text(printer, is_inverted ? ")]" : "]");
    print_functional_tail(printer, op, "raw_position_list is_inverted is_all");
}

static bool verify_positions(const Op *op)
{
    IntList positions = op_ints_attr(op, "raw_position_list");
    bool is_all = op_has_attr(op, "is_all");
    if (is_all && op_has_attr(op, "is_inverted"))
        return op_fail(op, "cannot request both 'all' and 'inverted' values in the list");
    if (is_all && positions.count != 0)
        return op_fail(op, "cannot both request 'all' and specific values in the list");
    if (!is_all && positions.count == 0)
        return op_fail(op, "must request specific values in the list if 'all' is not specified");
    for (size_t i = 1; i < positions.count; i++)
        if (positions.items[i] == positions.items[i - 1])
            return op_fail(op, "expected the listed values to be unique");
    return true;
}

/* Sets is_listed[i] for each position. A negative one counts from the end. */
static Outcome mark_positions(Interp *interp, const Op *self, long long count, bool *is_listed)
{
    IntList positions = op_ints_attr(self, "raw_position_list");
    for (size_t i = 0; i < positions.count; i++) {
        long long raw = positions.items[i], position = raw < 0 ? raw + count : raw;
        if (position >= count)
            return fail_silenceably(interp, self,
                                    "position overflow %lld (updated from %lld) for maximum %lld",
                                    position, raw, count);
        if (position < 0 || is_listed[position])
            return fail_silenceably(interp, self, "%s %lld (updated from %lld)",
                                    position < 0 ? "position underflow" : "repeated position",
                                    position, raw);
        is_listed[position] = true;
    }
    return OUTCOME_SUCCESS;
}

static Outcome select_positions(Interp *interp, const Op *self, Values (*values_of_op)(const Op *))
{
    IntList positions = op_ints_attr(self, "raw_position_list");
    bool wants_unlisted = op_has_attr(self, "is_all") || op_has_attr(self, "is_inverted");
    const Value *result = op_result(self, 0);
    EntityList targets = interp_operand(interp, self, 0);
    for (size_t t = 0; t < targets.count; t++) {
        Values values = values_of_op(targets.items[t].op);
        bool *is_listed = ARENA_ARRAY(interp_arena(interp), bool, values.count);
        if (mark_positions(interp, self, values.count, is_listed) != OUTCOME_SUCCESS) {
            failure_note(interp, op_place(targets.items[t].op),
                         "while considering positions of this payload operation");
            return OUTCOME_SILENCEABLE;
        }
        for (size_t i = 0; wants_unlisted && i < values.count; i++)
            if (!is_listed[i])
                interp_add(interp, result, (Entity){.value = values_at(values, i)});
        for (size_t i = 0; !wants_unlisted && i < positions.count; i++) {
            size_t position = (size_t)floor_modulo(positions.items[i], values.count);
            interp_add(interp, result, (Entity){.value = values_at(values, position)});
        }
    }
    return OUTCOME_SUCCESS;
}

static Outcome apply_get_operand(Interp *interp, const Op *self)
{
    return select_positions(interp, self, op_operands);
}

static Outcome apply_get_result(Interp *interp, const Op *self)
{
    return select_positions(interp, self, op_results);
}

#define POSITIONS_FIELDS                                                          \
    .operands = "target: op_handle", .results = "result: allocated value_handle", \
    .attrs = "raw_position_list: i64_array, is_inverted: unit?, is_all: unit?",   \
    .traits = READS_MEMORY, .parse = parse_positions, .print = print_positions,   \
    .verify = verify_positions

#define OPS_FILE "transform/core/navigation_ops.def"
#include "ir/define_ops.h"

static const AttrConstraint constraints[] = {
    {"match_interface", "An interface to match", .type = type_i32,
     .enumeration = &match_interfaces},
    {0},
};

const Dialect navigation_extension = {TRANSFORM_EXTENSION, .ops = ops,
                                      .attr_constraints = constraints};
