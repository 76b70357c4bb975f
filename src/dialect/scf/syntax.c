/* The custom syntax of the scf ops. */
#include "dialect/scf/hooks.h"
#include "ir/flow_syntax.h"

#define FORALL_BOUNDS "staticLowerBound staticUpperBound staticStep"

/* ---- Shared pieces ---- */

static void print_parenthesized(Printer *printer, const char *prefix, Values values)
{
    print_text(printer, prefix);
    print_text(printer, "(");
    print_values(printer, values);
    print_text(printer, ")");
}

/* ---- scf.for ---- */

static bool parse_for_header(Parser *parser, Arguments *arguments, OperandNames *bounds)
{
    static const char *const words[] = {"=", "to", "step"};
    if (!parse_untyped_argument(parser, NULL, arguments))
        return false;
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        OperandName bound;
        if (!parse_token(parser, words[i]) || !parse_operand(parser, &bound))
            return false;
        vec_push_in(parser_arena(parser), bounds, bound);
    }
    return true;
}

bool scf_parse_for(Parser *parser, OpDraft *draft)
{
    Context *context = parser_context(parser);
    Arguments arguments = {0};
    OperandNames bounds = {0};
    OperandNames inits = {0};
    if (accept_token(parser, "unsigned"))
        draft_add_attr(draft, "unsignedCmp", attr_unit(context));
    if (!parse_for_header(parser, &arguments, &bounds))
        return false;
    if (accept_token(parser, "iter_args") &&
        (!parse_assignments(parser, &arguments, &inits) || !parse_arrow_types(parser, draft)))
        return false;
    if (inits.count != draft->results.count)
        return parser_fail(parser, draft->location,
                           "mismatch in number of loop-carried values and defined values");

    const Type *counter = type_index(context);
    if (accept_token(parser, ":") && !parse_type(parser, &counter))
        return false;
    TypeList carried = LIST_OF(TypeList, draft->results);
    arguments.items[0].type = counter;
    set_last_types(arguments, carried);
    return parse_body(parser, draft, draft_add_region(draft), arguments) &&
           resolve_operands_as(draft, bounds, counter) && resolve_operands(draft, inits, carried) &&
           parse_attr_dict(parser, draft);
}

void scf_print_for(Printer *printer, const Op *op)
{
    static const char *const words[] = {" = ", " to ", " step "};
    print_text(printer, for_is_unsigned(op) ? " unsigned " : " ");
    print_value(printer, for_induction(op));
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        print_text(printer, words[i]);
        print_value(printer, op_operand(op, i));
    }
    print_assignments(printer, " iter_args(", for_iter_args(op), for_inits(op));
    print_result_tuple(printer, op);
    if (for_induction(op)->type->kind != TYPE_INDEX) {
        print_text(printer, "  : ");
        print_type(printer, for_induction(op)->type);
    }
    print_body(printer, op, 0);
    print_attr_dict(printer, op, "unsignedCmp");
}

/* ---- scf.if ---- */

bool scf_parse_if(Parser *parser, OpDraft *draft)
{
    OperandName condition;
    Region *then_region = draft_add_region(draft);
    Region *else_region = draft_add_region(draft);
    return parse_operand(parser, &condition) &&
           resolve_operand(draft, condition, type_integer(parser_context(parser), 1)) &&
           parse_result_types(parser, draft) &&
           parse_body(parser, draft, then_region, NO_ARGUMENTS) &&
           (!accept_token(parser, "else") ||
            parse_body(parser, draft, else_region, NO_ARGUMENTS)) &&
           parse_attr_dict(parser, draft);
}

void scf_print_if(Printer *printer, const Op *op)
{
    print_text(printer, " ");
    print_value(printer, op_operand(op, 0));
    print_result_tuple(printer, op);
    print_body(printer, op, 0);
    if (if_else(op)) {
        print_text(printer, " else");
        print_body(printer, op, 1);
    }
    print_attr_dict(printer, op, NULL);
}

/* ---- scf.while ---- */

bool scf_parse_while(Parser *parser, OpDraft *draft)
{
    Arguments arguments = {0};
    OperandNames inits = {0};
    const Type *type;
    if (parser_at(parser, "(") && !parse_assignments(parser, &arguments, &inits))
        return false;
    Location colon = parser_location(parser);
    if (!parse_colon_type(parser, &type))
        return false;
    if (type->kind != TYPE_FUNCTION)
        return parser_fail(
            parser, colon,
            "invalid kind of type specified: expected builtin.function, but found '%s'",
            type_text(type));
    if (type->members.count != inits.count)
        return parser_fail(parser, colon,
                           "expected as many input types as operands (expected %zu got %zu)",
                           inits.count, type->members.count);

    draft_add_results(draft, type->results);
    set_last_types(arguments, type->members);
    return resolve_operands(draft, inits, type->members) &&
           parse_region(parser, draft_add_region(draft), arguments) && parse_token(parser, "do") &&
           parse_region(parser, draft_add_region(draft), NO_ARGUMENTS) &&
           parse_attr_dict_with_keyword(parser, draft);
}

void scf_print_while(Printer *printer, const Op *op)
{
    print_assignments(printer, " (", block_arguments(while_before(op)), op_operands(op));
    print_text(printer, " : ");
    print_functional_type(printer, values_types(op_operands(op)), values_types(op_results(op)));
    print_text(printer, " ");
    print_region(printer, op_region(op, 0), REGION_HIDE_ARGUMENTS);
    print_text(printer, " do ");
    print_region(printer, op_region(op, 1), REGION_PLAIN);
    print_attr_dict_with_keyword(printer, op, NULL);
}

/* ---- scf.index_switch and scf.execute_region ---- */

bool scf_parse_index_switch(Parser *parser, OpDraft *draft)
{
    Context *context = parser_context(parser);
    OperandName selector;
    TypeList types = {0};
    if (!parse_operand(parser, &selector) || !parse_attr_dict(parser, draft) ||
        (accept_token(parser, "->") && !parse_types(parser, &types)))
        return false;
    draft_add_results(draft, types);

    Region *otherwise = draft_add_region(draft);
    IntVec cases = {0};
    while (accept_token(parser, "case")) {
        int64_t value;
        if (!parse_integer(parser, &value) ||
            !parse_region(parser, draft_add_region(draft), NO_ARGUMENTS))
            return false;
        vec_push_in(parser_arena(parser), &cases, value);
    }
    draft_add_attr(draft, "cases", attr_int_array(context, 64, LIST_OF(IntList, cases)));
    return parse_token(parser, "default") && parse_body(parser, draft, otherwise, NO_ARGUMENTS) &&
           resolve_operand(draft, selector, type_index(context));
}

void scf_print_index_switch(Printer *printer, const Op *op)
{
    print_text(printer, " ");
    print_value(printer, op_operand(op, 0));
    print_attr_dict(printer, op, "cases");
    if (op->result_count != 0) {
        print_text(printer, " -> ");
        print_value_types(printer, op_results(op));
    }
    print_text(printer, " ");

    IntList cases = op_ints_attr(op, "cases");
    for (size_t i = 0; i < cases.count; i++) {
        print_newline(printer);
        print_format(printer, "case %lld ", (long long)cases.items[i]);
        print_region(printer, op_region(op, i + 1), REGION_HIDE_ARGUMENTS);
    }
    print_newline(printer);
    print_text(printer, "default ");
    bool is_bare = op->result_count == 0 && op_body(op, 0)->last->attrs->entries.count == 0;
    print_region(printer, op_region(op, 0), is_bare ? REGION_HIDE_TERMINATOR : REGION_PLAIN);
}

bool scf_parse_execute_region(Parser *parser, OpDraft *draft)
{
    if (!parse_result_types(parser, draft))
        return false;
    if (accept_token(parser, "no_inline"))
        draft_add_attr(draft, "no_inline", attr_unit(parser_context(parser)));
    return parse_region(parser, draft_add_region(draft), NO_ARGUMENTS) &&
           parse_attr_dict(parser, draft);
}

void scf_print_execute_region(Printer *printer, const Op *op)
{
    print_optional_arrow_types(printer, values_types(op_results(op)));
    print_text(printer, op_has_attr(op, "no_inline") ? " no_inline " : " ");
    print_region(printer, op_region(op, 0), REGION_HIDE_ARGUMENTS);
    print_attr_dict(printer, op, "no_inline");
}

/* ---- scf.parallel and scf.reduce ---- */

static bool parse_parallel_bounds(Parser *parser, OpDraft *draft, const char *word, size_t rank)
{
    OperandNames names = {0};
    if (!parse_token(parser, word))
        return false;
    Location start = parser_location(parser);
    if (!parse_operands_in(parser, "(", ")", &names))
        return false;
    if (names.count != rank)
        return parser_fail(parser, start, "expected %zu operands", rank);
    return resolve_operands_as(draft, names, type_index(parser_context(parser)));
}

bool scf_parse_parallel(Parser *parser, OpDraft *draft)
{
    Arguments inductions = {0};
    OperandNames inits = {0};
    if (!parse_inductions(parser, &inductions))
        return false;
    size_t rank = inductions.count;
    if (!parse_parallel_bounds(parser, draft, "=", rank) ||
        !parse_parallel_bounds(parser, draft, "to", rank) ||
        !parse_parallel_bounds(parser, draft, "step", rank) ||
        (accept_token(parser, "init") && !parse_operands_in(parser, "(", ")", &inits)))
        return false;
    draft_set_segments(draft, INTS(rank, rank, rank, inits.count));
    return parse_result_types(parser, draft) &&
           parse_body(parser, draft, draft_add_region(draft), inductions) &&
           parse_attr_dict(parser, draft) &&
           resolve_operands(draft, inits, LIST_OF(TypeList, draft->results));
}

void scf_print_parallel(Printer *printer, const Op *op)
{
    print_parenthesized(printer, " ", block_arguments(op_body(op, 0)));
    print_parenthesized(printer, " = ", op_named_operands(op, "lowerBound"));
    print_parenthesized(printer, " to ", op_named_operands(op, "upperBound"));
    print_parenthesized(printer, " step ", op_named_operands(op, "step"));
    if (op->result_count != 0)
        print_parenthesized(printer, " init ", op_named_operands(op, "initVals"));
    print_optional_arrow_types(printer, values_types(op_results(op)));
    print_text(printer, " ");
    print_region(printer, op_region(op, 0), REGION_HIDE_ARGUMENTS);
    print_attr_dict(printer, op, NULL);
}

bool scf_parse_reduce(Parser *parser, OpDraft *draft)
{
    OperandNames names = {0};
    TypeList types = {0};
    if (accept_token(parser, "(") &&
        (!parse_operands(parser, &names) || !parse_token(parser, ":") ||
         !parse_types(parser, &types) || !parse_token(parser, ")")))
        return false;
    if (parser_at(parser, "{")) {
        do {
            if (!parse_region(parser, draft_add_region(draft), NO_ARGUMENTS))
                return false;
        } while (accept_token(parser, ","));
    }
    return parse_attr_dict(parser, draft) && resolve_operands(draft, names, types);
}

void scf_print_reduce(Printer *printer, const Op *op)
{
    if (op->operand_count != 0) {
        print_text(printer, "(");
        print_values(printer, op_operands(op));
        print_text(printer, " : ");
        print_value_types(printer, op_operands(op));
        print_text(printer, ")");
    }
    print_text(printer, " ");
    for (size_t i = 0; i < op->region_count; i++) {
        print_text(printer, i == 0 ? "" : ", ");
        print_region(printer, op_region(op, i), REGION_PLAIN);
    }
    print_attr_dict(printer, op, NULL);
}

/* ---- scf.forall ---- */

/* `word (%a, 4)`; or, if `word` is NULL, nothing, which stands for `implied`. Counts
 * the operands. */
static bool parse_forall_bounds(Parser *parser, OpDraft *draft, const char *word, const char *name,
                                IntList implied, int64_t *count)
{
    OperandNames names = {0};
    const Attr *statics = attr_int_array(parser_context(parser), 64, implied);
    if (word && (!parse_token(parser, word) || !parse_mixed_list(parser, "()", &names, &statics)))
        return false;
    draft_add_attr(draft, name, statics);
    *count = (int64_t)names.count;
    return resolve_operands_as(draft, names, type_index(parser_context(parser)));
}

static IntList repeated(Parser *parser, int64_t value, size_t count)
{
    int64_t *items = ARENA_ARRAY(parser_arena(parser), int64_t, count);
    for (size_t i = 0; i < count; i++)
        items[i] = value;
    return (IntList){items, count};
}

bool scf_parse_forall(Parser *parser, OpDraft *draft)
{
    Arguments arguments = {0};
    OperandNames outputs = {0};
    int64_t counts[3];
    if (!parse_inductions(parser, &arguments))
        return false;
    bool is_short = parser_at(parser, "in");
    IntList zeros = repeated(parser, 0, arguments.count);
    IntList ones = repeated(parser, 1, arguments.count);
    if (!parse_forall_bounds(parser, draft, is_short ? NULL : "=", "staticLowerBound", zeros,
                             &counts[0]) ||
        !parse_forall_bounds(parser, draft, is_short ? "in" : "to", "staticUpperBound", zeros,
                             &counts[1]) ||
        !parse_forall_bounds(parser, draft, is_short ? NULL : "step", "staticStep", ones,
                             &counts[2]))
        return false;

    if (accept_token(parser, "shared_outs") &&
        (!parse_assignments(parser, &arguments, &outputs) || !parse_result_types(parser, draft)))
        return false;
    TypeList types = LIST_OF(TypeList, draft->results);
    if (!resolve_operands(draft, outputs, types))
        return false;
    set_last_types(arguments, types);
    draft_set_segments(draft, INTS(counts[0], counts[1], counts[2], outputs.count));
    return parse_body(parser, draft, draft_add_region(draft), arguments) &&
           parse_attr_dict(parser, draft);
}

void scf_print_forall(Printer *printer, const Op *op)
{
    LoopBounds bounds = loop_bounds(op);
    print_parenthesized(printer, " ", bounds.inductions);
    if (mixed_list_is_all(bounds.lower, 0) && mixed_list_is_all(bounds.step, 1)) {
        print_text(printer, " in ");
        print_mixed_list(printer, "()", bounds.upper);
    } else {
        print_text(printer, " = ");
        print_mixed_list(printer, "()", bounds.lower);
        print_text(printer, " to ");
        print_mixed_list(printer, "()", bounds.upper);
        print_text(printer, " step ");
        print_mixed_list(printer, "()", bounds.step);
    }
    print_assignments(printer, " shared_outs(",
                      values_drop(block_arguments(op_body(op, 0)), bounds.lower.count),
                      op_named_operands(op, "outputs"));
    print_result_tuple(printer, op);
    print_body(printer, op, 0);
    print_attr_dict(printer, op, FORALL_BOUNDS);
}

bool scf_parse_in_parallel(Parser *parser, OpDraft *draft)
{
    Region *region = draft_add_region(draft);
    if (!parse_region(parser, region, NO_ARGUMENTS))
        return false;
    if (!region->first)
        build_block(&(Rewriter){.context = parser_context(parser)}, region, NULL, NO_TYPES);
    return parse_attr_dict(parser, draft);
}

void scf_print_in_parallel(Printer *printer, const Op *op)
{
    print_text(printer, " ");
    print_region(printer, op_region(op, 0), REGION_HIDE_ARGUMENTS);
    print_attr_dict(printer, op, NULL);
}
