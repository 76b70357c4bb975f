#include "passes/inline_call.h"

#include "dialect/affine/affine.h"
#include "dialect/cf/cf.h"
#include "dialect/llvm/llvm.h"
#include "ir/attr_names.h"
#include "ir/function.h"
#include "ir/symbols.h"

static bool is_straight_line(const Op *function)
{
    return region_has_one_block(op_region(function, 0)) &&
           op_has_trait(op_body(function, 0)->last, RETURN_LIKE);
}

static bool forbids_inlining(const Op *function)
{
    return op_find_attr(function, "no_inline") || op_find_attr(function, "optimize_none") ||
           llvm_has_hint(function, "noinline") || llvm_has_hint(function, "optnone") ||
           llvm_is_replaceable(function) || llvm_unsupported_attr(function);
}

/* The copy of an `llvm.byval` argument is made of llvm ops. */
static bool can_copy_arguments(const Op *call, const Op *callee)
{
    Values arguments = call_arguments(call);
    for (size_t i = 0; op_has_attr(callee, "arg_attrs") && i < arguments.count; i++) {
        if (function_argument_attr(callee, i, BYVAL_ATTR) &&
            !(llvm_byval_type(callee, i) &&
              type_is(values_at(arguments, i)->type, LLVM_POINTER_TYPE)))
            return false;
    }
    return true;
}

bool can_inline(const Op *call, const Op *callee)
{
    if (function_is_declaration(callee) || op_find_attr(call, "no_inline") ||
        forbids_inlining(callee) || op_contains(callee, call) || !op_parent(call)->info->dialect ||
        symbol_table_around(call) != op_parent(callee) || !call_matches(call, callee) ||
        !can_copy_arguments(call, callee) || !affine_allows_inlining(call, callee))
        return false;
    return is_straight_line(callee) || region_allows_many_blocks(call->block->region);
}

/* The callee gets memory of its own for such an argument, and may write to it. */
static Value *pass_by_value(Rewriter *rw, const Op *callee, size_t index, Value *pointer)
{
    const Type *type = llvm_byval_type(callee, index);
    Value *copy = llvm_alloca(rw, type, llvm_i64(rw, 1), llvm_byval_alignment(callee, index));
    llvm_memcpy(rw, copy, pointer, llvm_i64(rw, llvm_size_of(type)));
    return copy;
}

static void branch_instead_of_returning(Rewriter *rw, Op *exit, Block *after)
{
    rewriter_before(rw, exit);
    if (op_is(exit, LLVM_RETURN))
        build_op(rw, LLVM_BR, .operands = op_operands(exit), .successors = BLOCKS(after));
    else
        build_br(rw, after, op_operands(exit));
    rewriter_erase_op(rw, exit);
}

static void copy_blocks(Rewriter *rw, Op *call, const Op *callee, Values arguments,
                        ValueVec *results)
{
    Block *before = call->block;
    Block *after = rewriter_split_block(rw, before, call);
    for (size_t i = 0; i < call->result_count; i++)
        vec_push(results, rewriter_add_argument(rw, after, op_result(call, i)->type));
    rewriter_clone_region(rw, op_region(callee, 0), after->region, after, NULL);
    for (Block *block = before->next; block != after; block = block->next) {
        if (op_has_trait(block->last, RETURN_LIKE))
            branch_instead_of_returning(rw, block->last, after);
    }
    rewriter_at_end(rw, before);
    rewriter_inline_block(rw, before->next, arguments);
}

/* `tail` says that a call uses none of its caller's stack memory. Inlining changes the caller, so
 * the mark may no longer hold. */
static void drop_tail_marks(Rewriter *rw, OpVec copies)
{
    for (size_t i = 0; i < copies.count; i++) {
        Op *op = copies.items[i];
        if (op_has_trait(op, CALL_LIKE) &&
            op_find_int_attr(op, "TailCallKind") == TAIL_CALL_ALLOWED)
            rewriter_set_attr(rw, op, "TailCallKind", NULL);
    }
}

void copy_body(Rewriter *rw, Op *call, const Op *callee, ValueVec *results, OpVec *copies)
{
    Block *block = call->block;
    const Op *previous = call->previous;
    rewriter_before(rw, call);
    ValueVec arguments = {0};
    values_append(&arguments, call_arguments(call));
    for (size_t i = 0; i < arguments.count; i++) {
        if (llvm_byval_type(callee, i))
            arguments.items[i] = pass_by_value(rw, callee, i, arguments.items[i]);
    }
    if (is_straight_line(callee))
        rewriter_instantiate_body(rw, op_body(callee, 0), VALUES_IN(arguments), results);
    else
        copy_blocks(rw, call, callee, VALUES_IN(arguments), results);
    vec_free(&arguments);

    Op *op = previous ? previous->next : block->first;
    for (; op != call; op = op->next ? op->next : op->block->next->first)
        op_collect(op, NULL, copies);
    drop_tail_marks(rw, *copies);
}
