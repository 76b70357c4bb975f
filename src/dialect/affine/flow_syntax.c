/* The custom syntax of affine.for, affine.parallel and affine.if. */
#include "ir/flow_syntax.h"

#include "dialect/affine/hooks.h"

/* The operands of a map or a set, which the messages call `noun`. */
static bool parse_operands_of(Parser *parser, OpDraft *draft, const Attr *attr, const char *noun)
{
    size_t dims, symbols;
    if (!parse_map_operands(parser, draft, &dims, &symbols))
        return false;
    bool dims_match = dims == attr_map(attr).dim_count;
    const char *kind = dims_match ? "symbol" : "dim";
    return (dims_match && symbols == attr_map(attr).symbol_count) ||
           parser_fail(parser, draft->location, "%s operand count and %s %s count must match", kind,
                       noun, kind);
}

/* ---- affine.for ---- */

/* `%n`, `10` or `max #map(%i)[%n]` */
static bool parse_bound(Parser *parser, OpDraft *draft, bool is_upper)
{
    Context *context = parser_context(parser);
    const char *name = is_upper ? "upperBoundMap" : "lowerBoundMap";
    const char *prefix = is_upper ? "min" : "max";
    bool has_prefix = accept_token(parser, prefix);
    MapDraft plain = {0};
    if (!parse_operands(parser, &plain.symbols))
        return false;
    if (plain.symbols.count > 1)
        return parser_fail(parser, draft->location, "expected only one loop bound operand");

    Location start = parser_location(parser);
    const Attr *attr = NULL;
    if (plain.symbols.count == 0 && !parse_attr_of_type(parser, type_index(context), &attr))
        return false;
    if (!attr || attr->kind == ATTR_INTEGER) {
        vec_push_in(parser_arena(parser), &plain.results,
                    attr ? affine_constant(context, attr_int(attr)) : affine_symbol(context, 0));
        return resolve_map(draft, name, plain);
    }
    if (attr->kind != ATTR_AFFINE_MAP)
        return parser_fail(parser, draft->location,
                           "expected valid affine map representation for loop bounds");
    draft_add_attr(draft, name, attr);
    return parse_operands_of(parser, draft, attr, "affine map") &&
           (attr_map(attr).results.count <= 1 || has_prefix ||
            parser_fail(parser, start,
                        "%s loop bound affine map with multiple results requires '%s' prefix",
                        is_upper ? "upper" : "lower", prefix));
}

static bool parse_step(Parser *parser, OpDraft *draft)
{
    const Attr *step = attr_index(parser_context(parser), 1);
    bool is_written = accept_token(parser, "step");
    Location start = parser_location(parser);
    if (is_written && !parse_attr_of_type(parser, step->type, &step))
        return false;
    if (step->kind != ATTR_INTEGER)
        return parser_fail(parser, start, "invalid kind of attribute specified");
    draft_add_attr(draft, "step", step);
    return attr_int(step) >= 0 ||
           parser_fail(parser, start,
                       "expected step to be representable as a positive signed integer");
}

bool affine_parse_for(Parser *parser, OpDraft *draft)
{
    Arguments arguments = {0};
    OperandNames inits = {0};
    if (!parse_untyped_argument(parser, type_index(parser_context(parser)), &arguments) ||
        !parse_token(parser, "=") || !parse_bound(parser, draft, false))
        return false;
    int64_t lower_count = (int64_t)draft->operands.count;
    if (!accept_token(parser, "to"))
        return parser_fail(parser, parser_location(parser), "expected 'to' between bounds");
    if (!parse_bound(parser, draft, true) || !parse_step(parser, draft))
        return false;
    if (accept_token(parser, "iter_args") &&
        (!parse_assignments(parser, &arguments, &inits) || !parse_arrow_types(parser, draft)))
        return false;
    if (inits.count != draft->results.count)
        return parser_fail(parser, draft->location,
                           "mismatch between the number of loop-carried values and results");
    draft_set_segments(draft, INTS(lower_count, (int64_t)draft->operands.count - lower_count,
                                   (int64_t)inits.count));
    set_last_types(arguments, LIST_OF(TypeList, draft->results));
    return resolve_operands(draft, inits, LIST_OF(TypeList, draft->results)) &&
           parse_body(parser, draft, draft_add_region(draft), arguments) &&
           parse_attr_dict(parser, draft);
}

static void print_bound(Printer *printer, AppliedMap bound, const char *prefix, Context *context)
{
    const AffineExpr *first = bound.map.results.items[0];
    if (bound.map.results.count != 1) {
        print_text(printer, prefix);
    } else if (bound.operands.count == 0 && first->kind == AFFINE_CONSTANT) {
        print_int(printer, first->value);
        return;
    } else if (bound.operands.count == 1 && first->kind == AFFINE_SYMBOL) {
        print_values(printer, bound.operands);
        return;
    }
    print_attr(printer, attr_affine_map(context, bound.map));
    print_map_operands(printer, bound);
}

void affine_print_for(Printer *printer, const Op *op)
{
    Values arguments = op_entry_arguments(op);
    print_text(printer, " ");
    print_value(printer, values_at(arguments, 0));
    print_argument_location(printer, values_at(arguments, 0));
    print_text(printer, " = ");
    print_bound(printer, affine_lower_bound(op, 0), "max ", op_context(op));
    print_text(printer, " to ");
    print_bound(printer, affine_upper_bound(op, 0), "min ", op_context(op));
    if (op_int_attr(op, "step") != 1)
        print_format(printer, " step %lld", (long long)op_int_attr(op, "step"));
    print_assignments(printer, " iter_args(", values_drop(arguments, 1),
                      op_named_operands(op, "inits"));
    print_result_tuple(printer, op);
    print_body(printer, op, 0);
    print_attr_dict(printer, op, "lowerBoundMap upperBoundMap step");
}

/* ---- affine.parallel ---- */

/* `(0, max(%i, 4))` */
static bool parse_groups(Parser *parser, OpDraft *draft, bool is_upper)
{
    Context *context = parser_context(parser);
    MapDraft map = {0};
    AttrVec sizes = {0};
    if (!parse_token(parser, "("))
        return false;
    for (bool more = !parser_at(parser, ")"); more; more = accept_token(parser, ",")) {
        size_t before = map.results.count;
        if (accept_token(parser, is_upper ? "min" : "max")
                ? !parse_value_exprs(parser, "(", ")", &map)
                : !parse_value_expr(parser, &map))
            return false;
        vec_push_in(parser_arena(parser), &sizes,
                    attr_i32(context, (int32_t)(map.results.count - before)));
    }
    const Type *type = type_tensor(INTS((int64_t)sizes.count), type_i32(context));
    draft_add_attr(draft, is_upper ? "upperBoundsGroups" : "lowerBoundsGroups",
                   attr_dense(type, LIST_OF(AttrList, sizes)));
    return parse_token(parser, ")") &&
           resolve_map(draft, is_upper ? "upperBoundsMap" : "lowerBoundsMap", map);
}

static bool parse_steps(Parser *parser, OpDraft *draft, size_t rank)
{
    Context *context = parser_context(parser);
    MapDraft written = {0};
    AttrVec steps = {0};
    bool is_written = accept_token(parser, "step");
    if (is_written && !parse_value_exprs(parser, "(", ")", &written))
        return false;
    for (size_t i = 0; i < (is_written ? written.results.count : rank); i++) {
        const AffineExpr *step =
            is_written ? written.results.items[i] : affine_constant(context, 1);
        if (step->kind != AFFINE_CONSTANT)
            return parser_fail(parser, draft->location, "steps must be constant integers");
        vec_push_in(parser_arena(parser), &steps, attr_i64(context, step->value));
    }
    draft_add_attr(draft, "steps", attr_array(context, LIST_OF(AttrList, steps)));
    return true;
}

static bool parse_reduction(Parser *parser, AttrVec *kinds)
{
    Location start = parser_location(parser);
    const Attr *name;
    if (!parse_attr_of_type(parser, type_none(parser_context(parser)), &name))
        return false;
    if (name->kind != ATTR_STRING)
        return parser_fail(parser, start, "invalid kind of attribute specified");
    const EnumCase *kind = atomic_kinds.cases;
    while (kind->keyword && !str_is(name->text, kind->keyword))
        kind++;
    if (!kind->keyword)
        return parser_fail(parser, start, "invalid reduction value: %s", attr_text(name));
    vec_push_in(parser_arena(parser), kinds, attr_i64(name->context, (int64_t)kind->value));
    return true;
}

static bool parse_reductions(Parser *parser, OpDraft *draft)
{
    AttrVec kinds = {0};
    bool is_written = accept_token(parser, "reduce");
    if (is_written && !parse_token(parser, "("))
        return false;
    for (bool more = is_written; more; more = accept_token(parser, ","))
        if (!parse_reduction(parser, &kinds))
            return false;
    draft_add_attr(draft, "reductions",
                   attr_array(parser_context(parser), LIST_OF(AttrList, kinds)));
    return !is_written || parse_token(parser, ")");
}

bool affine_parse_parallel(Parser *parser, OpDraft *draft)
{
    Arguments counters = {0};
    return parse_inductions(parser, &counters) && parse_token(parser, "=") &&
           parse_groups(parser, draft, false) && parse_token(parser, "to") &&
           parse_groups(parser, draft, true) && parse_steps(parser, draft, counters.count) &&
           parse_reductions(parser, draft) && parse_result_types(parser, draft) &&
           parse_body(parser, draft, draft_add_region(draft), counters) &&
           parse_attr_dict(parser, draft);
}

static void print_groups(Printer *printer, const Op *op, bool is_upper)
{
    for (size_t i = 0; i < loop_rank(op); i++) {
        AppliedMap bound = is_upper ? affine_upper_bound(op, i) : affine_lower_bound(op, i);
        bool is_single = bound.map.results.count == 1;
        print_text(printer, i == 0 ? "" : ", ");
        print_text(printer, is_single ? "" : is_upper ? "min(" : "max(");
        print_value_exprs(printer, bound.map, bound.operands);
        print_text(printer, is_single ? "" : ")");
    }
}

static void print_steps(Printer *printer, AttrList steps)
{
    bool are_all_one = true;
    for (size_t i = 0; i < steps.count; i++)
        are_all_one &= attr_int(steps.items[i]) == 1;
    for (size_t i = 0; i < steps.count && !are_all_one; i++) {
        print_text(printer, i == 0 ? " step (" : ", ");
        print_int(printer, attr_int(steps.items[i]));
    }
    print_text(printer, are_all_one ? "" : ")");
}

void affine_print_parallel(Printer *printer, const Op *op)
{
    print_text(printer, " (");
    print_values(printer, op_entry_arguments(op));
    print_text(printer, ") = (");
    print_groups(printer, op, false);
    print_text(printer, ") to (");
    print_groups(printer, op, true);
    print_text(printer, ")");
    print_steps(printer, op_attr(op, "steps")->elements);
    AttrList kinds = op_attr(op, "reductions")->elements;
    for (size_t i = 0; i < kinds.count; i++)
        print_format(printer, "%s\"%s\"", i == 0 ? " reduce (" : ", ",
                     atomic_kinds.cases[attr_int(kinds.items[i])].keyword);
    print_text(printer, kinds.count != 0 ? ")" : "");
    print_result_tuple(printer, op);
    print_body(printer, op, 0);
    print_attr_dict(
        printer, op,
        "reductions lowerBoundsMap lowerBoundsGroups upperBoundsMap upperBoundsGroups steps");
}

/* ---- affine.if ---- */

bool affine_parse_if(Parser *parser, OpDraft *draft)
{
    Location start = parser_location(parser);
    const Attr *set;
    if (!parse_attr(parser, &set))
        return false;
    if (set->kind != ATTR_AFFINE_SET)
        return parser_fail(parser, start, "invalid kind of attribute specified");
    draft_add_attr(draft, "condition", set);
    Region *then = draft_add_region(draft);
    Region *otherwise = draft_add_region(draft);
    return parse_operands_of(parser, draft, set, "integer set") &&
           parse_result_types(parser, draft) && parse_body(parser, draft, then, NO_ARGUMENTS) &&
           (!accept_token(parser, "else") || parse_body(parser, draft, otherwise, NO_ARGUMENTS)) &&
           parse_attr_dict(parser, draft);
}

void affine_print_if(Printer *printer, const Op *op)
{
    const Attr *set = op_attr(op, "condition");
    print_text(printer, " ");
    print_attr(printer, set);
    print_map_operands(printer, (AppliedMap){attr_map(set), op_operands(op)});
    print_optional_arrow_types(printer, values_types(op_results(op)));
    print_body(printer, op, 0);
    if (op_body(op, 1)) {
        print_text(printer, " else");
        print_body(printer, op, 1);
    }
    print_attr_dict(printer, op, "condition");
}
