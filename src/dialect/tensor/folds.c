/* The folds of the tensor ops, both those that yield a replacement and those that work in place. */
#include "dialect/tensor/hooks.h"

bool tensor_fold_identity(const Op *op, const Attr *const *constants, Folded *results)
{
    (void)constants;
    return op->operand_count == 1 && fold_if_same_type(op, results, source_of(op));
}

/* ---- Constants ---- */

static bool is_dense(const Attr *constant)
{
    return constant && constant->kind == ATTR_DENSE;
}

static const Attr *splat_element(const Attr *constant)
{
    return is_dense(constant) ? attr_scalar(constant) : NULL;
}

static bool is_number(const Attr *constant)
{
    return constant && (constant->kind == ATTR_INTEGER || constant->kind == ATTR_FLOAT);
}

static bool fold_to_elements(const Op *op, Folded *results, AttrList elements)
{
    const Type *type = op_result_type(op);
    return type->kind == TYPE_TENSOR && type_element_count(type) != DYNAMIC &&
           fold_to_constant(results, attr_dense(type, elements));
}

/* For the ops that only pick or arrange the elements of their first operand. */
bool tensor_fold_splat_source(const Op *op, const Attr *const *constants, Folded *results)
{
    const Attr *element = splat_element(constants[0]);
    return element && fold_to_elements(op, results, ATTR_LIST(element));
}

bool tensor_fold_splat(const Op *op, const Attr *const *constants, Folded *results)
{
    return is_number(constants[0]) && fold_to_elements(op, results, ATTR_LIST(constants[0]));
}

/* ---- Sizes ---- */

bool tensor_fold_dim(const Op *op, const Attr *const *constants, Folded *results)
{
    const Type *type = source_of(op)->type;
    if (!uniform_integer(constants[1]) || (uint64_t)attr_int(constants[1]) >= type->shape.count)
        return false;
    size_t dimension = (size_t)attr_int(constants[1]);
    if (type->shape.items[dimension] != DYNAMIC)
        return fold_to_constant(results, attr_index(op_context(op), type->shape.items[dimension]));

    const Op *origin = value_op(source_of(op));
    size_t position = count_dynamic((IntList){type->shape.items, dimension});
    if (op_is(origin, TENSOR_EMPTY) || op_is(origin, TENSOR_GENERATE))
        return fold_to_value(results, op_operand(origin, position));
    return op_is(origin, TENSOR_EXTRACT_SLICE) &&
           source_of(origin)->type->shape.count == type->shape.count &&
           fold_to_value(results, values_at(op_named_operands(origin, "sizes"), position));
}

bool tensor_use_precise_source(Rewriter *rw, Op *op)
{
    Value *precise = tensor_precise_source(source_of(op));
    if (precise)
        rewriter_set_operand(rw, op, 0, precise);
    return precise != NULL;
}

/* ---- Elements ---- */

/* Where constant subscripts lie in row-major order; DYNAMIC if they are unknown or out of bounds.
 */
static int64_t flat_position(IntList shape, const Attr *const *subscripts)
{
    int64_t position = 0;
    for (size_t i = 0; i < shape.count; i++) {
        if (!uniform_integer(subscripts[i]) || attr_int(subscripts[i]) < 0 ||
            attr_int(subscripts[i]) >= shape.items[i])
            return DYNAMIC;
        position = dynamic_sum(dynamic_product(position, shape.items[i]), attr_int(subscripts[i]));
    }
    return position;
}

static const Attr *sparse_element(const Attr *sparse, const Attr *const *subscripts)
{
    const Attr *coordinates = sparse->elements.items[0];
    const Attr *values = sparse->elements.items[1];
    const Type *element = sparse->type->element;
    size_t rank = sparse->type->shape.count;
    /* Coordinates that are a splat are all the same, however many there are. */
    int64_t count = attr_scalar(coordinates) ? 1 : type_element_count(values->type);
    for (size_t i = 0; (int64_t)i < count; i++) {
        size_t d = 0;
        while (d < rank &&
               attr_int(attr_dense_element(coordinates, (i * rank) + d)) == attr_int(subscripts[d]))
            d++;
        if (d == rank)
            return attr_dense_element(values, i);
    }
    return element->kind == TYPE_FLOAT ? attr_float(element, 0) : attr_integer(element, 0);
}

bool tensor_fold_extract(const Op *op, const Attr *const *constants, Folded *results)
{
    const Op *origin = value_op(source_of(op));
    if (splat_element(constants[0]))
        return fold_to_constant(results, splat_element(constants[0]));
    if (op_is(origin, TENSOR_INSERT)) {
        for (size_t i = 1; i < op->operand_count; i++)
            if (!uniform_integer(constants[i]) ||
                constants[i] != value_constant(op_operand(origin, i + 1)))
                return false;
        return fold_to_value(results, source_of(origin));
    }

    int64_t position = flat_position(source_of(op)->type->shape, constants + 1);
    if (position == DYNAMIC)
        return false;
    if (op_is(origin, TENSOR_FROM_ELEMENTS))
        return fold_to_value(results, op_operand(origin, (size_t)position));
    if (is_dense(constants[0]))
        return fold_to_constant(results, attr_dense_element(constants[0], (size_t)position));
    return constants[0] && constants[0]->kind == ATTR_SPARSE &&
           type_is_number(op_result_type(op)) &&
           fold_to_constant(results, sparse_element(constants[0], constants + 1));
}

/* No op stands for a constant complex number, so the extract that yields one stays. */
static const Attr *extracted_complex(const Value *value)
{
    const Op *extract = value_op_if(value, TENSOR_EXTRACT);
    if (!extract || value->type->kind != TYPE_COMPLEX)
        return NULL;
    AttrVec constants = {0};
    for (size_t i = 0; i < extract->operand_count; i++)
        vec_push(&constants, value_constant(op_operand(extract, i)));
    Folded element;
    bool is_known = tensor_fold_extract(extract, constants.items, &element);
    vec_free(&constants);
    return is_known ? element.constant : NULL;
}

bool tensor_fold_from_elements(const Op *op, const Attr *const *constants, Folded *results)
{
    AttrVec elements = {0};
    for (size_t i = 0; i < op->operand_count && elements.count == i; i++) {
        const Attr *element =
            is_number(constants[i]) ? constants[i] : extracted_complex(op_operand(op, i));
        if (element)
            vec_push(&elements, element);
    }
    bool folds = elements.count == op->operand_count &&
                 (elements.count != 0 || type_is_number(op_result_type(op)->element)) &&
                 fold_to_elements(op, results, LIST_OF(AttrList, elements));
    vec_free(&elements);
    return folds;
}

bool tensor_fold_insert(const Op *op, const Attr *const *constants, Folded *results)
{
    return constants[0] && constants[0] == splat_element(constants[1]) &&
           fold_to_value(results, op_operand(op, 1));
}

/* ---- Slices ---- */

static bool takes_everything(const Op *op)
{
    const Type *whole = slice_whole(op)->type;
    return slice_part(op)->type == whole && slice_is_whole(op_slice(op), whole->shape);
}

/* If `value` comes from a `def` with the same slice as `op`, and the same dimensions dropped. */
static const Op *same_slice_op(const Value *value, const OpDef *def, const Op *op)
{
    const Op *other = value_producer(value, def);
    return other && slice_part(other)->type == slice_part(op)->type &&
                   slices_equal(op_slice(other), op_slice(op))
               ? other
               : NULL;
}

bool tensor_fold_extract_slice(const Op *op, const Attr *const *constants, Folded *results)
{
    if (tensor_fold_splat_source(op, constants, results))
        return true;
    if (takes_everything(op))
        return fold_to_value(results, slice_whole(op));
    const Op *insertion = same_slice_op(slice_whole(op), TENSOR_INSERT_SLICE, op);
    return insertion && fold_to_value(results, slice_part(insertion));
}

bool tensor_fold_insert_slice(const Op *op, const Attr *const *constants, Folded *results)
{
    (void)constants;
    if (takes_everything(op))
        return fold_to_value(results, slice_part(op));
    const Op *extraction = same_slice_op(slice_part(op), TENSOR_EXTRACT_SLICE, op);
    bool changes_nothing = extraction && slice_whole(extraction) == slice_whole(op);
    for (size_t i = 0; i < op_result_type(op)->shape.count; i++)
        changes_nothing |= mixed_is(op_mixed_item(op, "static_sizes", "sizes", i), 0);
    return changes_nothing && fold_to_value(results, slice_whole(op));
}

bool tensor_skip_overwritten_slice(Rewriter *rw, Op *op)
{
    const Op *earlier = same_slice_op(slice_whole(op), TENSOR_INSERT_SLICE, op);
    if (earlier)
        rewriter_set_operand(rw, op, 1, slice_whole(earlier));
    return earlier != NULL;
}

/* ---- Reshapes and padding ---- */

bool tensor_fold_regrouping(const Op *op, const Attr *const *constants, Folded *results)
{
    return fold_to_value(results, reshape_origin(op, TENSOR_RESHAPES)) ||
           (is_dense(constants[0]) && fold_to_elements(op, results, constants[0]->elements));
}

static bool is_size_of(const Value *size, const Value *tensor, size_t dimension)
{
    const Op *dim = value_op_if(size, TENSOR_DIM);
    int64_t known = tensor->type->shape.items[dimension];
    return dim ? source_of(dim) == tensor && value_is_int(op_operand(dim, 1), (int64_t)dimension)
               : known != DYNAMIC && value_is_int(size, known);
}

bool tensor_fold_reshape(const Op *op, const Attr *const *constants, Folded *results)
{
    const Type *type = op_result_type(op);
    if (tensor_fold_splat_source(op, constants, results))
        return true;
    if (type->kind != TYPE_TENSOR || type != source_of(op)->type)
        return false;
    const Op *sizes = value_op_if(op_operand(op, 1), TENSOR_FROM_ELEMENTS);
    for (size_t i = 0; type->shape.count > 1 && i < type->shape.count; i++)
        if (!sizes || !is_size_of(op_operand(sizes, i), source_of(op), i))
            return false;
    return fold_to_value(results, source_of(op));
}

bool tensor_skip_inner_reshape(Rewriter *rw, Op *op)
{
    const Op *inner = value_producer(source_of(op), TENSOR_RESHAPE);
    if (!inner || !element_counts_may_agree(source_of(inner)->type, op_result_type(op)))
        return false;
    rewriter_set_operand(rw, op, 0, source_of(inner));
    return true;
}

static bool has_negative(IntList amounts)
{
    for (size_t i = 0; i < amounts.count; i++)
        if (amounts.items[i] < 0 && amounts.items[i] != DYNAMIC)
            return true;
    return false;
}

bool pad_crops(const Op *pad)
{
    Context *context = op_context(pad);
    MixedList low = pad_low(pad);
    MixedList high = pad_high(pad);
    mixed_list_fold(context, &low, INT64_MIN);
    mixed_list_fold(context, &high, INT64_MIN);
    return has_negative(static_shape(context, low)) || has_negative(static_shape(context, high));
}

/* If the shape stays the same, then every amount is 0. */
bool tensor_fold_pad(const Op *op, const Attr *const *constants, Folded *results)
{
    (void)constants;
    const Type *type = op_result_type(op);
    return type == source_of(op)->type && type_dynamic_dimension_count(type) == 0 &&
           !op_has_attr(op, "nofold") && !pad_crops(op) && fold_to_value(results, source_of(op));
}
