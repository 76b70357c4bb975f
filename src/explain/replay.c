#include "explain/replay.h"

#include "dialect/affine/affine.h"
#include "dialect/arith/arith.h"
#include "dialect/scf/scf.h"

enum {
    MAX_OPERANDS = 8,
};

bool replay_value(const Replay *replay, const Value *value, int64_t *result)
{
    *result = map_get_int(&replay->known, value);
    return *result != 0 || map_has(&replay->known, value);
}

static void set(Replay *replay, const Value *value, uint64_t bits)
{
    map_put_int(&replay->known, value, sign_extend(bits, value->type->width));
}

/* ---- Arithmetic. Each returns false for what it cannot compute. ---- */

static bool divide(const Op *op, int64_t a, int64_t b, uint64_t *result)
{
    unsigned width = op_result(op, 0)->type->width;
    uint64_t x = low_bits((uint64_t)a, width), y = low_bits((uint64_t)b, width);
    if (b <= 0 || y == 0)
        return false;
    if (op_is(op, ARITH_DIVUI) || op_is(op, ARITH_REMUI))
        *result = op_is(op, ARITH_DIVUI) ? x / y : x % y;
    else if (op_is(op, ARITH_DIVSI) || op_is(op, ARITH_REMSI))
        *result = (uint64_t)(op_is(op, ARITH_DIVSI) ? a / b : a % b);
    else if (op_is(op, ARITH_CEILDIVSI))
        *result = (uint64_t)ceil_divide(a, b);
    else
        return false;
    return true;
}

static bool combine(const Op *op, int64_t a, int64_t b, uint64_t *result)
{
    uint64_t x = (uint64_t)a, y = (uint64_t)b;
    unsigned width = op_operand(op, 0)->type->width;
    if (op_is(op, ARITH_ADDI) || op_is(op, ARITH_SUBI))
        *result = op_is(op, ARITH_ADDI) ? x + y : x - y;
    else if (op_is(op, ARITH_MULI))
        *result = x * y;
    else if (op_is(op, ARITH_ANDI))
        *result = x & y;
    else if (op_is(op, ARITH_MINSI) || op_is(op, ARITH_MAXSI))
        *result = (a < b) == op_is(op, ARITH_MINSI) ? x : y;
    else if (op_is(op, ARITH_MINUI) || op_is(op, ARITH_MAXUI))
        *result = (x < y) == op_is(op, ARITH_MINUI) ? x : y;
    else if (op_is(op, ARITH_CMPI))
        *result = cmpi_holds((IntPredicate)op_int_attr(op, "predicate"), wide_from_signed(width, a),
                             wide_from_signed(width, b));
    else
        return divide(op, a, b, result);
    return true;
}

static bool evaluate_affine(const AffineExpr *expr, const int64_t *operands, size_t dims,
                            int64_t *result)
{
    if (!expr->left) {
        size_t position = (expr->kind == AFFINE_SYMBOL ? dims : 0) + (size_t)expr->value;
        *result = expr->kind == AFFINE_CONSTANT ? expr->value : operands[position];
        return true;
    }
    int64_t a, b;
    if (!evaluate_affine(expr->left, operands, dims, &a) ||
        !evaluate_affine(expr->right, operands, dims, &b))
        return false;
    if (expr->kind == AFFINE_ADD || expr->kind == AFFINE_MUL)
        return (expr->kind == AFFINE_ADD ? checked_add : checked_multiply)(a, b, result);
    if (b <= 0)
        return false;
    *result = (expr->kind == AFFINE_MOD         ? floor_modulo
               : expr->kind == AFFINE_FLOOR_DIV ? floor_divide
                                                : ceil_divide)(a, b);
    return true;
}

static bool apply_map(const Op *op, const int64_t *operands, uint64_t *result)
{
    AffineMap map = op_map(op);
    for (size_t i = 0; i < map.results.count; i++) {
        int64_t next;
        if (!evaluate_affine(map.results.items[i], operands, map.dim_count, &next))
            return false;
        if (i == 0 || (next < (int64_t)*result) == op_is(op, AFFINE_MIN))
            *result = (uint64_t)next;
    }
    return true;
}

static bool compute(const Op *op, const int64_t *operands, uint64_t *result)
{
    int64_t constant;
    if (op_is(op, AFFINE_APPLY) || op_is(op, AFFINE_MIN) || op_is(op, AFFINE_MAX))
        return apply_map(op, operands, result);
    if (value_constant_int(op_result(op, 0), &constant))
        *result = (uint64_t)constant;
    else if (op_is(op, ARITH_INDEX_CAST) || op_is(op, ARITH_EXTSI) || op_is(op, ARITH_TRUNCI))
        *result = (uint64_t)operands[0];
    else if (op_is(op, ARITH_INDEX_CASTUI) || op_is(op, ARITH_EXTUI))
        *result = low_bits((uint64_t)operands[0], op_operand(op, 0)->type->width);
    else if (op_is(op, ARITH_SELECT))
        *result = (uint64_t)operands[operands[0] != 0 ? 1 : 2];
    else
        return op->operand_count == 2 && combine(op, operands[0], operands[1], result);
    return true;
}

static void delinearize(Replay *replay, const Op *op, int64_t rest)
{
    IntList basis = op_ints_attr(op, "static_basis");
    for (size_t result = op->result_count - 1, i = basis.count; result > 0; result--) {
        int64_t size = basis.items[--i];
        if (size <= 0)
            return;
        set(replay, op_result(op, result), (uint64_t)floor_modulo(rest, size));
        rest = floor_divide(rest, size);
    }
    set(replay, op_result(op, 0), (uint64_t)rest);
}

static void evaluate(Replay *replay, const Op *op)
{
    if (op->result_count == 0 || !type_is_integer_or_index(op_result(op, 0)->type))
        return;
    int64_t operands[MAX_OPERANDS] = {0};
    bool is_known = op->operand_count <= MAX_OPERANDS && op_result(op, 0)->type->width <= 64;
    for (size_t i = 0; i < op->operand_count && is_known; i++)
        is_known = replay_value(replay, op_operand(op, i), &operands[i]);
    uint64_t result = 0;
    if (is_known && op_is(op, AFFINE_DELINEARIZE_INDEX))
        delinearize(replay, op, operands[0]);
    else if (is_known && compute(op, operands, &result))
        set(replay, op_result(op, 0), result);
    else
        map_remove(&replay->known, op_result(op, 0));
}

/* ---- Control. Each returns whether to go on. ---- */

static bool run_region(Replay *replay, const Region *region);

static bool run_loop(Replay *replay, const Op *loop)
{
    int64_t lower, upper, step;
    uint64_t trips;
    if (!replay_value(replay, for_lower(loop), &lower) ||
        !replay_value(replay, for_upper(loop), &upper) ||
        !replay_value(replay, for_step(loop), &step) ||
        !constant_trips(mixed_int(lower), mixed_int(upper), mixed_int(step),
                        for_lower(loop)->type->width, for_is_unsigned(loop), &trips))
        return run_region(replay, op_region(loop, 0));
    for (uint64_t trip = 0; trip < trips; trip++) {
        set(replay, for_induction(loop), (uint64_t)lower + (trip * (uint64_t)step));
        if (!run_region(replay, op_region(loop, 0)))
            return false;
    }
    return true;
}

static bool run_op(Replay *replay, const Op *op)
{
    if (replay->fuel == 0)
        return false;
    replay->fuel--;
    if (op->region_count == 0) {
        evaluate(replay, op);
        return !map_has(&replay->wanted, op) || replay->visit(replay, op);
    }
    if (!map_has(&replay->entered, op))
        return true;
    if (op_is(op, SCF_FOR))
        return run_loop(replay, op);
    int64_t condition;
    if (op_is(op, SCF_IF) && replay_value(replay, op_operand(op, 0), &condition))
        return run_region(replay, op_region(op, condition == 0));
    for (size_t i = 0; i < op->region_count; i++)
        if (!run_region(replay, op_region(op, i)))
            return false;
    return true;
}

static bool run_region(Replay *replay, const Region *region)
{
    FOR_EACH_BLOCK (block, region)
        FOR_EACH_OP (op, block)
            if (!run_op(replay, op))
                return false;
    return true;
}

void replay_function(Replay *replay, const Op *function, const OpVec *ops)
{
    for (size_t i = 0; i < ops->count; i++) {
        map_add(&replay->wanted, ops->items[i]);
        for (const Op *op = op_parent(ops->items[i]); op; op = op_parent(op))
            map_add(&replay->entered, op);
    }
    run_op(replay, function);
    map_free(&replay->known);
    map_free(&replay->wanted);
    map_free(&replay->entered);
}
