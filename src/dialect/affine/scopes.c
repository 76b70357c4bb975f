/* Which values may be the dimensions and the symbols of an affine op. Each isolated op, such as a
 * function, is a scope: the values that are defined directly in it are symbols. */
#include "dialect/affine/hooks.h"
#include "ir/effects.h"
#include "ir/function.h"

enum {
    MAX_VISITS = 64, /* Keeps the work for one operand constant. */
};

typedef struct Inquiry {
    unsigned visits;
    /* If set, the question is how things would stand with `callee` inlined at `call`, or without a
     * call, with its body inside another op. */
    const Op *call, *callee;
} Inquiry;

static Standing inquire(Inquiry *inquiry, const Value *value);

static bool is_affine_loop(const Op *op)
{
    return op_is(op, AFFINE_FOR) || op_is(op, AFFINE_PARALLEL);
}

static bool is_scope(const Op *op)
{
    return !op || op_has_trait(op, ISOLATED);
}

bool is_in_affine_loop(const Block *block)
{
    for (const Op *op = block ? block_parent(block) : NULL; !is_scope(op); op = op_parent(op))
        if (is_affine_loop(op))
            return true;
    return false;
}

static const Value *passed_for(const Inquiry *inquiry, const Value *value)
{
    bool is_parameter =
        inquiry->call && value->is_argument && value_block(value) == op_body(inquiry->callee, 0);
    return is_parameter ? values_at(call_arguments(inquiry->call), value->index) : value;
}

static bool is_top_level(const Inquiry *inquiry, const Value *value)
{
    const Op *parent = value_block(value) ? block_parent(value_block(value)) : NULL;
    return is_scope(parent) &&
           (!parent || parent != inquiry->callee || (value->is_argument && !inquiry->call));
}

/* Of a memref.dim or a tensor.dim. */
static Standing inquire_size(Inquiry *inquiry, const Op *dim)
{
    const Value *shaped = passed_for(inquiry, op_operand(dim, 0));
    if (is_top_level(inquiry, shaped))
        return STANDS_AS_SYMBOL;
    while (value_op_if(shaped, MEMREF_CAST) && ++inquiry->visits < MAX_VISITS)
        shaped = op_operand(value_op(shaped), 0);
    const Op *origin = value_op(shaped);
    IntList shape = shaped->type->shape;
    int64_t index;
    if (!(op_is(origin, MEMREF_ALLOC) || op_is(origin, MEMREF_VIEW) ||
          op_is(origin, MEMREF_SUBVIEW)) ||
        !value_constant_int(op_operand(dim, 1), &index) || (uint64_t)index >= shape.count)
        return STANDS_AS_NEITHER;
    if (shape.items[index] != DYNAMIC)
        return STANDS_AS_SYMBOL;
    Values sizes =
        op_named_operands(origin, op_is(origin, MEMREF_ALLOC) ? "dynamicSizes" : "sizes");
    size_t position = count_dynamic((IntList){shape.items, (size_t)index});
    Standing size =
        position < sizes.count ? inquire(inquiry, values_at(sizes, position)) : STANDS_AS_NEITHER;
    return size == STANDS_AS_DIM ? STANDS_AS_NEITHER : size;
}

static Standing inquire_result(Inquiry *inquiry, const Op *op)
{
    if (op_def(op)->is_speculatable == dimension_exists && op->operand_count == 2)
        return inquire_size(inquiry, op);
    bool keeps_dims = op_is(op, AFFINE_APPLY) || op_is(op, AFFINE_DELINEARIZE_INDEX) ||
                      op_is(op, AFFINE_LINEARIZE_INDEX);
    if (!keeps_dims && !op_is(op, AFFINE_MIN) && !op_is(op, AFFINE_MAX) && !op_is_pure(op))
        return STANDS_AS_NEITHER;
    Standing standing = STANDS_AS_SYMBOL;
    for (size_t i = 0; i < op->operand_count; i++) {
        Standing operand = inquire(inquiry, op_operand(op, i));
        if (operand == STANDS_AS_DIM && keeps_dims)
            standing = STANDS_AS_DIM;
        else if (operand != STANDS_AS_SYMBOL)
            return operand == STANDS_UNKNOWN ? operand : STANDS_AS_NEITHER;
    }
    return standing;
}

static Standing inquire(Inquiry *inquiry, const Value *value)
{
    value = passed_for(inquiry, value);
    if (value->type->kind != TYPE_INDEX)
        return STANDS_AS_NEITHER;
    if (is_top_level(inquiry, value))
        return STANDS_AS_SYMBOL;
    if (!value->is_argument)
        return ++inquiry->visits > MAX_VISITS ? STANDS_UNKNOWN
                                              : inquire_result(inquiry, value_op(value));
    const Op *loop = value_owner(value);
    return op_is(loop, AFFINE_PARALLEL) || (op_is(loop, AFFINE_FOR) && value->index == 0)
               ? STANDS_AS_DIM
               : STANDS_AS_NEITHER;
}

Standing standing_of(const Value *value)
{
    return inquire(&(Inquiry){0}, value);
}

bool affine_accepts(Values values, bool as_symbols)
{
    for (size_t i = 0; i < values.count; i++) {
        Standing standing = standing_of(values_at(values, i));
        if (standing != STANDS_AS_SYMBOL && (as_symbols || standing != STANDS_AS_DIM))
            return false;
    }
    return true;
}

/* ---- Symbols that have to be dimensions ---- */

/* Whether the expression varies with a dimension. Clears `is_affine` where one may not. */
static bool varies(const AffineExpr *expr, AppliedMap applied, bool *is_affine)
{
    if (expr->kind == AFFINE_SYMBOL)
        return standing_of(
                   values_at(applied.operands, affine_operand_of(expr, applied.map.dim_count))) ==
               STANDS_AS_DIM;
    if (!expr->left)
        return expr->kind == AFFINE_DIM;
    bool left = varies(expr->left, applied, is_affine);
    bool right = varies(expr->right, applied, is_affine);
    if (right && expr->kind != AFFINE_ADD && (left || expr->kind != AFFINE_MUL))
        *is_affine = false;
    return left || right;
}

bool can_demote_symbols(AppliedMap applied)
{
    bool is_affine = true;
    for (size_t i = 0; i < applied.map.results.count; i++)
        varies(applied.map.results.items[i], applied, &is_affine);
    return is_affine;
}

/* ---- Inlining ---- */

/* Whether no operand would stand lower than it does. */
static bool keeps_standing(const Op *call, const Op *callee, AppliedMap applied, bool is_apply)
{
    for (size_t i = 0; i < applied.operands.count; i++) {
        Standing after = inquire(&(Inquiry){0, call, callee}, values_at(applied.operands, i));
        if (after == STANDS_AS_DIM ? i >= applied.map.dim_count
                                   : after != STANDS_AS_SYMBOL && !is_apply)
            return false;
    }
    return true;
}

static bool stays_valid(const Op *call, const Op *callee, const Op *op)
{
    if (is_affine_loop(op))
        return keeps_standing(call, callee, loop_bounds_map(op, false), false) &&
               keeps_standing(call, callee, loop_bounds_map(op, true), false);
    if (op_is(op, AFFINE_IF))
        return keeps_standing(
            call, callee, (AppliedMap){attr_map(op_attr(op, "condition")), op_operands(op)}, false);
    if (op_is(op, AFFINE_APPLY))
        return !is_in_affine_loop(call ? call->block : op->block) ||
               keeps_standing(call, callee, op_applied_map(op), true);
    if (OP_INTERFACE(op, MemoryAccess))
        return keeps_standing(call, callee, op_applied_map(op), false);
    if (!op_is(op, AFFINE_DMA_START) && !op_is(op, AFFINE_DMA_WAIT))
        return true;
    DmaParts parts = affine_dma_parts(op);
    for (size_t i = 0; i < parts.place_count; i++)
        if (!keeps_standing(call, callee, parts.places[i].subscripts, false))
            return false;
    return true;
}

static bool all_stay_valid(const Op *call, const Op *callee)
{
    FOR_EACH_NESTED_OP (op, callee)
        if (op->info->dialect == &affine_dialect && !stays_valid(call, callee, op))
            return false;
    return true;
}

bool affine_allows_inlining(const Op *call, const Op *callee)
{
    return is_scope(op_parent(call)) || all_stay_valid(call, callee);
}

bool affine_allows_nesting(const Op *function)
{
    return all_stay_valid(NULL, function);
}
