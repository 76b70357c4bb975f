/* The syntax and the verifiers of transform.match.structured, and of the predicates inside it. */
#include "dialect/linalg/linalg.h"
#include "transform/core/core.h"
#include "transform/core/positions.h"
#include "transform/extensions/structured/predicates.h"
#include "transform/extensions/structured/structured.h"
#include "transform/interpreter/state.h"
#include "transform/interpreter/types.h"

/* The `data` of a predicate's definition. */
typedef struct Predicate {
    PredicateTest *test;
    bool (*verify)(const Op *op);
    const char *list; /* The attribute that selects loops or operands, if it has one. */
} Predicate;

static const Predicate *predicate_of(const OpDef *def)
{
    return def->data;
}

/* ---- Syntax ---- */

/* `type`, or `(type) -> results`. */
static bool parse_optional_results(Parser *parser, OpDraft *draft, OperandNames operand)
{
    const Type *type;
    TypeList results = {0};
    if (!parse_token(parser, ":"))
        return false;
    bool has_results = accept_token(parser, "(");
    if (!parse_type(parser, &type) ||
        (has_results &&
         (!parse_token(parser, ")") || !parse_optional_arrow_types(parser, &results))))
        return false;
    draft_add_results(draft, results);
    return resolve_operands_as(draft, operand, type);
}

static void print_optional_results(Printer *printer, const Op *op)
{
    if (op->result_count != 0)
        print_signature(printer, op);
    else
        print_format(printer, " : %s", type_text(op_operand(op, 0)->type));
}

static bool parse_structured(Parser *parser, OpDraft *draft)
{
    if (accept_token(parser, "failures")) {
        uint64_t mode;
        if (!parse_token(parser, "(") || !parse_enum(parser, &failure_modes, &mode) ||
            !parse_token(parser, ")"))
            return false;
        draft_add_attr(draft, "failure_propagation_mode",
                       attr_i32(parser_context(parser), (int32_t)mode));
    }
    OperandNames operand = {0};
    return parse_one_operand(parser, &operand) && parse_optional_results(parser, draft, operand) &&
           parse_attr_dict_with_keyword(parser, draft) && parse_bodies(parser, draft);
}

static void print_structured(Printer *printer, const Op *op)
{
    if (op_has_attr(op, "failure_propagation_mode")) {
        print_text(printer, " failures(");
        print_enum(printer, &failure_modes, (uint64_t)op_int_attr(op, "failure_propagation_mode"));
        print_text(printer, ")");
    }
    print_text(printer, " ");
    print_values(printer, op_operands(op));
    print_optional_results(printer, op);
    print_attr_dict_with_keyword(printer, op, "failure_propagation_mode");
    print_bodies(printer, op);
}

static bool parse_selecting(Parser *parser, OpDraft *draft)
{
    OperandNames operand = {0};
    return parse_selection(parser, draft, predicate_of(draft->info->def)->list, &operand) &&
           parse_optional_results(parser, draft, operand);
}

static void print_selecting(Printer *printer, const Op *op)
{
    print_selection(printer, op, predicate_of(op_def(op))->list);
    print_optional_results(printer, op);
}

/* ---- Verifiers ---- */

static bool verify_structured(const Op *op)
{
    const Block *body = op_body(op, 0);
    if (body->arguments.count != 1)
        return op_fail(op, "expected one body argument");
    if (handle_kind(block_argument(body, 0)->type) != HANDLE_OPS)
        return op_fail(op, "expected body argument to implement TransformHandleTypeInterface");
    for (const Op *inner = body->first; inner != body->last; inner = inner->next) {
        const TransformOp *transform = transform_interface(inner);
        if (transform && (transform->flags & TRANSFORM_MATCHER))
            continue;
        diag_note(op_error(op, "expects nested operations to implement MatchOpInterface"),
                  op_place(inner), "offending operation");
        return false;
    }
    return true;
}

static bool verify_predicate(const Op *op)
{
    const Predicate *predicate = predicate_of(op_def(op));
    if (!op_is(op_parent(op), TRANSFORM_MATCH_STRUCTURED))
        return op_fail(op, "expects parent op to be '%s'", TRANSFORM_MATCH_STRUCTURED->name);
    if (op_operand(op, 0) != block_argument(op->block, 0))
        return op_fail(op, "expected predicate to apply to the surrounding structured op");
    return (!predicate->verify || predicate->verify(op)) &&
           (!predicate->list || verify_selection(op, predicate->list));
}

static bool verify_body(const Op *op)
{
    const Attr *names = op_attr(op, "contraction");
    if (op_has_attr(op, "reduction_position") + op_has_attr(op, "passthrough") +
            op_has_attr(op, "elementwise") + (names != NULL) >
        1)
        return op_fail(op, "only one of {\"reduction_position\", \"passthrough\", \"elementwise\", "
                           "\"contraction\"} is allowed");
    return !names || names->elements.count == 2 ||
           op_fail(op, "expects \"contraction\" to contain two elements");
}

static bool verify_loops(const Op *op)
{
    return !op_has_attr(op, "parallel") || !op_has_attr(op, "reduction") ||
           op_fail(op, "cannot request the same dimension to be both parallel and reduction");
}

static bool verify_operands(const Op *op)
{
    if (op_has_attr(op, "permutation") && op_has_attr(op, "projected_permutation"))
        return op_fail(op, "\"permutation\" and \"projected_permutation\" are mutually exclusive");
    return op_ints_attr(op, "raw_position_list").count < 2 || op->result_count == 0 ||
           op_fail(op, "cannot bind multiple inputs/inits to the same value");
}

static bool verify_result(const Op *op)
{
    bool any = op_has_attr(op, "any"), single = op_has_attr(op, "single");
    if ((any || single) != (handle_kind(op_result_type(op)) == HANDLE_OPS))
        return op_fail(
            op, "expects either the any/single keyword or the type value handle result type");
    return !any || !single || op_fail(op, "'any' and 'single' are mutually exclusive");
}

/* ---- The container ---- */

static Outcome apply_structured(Interp *interp, const Op *self)
{
    const Op *target = single_target(interp, self);
    const Attr *mode = op_attr(self, "failure_propagation_mode");
    bool is_optional = mode && attr_int(mode) == FAILURES_SUPPRESS;
    if (!target)
        return OUTCOME_DEFINITE;
    if (!op_is_structured(target))
        return is_optional ? OUTCOME_SUCCESS
                           : fail_silenceably(interp, self, "expected a Linalg op");
    return run_body_for_results(interp, self, op_body(self, 0),
                                interp_get_all(interp, op_operands(self)),
                                is_optional ? BODY_STOPS : BODY_PROPAGATES);
}

static Outcome apply_predicate(Interp *interp, const Op *self)
{
    const Op *target = single_target(interp, self);
    return target ? predicate_of(op_def(self))->test(interp, self, target) : OUTCOME_DEFINITE;
}

/* ---- Definitions ---- */

#define PREDICATE(...)                                                   \
    .operands = "operand_handle: op_handle", .verify = verify_predicate, \
    .data = &(const Predicate){__VA_ARGS__},                             \
    IMPLEMENTS(TRANSFORM(.apply = apply_predicate, .flags = TRANSFORM_MATCHER))

#define OPERAND_PREDICATE                                                        \
    .results = "result: operand_capture?",                                       \
    .attrs = "raw_position_list: i64_array, is_inverted: unit?, is_all: unit?, " \
             "permutation: unit?, projected_permutation: unit?",                 \
    .parse = parse_selecting, .print = print_selecting,                          \
    PREDICATE(.test = match_operands, .verify = verify_operands, .list = "raw_position_list")

#define OPS_FILE "transform/extensions/structured/matcher_ops.def"
#include "ir/define_ops.h"

static bool captures_operand(const Type *type)
{
    HandleKind kind = handle_kind(type);
    return kind == HANDLE_PARAMS ? strcmp(type->def->name, "transform.affine_map") == 0
                                 : kind != HANDLE_NONE;
}

static const TypeConstraint constraints[] = {
    {"operand_capture", "transform operation or value handle or ", .holds = captures_operand},
    {0},
};

const Dialect matcher_extension = {TRANSFORM_EXTENSION, .ops = ops,
                                   .type_constraints = constraints};
