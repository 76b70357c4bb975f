#include "rewrites/loops/index_bounds.h"

#include "dialect/affine/affine.h"
#include "dialect/arith/arith.h"
#include "dialect/memref/memref.h"
#include "dialect/scf/scf.h"
#include "dialect/tensor/tensor.h"
#include "ir/interfaces/destination.h"

enum {
    MAX_STEPS = 256,
};

typedef struct BoundSearch {
    Context *context;
    const Op *loop;   /* NULL if only a constant will do. */
    ValueVec symbols; /* In the context's arena. */
    unsigned steps;
} BoundSearch;

/* Both return an upper bound, or a lower one; NULL if there is none. */
static const AffineExpr *bound_value(BoundSearch *search, const Value *value, bool is_upper);

static const AffineExpr *combine(AffineKind kind, const AffineExpr *left, const AffineExpr *right)
{
    return left && right ? affine_binary(kind, left, right) : NULL;
}

static bool is_symbol(const BoundSearch *search, const Value *value)
{
    return search->loop && !value_is_inside(value, search->loop);
}

static const AffineExpr *symbol_for(BoundSearch *search, const Value *value)
{
    size_t position = 0;
    while (position < search->symbols.count && search->symbols.items[position] != value)
        position++;
    if (position == search->symbols.count)
        vec_push_in(context_arena(search->context), &search->symbols, (Value *)value);
    return affine_symbol(search->context, position);
}

static const AffineExpr *bound_expr(BoundSearch *search, IndexExpr index, bool is_upper)
{
    const AffineExpr *expr = index.expr;
    if (index.value)
        return bound_value(search, index.value, is_upper);
    if (expr->kind == AFFINE_CONSTANT)
        return expr;
    IndexExpr left = index_subexpression(index, expr->left);
    if (expr->kind == AFFINE_ADD) {
        const AffineExpr *first = bound_expr(search, left, is_upper);
        return combine(AFFINE_ADD, first,
                       bound_expr(search, index_subexpression(index, expr->right), is_upper));
    }
    int64_t factor = expr->right->value;
    if (expr->right->kind != AFFINE_CONSTANT || (expr->kind != AFFINE_MUL && factor <= 0))
        return NULL;
    if (expr->kind == AFFINE_MOD)
        return affine_constant(search->context, is_upper ? factor - 1 : 0);
    return combine(expr->kind, bound_expr(search, left, is_upper == (factor > 0)), expr->right);
}

/* A constant beats any other bound, and the tighter of two constants wins. */
static bool is_better(const AffineExpr *bound, const AffineExpr *other, bool is_upper)
{
    return bound->kind == AFFINE_CONSTANT &&
           (other->kind != AFFINE_CONSTANT || (bound->value < other->value) == is_upper);
}

/* A minimum is at most any of its terms. */
static const AffineExpr *bound_any_term(BoundSearch *search, const Op *op, bool is_upper)
{
    bool is_affine = op->info->dialect == &affine_dialect;
    const AffineExpr *found = NULL;
    /* MLIR numbers the symbols breadth first. */
    for (size_t i = 0; i < op->operand_count; i++)
        if (is_symbol(search, op_operand(op, i)))
            symbol_for(search, op_operand(op, i));
    for (size_t i = 0; i < (is_affine ? op_map(op).results.count : op->operand_count); i++) {
        IndexExpr term = is_affine ? op_map_result(op, i) : (IndexExpr){.value = op_operand(op, i)};
        const AffineExpr *bound = bound_expr(search, term, is_upper);
        /* As in MLIR, a tile's own size bounds it, even if its range is shorter. */
        if (!search->loop && is_affine && op_map(op).results.items[i]->kind == AFFINE_CONSTANT)
            return bound;
        if (!found || (bound && is_better(bound, found, is_upper)))
            found = bound;
    }
    return found;
}

Value *earlier_of_same_shape(const Value *shaped)
{
    const Op *op = value_owner(shaped);
    if (op_is(op, SCF_FOR)) {
        size_t index = shaped->index - shaped->is_argument;
        return for_keeps_shape(op, index) ? values_at(for_inits(op), index) : NULL;
    }
    if (op_is(op, SCF_FORALL) && shaped->is_argument)
        return values_at(op_inits(op), shaped->index - values_at(forall_shared_args(op), 0)->index);
    if (op_is(op, TENSOR_CAST) || op_is(op, MEMREF_CAST))
        return op_operand(op, 0);
    const Use *init = shaped->is_argument ? NULL : tied_init(shaped);
    return init ? init->value : NULL;
}

static Mixed subview_size(const Op *subview, size_t dimension)
{
    MixedList sizes = op_slice(subview).sizes;
    bool *dropped = ARENA_ARRAY(context_arena(op_context(subview)), bool, sizes.count);
    subview_dropped_dimensions(subview, dropped);
    size_t position = 0;
    for (size_t kept = 0; dropped[position] || kept < dimension; position++)
        kept += !dropped[position];
    return sizes.items[position];
}

bool find_size(const Value *shaped, size_t dimension, Mixed *size)
{
    for (unsigned steps = 0; shaped && dimension < shaped->type->shape.count && steps < MAX_STEPS;
         steps++, shaped = earlier_of_same_shape(shaped)) {
        const Op *op = value_op(shaped);
        if (shaped->type->shape.items[dimension] != DYNAMIC)
            *size = mixed_int(shaped->type->shape.items[dimension]);
        else if (op_is(op, TENSOR_EXTRACT_SLICE))
            *size = slice_part_sizes(op).items[dimension];
        else if (op_is(op, MEMREF_SUBVIEW))
            *size = subview_size(op, dimension);
        else if (op_is(op, TENSOR_EMPTY))
            *size = mixed_shape(shaped->type, op_operands(op)).items[dimension];
        else
            continue;
        return true;
    }
    return false;
}

static const AffineExpr *bound_mixed(BoundSearch *search, Mixed index, bool is_upper)
{
    return index.value ? bound_value(search, index.value, is_upper)
                       : affine_constant(search->context, index.constant);
}

static const AffineExpr *bound_dim(BoundSearch *search, const Op *dim, bool is_upper)
{
    int64_t dimension;
    Mixed size;
    return value_constant_int(op_operand(dim, 1), &dimension) &&
                   find_size(op_operand(dim, 0), (size_t)dimension, &size)
               ? bound_mixed(search, size, is_upper)
               : NULL;
}

static const AffineExpr *bound_value(BoundSearch *search, const Value *value, bool is_upper)
{
    Context *context = search->context;
    const Op *op = value_owner(value);
    int64_t constant;
    if (value_constant_int(value, &constant))
        return affine_constant(context, constant);
    if (is_symbol(search, value))
        return symbol_for(search, value);
    if (++search->steps > MAX_STEPS)
        return NULL;
    if (op_is(op, SCF_FOR) && value == for_induction(op))
        return is_upper ? combine(AFFINE_ADD, bound_value(search, for_upper(op), true),
                                  affine_constant(context, -1))
                        : bound_value(search, for_lower(op), false);
    if (op_is(op, AFFINE_APPLY) || op_is(op, is_upper ? AFFINE_MIN : AFFINE_MAX) ||
        op_is(op, is_upper ? ARITH_MINSI : ARITH_MAXSI))
        return bound_any_term(search, op, is_upper);
    if (op_is(op, TENSOR_DIM) || op_is(op, MEMREF_DIM))
        return bound_dim(search, op, is_upper);
    if (!op_is(op, ARITH_ADDI) && !op_is(op, ARITH_SUBI))
        return NULL;
    bool adds = op_is(op, ARITH_ADDI);
    const AffineExpr *left = bound_value(search, op_operand(op, 0), is_upper);
    const AffineExpr *right = bound_value(search, op_operand(op, 1), is_upper == adds);
    return combine(AFFINE_ADD, left,
                   combine(AFFINE_MUL, right, affine_constant(context, adds ? 1 : -1)));
}

bool find_invariant_ceiling(Mixed index, const Op *loop, AppliedMap *ceiling)
{
    BoundSearch search = {op_context(loop), loop, {0}, 0};
    const AffineExpr **bound = ARENA_NEW(context_arena(search.context), const AffineExpr *);
    *bound = bound_mixed(&search, index, true);
    *ceiling =
        (AppliedMap){{0, (uint32_t)search.symbols.count, {bound, 1}}, VALUES_IN(search.symbols)};
    return *bound != NULL;
}

Mixed build_ceiling(Rewriter *rw, AppliedMap ceiling)
{
    return build_folded_affine(rw, AFFINE_APPLY, ceiling.map, mixed_list_of(ceiling.operands));
}

int64_t size_ceiling(const Value *shaped, size_t dimension)
{
    BoundSearch search = {shaped->type->context, NULL, {0}, 0};
    Mixed size;
    const AffineExpr *bound =
        find_size(shaped, dimension, &size) ? bound_mixed(&search, size, true) : NULL;
    return bound && bound->kind == AFFINE_CONSTANT ? MAX(bound->value, 0) : DYNAMIC;
}
