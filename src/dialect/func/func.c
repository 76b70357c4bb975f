#include "dialect/func/func.h"

#include "ir/fold.h"
#include "ir/function.h"
#include "ir/parser.h"
#include "ir/printer.h"
#include "ir/symbols.h"

bool op_calls(const Op *op, const char *function)
{
    return op_is(op, FUNC_CALL) && op_string_attr(op, "callee") == function;
}

/* ---- Builders ---- */

Op *build_func(Rewriter *rw, const char *name, const Type *type, bool is_private)
{
    const Attr *visibility = is_private ? attr_string(rw->context, str("private")) : NULL;
    return build_op(rw, FUNC_FUNC,
                    .attrs =
                        ATTRS({"sym_name", attr_string(rw->context, str(name))},
                              {"function_type", attr_type(type)}, {"sym_visibility", visibility}));
}

Block *build_entry_block(Rewriter *rw, Op *function)
{
    return build_block(rw, op_region(function, 0), NULL, function_type(function)->members);
}

Op *build_return(Rewriter *rw, Values results)
{
    return build_op(rw, FUNC_RETURN, .operands = results);
}

Op *build_call(Rewriter *rw, const char *callee, TypeList results, Values arguments)
{
    return build_op(rw, FUNC_CALL, .operands = arguments, .results = results,
                    .attrs = ATTRS({"callee", attr_symbol(rw->context, str(callee))}));
}

Op *build_call_indirect(Rewriter *rw, Value *callee, Values arguments)
{
    ValueVec operands = {0};
    vec_push(&operands, callee);
    values_append(&operands, arguments);
    Op *call = build_op(rw, FUNC_CALL_INDIRECT, .operands = VALUES_IN(operands),
                        .results = callee->type->results);
    vec_free(&operands);
    return call;
}

Value *build_function_constant(Rewriter *rw, const char *name, const Type *type)
{
    Op *op = build_op(rw, FUNC_CONSTANT, .results = TYPES(type),
                      .attrs = ATTRS({"value", attr_symbol(rw->context, str(name))}));
    return op_result(op, 0);
}

/* ---- Syntax ---- */

static bool parse_call_indirect(Parser *parser, OpDraft *draft)
{
    OperandName callee;
    OperandNames arguments = {0};
    const Type *type;
    if (!parse_operand(parser, &callee) || !parse_operands_in(parser, "(", ")", &arguments) ||
        !parse_attr_dict(parser, draft) || !parse_token(parser, ":"))
        return false;
    if (!parse_type_of_kind(parser, TYPE_FUNCTION, &type))
        return false;
    draft_add_results(draft, type->results);
    return resolve_operand(draft, callee, type) &&
           resolve_operands(draft, arguments, type->members);
}

static void print_call_indirect(Printer *printer, const Op *op)
{
    print_text(printer, " ");
    print_value(printer, op_operand(op, 0));
    print_text(printer, "(");
    print_values(printer, call_arguments(op));
    print_text(printer, ")");
    print_attr_dict(printer, op, NULL);
    print_text(printer, " : ");
    print_type(printer, op_operand(op, 0)->type);
}

static void name_constant(const Op *op, size_t index, Text *name)
{
    (void)op;
    (void)index;
    text_append(name, "f");
}

/* ---- Verifiers ---- */

/* The first position at which the types differ, or the count if none does. The counts are equal. */
static size_t first_mismatch(Values values, TypeList types)
{
    size_t i = 0;
    while (i < types.count && values_at(values, i)->type == types.items[i])
        i++;
    return i;
}

static bool values_have_types(Values values, TypeList types)
{
    return values.count == types.count && first_mismatch(values, types) == types.count;
}

static bool verify_return(const Op *op)
{
    const Op *function = op_parent(op);
    TypeList results = function_type(function)->results;
    if (op->operand_count != results.count)
        return op_fail(op, "has %u operands, but enclosing function (@%s) returns %zu",
                       op->operand_count, symbol_name(function), results.count);
    size_t i = first_mismatch(op_operands(op), results);
    return i == results.count || op_fail_plain(op,
                                               "type of return operand %zu ('%s') doesn't match "
                                               "function result type ('%s') in function @%s",
                                               i, type_text(op_operand(op, i)->type),
                                               type_text(results.items[i]), symbol_name(function));
}

static bool verify_call(const Op *op, SymbolTables *tables)
{
    const Op *callee = call_callee(tables, op);
    if (!op_is(callee, FUNC_FUNC))
        return op_fail(op, "'%s' does not reference a valid function",
                       op_string_attr(op, "callee"));

    const Type *type = function_type(callee);
    if (op->operand_count != type->members.count)
        return op_fail(op, "incorrect number of operands for callee");
    size_t i = first_mismatch(op_operands(op), type->members);
    if (i != op->operand_count)
        return op_fail(op,
                       "operand type mismatch: expected operand type '%s', but provided '%s' for "
                       "operand number %zu",
                       type_text(type->members.items[i]), type_text(op_operand(op, i)->type), i);
    if (op->result_count != type->results.count)
        return op_fail(op, "incorrect number of results for callee");
    i = first_mismatch(op_results(op), type->results);
    return i == op->result_count || op_fail(op, "result type mismatch at index %zu", i);
}

static bool verify_call_indirect(const Op *op)
{
    const Type *type = op_operand(op, 0)->type;
    if (!values_have_types(call_arguments(op), type->members))
        return op_fail(op, "failed to verify that callee input types match argument types");
    if (!values_have_types(op_results(op), type->results))
        return op_fail(op, "failed to verify that callee result types match result types");
    return true;
}

static bool verify_constant(const Op *op, SymbolTables *tables)
{
    const Op *function = symbol_resolve(tables, op, op_attr(op, "value"));
    if (!op_is(function, FUNC_FUNC))
        return op_fail(op, "reference to undefined function '%s'", op_string_attr(op, "value"));
    if (function_type(function) != op_result(op, 0)->type)
        return op_fail(op, "reference to function with mismatched type");
    return true;
}

/* ---- Canonicalization ---- */

static bool call_directly(Rewriter *rw, Op *op)
{
    const Op *constant = value_op_if(op_operand(op, 0), FUNC_CONSTANT);
    if (!constant)
        return false;
    Op *call = build_call(rw, op_string_attr(constant, "value"), op_operand(op, 0)->type->results,
                          call_arguments(op));
    rewriter_replace_op(rw, op, op_results(call));
    return true;
}

static const Pattern patterns[] = {
    {FUNC_CALL_INDIRECT, "call-directly", call_directly},
    {0},
};

static Value *materialize(Rewriter *rw, const Attr *value, const Type *type)
{
    bool names_function =
        value->kind == ATTR_SYMBOL && value->elements.count == 0 && type->kind == TYPE_FUNCTION;
    return names_function ? build_function_constant(rw, value->text.data, type) : NULL;
}

/* ---- The table ---- */

#define CALL_ATTRS "arg_attrs: dictionary_array?, res_attrs: dictionary_array?"

#define OPS_FILE "dialect/func/ops.def"
#include "ir/define_ops.h"

const Dialect func_dialect = {
    .name = "func",
    .ops = ops,
    .op_patterns = (const Pattern *const[]){patterns, NULL},
    .materialize_constant = materialize,
};
