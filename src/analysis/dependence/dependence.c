#include "analysis/dependence/dependence.h"

#include "analysis/dependence/wrapping.h"
#include "dialect/affine/affine.h"
#include "dialect/arith/arith.h"
#include "ir/interfaces/buffer.h"
#include "ir/interfaces/view.h"

enum {
    MAX_RANK = 8,
};

/* An element of a memref. A subscript may be unknown. */
typedef struct Address {
    const Value *memref;
    Linear subscripts[MAX_RANK];
    bool may_leave_row; /* A vector access that may run past the end of its row. */
} Address;

static size_t rank_of(const Value *memref)
{
    return memref->type->shape.count;
}

static bool is_tractable(const Value *memref)
{
    return memref->type->kind == TYPE_MEMREF && rank_of(memref) <= MAX_RANK;
}

static Linear read_subscript(Model *model, const Op *access, IndexExpr subscript,
                             Iteration iteration)
{
    bool may_wrap = model->subscripts_may_wrap &&
                    !subscript_is_exact(model->ranges, access, subscript, model->scopes[iteration]);
    if (!may_wrap)
        return model_subscript(model, subscript, iteration);
    return subscript.value ? model_read(model, subscript.value, iteration, READ_SIGNED)
                           : UNKNOWN_LINEAR;
}

static Linear read_view_number(Model *model, const Op *access, Mixed number, Iteration iteration)
{
    return number.value
               ? read_subscript(model, access, (IndexExpr){.value = number.value}, iteration)
               : linear_constant(number.constant);
}

/* A vector stands for any one of its lanes, whatever its mask. */
static void add_lanes(Model *model, const ElementAccess *access, Address *address)
{
    for (size_t i = rank_of(address->memref); i-- > 0;) {
        int64_t dimension = access_lane_dimension(access, i);
        if (dimension < 0)
            continue;
        int64_t lanes = access->vector->shape.items[dimension];
        int64_t size = address->memref->type->shape.items[i];
        Number last = access->vector->flags ? UNKNOWN_NUMBER : number_from(lanes - 1);
        Linear *subscript = &address->subscripts[i];
        *subscript =
            linear_add(*subscript, model_new_variable(model, (Interval){number_from(0), last}));
        address->may_leave_row |=
            !access->stays_in_row && size != DYNAMIC &&
            !model_proves_at_most(model, *subscript, linear_constant(size - 1));
    }
}

/* Restates the address in terms of what its memref is a view of, if the view says how. */
static bool leave_view(Model *model, const Op *access, Iteration iteration, Address *address)
{
    const Op *op = value_op(address->memref);
    const Value *source = view_source(address->memref);
    ViewAxis axes[MAX_RANK];
    if (!source || !is_tractable(source))
        return false;
    if (view_translate(op, axes)) {
        Address inner = *address;
        for (size_t i = 0; i < rank_of(source); i++) {
            Linear position =
                axes[i].dimension < 0 ? linear_constant(0) : inner.subscripts[axes[i].dimension];
            Linear stride = read_view_number(model, access, axes[i].stride, iteration);
            address->subscripts[i] =
                linear_add(read_view_number(model, access, axes[i].offset, iteration),
                           linear_multiply(position, stride));
        }
    } else if (!view_guarantees(op, VIEW_KEEPS_SUBSCRIPTS)) {
        return false;
    }
    address->memref = source;
    return true;
}

static void assume_below_extents(Model *model, Iteration iteration, const Address *address)
{
    for (size_t i = 0; i < rank_of(address->memref); i++)
        model_assume_below(model, address->subscripts[i],
                           model_extent(model, address->memref, i, iteration));
}

static void locate_lane(Model *model, const Op *op, Iteration iteration, Address *address)
{
    ElementAccess access = describe_access(op);
    for (size_t i = 0; i < rank_of(address->memref); i++)
        address->subscripts[i] = read_subscript(model, op, access_subscript(&access, i), iteration);
    add_lanes(model, &access, address);
    /* The lanes that a transfer skips at the end of a view lie in the next one. */
    if (access.is_partial && access.stays_in_row && view_source(address->memref))
        assume_below_extents(model, iteration, address);
}

static void locate_any_element(Model *model, Iteration iteration, Address *address)
{
    Interval natural = {number_from(0), number_from(INT64_MAX)};
    for (size_t i = 0; i < rank_of(address->memref); i++)
        address->subscripts[i] = model_new_variable(model, natural);
    assume_below_extents(model, iteration, address);
}

/* Computes the access's address in the underlying memref, looking through views as
 * far as possible. */
static bool locate(Model *model, const Access *access, Iteration iteration, Address *address)
{
    if (!access_has_place(access))
        return false;
    *address = (Address){.memref = access->within ? access->within : access_buffer(access->op)};
    if (!is_tractable(address->memref))
        return false;
    if (access->within)
        locate_any_element(model, iteration, address);
    else
        locate_lane(model, access->op, iteration, address);
    for (int depth = 0; depth < MAX_VIEW_DEPTH; depth++)
        if (!leave_view(model, access->op, iteration, address))
            break;
    return true;
}

/* Whether the two memrefs, if they overlap at all, are identical. */
static bool coincide(const Model *model, const Value *a, const Value *b)
{
    if (buffer_facts(a)->is_whole && buffer_facts(b)->is_whole)
        return rank_of(a) == rank_of(b);
    return a == b && value_is_invariant(a, model->scopes[ITERATION_FIRST]);
}

/* From the memref's first element, or from its pointer if `with_offset`. */
static Linear position_of(Model *model, const Address *address, bool with_offset)
{
    const Type *type = address->memref->type;
    int64_t strides[MAX_RANK], offset;
    if (!memref_strides(type, strides, &offset) || (with_offset && offset == DYNAMIC))
        return UNKNOWN_LINEAR;
    Linear position = linear_constant(with_offset ? offset : 0);
    for (size_t i = 0; i < type->shape.count; i++) {
        Linear subscript = address->subscripts[i];
        if (strides[i] == DYNAMIC)
            return UNKNOWN_LINEAR;
        if (type->shape.items[i] != DYNAMIC && !address->may_leave_row) {
            model_assume_at_most(model, linear_constant(0), subscript);
            model_assume_below(model, subscript, linear_constant(type->shape.items[i]));
        }
        position = linear_add(position, linear_scale(subscript, strides[i]));
    }
    return position;
}

bool model_assume_same_element(Model *model, Analysis *analysis, const Access *first,
                               const Access *second)
{
    model_assume_reached(model, first->op, model->scopes[ITERATION_FIRST], ITERATION_FIRST);
    model_assume_reached(model, second->op, model->scopes[ITERATION_SECOND], ITERATION_SECOND);
    Address a, b;
    if (!locate(model, first, ITERATION_FIRST, &a) || !locate(model, second, ITERATION_SECOND, &b))
        return false;

    /* In a dense memref, different subscripts are different elements. */
    bool is_same = coincide(model, a.memref, b.memref);
    if (is_same && !a.memref->type->layout && !a.may_leave_row && !b.may_leave_row) {
        for (size_t i = 0; i < rank_of(a.memref); i++)
            model_assume_equal(model, a.subscripts[i], b.subscripts[i]);
        return true;
    }
    if (!is_same && (a.memref->type->element != b.memref->type->element ||
                     !origins_share_pointer(analysis, &first->origins, &second->origins,
                                            model->scopes[ITERATION_FIRST])))
        return false;
    Linear here = position_of(model, &a, !is_same), there = position_of(model, &b, !is_same);
    model_assume_equal(model, here, there);
    return linear_is_known(here) && linear_is_known(there);
}

Linear model_distance(Model *model, const Value *first, const Value *second)
{
    Linear earlier = model_counter(model, first, ITERATION_FIRST);
    return linear_subtract(model_counter(model, second, ITERATION_SECOND), earlier);
}

/* x * n and y * n are equal if x and y are, and otherwise at least n apart. */
static void relate(Model *model, Meaning a, Meaning b, size_t a_shared, size_t b_shared)
{
    const Op *first = value_op(a.value), *second = value_op(b.value);
    const Value *shared = op_operand(first, a_shared);
    if (shared != op_operand(second, b_shared) ||
        !value_is_invariant(shared, model->scopes[ITERATION_FIRST]))
        return;
    if (a.iteration == ITERATION_SHARED && (!value_is_invariant(shared, model->row_scope) ||
                                            value_is_invariant(a.value, model->row_scope) ||
                                            value_is_invariant(b.value, model->row_scope)))
        return;
    Linear n = model_read(model, shared, ITERATION_SHARED, READ_SUBSCRIPT);
    Linear x = model_read(model, op_operand(first, 1 - a_shared), a.iteration, READ_SUBSCRIPT);
    Linear y = model_read(model, op_operand(second, 1 - b_shared), b.iteration, READ_SUBSCRIPT);
    if (n.count == 0 || !model_plainly_at_most(model, linear_constant(0), n))
        return;
    /* No order of the iterations decides between two invariant rows. */
    if (a.iteration == ITERATION_SHARED)
        model_assume_spaced(model, a.form, b.form, n);
    if (model_plainly_at_most(model, x, y))
        model_assume_at_most(model, a.form, b.form);
    if (model_plainly_at_most(model, linear_offset(x, 1), y))
        model_assume_at_most(model, linear_add(a.form, n), b.form);
    if (model_plainly_at_most(model, y, x))
        model_assume_at_most(model, b.form, a.form);
    if (model_plainly_at_most(model, linear_offset(y, 1), x))
        model_assume_at_most(model, linear_add(b.form, n), a.form);
}

static bool is_product(Meaning meaning)
{
    return meaning.reading == READ_SUBSCRIPT && value_op_if(meaning.value, ARITH_MULI);
}

static Linear change_of(Model *model, const Value *value)
{
    Linear before = model_read(model, value, ITERATION_FIRST, READ_SIGNED);
    return linear_subtract(model_read(model, value, ITERATION_SECOND, READ_SIGNED), before);
}

/* Two counts of a coalesced loop are equal if all their digits are, whatever the basis. */
static void relate_digits(Model *model, const Op *split)
{
    for (size_t i = 1; i < split->operand_count; i++)
        if (!value_is_invariant(op_operand(split, i), model->scopes[ITERATION_FIRST]))
            return;
    Linear zero = linear_constant(0);
    for (size_t i = 0; i < split->result_count; i++) {
        Linear change = change_of(model, op_result(split, i));
        if (!model_proves_at_most(model, change, zero) ||
            !model_proves_at_most(model, zero, change))
            return;
    }
    model_assume_equal(model, change_of(model, op_operand(split, 0)), zero);
}

static bool is_first_digit(Meaning meaning)
{
    return meaning.iteration == ITERATION_SECOND && meaning.reading == READ_SIGNED &&
           value_op_if(meaning.value, AFFINE_DELINEARIZE_INDEX) && meaning.value->index == 0;
}

void model_relate_products(Model *model)
{
    size_t count = model->meanings.count;
    for (size_t i = 0; i < count; i++) {
        if (is_first_digit(model->meanings.items[i]) && model->scopes[0] == model->scopes[1])
            relate_digits(model, value_op(model->meanings.items[i].value));
        for (size_t k = 0; k < count && is_product(model->meanings.items[i]); k++) {
            Meaning a = model->meanings.items[i], b = model->meanings.items[k];
            bool is_pair = a.iteration == ITERATION_SHARED
                               ? model->row_scope && b.iteration == ITERATION_SHARED && i < k
                               : a.iteration == ITERATION_FIRST && b.iteration == ITERATION_SECOND;
            for (size_t sides = 0; sides < 4 && is_pair && is_product(b); sides++)
                relate(model, a, b, sides / 2, sides % 2);
        }
    }
}

bool access_is_private(const Access *access, const Op *loop)
{
    for (size_t i = 0; i < access->origins.count; i++) {
        Origin origin = access->origins.items[i];
        if (origin.kind != ORIGIN_ALLOCATION || !value_is_inside(origin.value, loop))
            return false;
    }
    return !access->origins.is_carried;
}
