#include "dialect/linalg/classify.h"

#include "dialect/affine/affine.h"
#include "dialect/arith/arith.h"
#include "dialect/tensor/tensor.h"
#include "ir/effects.h"

/* ---- Loops ---- */

/* Where a loop's counter is a subscript of its own. */
typedef enum LoopRole {
    IN_LHS = 1 << 0,
    IN_RHS = 1 << 1,
    IN_INIT = 1 << 2,
    REDUCES = 1 << 3,
} LoopRole;

/* The one subscript that depends on the loop, or NULL. */
static const AffineExpr *only_subscript_with(AffineMap map, size_t loop)
{
    const AffineExpr *found = NULL;
    for (size_t i = 0; i < map.results.count; i++) {
        if (!affine_uses_dim(map.results.items[i], loop))
            continue;
        if (found)
            return NULL;
        found = map.results.items[i];
    }
    return found;
}

static unsigned role_of(const Op *op, size_t loop)
{
    unsigned role = structured_iterator(op, loop) == ITERATOR_REDUCTION ? REDUCES : 0;
    for (size_t operand = 0; operand < 3; operand++) {
        const AffineExpr *subscript = only_subscript_with(structured_map(op, operand), loop);
        if (subscript && subscript->kind == AFFINE_DIM)
            role |= 1U << operand;
    }
    return role;
}

static IntList loops_in_role(const Op *op, unsigned role)
{
    IntVec loops = {0};
    for (size_t loop = 0; loop < structured_loop_count(op); loop++) {
        unsigned actual = role_of(op, loop);
        if ((actual & REDUCES ? actual & ~(unsigned)IN_INIT : actual) == role)
            vec_push_in(context_arena(op_context(op)), &loops, (int64_t)loop);
    }
    return LIST_OF(IntList, loops);
}

static bool is_binary(const Op *op)
{
    return structured_inputs(op).count == 2 && op->operand_count == 3;
}

bool classify_contraction(const Op *op, ContractionLoops *loops)
{
    if (!is_binary(op))
        return false;
    *loops = (ContractionLoops){
        loops_in_role(op, IN_LHS | IN_RHS | IN_INIT), loops_in_role(op, IN_LHS | IN_INIT),
        loops_in_role(op, IN_RHS | IN_INIT), loops_in_role(op, IN_LHS | IN_RHS | REDUCES)};
    return true;
}

/* A counter times a constant. */
typedef struct WindowTerm {
    int64_t loop, factor;
} WindowTerm;

static bool read_window_term(const AffineExpr *expr, WindowTerm *term)
{
    bool is_scaled = expr->kind == AFFINE_MUL && expr->right->kind == AFFINE_CONSTANT;
    const AffineExpr *counter = is_scaled ? expr->left : expr;
    *term = (WindowTerm){counter->value, is_scaled ? expr->right->value : 1};
    return counter->kind == AFFINE_DIM;
}

/* Whether the input has a subscript in which `loop` slides a window. */
static bool find_window(const Op *op, size_t loop, WindowTerm *start, WindowTerm *offset)
{
    AffineMap input = structured_map(op, 0);
    const AffineExpr *sum = only_subscript_with(input, loop);
    if (!sum || sum->kind != AFFINE_ADD || (role_of(op, loop) & (IN_INIT | REDUCES)) != IN_INIT)
        return false;
    bool is_left = affine_uses_dim(sum->left, loop);
    return read_window_term(is_left ? sum->left : sum->right, start) &&
           read_window_term(is_left ? sum->right : sum->left, offset) &&
           only_subscript_with(input, (size_t)offset->loop) == sum &&
           (role_of(op, (size_t)offset->loop) & (IN_RHS | REDUCES)) == (IN_RHS | REDUCES);
}

bool classify_convolution(const Op *op, ConvolutionLoops *loops)
{
    ContractionLoops rest;
    if (!classify_contraction(op, &rest))
        return false;
    Arena *arena = context_arena(op_context(op));
    IntVec image = {0}, window = {0}, strides = {0}, dilations = {0};
    for (size_t loop = 0; loop < structured_loop_count(op); loop++) {
        WindowTerm start, offset;
        if (!find_window(op, loop, &start, &offset))
            continue;
        vec_push_in(arena, &image, start.loop);
        vec_push_in(arena, &strides, start.factor);
        vec_push_in(arena, &window, offset.loop);
        vec_push_in(arena, &dilations, offset.factor);
    }
    *loops = (ConvolutionLoops){.batch = rest.m,
                                .image = LIST_OF(IntList, image),
                                .out_channel = rest.n,
                                .window = LIST_OF(IntList, window),
                                .in_channel = rest.k,
                                .depth = rest.batch,
                                .strides = LIST_OF(IntList, strides),
                                .dilations = LIST_OF(IntList, dilations)};
    return image.count != 0;
}

/* ---- Bodies ---- */

static const Value *skip_unary_ops(const Value *value)
{
    while (value_op(value) && value_op(value)->operand_count == 1 &&
           op_effects(value_op(value)) == 0)
        value = op_operand(value_op(value), 0);
    return value;
}

static Op *binary_source(const Value *value)
{
    Op *op = value_op(skip_unary_ops(value));
    return op && op->operand_count == 2 && op->result_count == 1 ? op : NULL;
}

/* Whether one operand comes from that element. If so, gives the other. */
static const Value *operand_beside(const Op *binary, const Value *element)
{
    for (size_t i = 0; i < 2; i++)
        if (skip_unary_ops(op_operand(binary, i)) == element)
            return skip_unary_ops(op_operand(binary, 1 - i));
    return NULL;
}

const char *match_contraction_body(const Op *op, ContractionBody *body)
{
    if (op->operand_count != 3)
        return "expected block with 3 arguments";
    if (!is_binary(op))
        return "expected terminator with 1 operand";
    body->sum = binary_source(structured_yielded(op, 0));
    if (!body->sum)
        return "expected reduction op to be binary";
    const Value *term = operand_beside(body->sum, structured_element(op, 2));
    if (!term)
        return "expected reduction to take block argument #2 as one of the operands (modulo unary "
               "casts)";
    body->product = binary_source(term);
    if (!body->product)
        return "expected elementwise op to be binary";
    return operand_beside(body->product, structured_element(op, 0)) == structured_element(op, 1)
               ? NULL
               : "expected elementwise op to apply to block arguments (modulo unary casts)";
}

static bool computes_scalars(const Op *op)
{
    for (size_t i = 0; i < op->result_count; i++)
        if (!type_is_number(op_result(op, i)->type))
            return false;
    return op_has_trait(op, ELEMENTWISE) || op_is(op, ARITH_CONSTANT) ||
           op_is(op, TENSOR_EXTRACT) || op_is(op, AFFINE_APPLY) || op_is(op, LINALG_INDEX) ||
           op_is(op, LINALG_YIELD);
}

bool structured_is_elementwise(const Op *op)
{
    if (!structured_is_parallel(op) || !structured_has_plain_maps(op))
        return false;
    for (size_t i = structured_inputs(op).count; i < op->operand_count; i++)
        if (!affine_map_is_permutation(structured_map(op, i)))
            return false;
    FOR_EACH_OP (inner, structured_body(op))
        if (!computes_scalars(inner))
            return false;
    return true;
}
