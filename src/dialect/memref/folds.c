/* The folds of the memref ops, both those that yield a replacement and those that work in place. */
#include "dialect/arith/arith.h"
#include "dialect/memref/hooks.h"
#include "ir/effects.h"
#include "ir/symbols.h"

static Value *source_of(const Op *view)
{
    return op_operand(view, 0);
}

/* ---- Looking through casts ---- */

bool memref_skip_casts_if(Rewriter *rw, Op *op, OperandFits *fits)
{
    bool changed = false;
    for (size_t i = 0; i < op->operand_count; i++) {
        const Op *cast = value_op_if(op_operand(op, i), MEMREF_CAST);
        if (cast && cast != op && source_of(cast)->type->kind == TYPE_MEMREF &&
            fits(op, i, source_of(cast)->type)) {
            rewriter_set_operand(rw, op, i, source_of(cast));
            changed = true;
        }
    }
    return changed;
}

/* What a store writes must keep its type, even if it is a memref. */
static bool is_only_addressed(const Op *op, size_t operand, const Type *type)
{
    (void)type;
    return !OP_INTERFACE(op, MemoryAccess) || operand == describe_access(op).buffer_operand;
}

bool memref_skip_casts(Rewriter *rw, Op *op)
{
    return memref_skip_casts_if(rw, op, is_only_addressed);
}

static bool fits_copy(const Op *copy, size_t operand, const Type *type)
{
    return memref_cast_only_forgets(type, op_operand(copy, operand)->type) &&
           shapes_are_compatible(type, op_operand(copy, 1 - operand)->type);
}

bool memref_normalize_copy(Rewriter *rw, Op *op)
{
    return memref_skip_casts_if(rw, op, fits_copy);
}

static bool fits_cast(const Op *cast, size_t operand, const Type *type)
{
    (void)operand;
    return memref_cast_is_valid(type, op_result_type(cast));
}

bool memref_normalize_cast(Rewriter *rw, Op *op)
{
    return memref_skip_casts_if(rw, op, fits_cast);
}

bool memref_fold_cast(const Op *op, const Attr *const *constants, Folded *results)
{
    (void)constants;
    return fold_if_same_type(op, results, source_of(op));
}

static bool use_source_of(Rewriter *rw, Op *op, const Op *inner)
{
    if (!inner || inner == op)
        return false;
    rewriter_set_operand(rw, op, 0, source_of(inner));
    return true;
}

bool memref_normalize_memory_space_cast(Rewriter *rw, Op *op)
{
    return use_source_of(rw, op, value_op_if(source_of(op), MEMREF_MEMORY_SPACE_CAST));
}

/* ---- Globals ---- */

enum {
    MAX_SEARCHED_SYMBOLS = 256, /* A fold has no index of the symbols, and must stay quick. */
};

const Attr *constant_contents(const Value *memref)
{
    const Op *get = value_op_if(memref, MEMREF_GET_GLOBAL);
    const Op *table = get ? symbol_table_around(get) : NULL;
    const Op *global = table ? op_body(table, 0)->first : NULL;
    for (size_t i = 1; global && symbol_name(global) != op_string_attr(get, "name"); i++)
        global = i < MAX_SEARCHED_SYMBOLS ? global->next : NULL;
    if (!op_is(global, MEMREF_GLOBAL) || !op_has_attr(global, "constant"))
        return NULL;
    const Attr *data = op_attr(global, "initial_value");
    return data && data->kind == ATTR_DENSE ? data : NULL;
}

/* ---- Sizes ---- */

static Value *dynamic_size(const Type *type, Values sizes, size_t dimension)
{
    return values_at(sizes, count_dynamic((IntList){type->shape.items, dimension}));
}

static Value *subview_size(const Op *subview, size_t dimension)
{
    /* Only static dimensions are dropped, so the dynamic ones keep their order. */
    return dynamic_size(op_result(subview, 0)->type, op_named_operands(subview, "sizes"),
                        dimension);
}

bool memref_fold_dim(const Op *op, const Attr *const *constants, Folded *results)
{
    const Type *type = source_of(op)->type;
    if (!uniform_integer(constants[1]) || (uint64_t)attr_int(constants[1]) >= type->shape.count)
        return false;
    size_t dimension = (size_t)attr_int(constants[1]);
    if (type->shape.items[dimension] != DYNAMIC)
        return fold_to_constant(results, attr_index(op_context(op), type->shape.items[dimension]));

    const Op *origin = value_op(source_of(op));
    if (op_is(origin, MEMREF_ALLOC) || op_is(origin, MEMREF_ALLOCA))
        return fold_to_value(results, dynamic_size(type, op_operands(origin), dimension));
    if (op_is(origin, MEMREF_VIEW))
        return fold_to_value(results,
                             dynamic_size(type, op_named_operands(origin, "sizes"), dimension));
    return op_is(origin, MEMREF_SUBVIEW) && fold_to_value(results, subview_size(origin, dimension));
}

bool memref_normalize_dim(Rewriter *rw, Op *op)
{
    return op_is_speculatable(op) && memref_skip_casts(rw, op);
}

int64_t static_metadata(const Op *extraction, size_t result)
{
    const Type *type = source_of(extraction)->type;
    size_t rank = type->shape.count;
    Layout layout;
    if (result == 0 || !layout_of(type, &layout))
        return DYNAMIC;
    if (result == 1)
        return layout.offset;
    return result < 2 + rank ? type->shape.items[result - 2]
                             : layout.strides.items[result - 2 - rank];
}

bool memref_normalize_extract_metadata(Rewriter *rw, Op *op)
{
    bool changed = false;
    for (size_t i = 1; i < op->result_count; i++) {
        int64_t known = value_is_used(op_result(op, i)) ? static_metadata(op, i) : DYNAMIC;
        if (known == DYNAMIC)
            continue;
        rewriter_before(rw, op);
        rewriter_replace_uses(rw, op_result(op, i), build_index(rw, known));
        changed = true;
    }
    return memref_skip_casts(rw, op) || changed;
}

/* ---- Views that change nothing ---- */

static bool is_fully_static(const Type *type)
{
    Layout layout;
    return layout_of(type, &layout) && layout.offset != DYNAMIC &&
           count_dynamic(layout.strides) + count_dynamic(type->shape) == 0;
}

bool memref_fold_assume_alignment(const Op *op, const Attr *const *constants, Folded *results)
{
    (void)constants;
    const Op *inner = value_op_if(source_of(op), MEMREF_ASSUME_ALIGNMENT);
    return inner && op_attr(inner, "alignment") == op_attr(op, "alignment") &&
           fold_to_value(results, source_of(op));
}

bool memref_fold_subview(const Op *op, const Attr *const *constants, Folded *results)
{
    (void)constants;
    const Type *type = source_of(op)->type;
    if (type != op_result(op, 0)->type)
        return false;
    if (is_fully_static(type))
        return fold_to_value(results, source_of(op));

    const Op *inner = value_op_if(source_of(op), MEMREF_SUBVIEW);
    Slice slice = op_slice(op);
    if (!inner || !mixed_list_is_all(slice.offsets, 0) || !mixed_list_is_all(slice.strides, 1))
        return false;
    return op_attr(inner, "static_sizes") == op_attr(op, "static_sizes") &&
           values_equal(op_named_operands(inner, "sizes"), op_named_operands(op, "sizes")) &&
           fold_to_value(results, source_of(op));
}

bool memref_fold_reinterpret_cast(const Op *op, const Attr *const *constants, Folded *results)
{
    (void)constants;
    return is_fully_static(source_of(op)->type) &&
           op_ints_attr(op, "static_offsets").items[0] == 0 &&
           fold_if_same_type(op, results, source_of(op));
}

/* Only the buffer of the source matters, and these ops keep that. */
bool memref_normalize_reinterpret_cast(Rewriter *rw, Op *op)
{
    const Op *inner = value_op(source_of(op));
    bool keeps_buffer =
        op_is(inner, MEMREF_REINTERPRET_CAST) || op_is(inner, MEMREF_CAST) ||
        (op_is(inner, MEMREF_SUBVIEW) && mixed_list_is_all(op_slice(inner).offsets, 0));
    return keeps_buffer && use_source_of(rw, op, inner);
}

bool memref_fold_reshape(const Op *op, const Attr *const *constants, Folded *results)
{
    (void)constants;
    return fold_to_value(results, reshape_origin(op, MEMREF_RESHAPES));
}

bool memref_fold_transpose(const Op *op, const Attr *const *constants, Folded *results)
{
    (void)constants;
    return affine_map_is_identity(attr_map(op_attr(op, "permutation"))) &&
           fold_if_same_type(op, results, source_of(op));
}

bool memref_normalize_transpose(Rewriter *rw, Op *op)
{
    const Op *inner = value_op_if(source_of(op), MEMREF_TRANSPOSE);
    if (!use_source_of(rw, op, inner))
        return false;
    AffineMap first = attr_map(op_attr(inner, "permutation"));
    AffineMap both = attr_map(op_attr(op, "permutation"));
    const AffineExpr **results =
        ARENA_ARRAY(context_arena(rw->context), const AffineExpr *, both.results.count);
    for (size_t i = 0; i < both.results.count; i++)
        results[i] = first.results.items[both.results.items[i]->value];
    both.results.items = results;
    rewriter_set_attr(rw, op, "permutation", attr_affine_map(rw->context, both));
    return true;
}

bool memref_fold_view(const Op *op, const Attr *const *constants, Folded *results)
{
    return constant_is_int(constants[1], 0) && is_fully_static(source_of(op)->type) &&
           fold_if_same_type(op, results, source_of(op));
}
