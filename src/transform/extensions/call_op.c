/* transform.func.cast_and_call, which inserts a call. */
#include "dialect/func/func.h"
#include "dialect/tensor/tensor.h"
#include "ir/dominance.h"
#include "ir/function.h"
#include "transform/extensions/extensions.h"
#include "transform/interpreter/state.h"
#include "transform/interpreter/syntax.h"

#define OP DECLARE_OP
#include "transform/extensions/call_op.def"
#undef OP

static bool parse_call(Parser *parser, OpDraft *draft)
{
    OperandNames operands = {0}, inputs = {0}, outputs = {0}, function = {0};
    const Attr *name = NULL;
    if ((parser_at_prefix(parser, '@') && !parse_attr(parser, &name)) ||
        (parser_at_prefix(parser, '%') && !parse_one_operand(parser, &function)) ||
        (accept_token(parser, "(") &&
         !(parse_one_operand(parser, &inputs) && parse_token(parser, ")"))) ||
        (accept_token(parser, "->") && !parse_one_operand(parser, &outputs)))
        return false;
    draft_add_attr(draft, "function_name", name);
    if (accept_token(parser, "after"))
        draft_add_attr(draft, "insert_after", attr_unit(parser_context(parser)));
    else if (!parse_token(parser, "before"))
        return false;
    Region *conversions = draft_add_region(draft);
    if (!parse_one_operand(parser, &operands) ||
        (parser_at(parser, "{") && !parse_region(parser, conversions, NO_ARGUMENTS)))
        return false;
    const OperandNames optional[3] = {inputs, outputs, function};
    for (size_t i = 0; i < COUNT_OF(optional); i++)
        if (optional[i].count != 0)
            vec_push_in(parser_arena(parser), &operands, optional[i].items[0]);
    draft_set_segments(
        draft, INTS(1, (int64_t)inputs.count, (int64_t)outputs.count, (int64_t)function.count));
    return parse_functional_tail(parser, draft, operands);
}

static void print_optional(Printer *printer, const Op *op, const char *name, const char *before,
                           const char *after)
{
    if (!op_named_operand(op, name))
        return;
    print_text(printer, before);
    print_value(printer, op_named_operand(op, name));
    print_text(printer, after);
}

static void print_call(Printer *printer, const Op *op)
{
    if (op_has_attr(op, "function_name")) {
        print_text(printer, " ");
        print_attr(printer, op_attr(op, "function_name"));
    }
    print_optional(printer, op, "function", " ", "");
    print_optional(printer, op, "inputs", "(", ")");
    print_optional(printer, op, "outputs", " -> ", "");
    print_optional(printer, op, "insertion_point",
                   op_has_attr(op, "insert_after") ? " after " : " before ", "");
    if (op_body(op, 0)) {
        print_text(printer, " ");
        print_region(printer, op_region(op, 0), REGION_PLAIN);
    }
    print_functional_tail(printer, op, "function_name insert_after");
}

static bool verify_call(const Op *op)
{
    for (const Op *child = op_body(op, 0) ? op_body(op, 0)->first : NULL; child;
         child = child->next)
        if (!op_is(child, TRANSFORM_CAST_SHAPES))
            return op_fail(op,
                           "expected children ops to implement TypeConverterBuilderOpInterface");
    bool has_handle = op_named_operand(op, "function") != NULL;
    if (has_handle != op_has_attr(op, "function_name"))
        return true;
    return op_fail(op, "%s",
                   has_handle ? "function handle and name are mutually exclusive"
                              : "expected a function handle or name to call");
}

typedef struct Call {
    Op *point;
    bool is_after;
    ValueVec inputs, outputs;
    const Op *callee;
} Call;

static ValueVec values_in(Interp *interp, const Op *self, const char *name)
{
    const Value *handle = op_named_operand(self, name);
    EntityList list = handle ? interp_get(interp, handle) : (EntityList){0};
    ValueVec values = {0};
    for (size_t i = 0; i < list.count; i++)
        vec_push_in(interp_arena(interp), &values, list.items[i].value);
    return values;
}

static bool has_repeats(ValueVec values)
{
    Map seen = {0};
    for (size_t i = 0; i < values.count; i++)
        map_add(&seen, values.items[i]);
    bool repeats = seen.count != values.count;
    map_free(&seen);
    return repeats;
}

static bool follows_call(Dominance *dominance, const Call *call, const Op *user)
{
    const Block *block = call->point->block;
    const Op *sibling = user;
    while (sibling && sibling->block && sibling->block->region != block->region)
        sibling = op_has_trait(op_parent(sibling), ISOLATED) ? NULL : op_parent(sibling);
    if (!sibling || !sibling->block)
        return false;
    if (sibling->block != block)
        return block_dominates(dominance, block, sibling->block);
    return sibling == call->point ? !call->is_after : op_is_before(call->point, sibling);
}

static Outcome check_dominance(Interp *interp, const Op *self, const Call *call)
{
    Dominance dominance = {0};
    const Op *early = NULL;
    const Value *late = NULL;
    for (size_t i = 0; i < call->outputs.count; i++)
        FOR_EACH_USE (use, call->outputs.items[i])
            if (!follows_call(&dominance, call, use->op))
                early = use->op;
    for (size_t i = 0; i < call->inputs.count; i++)
        if (!value_dominates(&dominance, call->inputs.items[i],
                             call->is_after ? call->point->next : call->point))
            late = call->inputs.items[i];
    dominance_free(&dominance);
    if (!early && !late)
        return OUTCOME_SUCCESS;
    fail_definitely(interp, self, "%s",
                    early ? "a user of an output is not dominated by the insertion point"
                          : "an input does not dominate the insertion point");
    failure_note(interp, early ? op_place(early) : value_place(late), "it is here");
    failure_note(interp, op_place(call->point), "insertion point");
    return OUTCOME_DEFINITE;
}

static Outcome find_callee(Interp *interp, const Op *self, Call *call)
{
    const Attr *name = op_attr(self, "function_name");
    if (name) {
        call->callee = analysis_resolve(&interp->analysis, call->point, name);
        return op_is(call->callee, FUNC_FUNC)
                   ? OUTCOME_SUCCESS
                   : fail_definitely(interp, self, "unresolved symbol %s", attr_text(name));
    }
    EntityList functions = interp_get(interp, op_named_operand(self, "function"));
    if (functions.count != 1)
        return fail_definitely(interp, self, "requires a single function to call");
    call->callee = functions.items[0].op;
    return op_is(call->callee, FUNC_FUNC)
               ? OUTCOME_SUCCESS
               : fail_silenceably(interp, call->callee, "invalid non-function callee");
}

/* An input may gain static sizes only if the schedule says so. */
static bool can_convert(const Op *self, const Type *from, const Type *to, bool is_input)
{
    bool is_tensor_cast = type_is_tensor(from) && type_is_tensor(to) &&
                          from->element == to->element && shapes_are_compatible(from, to);
    const Block *conversions = is_tensor_cast ? op_body(self, 0) : NULL;
    for (const Op *rule = conversions ? conversions->first : NULL; rule; rule = rule->next)
        if (!is_input || op_has_attr(rule, "ignore_dynamic_info") || tensor_type_refines(from, to))
            return true;
    return from == to;
}

static bool can_convert_all(const Op *self, TypeList from, TypeList to, bool are_inputs)
{
    for (size_t i = 0; i < from.count; i++)
        if (!can_convert(self, from.items[i], to.items[i], are_inputs))
            return false;
    return true;
}

static Outcome check_types(Interp *interp, const Op *self, const Call *call)
{
    const Type *type = function_type(call->callee);
    if (type->members.count != call->inputs.count)
        return fail_silenceably(
            interp, call->callee,
            "mismatch between number of function arguments %zu and number of inputs %zu",
            type->members.count, call->inputs.count);
    if (type->results.count != call->outputs.count)
        return fail_silenceably(
            interp, call->callee,
            "mismatch between number of function results %zu and number of outputs %zu",
            type->results.count, call->outputs.count);
    const Type *given = type_function(op_context(self), values_types(VALUES_IN(call->inputs)),
                                      values_types(VALUES_IN(call->outputs)));
    return can_convert_all(self, given->members, type->members, true) &&
                   can_convert_all(self, type->results, given->results, false)
               ? OUTCOME_SUCCESS
               : fail_definitely(interp, self, "Failed to materialize conversion of '%s' to '%s'",
                                 type_text(given), type_text(type));
}

static Outcome plan_call(Interp *interp, const Op *self, Call *call)
{
    if (has_repeats(call->outputs))
        return fail_silenceably(interp, self, "cast and call output values must be unique");
    EntityList points = interp_operand(interp, self, 0);
    if (points.count != 1)
        return fail_silenceably(interp, self, "Only one op can be specified as an insertion point");
    call->point = points.items[0].op;
    if (!op_enclosing_with_trait(call->point, FUNCTION_LIKE) ||
        holds_schedule(interp, call->point) || (call->is_after && !call->point->next))
        return fail_silenceably(interp, self, "no call can stand at this insertion point");
    Outcome outcome = check_dominance(interp, self, call);
    if (outcome == OUTCOME_SUCCESS)
        outcome = find_callee(interp, self, call);
    return outcome == OUTCOME_SUCCESS ? check_types(interp, self, call) : outcome;
}

static Outcome apply_call(Interp *interp, const Op *self)
{
    Call call = {.is_after = op_has_attr(self, "insert_after"),
                 .inputs = values_in(interp, self, "inputs"),
                 .outputs = values_in(interp, self, "outputs")};
    Outcome outcome = plan_call(interp, self, &call);
    if (outcome != OUTCOME_SUCCESS)
        return outcome;
    Rewriter *rw = interp_rewriter(interp);
    (call.is_after ? rewriter_after : rewriter_before)(rw, call.point);
    /* An input may be an output too, so the call gets its operands last. */
    const Type *type = function_type(call.callee);
    Op *op = build_call(rw, symbol_name(call.callee), type->results, NO_VALUES);
    for (size_t i = 0; i < call.outputs.count; i++)
        rewriter_replace_uses(rw, call.outputs.items[i],
                              build_tensor_cast(rw, op_result(op, i), call.outputs.items[i]->type));
    rewriter_before(rw, op);
    for (size_t i = 0; i < call.inputs.count; i++)
        call.inputs.items[i] = build_tensor_cast(rw, call.inputs.items[i], type->members.items[i]);
    rewriter_set_operands(rw, op, VALUES_IN(call.inputs));
    interp_add_op(interp, self, 0, op);
    return OUTCOME_SUCCESS;
}

#define OPS_FILE "transform/extensions/call_op.def"
#include "ir/define_ops.h"

const Dialect call_extension = {TRANSFORM_EXTENSION, .ops = ops};
