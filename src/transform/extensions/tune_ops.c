/* Choices that a schedule leaves to whoever tunes it. */
#include "transform/extensions/tune.h"

#include "transform/extensions/extensions.h"
#include "transform/interpreter/state.h"
#include "transform/interpreter/structure.h"
#include "transform/interpreter/syntax.h"

const StateKind tune_choices = {.name = "tune choices"};

static const Attr *selection(Interp *interp, const Op *self, const char *attribute)
{
    TuneChoices *choices = interp_find_state(interp, &tune_choices);
    const Attr *written = op_attr(self, attribute);
    return written || !choices ? written : choices->choose(choices, self);
}

static Outcome fail_on_open_choice(Interp *interp, const Op *self, const char *missing,
                                   const char *example)
{
    fail_definitely(interp, self,
                    "non-deterministic choice %s is only resolved through providing a %s",
                    attr_text(op_attr(self, "name")), missing);
    if (schedule_settings(interp_context(interp))->extra_warnings)
        failure_note(interp, (Place){0},
                     "`rrc tune FILE -o TUNED` writes a copy with the fastest choices filled in; "
                     "to choose yourself, write `%s` after `<%s>`",
                     example, attr_text(op_attr(self, "name")));
    return OUTCOME_DEFINITE;
}

/* ---- transform.tune.knob ---- */

static bool verify_knob(const Op *op)
{
    const Attr *selected = op_attr(op, "selected"), *options = op_attr(op, "options");
    if (!selected || options->kind != ATTR_ARRAY)
        return true;
    for (size_t i = 0; i < options->elements.count; i++)
        if (options->elements.items[i] == selected)
            return true;
    return op_fail(
        op, "provided `selected` attribute is not an element of `options` array of attributes");
}

static Outcome apply_knob(Interp *interp, const Op *self)
{
    const Attr *selected = selection(interp, self, "selected");
    if (!selected)
        return fail_on_open_choice(interp, self, "`selected` attr", "= OPTION from");
    interp_add(interp, op_result(self, 0), (Entity){.param = selected});
    return OUTCOME_SUCCESS;
}

/* ---- transform.tune.alternatives ---- */

static bool parse_selected_region(Parser *parser, OpDraft *draft, OperandNames *param)
{
    int64_t number;
    if (!parse_token(parser, "="))
        return false;
    if (parser_at_prefix(parser, '%'))
        return parse_one_operand(parser, param);
    if (!parse_integer(parser, &number))
        return false;
    draft_add_attr(draft, "selected_region_attr", attr_index(parser_context(parser), number));
    return true;
}

static bool parse_choice(Parser *parser, OpDraft *draft)
{
    Str name;
    OperandNames param = {0};
    TypeList types = {0};
    if (!parse_token(parser, "<") || !parse_string(parser, &name) || !parse_token(parser, ">"))
        return false;
    draft_add_attr(draft, "name", attr_string(parser_context(parser), name));
    return (!accept_token(parser, "selected_region") ||
            parse_selected_region(parser, draft, &param)) &&
           parse_attr_dict_with_keyword(parser, draft) &&
           (!accept_token(parser, ":") || parse_types(parser, &types)) &&
           resolve_operands(draft, param, types) && parse_result_list(parser, draft) &&
           parse_bodies(parser, draft);
}

static void print_choice(Printer *printer, const Op *op)
{
    print_text(printer, "<");
    print_attr(printer, op_attr(op, "name"));
    print_text(printer, ">");
    if (op_has_attr(op, "selected_region_attr")) {
        print_text(printer, " selected_region = ");
        print_int(printer, op_int_attr(op, "selected_region_attr"));
    } else if (op->operand_count != 0) {
        print_text(printer, " selected_region = ");
        print_value(printer, op_operand(op, 0));
    }
    print_attr_dict_with_keyword(printer, op, "name selected_region_attr");
    print_text(printer, op->operand_count != 0 ? " : " : "");
    print_value_types(printer, op_operands(op));
    print_result_list(printer, op);
    print_bodies(printer, op);
}

static bool verify_choice(const Op *op)
{
    for (size_t i = 0; i < op->region_count; i++) {
        if (op_body(op, i)->arguments.count != 0)
            return op_fail(op, "region #%zu should have no arguments", i);
        if (!verify_yield(op_body(op, i), values_types(op_results(op))))
            return false;
    }
    int64_t number = op_int_attr(op, "selected_region_attr");
    return !op_has_attr(op, "selected_region_attr") || (uint64_t)number < op->region_count ||
           op_fail(op,
                   "'selected_region' attribute specifies region at index %lld while op has only "
                   "%u regions",
                   (long long)number, (unsigned)op->region_count);
}

static Outcome apply_choice(Interp *interp, const Op *self)
{
    const Attr *selected = NULL;
    if (self->operand_count != 0) {
        EntityList params = interp_operand(interp, self, 0);
        if (params.count == 0)
            return fail_definitely(interp, self,
                                   "param should hold exactly one integer attribute, got none");
        selected = params.items[0].param;
        if (params.count != 1 || selected->kind != ATTR_INTEGER)
            return fail_definitely(interp, self,
                                   "param should hold exactly one integer attribute, got: %s",
                                   attr_text(selected));
    } else {
        selected = selection(interp, self, "selected_region_attr");
    }
    if (!selected || selected->kind != ATTR_INTEGER)
        return fail_on_open_choice(interp, self, "`selected_region` attr/param",
                                   "selected_region = 0");
    uint64_t number = (uint64_t)attr_int(selected);
    if (number >= self->region_count)
        return fail_definitely(interp, self,
                               "'selected_region' attribute/param specifies region at index %llu "
                               "while op has only %u regions",
                               (unsigned long long)number, (unsigned)self->region_count);
    return run_body_for_results(interp, self, op_body(self, number), NULL, BODY_PROPAGATES);
}

#define OPS_FILE "transform/extensions/tune_ops.def"
#include "ir/define_ops.h"

static bool is_integer_attr(const Attr *attr)
{
    return attr->kind == ATTR_INTEGER;
}

static const AttrConstraint constraints[] = {
    {"region_number", "arbitrary integer attribute", .holds = is_integer_attr},
    {0},
};

const Dialect tune_extension = {TRANSFORM_EXTENSION, .ops = ops, .attr_constraints = constraints};
