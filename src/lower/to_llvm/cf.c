/* Branches. Each one converts the arguments of the blocks that it leads to. */
#include "dialect/cf/cf.h"
#include "lower/to_llvm/rules.h"

/* The llvm branches have the same operands and attributes as those of cf. */
static LOWERING_PATTERN(convert_branch)
{
    const Attr *cases = op_find_attr(op, "case_values");
    if (cases && cases->type->element->width > 64)
        return false;
    if (cases)
        cases = attr_resized(cases, type_vector(cases->type->shape, values_at(operands, 0)->type));
    BlockVec successors = {0};
    for (size_t i = 0; i < op->successor_count; i++) {
        vec_push(&successors, op_successor(op, i));
        convert_block_arguments(conversion, op_successor(op, i));
    }
    build_op(conversion->rw, data, .operands = operands,
             .successors = LIST_OF(BlockList, successors), .dictionary = op->attrs,
             .attrs = ATTRS({"case_values", cases}));
    rewriter_erase_op(conversion->rw, op);
    vec_free(&successors);
    return true;
}

static void build_failure(Conversion *conversion, Str message)
{
    Rewriter *rw = conversion->rw;
    SymbolTables *symbols = conversion->symbols;
    const Type *i32 = type_integer(rw->context, 32);
    Value *text = llvm_constant_address(
        rw, symbols, attr_string(rw->context, (Str){message.data, message.length + 1}));
    llvm_call_external(rw, symbols, "puts", TYPES(i32), VALUES(text));
    /* abort() would drop what the program has printed, this message included. */
    Value *all_streams = llvm_zero(rw, text->type);
    llvm_call_external(rw, symbols, "fflush", TYPES(i32), VALUES(all_streams));
    llvm_call_external(rw, symbols, "abort", NO_TYPES, NO_VALUES);
    build_from_def(rw, LLVM_UNREACHABLE, (OpParts){0});
}

static LOWERING_PATTERN(convert_assert)
{
    Rewriter *rw = conversion->rw;
    if (!op_has_trait(op_parent(op), FUNCTION_LIKE))
        return false;
    Block *head = op->block, *rest = rewriter_split_block(rw, head, op->next);
    Block *failure = build_block(rw, head->region, NULL, NO_TYPES);
    build_failure(conversion, op_attr(op, "msg")->text);
    rewriter_at_end(rw, head);
    build_op(rw, LLVM_COND_BR, .operands = operands, .segments = INTS(1, 0, 0),
             .successors = BLOCKS(rest, failure));
    rewriter_erase_op(rw, op);
    return true;
}

static const ConversionPattern patterns[] = {
    {CF_BR, convert_branch, LLVM_BR},
    {CF_COND_BR, convert_branch, LLVM_COND_BR},
    {CF_SWITCH, convert_branch, LLVM_SWITCH},
    {CF_ASSERT, convert_assert, NULL},
    {0},
};

const ConversionRules cf_to_llvm_rules = RULES_TO_LLVM(patterns);
