/* Lowers the ops that compute on vectors in registers. */
#include "ir/permutation.h"
#include "rewrites/vector/lowering.h"
#include "rewrites/vector/rows.h"

#include <math.h>

/* ---- Row by row ---- */

bool lower_row_by_row(Rewriter *rw, Op *op)
{
    if (op->result_count == 0 || vector_rank(op_result_type(op)) <= 1)
        return false;
    Rows *operands = xcalloc(op->operand_count + op->result_count, sizeof *operands);
    Rows *results = operands + op->operand_count;
    TypeVec types = {0};
    ValueVec values = {0};
    for (size_t i = 0; i < op->operand_count; i++)
        if (op_operand(op, i)->type->kind == TYPE_VECTOR)
            operands[i] = rows_of(rw, op_operand(op, i));
    for (size_t i = 0; i < op->result_count; i++) {
        results[i] = rows_create(op_result(op, i)->type);
        vec_push(&types, row_type(results[i].type));
    }
    for (size_t row = 0; row < results[0].count; row++, values.count = 0) {
        for (size_t i = 0; i < op->operand_count; i++)
            vec_push(&values, operands[i].items ? operands[i].items[row] : op_operand(op, i));
        const Op *copy = build_op(rw, op_def(op), .operands = VALUES_IN(values),
                                  .results = LIST_OF(TypeList, types), .dictionary = op->attrs);
        for (size_t i = 0; i < op->result_count; i++)
            results[i].items[row] = op_result(copy, i);
    }
    for (size_t i = 0; i < op->result_count; i++)
        vec_push(&values, join_rows(rw, results[i]));
    rewriter_replace_op(rw, op, VALUES_IN(values));
    vec_free(&values);
    vec_free(&types);
    free(operands);
    return true;
}

bool lower_vector_constant(Rewriter *rw, Op *op)
{
    const Attr *value = op_attr(op, "value");
    const Type *type = op_result_type(op);
    if (vector_rank(type) <= 1 || value->kind != ATTR_DENSE)
        return false;
    if (attr_scalar(value)) {
        Value *row = build_constant(rw, attr_splat(row_type(type), attr_scalar(value)));
        return replace_with_rows(rw, op, rows_filled(type, row));
    }
    Rows rows = rows_create(type);
    size_t length = (size_t)row_length(type);
    for (size_t i = 0; i < rows.count; i++) {
        AttrList lanes = {value->elements.items + (i * length), length};
        rows.items[i] = build_constant(rw, attr_dense(row_type(type), lanes));
    }
    return replace_with_rows(rw, op, rows);
}

bool lower_vector_mask_creation(Rewriter *rw, Op *op)
{
    const Type *type = op_result_type(op);
    bool is_constant = op_is(op, VECTOR_CONSTANT_MASK);
    if (vector_rank(type) <= 1)
        return false;
    IntList sizes = is_constant ? op_ints_attr(op, "mask_dim_sizes") : (IntList){0};
    size_t last = vector_rank(type) - 1;
    Value *clear = build_int(rw, row_type(type), 0);
    Value *set = is_constant ? build_constant_mask(rw, clear->type, INTS(sizes.items[last]))
                             : build_value(rw, VECTOR_CREATE_MASK, clear->type,
                                           values_drop(op_operands(op), last));
    Rows rows = rows_filled(type, set);
    for (size_t row = 0; row < rows.count; row++) {
        Dims position = row_position(type, row);
        for (size_t i = 0; i < last; i++) {
            if (is_constant) {
                rows.items[row] = position.items[i] < sizes.items[i] ? rows.items[row] : clear;
                continue;
            }
            Value *is_inside =
                build_cmpi(rw, CMPI_SGT, op_operand(op, i), build_index(rw, position.items[i]));
            rows.items[row] = build_select(rw, is_inside, rows.items[row], clear);
        }
    }
    return replace_with_rows(rw, op, rows);
}

bool lower_vector_print(Rewriter *rw, Op *op)
{
    if (op->operand_count == 0 || vector_rank(op_operand(op, 0)->type) <= 1)
        return false;
    Rows rows = rows_of(rw, op_operand(op, 0));
    IntList shape = outer_shape(rows.type);
    for (size_t row = 0; row < rows.count; row++) {
        Dims position = row_position(rows.type, row);
        if (row != 0)
            build_print(rw, NULL, PUNCTUATION_COMMA);
        for (size_t i = shape.count; i > 0 && position.items[i - 1] == 0; i--)
            build_print(rw, NULL, PUNCTUATION_OPEN);
        build_print(rw, rows.items[row], PUNCTUATION_NONE);
        for (size_t i = shape.count; i > 0 && position.items[i - 1] + 1 == shape.items[i - 1]; i--)
            build_print(rw, NULL, PUNCTUATION_CLOSE);
    }
    rewriter_set_operands(rw, op, NO_VALUES);
    return true;
}

/* ---- Reductions ---- */

static double neutral_float(CombiningKind kind)
{
    switch (kind) {
    case COMBINE_ADD:
        return -0.0;
    case COMBINE_MUL:
        return 1;
    case COMBINE_MINIMUMF:
        return INFINITY;
    case COMBINE_MAXIMUMF:
        return -INFINITY;
    default:
        return fabs(NAN); /* minnumf and maxnumf ignore it. */
    }
}

/* A row that changes nothing that it is combined with. */
static Value *build_neutral(Rewriter *rw, CombiningKind kind, const Type *row)
{
    if (row->element->kind == TYPE_FLOAT)
        return build_float(rw, row, neutral_float(kind));
    if (kind != COMBINE_MINSI && kind != COMBINE_MAXSI)
        return build_int(rw, row,
                         kind == COMBINE_AND || kind == COMBINE_MINUI ? -1 : kind == COMBINE_MUL);
    Value *ones = build_int(rw, row, -1);
    Value *one = build_int(rw, row, 1);
    Value *greatest = row->element->width == 1
                          ? build_int(rw, row, 0)
                          : folded(rw, build_binary(rw, ARITH_SHRUI, ones, one));
    return kind == COMBINE_MINSI ? greatest
                                 : folded(rw, build_binary(rw, ARITH_XORI, greatest, ones));
}

/* Combines the lanes of a row into a scalar. `mask` and `start` may be NULL. */
static Value *reduce_lanes(Rewriter *rw, const Op *op, Value *row, Value *mask, Value *start)
{
    CombiningKind kind = op_combining_kind(op);
    if (mask)
        row = build_select(rw, mask, row, build_neutral(rw, kind, row->type));
    return build_reduction(rw, kind, row, start, op_fastmath(op));
}

/* Combines a row with the running `totals`, lane by lane. `mask` may be NULL. */
static Value *accumulate(Rewriter *rw, const Op *op, Value *row, Value *mask, Value *totals)
{
    Value *combined = build_combination(rw, op_combining_kind(op), totals, row, 0);
    return mask ? build_select(rw, mask, combined, totals) : combined;
}

static Value *row_if_any(Rows rows, size_t index)
{
    return rows.items ? rows.items[index] : NULL;
}

bool lower_masked_reduction(Rewriter *rw, Op *op)
{
    if (!masking_op(op))
        return false;
    Op *root = rewriter_before_maskable(rw, op);
    return replace_with(
        rw, root,
        reduce_lanes(rw, op, op_operand(op, 0), enclosing_mask(op), op_named_operand(op, "acc")));
}

static Rows rows_of_scalar(Rewriter *rw, Value *scalar)
{
    const Type *type = type_vector(INTS(1), scalar->type);
    return rows_filled(type, build_broadcast(rw, type, scalar));
}

/* For a reduction of the last dimension and perhaps others: reduces each row to a scalar. */
static Value *reduce_along_rows(Rewriter *rw, const Op *op, Rows source, Rows mask)
{
    Value *acc = op_operand(op, 1);
    bool is_scalar = acc->type->kind != TYPE_VECTOR;
    Rows start = is_scalar ? rows_of_scalar(rw, acc) : rows_of(rw, acc);
    ValueVec totals = {0};
    for (int64_t i = 0; i < lane_count(acc->type); i++)
        vec_push(&totals, build_lane(rw, pick_lane(start, i).row, pick_lane(start, i).lane));
    assert(totals.items);
    uint64_t reduced = reduced_dimensions(op);
    for (size_t row = 0; row < source.count; row++) {
        Dims position = row_position(source.type, row);
        int64_t kept = 0;
        for (size_t i = 0; i < position.count; i++)
            if (!has_bit(reduced, i))
                kept = (kept * source.type->shape.items[i]) + position.items[i];
        totals.items[kept] =
            reduce_lanes(rw, op, source.items[row], row_if_any(mask, row), totals.items[kept]);
    }
    Value *result =
        is_scalar ? totals.items[0] : build_from_elements(rw, acc->type, VALUES_IN(totals));
    vec_free(&totals);
    return result;
}

/* Moves the reduced dimensions to the front, and combines whole rows. */
static Value *reduce_across_rows(Rewriter *rw, const Op *op, Rows source, Rows mask)
{
    Dims order = {0};
    for (int wanted = 1; wanted >= 0; wanted--)
        for (size_t i = 0; i < vector_rank(source.type); i++)
            if (has_bit(reduced_dimensions(op), i) == wanted)
                dims_push(&order, (int64_t)i);
    source = rows_transposed(rw, source, LIST_OF(IntList, order));
    if (mask.items)
        mask = rows_transposed(rw, mask, LIST_OF(IntList, order));
    Rows totals = rows_of(rw, op_operand(op, 1));
    for (size_t row = 0; row < source.count; row++) {
        Value **total = &totals.items[row % totals.count];
        *total = accumulate(rw, op, source.items[row], row_if_any(mask, row), *total);
    }
    return join_rows(rw, totals);
}

/* The lanes of a row of floats must be combined one after another, so a transpose pays. */
bool lower_vector_multi_reduction(Rewriter *rw, Op *op)
{
    const Type *source = op_operand(op, 0)->type, *type = op_result_type(op);
    if (!combining_op(op_combining_kind(op), source))
        return false;
    Op *root = rewriter_before_maskable(rw, op);
    Rows rows = rows_of(rw, op_operand(op, 0)), mask = rows_if_any(rw, enclosing_mask(op));
    bool is_along_rows =
        has_bit(reduced_dimensions(op), vector_rank(source) - 1) &&
        (type->kind != TYPE_VECTOR || row_length(type) == 1 || type->element->kind != TYPE_FLOAT);
    return replace_with(
        rw, root, (is_along_rows ? reduce_along_rows : reduce_across_rows)(rw, op, rows, mask));
}

/* ---- vector.scan ---- */

/* With the scanned dimension first, each step is a group of rows. An inclusive scan starts from its
 * first step, and ignores the initial value. */
bool lower_vector_scan(Rewriter *rw, Op *op)
{
    const Type *type = op_result_type(op);
    int64_t dimension = op_int_attr(op, "reduction_dim");
    Dims order = dims_filled(1, dimension), back = {0};
    for (int64_t i = 0; i < (int64_t)vector_rank(type); i++) {
        dims_push(&back, i == dimension ? 0 : i + (i < dimension));
        if (i != dimension)
            dims_push(&order, i);
    }
    Rows steps = rows_transposed(rw, rows_of(rw, op_operand(op, 0)), LIST_OF(IntList, order));
    if (vector_rank(type) == 1)
        steps = rows_reshaped(rw, steps, type_vector(INTS(lane_count(type), 1), type->element));
    Rows last = rows_of(rw, op_operand(op, 1)), totals = rows_create(steps.type);
    bool is_inclusive = attr_is_true(op_attr(op, "inclusive"));
    for (size_t row = 0; row < totals.count; row++) {
        Value **total = &last.items[row % last.count];
        if (row >= last.count)
            *total = accumulate(rw, op, steps.items[is_inclusive ? row : row - last.count], NULL,
                                *total);
        else if (is_inclusive)
            *total = steps.items[row];
        totals.items[row] = *total;
    }
    totals = vector_rank(type) == 1 ? rows_reshaped(rw, totals, type)
                                    : rows_transposed(rw, totals, LIST_OF(IntList, back));
    Value *all = join_rows(rw, totals);
    Value *final = join_rows(rw, last);
    rewriter_replace_op(rw, op, VALUES(all, final));
    return true;
}

/* ---- vector.outerproduct ---- */

Value *build_accumulated_product(Rewriter *rw, CombiningKind kind, Value *a, Value *b, Value *acc,
                                 Value *mask)
{
    bool fuses = acc && acc->type->kind == TYPE_VECTOR && acc->type->element->kind == TYPE_FLOAT &&
                 kind == COMBINE_ADD;
    Value *result = fuses ? build_value(rw, VECTOR_FMA, acc->type, VALUES(a, b, acc))
                          : build_combination(rw, COMBINE_MUL, a, b, 0);
    if (acc && !fuses)
        result = build_combination(rw, kind, result, acc, 0);
    return acc && mask ? build_select(rw, mask, result, acc) : result;
}

bool lower_vector_outerproduct(Rewriter *rw, Op *op)
{
    rewriter_before_maskable(rw, op);
    Value *lhs = op_operand(op, 0), *rhs = op_operand(op, 1);
    Rows rows = rows_create(op_result_type(op));
    Rows acc = rows_if_any(rw, op_named_operand(op, "acc"));
    Rows mask = rows_if_any(rw, enclosing_mask(op));
    const Type *type = row_type(rows.type);
    bool is_outer = vector_rank(rows.type) == 2;
    for (size_t i = 0; i < rows.count; i++) {
        Value *copies = build_broadcast(rw, type, is_outer ? build_lane(rw, lhs, (int64_t)i) : rhs);
        Value *a = is_outer ? copies : lhs, *b = is_outer ? rhs : copies;
        rows.items[i] = build_accumulated_product(rw, op_combining_kind(op), a, b,
                                                  row_if_any(acc, i), row_if_any(mask, i));
    }
    return replace_with_rows(rw, op, rows);
}

/* ---- vector.contract ---- */

Value *build_converted_factor(Rewriter *rw, Value *factor, const Type *element)
{
    const Type *from = type_scalar(factor->type), *type = type_with_scalar(factor->type, element);
    if (from == element)
        return factor;
    if (from->kind != TYPE_FLOAT && element->kind != TYPE_FLOAT)
        return build_int_cast(rw, factor, type, true);
    if (from->kind != TYPE_FLOAT)
        return build_cast(rw, ARITH_SITOFP, factor, type);
    if (element->kind != TYPE_FLOAT)
        return build_cast(rw, ARITH_FPTOSI, factor, type);
    if (from->width == element->width)
        factor = build_converted_factor(rw, factor, type_float(rw->context, FLOAT_F64));
    return build_cast(rw,
                      type_scalar(factor->type)->width < element->width ? ARITH_EXTF : ARITH_TRUNCF,
                      factor, type);
}

/* A factor of a contraction, or its mask. If it varies along the iterator whose values are the
 * lanes, that is its last dimension. */
typedef struct Factor {
    Rows rows;
    Dims iterators;
} Factor;

static Factor arrange_factor(Rewriter *rw, Value *vector, Dims iterators, int64_t lanes,
                             const Type *element)
{
    Dims order = {0};
    for (int is_last = 0; is_last <= 1; is_last++)
        for (size_t i = 0; i < iterators.count; i++)
            if ((iterators.items[i] == lanes) == is_last)
                dims_push(&order, (int64_t)i);
    Rows rows = rows_transposed(rw, rows_of(rw, vector), LIST_OF(IntList, order));
    for (size_t i = 0; i < rows.count; i++)
        rows.items[i] = build_converted_factor(rw, rows.items[i], element);
    rows.type = type_with_scalar(rows.type, element);
    return (Factor){rows, dims_at(LIST_OF(IntList, iterators), LIST_OF(IntList, order))};
}

/* The order in which to run the iterators: the reductions outermost, so that all rows of the result
 * advance together, and then those of the result. The last of them gives the lanes. */
static Dims iteration_order(const Dims *kept, size_t count)
{
    Dims order = {0};
    for (int64_t i = 0; i < (int64_t)count; i++)
        if (!int_list_holds(LIST_OF(IntList, *kept), i))
            dims_push(&order, i);
    for (size_t i = 0; i < kept->count; i++)
        dims_push(&order, kept->items[i]);
    return order;
}

typedef struct Contraction {
    Factor lhs, rhs, mask; /* The last has no rows if there is no mask. */
    Dims order;            /* See iteration_order(). */
    Dims steps;            /* How often each of those iterators steps: the last only once. */
    int64_t length;        /* Of a row. */
} Contraction;

static Contraction arrange_contraction(Rewriter *rw, const Op *op)
{
    Dims bounds = contraction_bounds(op), kept = contraction_iterators(op, CONTRACTION_ACC);
    Contraction self = {.order = iteration_order(&kept, bounds.count)};
    self.steps = dims_at(LIST_OF(IntList, bounds), LIST_OF(IntList, self.order));
    self.length = vec_last(&self.steps);
    vec_last(&self.steps) = 1;

    int64_t lanes = vec_last(&self.order);
    const Type *element = type_scalar(op_result_type(op));
    self.lhs = arrange_factor(rw, op_operand(op, CONTRACTION_LHS),
                              contraction_iterators(op, CONTRACTION_LHS), lanes, element);
    self.rhs = arrange_factor(rw, op_operand(op, CONTRACTION_RHS),
                              contraction_iterators(op, CONTRACTION_RHS), lanes, element);
    Value *mask = enclosing_mask(op);
    if (mask)
        self.mask =
            arrange_factor(rw, mask, dims_of(identity_permutation(rw->context, bounds.count)),
                           lanes, mask->type->element);
    return self;
}

/* A factor's values at one step, along the iterator that gives the lanes. NULL for no factor. */
static Value *factor_row(Rewriter *rw, const Contraction *self, const Factor *factor,
                         const Dims *step)
{
    if (!factor->rows.items)
        return NULL;
    Dims point = position_before_transpose(LIST_OF(IntList, self->order), step);
    Dims position = dims_at(LIST_OF(IntList, point), LIST_OF(IntList, factor->iterators));
    Pick pick = pick_at(factor->rows, &position);
    if (vec_last(&factor->iterators) == vec_last(&self->order))
        return pick.row;
    return build_broadcast(rw, vector_with_rows(pick.row->type, (size_t)self->length),
                           build_lane(rw, pick.row, pick.lane));
}

bool lower_vector_contract(Rewriter *rw, Op *op)
{
    Op *root = rewriter_before_maskable(rw, op);
    Contraction self = arrange_contraction(rw, op);
    Value *acc = op_operand(op, CONTRACTION_ACC);
    Rows totals = acc->type->kind == TYPE_VECTOR ? rows_of(rw, acc) : rows_of_scalar(rw, acc);
    Value *sum = vector_rank(acc->type) == 0 ? build_lane(rw, totals.items[0], 0) : NULL;
    Dims step = dims_filled(self.steps.count, 0);
    size_t done = 0;
    do {
        Value *lhs = factor_row(rw, &self, &self.lhs, &step);
        Value *rhs = factor_row(rw, &self, &self.rhs, &step);
        Value *mask = factor_row(rw, &self, &self.mask, &step);
        Value *product = build_combination(rw, COMBINE_MUL, lhs, rhs, 0);
        Value **total = &totals.items[done++ % totals.count];
        if (sum)
            sum = reduce_lanes(rw, op, product, mask, sum);
        else
            *total = accumulate(rw, op, product, mask, *total);
    } while (next_position(&step, LIST_OF(IntList, self.steps)));
    if (!sum)
        return replace_with_rows(rw, op, totals);
    return replace_with(rw, root,
                        acc->type->kind == TYPE_VECTOR ? build_broadcast(rw, acc->type, sum) : sum);
}
