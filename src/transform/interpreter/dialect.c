/* The ops that give a schedule its structure: sequences, calls and loops. */
#include "transform/interpreter/dialect.h"

#include "ir/function.h"
#include "transform/interpreter/state.h"
#include "transform/interpreter/structure.h"
#include "transform/interpreter/syntax.h"
#include "transform/interpreter/types.h"

static bool body_consumes(const Op *self, size_t operand, SymbolTables *tables)
{
    const Block *body = op_body(self, 0);
    return operand < body->arguments.count &&
           argument_is_consumed(block_argument(body, operand), tables);
}

static BodyMode failure_mode(const Op *op)
{
    return op_int_attr(op, "failure_propagation_mode") == FAILURES_SUPPRESS ? BODY_SUPPRESSES
                                                                            : BODY_PROPAGATES;
}

/* ---- transform.named_sequence ---- */

bool verify_yield(const Block *block, TypeList results)
{
    const Op *yield = block->last;
    if (yield->operand_count != results.count)
        return op_fail_plain(yield,
                             "expected terminator to have as many operands as the parent op has "
                             "results");
    for (size_t i = 0; i < results.count; i++) {
        const Type *type = op_operand(yield, i)->type;
        if (type != results.items[i])
            return op_fail_plain(yield,
                                 "the type of the terminator operand #%zu must match the type of "
                                 "the corresponding parent op result ('%s' vs '%s')",
                                 i, type_text(type), type_text(results.items[i]));
    }
    return true;
}

static bool fail_with_note(const Op *op, const char *message, const Op *other, const char *note)
{
    diag_note(error_at(op_context(op), op->location, "%s", message), op_place(other), "%s", note);
    return false;
}

bool argument_is_marked(const Op *sequence, size_t index, const char *mark)
{
    return function_argument_attr(sequence, index, mark) != NULL;
}

bool verify_callee_marks(const Op *sequence)
{
    for (size_t i = 0; i < function_type(sequence)->members.count; i++)
        if (!argument_is_marked(sequence, i, ARGUMENT_CONSUMED) &&
            !argument_is_marked(sequence, i, ARGUMENT_READONLY))
            return op_fail_plain(
                sequence,
                "must provide consumed/readonly status for arguments of external or called ops");
    return true;
}

static bool verify_named_sequence(const Op *op)
{
    const Op *table = op_enclosing_with_trait(op, SYMBOL_TABLE);
    if (table && !op_has_attr(table, WITH_NAMED_SEQUENCE))
        return fail_with_note(
            op, "expects the parent symbol table to have the '" WITH_NAMED_SEQUENCE "' attribute",
            table, "symbol table operation");
    for (const Op *parent = op_parent(op); parent; parent = op_parent(parent))
        if (transform_interface(parent))
            return fail_with_note(op, "cannot be defined inside another transform op", parent,
                                  "ancestor transform op");
    for (size_t i = 0; i < function_type(op)->members.count; i++)
        if (argument_is_marked(op, i, ARGUMENT_CONSUMED) &&
            argument_is_marked(op, i, ARGUMENT_READONLY))
            return op_fail_plain(op, "argument #%zu cannot be both readonly and consumed", i);
    if (function_is_declaration(op))
        return verify_callee_marks(op);

    const Block *body = op_body(op, 0);
    if (!body->last)
        return op_fail_plain(op, "expected a non-empty body block");
    if (!op_is(body->last, TRANSFORM_YIELD))
        return fail_with_note(op, "expected 'transform.yield' as terminator", body->last,
                              "terminator");
    return verify_yield(body, function_type(op)->results);
}

/* A newcomer hands a loop op the function itself, and not a loop in it. */
static bool fail_as_unmarked(const Op *op, const Value *argument, SymbolTables *tables)
{
    Diag *error = error_at(op_context(op), op->location,
                           "argument #%u is consumed in the body but is not marked as such",
                           (unsigned)argument->index);
    if (!context_settings(op_context(op))->suggests_fixes)
        return false;
    FOR_EACH_USE (use, argument) {
        if (transform_consumes(use->op, use_index(use), tables) &&
            (transform_interface(use->op)->flags & TRANSFORM_LOOP_REWRITE))
            diag_note(error, op_place(use->op),
                      "if that holds functions, give this op a loop instead, such as one from "
                      "`transform.rrc.loop \"i\" in ...`");
    }
    return false;
}

static bool verify_argument_marks(const Op *op, SymbolTables *tables)
{
    const Block *body = op_body(op, 0);
    for (size_t i = 0; body && i < body->arguments.count; i++)
        if (argument_is_marked(op, i, ARGUMENT_READONLY) &&
            argument_is_consumed(block_argument(body, i), tables))
            return fail_as_unmarked(op, block_argument(body, i), tables);
    return true;
}

/* ---- transform.include ---- */

Op *resolve_sequence(SymbolTables *tables, const Op *user, const Attr *reference)
{
    Op *found = reference && reference->kind == ATTR_SYMBOL
                    ? symbol_resolve(tables, user, reference)
                    : NULL;
    return op_is(found, TRANSFORM_NAMED_SEQUENCE) ? found : NULL;
}

static bool include_consumes(const Op *self, size_t operand, SymbolTables *tables)
{
    const Op *callee = resolve_sequence(tables, self, op_attr(self, "target"));
    return callee && operand < function_type(callee)->members.count &&
           argument_is_marked(callee, operand, ARGUMENT_CONSUMED);
}

static bool verify_include_operands(const Op *op, const Op *callee)
{
    TypeList inputs = function_type(callee)->members;
    if (inputs.count != op->operand_count)
        return op_fail_plain(op, "incorrect number of operands for callee");
    for (size_t i = 0; i < inputs.count; i++) {
        if (!argument_is_marked(callee, i, ARGUMENT_CONSUMED) &&
            !argument_is_marked(callee, i, ARGUMENT_READONLY)) {
            Diag *error = error_at(
                op_context(op), op->location,
                "TransformOpInterface requires memory effects on operands to be specified");
            diag_note(error, op_place(callee),
                      "mark argument #%zu {" ARGUMENT_READONLY "} or {" ARGUMENT_CONSUMED "}", i);
            return false;
        }
        if (op_operand(op, i)->type != inputs.items[i])
            return op_fail(op,
                           "operand type mismatch: expected operand type '%s', but provided '%s' "
                           "for operand number %zu",
                           type_text(inputs.items[i]), type_text(op_operand(op, i)->type), i);
    }
    return true;
}

static bool verify_include(const Op *op, SymbolTables *tables)
{
    const Op *callee = resolve_sequence(tables, op, op_attr(op, "target"));
    if (!callee)
        return op_fail(op, "does not reference a named transform sequence");
    if (!verify_include_operands(op, callee))
        return false;
    TypeList results = function_type(callee)->results;
    if (results.count != op->result_count)
        return op_fail_plain(op, "incorrect number of results for callee");
    for (size_t i = 0; i < results.count; i++)
        if (handle_kind(results.items[i]) != handle_kind(op_result(op, i)->type))
            return op_fail(op,
                           "type of result #%zu must implement the same transform dialect "
                           "interface as the corresponding callee result",
                           i);
    return true;
}

static Outcome apply_include(Interp *interp, const Op *self)
{
    const Op *callee = resolve_sequence(interp_symbols(interp), self, op_attr(self, "target"));
    if (!callee || function_is_declaration(callee))
        return fail_definitely(interp, self, "unresolved external named sequence");
    return run_body_for_results(interp, self, op_body(callee, 0),
                                interp_get_all(interp, op_operands(self)), failure_mode(self));
}

/* ---- transform.sequence ---- */

static bool parse_sequence_operands(Parser *parser, OpDraft *draft)
{
    OperandNames names = {0};
    TypeList types = {0};
    if (!parse_operands(parser, &names))
        return false;
    draft_set_segments(draft, INTS(names.count != 0, (int64_t)(MAX(names.count, 1) - 1)));
    if (names.count == 0)
        return true;
    if (!parse_token(parser, ":"))
        return false;
    bool in_parentheses = accept_token(parser, "(");
    return parse_types(parser, &types) && (!in_parentheses || parse_token(parser, ")")) &&
           resolve_operands(draft, names, types);
}

static bool parse_failure_mode(Parser *parser, uint64_t *mode)
{
    if (parser_at(parser, "propagate") || parser_at(parser, "suppress"))
        return parse_enum(parser, &failure_modes, mode);
    return parser_fail(parser, parser_location(parser),
                       "expected string or keyword containing one of the following enum values for "
                       "attribute 'failure_propagation_mode' [propagate, suppress]");
}

static bool parse_sequence(Parser *parser, OpDraft *draft)
{
    uint64_t mode = 0;
    if (!parse_sequence_operands(parser, draft) || !parse_result_list(parser, draft) ||
        !parse_token(parser, "failures") || !parse_token(parser, "(") ||
        !parse_failure_mode(parser, &mode) || !parse_token(parser, ")") ||
        !parse_attr_dict_with_keyword(parser, draft))
        return false;
    draft_add_attr(draft, "failure_propagation_mode",
                   attr_i32(parser_context(parser), (int32_t)mode));
    return parse_bodies(parser, draft);
}

static void print_sequence(Printer *printer, const Op *op)
{
    print_text(printer, " ");
    if (op->operand_count != 0) {
        print_values(printer, op_operands(op));
        print_text(printer, op->operand_count > 1 ? " : (" : " : ");
        print_value_types(printer, op_operands(op));
        print_text(printer, op->operand_count > 1 ? ")" : "");
    }
    print_result_list(printer, op);
    print_text(printer, " failures(");
    print_enum(printer, &failure_modes, (uint64_t)op_int_attr(op, "failure_propagation_mode"));
    print_text(printer, ")");
    print_attr_dict_with_keyword(printer, op, "failure_propagation_mode");
    print_bodies(printer, op);
}

static bool verify_top_level_arguments(const Op *op, Values arguments)
{
    if (arguments.count == 0)
        return op_fail(op, "expects the entry block to have at least one argument");
    if (handle_kind(values_at(arguments, 0)->type) != HANDLE_OPS)
        return op_fail(op, "expects the first entry block argument to be of type implementing "
                           "TransformHandleTypeInterface");
    if (op->operand_count != 0 && op_operand(op, 0)->type != values_at(arguments, 0)->type)
        return op_fail(op,
                       "expects the type of the block argument to match the type of the operand");
    for (size_t i = 1; i < arguments.count; i++)
        if (handle_kind(values_at(arguments, i)->type) == HANDLE_NONE)
            return op_fail(op, "expects trailing entry block arguments to be of type implementing "
                               "TransformHandleTypeInterface, TransformValueHandleTypeInterface or "
                               "TransformParamTypeInterface");
    return true;
}

bool verify_possible_top_level(const Op *op)
{
    if (op->region_count == 0)
        return op_fail(op, "expects at least one region");
    Values arguments = block_arguments(op_body(op, 0));
    if (!verify_top_level_arguments(op, arguments))
        return false;
    const Op *parent = op_enclosing(op, TRANSFORM_SEQUENCE);
    if (op->operand_count != arguments.count && (parent || op->operand_count != 0)) {
        Diag *error = op_error(op, "expects operands to be provided for a nested op");
        if (parent)
            diag_note(error, op_place(parent), "nested in another possible top-level op");
        return false;
    }
    for (size_t i = 1; i < op->operand_count; i++)
        if (handle_kind(op_operand(op, i)->type) != handle_kind(values_at(arguments, i)->type))
            return op_fail(op, "expects operand #%zu to be of the kind of its block argument", i);
    return true;
}

static bool verify_sequence(const Op *op)
{
    if (!verify_possible_top_level(op))
        return false;
    if (op->operand_count != 0 && !op_named_operand(op, "root"))
        return op_fail(op, "does not expect extra operands when used as top-level");
    const Block *body = op_body(op, 0);
    for (const Op *child = body->first; child != body->last; child = child->next) {
        const TransformOp *transform = transform_interface(child);
        if (transform && !transform->add_patterns)
            continue;
        diag_note(op_error(op, "expected children ops to implement TransformOpInterface"),
                  op_place(child), "op without interface");
        return false;
    }
    if (type_lists_equal(values_types(op_operands(body->last)), values_types(op_results(op))))
        return true;
    diag_note(op_error(op, "expects the types of the terminator operands to match the types of the "
                           "result"),
              op_place(body->last), "terminator");
    return false;
}

static Outcome apply_sequence(Interp *interp, const Op *self)
{
    const Block *body = op_body(self, 0);
    const EntityList *arguments = self->operand_count != 0
                                      ? interp_get_all(interp, op_operands(self))
                                      : top_level_arguments(interp, self, body);
    if (!arguments)
        return OUTCOME_DEFINITE;
    return run_body_for_results(interp, self, body, arguments, failure_mode(self));
}

/* ---- transform.foreach ---- */

static bool verify_foreach(const Op *op)
{
    const Block *body = op_body(op, 0);
    if (op->operand_count != body->arguments.count)
        return op_fail(op, "expects the same number of targets as the body has block arguments");
    if (!type_lists_equal(values_types(op_operands(op)), values_types(block_arguments(body))))
        return op_fail(op, "expects co-indexed targets and the body's block arguments to have the "
                           "same op/value/param type");
    if (op->result_count != body->last->operand_count)
        return op_fail(op,
                       "expects the same number of results as the yield terminator has operands");
    if (!type_lists_equal(values_types(op_results(op)), values_types(op_operands(body->last))))
        return op_fail(op, "expects co-indexed results and yield operands to have the same "
                           "op/value/param type");
    return true;
}

static Outcome count_iterations(Interp *interp, const Op *self, const EntityList *lists,
                                size_t *count)
{
    *count = self->operand_count != 0 ? lists[0].count : 0;
    for (size_t i = 1; i < self->operand_count; i++) {
        if (lists[i].count != *count && !op_has_attr(self, "with_zip_shortest")) {
            return fail_silenceably(
                interp, self,
                "prior targets' payload size (%zu) differs from payload size (%zu) of target %s",
                *count, lists[i].count, handle_in_message(op_operand(self, i)));
        }
        *count = MIN(*count, lists[i].count);
    }
    return OUTCOME_SUCCESS;
}

static Outcome apply_foreach(Interp *interp, const Op *self)
{
    Arena *arena = interp_arena(interp);
    const EntityList *lists = interp_get_all(interp, op_operands(self));
    EntityList *arguments = ARENA_ARRAY(arena, EntityList, self->operand_count);
    EntityVec *results = ARENA_ARRAY(arena, EntityVec, self->result_count);
    size_t count;
    Outcome outcome = count_iterations(interp, self, lists, &count);

    for (size_t turn = 0; turn < count && outcome == OUTCOME_SUCCESS; turn++) {
        for (size_t i = 0; i < self->operand_count; i++)
            arguments[i] = (EntityList){&lists[i].items[turn], 1};
        EntityList *yielded = NULL;
        outcome = run_body(interp, self, op_body(self, 0), arguments, BODY_PROPAGATES, &yielded);
        for (size_t i = 0; yielded && i < self->result_count; i++)
            for (size_t k = 0; k < yielded[i].count; k++)
                vec_push_in(arena, &results[i], yielded[i].items[k]);
    }
    for (size_t i = 0; outcome == OUTCOME_SUCCESS && i < self->result_count; i++)
        interp_add_all(interp, op_result(self, i), LIST_OF(EntityList, results[i]));
    return outcome;
}

/* ---- The dialect ---- */

DEFINE_INTERFACE(TransformOp, COMPILE_TIME);

#define OPS_FILE "transform/interpreter/ops.def"
#include "ir/define_ops.h"

const Dialect transform_dialect = {
    .name = "transform",
    .ops = ops,
    .types = transform_types,
    .type_constraints = transform_type_constraints,
    .attr_constraints = transform_attr_constraints,
    .verify_attribute = verify_transform_attribute,
    .explain_unknown_op = explain_unknown_transform_op,
    .explain_missing_types = explain_missing_transform_types,
};

const Dialect *const transform_dependencies[] = {&transform_dialect, NULL};
