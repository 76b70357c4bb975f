#include "dialect/arith/arith.h"
#include "dialect/cf/hooks.h"
#include "ir/interfaces/panic.h"
#include "ir/parser.h"
#include "ir/printer.h"

#define CASE_SEGMENTS "case_operand_segments"

/* ---- Accessors ---- */

Span br_operands(const Op *op, size_t successor)
{
    (void)successor;
    return (Span){0, op->operand_count};
}

Span cond_br_operands(const Op *op, size_t successor)
{
    size_t if_true = (size_t)op_ints_attr(op, OPERAND_SEGMENTS).items[1];
    return successor == 0 ? (Span){1, if_true}
                          : (Span){1 + if_true, op->operand_count - 1 - if_true};
}

Span switch_operands(const Op *op, size_t successor)
{
    size_t default_count = (size_t)op_ints_attr(op, OPERAND_SEGMENTS).items[1];
    if (successor == 0)
        return (Span){1, default_count};
    Span span = segment_span(op_attr(op, CASE_SEGMENTS), successor - 1);
    return (Span){1 + default_count + span.start, span.count};
}

Jump branch_jump(const Op *branch, size_t successor)
{
    return (Jump){op_successor(branch, successor), op_successor_operands(branch, successor)};
}

void branch_set_arguments(Rewriter *rw, Op *branch, Values arguments, IntList counts)
{
    ValueVec operands = {0};
    if (!op_is(branch, CF_BR)) {
        vec_push(&operands, op_operand(branch, 0));
        IntList segments = INTS(1, counts.items[0], arguments.count - counts.items[0]);
        rewriter_set_attr(rw, branch, OPERAND_SEGMENTS, attr_int_array(rw->context, 32, segments));
    }
    if (op_is(branch, CF_SWITCH)) {
        IntList of_cases = {counts.items + 1, counts.count - 1};
        rewriter_set_attr(rw, branch, CASE_SEGMENTS, attr_int_array(rw->context, 32, of_cases));
    }
    values_append(&operands, arguments);
    rewriter_set_operands(rw, branch, VALUES_IN(operands));
    vec_free(&operands);
}

const Attr *switch_case_value(const Op *branch, size_t index)
{
    return attr_dense_element(op_attr(branch, "case_values"), index);
}

size_t branch_taken(const Op *branch, const Attr *selector)
{
    if (op_is(branch, CF_COND_BR))
        return attr_is_true(selector) ? 0 : 1;
    for (size_t i = 1; i < branch->successor_count; i++)
        if (switch_case_value(branch, i - 1) == selector)
            return i;
    return 0;
}

/* ---- Builders ---- */

Op *build_br(Rewriter *rw, Block *block, Values arguments)
{
    return build_op(rw, CF_BR, .operands = arguments, .successors = BLOCKS(block));
}

Op *build_cond_br(Rewriter *rw, Value *condition, Jump if_true, Jump if_false)
{
    ValueVec operands = {0};
    vec_push(&operands, condition);
    values_append(&operands, if_true.arguments);
    values_append(&operands, if_false.arguments);
    Op *op = build_op(rw, CF_COND_BR, .operands = VALUES_IN(operands),
                      .segments = INTS(1, if_true.arguments.count, if_false.arguments.count),
                      .successors = BLOCKS(if_true.block, if_false.block));
    vec_free(&operands);
    return op;
}

static const Attr *case_values_attr(const Type *type, AttrList values)
{
    return values.count == 0 ? NULL
                             : attr_dense(type_vector(INTS((int64_t)values.count), type), values);
}

Op *build_switch(Rewriter *rw, Value *flag, Jump otherwise, AttrList values, const Jump *cases)
{
    ValueVec operands = {0};
    BlockVec blocks = {0};
    IntVec sizes = {0};
    vec_push(&operands, flag);
    values_append(&operands, otherwise.arguments);
    vec_push(&blocks, otherwise.block);
    for (size_t i = 0; i < values.count; i++) {
        values_append(&operands, cases[i].arguments);
        vec_push(&blocks, cases[i].block);
        vec_push(&sizes, cases[i].arguments.count);
    }

    int64_t default_count = otherwise.arguments.count;
    Op *op = build_op(
        rw, CF_SWITCH, .operands = VALUES_IN(operands), .successors = LIST_OF(BlockList, blocks),
        .segments = INTS(1, default_count, (int64_t)operands.count - 1 - default_count),
        .attrs = ATTRS({"case_values", case_values_attr(flag->type, values)},
                       {CASE_SEGMENTS, attr_int_array(rw->context, 32, LIST_OF(IntList, sizes))}));
    vec_free(&operands);
    vec_free(&blocks);
    vec_free(&sizes);
    return op;
}

/* ---- Syntax ---- */

static void print_jump(Printer *printer, const Op *op, size_t successor)
{
    print_successor_and_operands(printer, op_successor(op, successor),
                                 op_successor_operands(op, successor));
}

static bool parse_br(Parser *parser, OpDraft *draft)
{
    int64_t count;
    return parse_successor_and_operands(parser, draft, &count) && parse_attr_dict(parser, draft);
}

static void print_br(Printer *printer, const Op *op)
{
    print_text(printer, " ");
    print_jump(printer, op, 0);
    print_attr_dict(printer, op, NULL);
}

static bool parse_weights(Parser *parser, OpDraft *draft)
{
    IntList weights;
    if (!accept_token(parser, "weights"))
        return true;
    if (!parse_token(parser, "(") || !parse_integer_list(parser, &weights))
        return false;
    draft_add_attr(draft, "branch_weights", attr_int_array(parser_context(parser), 32, weights));
    return parse_token(parser, ")");
}

static bool parse_cond_br(Parser *parser, OpDraft *draft)
{
    OperandName condition;
    int64_t if_true;
    int64_t if_false;
    if (!parse_operand(parser, &condition) || !parse_weights(parser, draft) ||
        !parse_token(parser, ",") ||
        !resolve_operand(draft, condition, type_integer(parser_context(parser), 1)) ||
        !parse_successor_and_operands(parser, draft, &if_true) || !parse_token(parser, ",") ||
        !parse_successor_and_operands(parser, draft, &if_false))
        return false;
    draft_set_segments(draft, INTS(1, if_true, if_false));
    return parse_attr_dict(parser, draft);
}

static void print_cond_br(Printer *printer, const Op *op)
{
    print_text(printer, " ");
    print_value(printer, op_operand(op, 0));
    if (op_has_attr(op, "branch_weights")) {
        print_text(printer, " weights(");
        print_integer_list(printer, op_ints_attr(op, "branch_weights"));
        print_text(printer, ")");
    }
    for (size_t i = 0; i < 2; i++) {
        print_text(printer, ", ");
        print_jump(printer, op, i);
    }
    print_attr_dict(printer, op, "branch_weights");
}

static bool parse_cases(Parser *parser, OpDraft *draft, const Type *type)
{
    AttrVec values = {0};
    IntVec sizes = {0};
    while (accept_token(parser, ",")) {
        int64_t value;
        int64_t count;
        if (!parse_integer(parser, &value) || !parse_token(parser, ":") ||
            !parse_successor_and_operands(parser, draft, &count))
            return false;
        vec_push_in(parser_arena(parser), &values, attr_integer(type, value));
        vec_push_in(parser_arena(parser), &sizes, count);
    }
    draft_add_attr(draft, "case_values", case_values_attr(type, LIST_OF(AttrList, values)));
    draft_add_attr(draft, CASE_SEGMENTS,
                   attr_int_array(parser_context(parser), 32, LIST_OF(IntList, sizes)));
    return true;
}

static bool parse_switch(Parser *parser, OpDraft *draft)
{
    OperandName flag;
    const Type *type;
    int64_t default_count;
    if (!parse_operand(parser, &flag) || !parse_token(parser, ":"))
        return false;
    Location start = parser_location(parser);
    if (!parse_type(parser, &type))
        return false;
    if (type->kind != TYPE_INTEGER || type->width > WIDE_INT_MAX_WIDTH)
        return parser_fail(
            parser, start,
            "invalid kind of type specified: expected builtin.integer, but found '%s'",
            type_text(type));
    if (!resolve_operand(draft, flag, type) || !parse_token(parser, ",") ||
        !parse_token(parser, "[") || !parse_token(parser, "default") || !parse_token(parser, ":") ||
        !parse_successor_and_operands(parser, draft, &default_count) ||
        !parse_cases(parser, draft, type))
        return false;
    draft_set_segments(draft,
                       INTS(1, default_count, (int64_t)draft->operands.count - 1 - default_count));
    return parse_token(parser, "]") && parse_attr_dict(parser, draft);
}

static void print_switch(Printer *printer, const Op *op)
{
    const Type *type = op_operand(op, 0)->type;
    print_text(printer, " ");
    print_value(printer, op_operand(op, 0));
    print_text(printer, " : ");
    print_type(printer, type);
    print_text(printer, ", [");
    print_newline(printer);
    print_text(printer, "  default: ");
    print_jump(printer, op, 0);
    for (size_t i = 1; i < op->successor_count; i++) {
        print_text(printer, ",");
        print_newline(printer);
        print_text(printer, "  ");
        /* Unsigned, as in MLIR, unless the number could not then be read back. */
        wide_print(attr_wide(switch_case_value(op, i - 1)), type->width >= 64,
                   printer_text(printer));
        print_text(printer, ": ");
        print_jump(printer, op, i);
    }
    if (op->successor_count > 1)
        print_newline(printer);
    print_text(printer, "]");
    print_attr_dict(printer, op, "case_values " CASE_SEGMENTS);
}

/* ---- Verifiers ---- */

static bool verify_cond_br(const Op *op)
{
    IntList weights = op_ints_attr(op, "branch_weights");
    if (weights.count == 0)
        return true;
    if (weights.count != 2)
        return op_fail_plain(
            op, "expects number of branch weights to match number of successors: %zu vs 2",
            weights.count);
    if (weights.items[0] == 0 && weights.items[1] == 0)
        return op_fail_plain(op, "branch weights cannot all be zero");
    return true;
}

static bool verify_case_segments(const Op *op)
{
    IntList sizes = op_ints_attr(op, CASE_SEGMENTS);
    int64_t total = 0;
    for (size_t i = 0; i < sizes.count; i++) {
        if (sizes.items[i] < 0)
            return op_fail(op, "'" CASE_SEGMENTS "' attribute cannot have negative elements");
        total += sizes.items[i];
    }
    unsigned count = op_named_operands(op, "caseOperands").count;
    if (total != count)
        return op_fail(op,
                       "caseOperands count (%u) does not match with the total size (%lld) "
                       "specified in attribute '" CASE_SEGMENTS "'",
                       count, (long long)total);
    return sizes.count + 1 == op->successor_count ||
           op_fail(op,
                   "'" CASE_SEGMENTS "' attribute must have one element for each case destination");
}

static bool verify_switch(const Op *op)
{
    const Attr *values = op_attr(op, "case_values");
    const Type *flag = op_operand(op, 0)->type;
    int64_t count = values ? type_element_count(values->type) : 0;
    if (values && values->type->element != flag)
        return op_fail(op, "'flag' type ('%s') should match case value type ('%s')",
                       type_text(flag), type_text(values->type->element));
    if (count != op->successor_count - 1)
        return op_fail(op,
                       "number of case values (%lld) should match number of case destinations (%u)",
                       (long long)count, op->successor_count - 1);
    return verify_case_segments(op);
}

/* ---- The table ---- */

static bool is_integer_elements(const Attr *attr)
{
    return attr->kind == ATTR_DENSE && type_is_integer_or_index(attr->type->element);
}

static const AttrConstraint attr_constraints[] = {
    {"integer_elements", "integer elements attribute", .holds = is_integer_elements},
    {0},
};

static const char *assert_message(const Op *op)
{
    return op_string_attr(op, "msg");
}

#define OPS_FILE "dialect/cf/ops.def"
#include "ir/define_ops.h"

const Dialect cf_dialect = {
    .name = "cf",
    .dependencies = (const Dialect *const[]){&arith_dialect, NULL},
    .ops = ops,
    .attr_constraints = attr_constraints,
    .op_patterns = (const Pattern *const[]){cf_patterns, NULL},
};
