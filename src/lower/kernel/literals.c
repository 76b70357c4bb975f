/* An array literal is a new box, which in a loop would be an allocation for each iteration. An
 * update gives another value, so whatever reads this one may read what it was filled from instead:
 * the tables of a constant literal, or the elements of a small one. */
#include "dialect/arith/arith.h"
#include "dialect/memref/memref.h"
#include "dialect/reussir/reussir.h"
#include "dialect/scf/scf.h"
#include "ir/effects.h"
#include "ir/fold.h"
#include "ir/interfaces/view.h"
#include "ir/value_names.h"
#include "lower/kernel/kernel.h"

enum {
    /* A read at a variable index becomes one select for each element. */
    MAX_DISSOLVED_ELEMENTS = 16,
};

/* Appends the ops that use the box or an address inside it, each after the op that it uses. */
static void collect_users(const Value *value, OpVec *users)
{
    FOR_EACH_USE (use, value) {
        vec_push(users, use->op);
        if (op_is(use->op, REUSSIR_RC_BORROW) || op_is(use->op, REUSSIR_ARRAY_VIEW))
            collect_users(op_result(use->op, 0), users);
    }
}

/* Whether the op serves only to address the box, or to keep it alive. */
static bool is_upkeep(const Op *op)
{
    return op_is(op, REUSSIR_RC_BORROW) || op_is(op, REUSSIR_ARRAY_VIEW) ||
           op_is(op, REUSSIR_RC_INC) || plainly_released(op);
}

static void erase_box(Rewriter *rw, Value *box, OpVec users)
{
    while (users.count > 0) {
        Op *user = vec_pop(&users);
        if (!op_is_erased(user))
            rewriter_erase_op(rw, user);
    }
    rewriter_erase_op(rw, value_op(box));
}

/* ---- Literals of constants ---- */

/* Whether the value is a table, an element of one, or a record of those. */
static bool comes_from_tables(const Value *value)
{
    const Op *op = value_op(value);
    if (!op)
        return false;
    if (op_is(op, MEMREF_LOAD))
        return value_op_if(op_operand(op, 0), MEMREF_GET_GLOBAL) != NULL;
    for (size_t i = 0; op_is(op, REUSSIR_RECORD_COMPOUND) && i < op->operand_count; i++) {
        if (!comes_from_tables(op_operand(op, i)))
            return false;
    }
    return op_is(op, REUSSIR_RECORD_COMPOUND) || op_is(op, MEMREF_GET_GLOBAL);
}

/* Builds such a value again, for the element at `indices`. */
static Value *read_at(Rewriter *rw, const Value *value, Values indices)
{
    const Op *op = value_op(value);
    if (op_is(op, MEMREF_LOAD))
        return read_at(rw, op_operand(op, 0), indices);
    Map fields = {0};
    for (size_t i = 0; i < op->operand_count; i++)
        map_put(&fields, op_operand(op, i), read_at(rw, op_operand(op, i), indices));
    Value *copy = op_result(rewriter_clone(rw, op, &fields), 0);
    map_free(&fields);
    return op_is(op, MEMREF_GET_GLOBAL) ? build_load(rw, copy, indices) : copy;
}

/* A table that stands for the whole array takes its name, by which a schedule may ask for it. */
static Value *read_element(Rewriter *rw, const Op *fill, const Value *box, Values indices)
{
    Value *element = read_at(rw, op_operand(fill, 0), indices);
    if (op_is(fill, MEMREF_COPY))
        value_copy_names(op_operand(value_op(element), 0), box);
    return element;
}

/* The box that the op fills, or NULL if it is not a literal's. */
static Value *filled_box(const Op *fill)
{
    const Op *view = value_op_if(op_operand(fill, 1), REUSSIR_ARRAY_VIEW);
    const Op *borrow = view ? value_op_if(op_operand(view, 0), REUSSIR_RC_BORROW) : NULL;
    if (!borrow || !comes_from_tables(op_operand(fill, 0)))
        return NULL;
    return value_op_if(op_operand(borrow, 0), REUSSIR_RC_CREATE) ? op_operand(borrow, 0) : NULL;
}

/* A `?` of a literal is one of the numbers that its box was made with. NULL for another dimension.
 */
static Value *dynamic_extent(const Value *box, const Op *dim)
{
    IntList shape = op_operand(dim, 0)->type->shape;
    int64_t which;
    if (!value_constant_int(op_operand(dim, 1), &which) || (uint64_t)which >= shape.count ||
        shape.items[which] != DYNAMIC)
        return NULL;
    size_t position = count_dynamic((IntList){shape.items, (size_t)which});
    return values_at(op_named_operands(value_op(box), "extents"), position);
}

/* A store leaves its loops with nothing to do. */
static void erase_filled_box(Rewriter *rw, const Op *fill, Value *box, OpVec users)
{
    Op *nest = op_ancestor_in(fill, value_block(box));
    erase_box(rw, box, users);
    if (nest && !op_is_erased(nest) && op_is(nest, SCF_FOR) && op_is_dead(nest))
        rewriter_erase_op(rw, nest);
}

static bool read_tables(Rewriter *rw, const Op *fill, Value *box)
{
    OpVec users = {0};
    collect_users(box, &users);
    bool changed = false, is_needed = false;
    for (size_t i = 0; i < users.count; i++) {
        Op *user = users.items[i];
        rewriter_before(rw, user);
        Value *known = op_is(user, MEMREF_DIM) ? dynamic_extent(box, user) : NULL;
        if (op_is(user, MEMREF_LOAD))
            known = read_element(rw, fill, box, values_drop(op_operands(user), 1));
        if (known)
            changed = replace_with(rw, user, known);
        else
            is_needed |= user != fill && !is_upkeep(user);
    }
    if (!is_needed)
        erase_filled_box(rw, fill, box, users);
    vec_free(&users);
    return changed || !is_needed;
}

bool read_literals_in_place(Rewriter *rw, Op *function)
{
    OpVec fills = {0};
    FOR_EACH_NESTED_OP (op, function) {
        if ((op_is(op, MEMREF_COPY) || op_is(op, MEMREF_STORE)) && op_find_attr(op, LITERAL_ATTR))
            vec_push(&fills, op);
    }
    bool changed = false;
    for (size_t i = 0; i < fills.count; i++) {
        Value *box = filled_box(fills.items[i]);
        changed |= box && read_tables(rw, fills.items[i], box);
    }
    vec_free(&fills);
    return changed;
}

/* ---- Small literals of other values ---- */

typedef struct SmallArray {
    Value *box;
    IntList shape;
    size_t count;
    Value *elements[MAX_DISSOLVED_ELEMENTS]; /* In row-major order. */
    const Op *last_store;
} SmallArray;

/* Returns false unless the op makes an array of a few elements that hold no box. */
static bool begin_small_array(const Op *op, SmallArray *array)
{
    if (!op_is(op, REUSSIR_RC_CREATE) || !type_is_box_of(op_result_type(op), REUSSIR_ARRAY_TYPE))
        return false;
    const Type *type = op_result_type(op)->element;
    *array = (SmallArray){op_result(op, 0), type->shape, .count = 1};
    for (size_t i = 0; i < type->shape.count; i++) {
        if ((uint64_t)type->shape.items[i] > MAX_DISSOLVED_ELEMENTS / array->count ||
            type->shape.items[i] == 0)
            return false;
        array->count *= (size_t)type->shape.items[i];
    }
    return type_is_trivial(type->element);
}

/* Returns false unless the store always runs, and is the only one to a fixed element. */
static bool note_element(SmallArray *array, const Op *store)
{
    int64_t position = 0, index;
    for (size_t i = 0; i < array->shape.count; i++) {
        if (!value_constant_int(op_operand(store, 2 + i), &index) || index < 0 ||
            index >= array->shape.items[i])
            return false;
        position = (position * array->shape.items[i]) + index;
    }
    if (store->block != value_block(array->box) || array->elements[position])
        return false;
    array->elements[position] = op_operand(store, 0);
    if (!array->last_store || op_is_before(array->last_store, store))
        array->last_store = store;
    return true;
}

static bool is_filled_then_read(SmallArray *array, OpVec users)
{
    size_t stores = 0;
    for (size_t i = 0; i < users.count; i++) {
        const Op *user = users.items[i];
        bool is_store =
            op_is(user, MEMREF_STORE) && viewed_value(op_operand(user, 1)) == array->box;
        if (is_store ? !note_element(array, user) : !op_is(user, MEMREF_LOAD) && !is_upkeep(user))
            return false;
        stores += is_store;
    }
    for (size_t i = 0; stores == array->count && i < users.count; i++) {
        const Op *reader = op_ancestor_in(users.items[i], value_block(array->box));
        if (op_is(users.items[i], MEMREF_LOAD) &&
            !(reader && op_is_before(array->last_store, reader)))
            return false;
    }
    return stores == array->count;
}

static Value *select_element(Rewriter *rw, const SmallArray *array, Values indices)
{
    Value *position = build_index(rw, 0);
    for (size_t i = 0; i < indices.count; i++) {
        Value *row = build_binary(rw, ARITH_MULI, position, build_index(rw, array->shape.items[i]));
        position = build_binary(rw, ARITH_ADDI, row, values_at(indices, i));
    }
    Value *element = array->elements[0];
    for (size_t i = 1; i < array->count; i++)
        element = build_select(rw, build_cmpi(rw, CMPI_EQ, position, build_index(rw, (int64_t)i)),
                               array->elements[i], element);
    return element;
}

static bool dissolve(Rewriter *rw, SmallArray *array)
{
    OpVec users = {0};
    collect_users(array->box, &users);
    bool applies = is_filled_then_read(array, users);
    for (size_t i = 0; applies && i < users.count; i++) {
        Op *load = users.items[i];
        if (!op_is(load, MEMREF_LOAD))
            continue;
        rewriter_before(rw, load);
        replace_with(rw, load, select_element(rw, array, values_drop(op_operands(load), 1)));
    }
    if (applies)
        erase_box(rw, array->box, users);
    vec_free(&users);
    return applies;
}

/* Outside a loop the array costs one allocation, and reading it is quicker than selecting. */
bool dissolve_small_arrays(Rewriter *rw, Op *function)
{
    OpVec boxes = {0};
    op_collect(function, REUSSIR_RC_CREATE, &boxes);
    bool changed = false;
    for (size_t i = 0; i < boxes.count; i++) {
        SmallArray array;
        if (begin_small_array(boxes.items[i], &array) && op_enclosing(boxes.items[i], SCF_FOR))
            changed |= dissolve(rw, &array);
    }
    vec_free(&boxes);
    return changed;
}
