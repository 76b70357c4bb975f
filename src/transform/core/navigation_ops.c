/* The ops that lead from one part of the payload to another. */
#include "dialect/linalg/linalg.h"
#include "rewrites/loops/versions.h"
#include "transform/core/core.h"
#include "transform/core/positions.h"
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

static bool has_interface(const Op *op, MatchInterface interface)
{
    return interface == MATCH_LINALG   ? op_is_structured(op)
           : interface == MATCH_TILING ? OP_INTERFACE(op, Tiling) != NULL
                                       : op_has_trait(op, LOOP_LIKE);
}

static bool passes_filters(Filters *filters, const Op *op)
{
    if (filters->names && !passes_names(filters, op))
        return false;
    if (filters->interface && !has_interface(op, (MatchInterface)attr_int(filters->interface)))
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

/* ---- To values, by position ---- */

static bool parse_positions(Parser *parser, OpDraft *draft)
{
    OperandNames names = {0};
    return parse_selection(parser, draft, "raw_position_list", &names) &&
           parse_signature(parser, draft, names);
}

static void print_positions(Printer *printer, const Op *op)
{
    print_selection(printer, op, "raw_position_list");
    print_signature(printer, op);
}

static bool verify_positions(const Op *op)
{
    return verify_selection(op, "raw_position_list");
}

static Outcome select_values(Interp *interp, const Op *self, Values (*values_of_op)(const Op *))
{
    EntityList targets = interp_operand(interp, self, 0);
    Outcome outcome = OUTCOME_SUCCESS;
    for (size_t t = 0; t < targets.count && outcome == OUTCOME_SUCCESS; t++) {
        const Op *target = targets.items[t].op;
        Values values = values_of_op(target);
        IntList positions;
        outcome = select_positions(interp, self, "raw_position_list", target, values.count,
                                   "positions", &positions);
        for (size_t i = 0; i < positions.count; i++)
            interp_add(interp, op_result(self, 0),
                       (Entity){.value = values_at(values, (size_t)positions.items[i])});
    }
    return outcome;
}

static Outcome apply_get_operand(Interp *interp, const Op *self)
{
    return select_values(interp, self, op_operands);
}

static Outcome apply_get_result(Interp *interp, const Op *self)
{
    return select_values(interp, self, op_results);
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
