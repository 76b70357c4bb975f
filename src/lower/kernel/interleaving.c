/* Vector code over an array of records.
 *
 * The vectorizer loads and stores a record for each lane, which the schedules can still analyse.
 * Where those records are neighbours, it is much faster to move them all as one long vector, in
 * which the members are interleaved, and to sort them out with shuffles. */
#include "analysis/memory/accesses.h"
#include "dialect/arith/arith.h"
#include "dialect/memref/memref.h"
#include "dialect/reussir/reussir.h"
#include "dialect/vector/vector.h"
#include "ir/effects.h"
#include "lower/kernel/kernel.h"

enum {
    /* The most numbers to a record. Beyond it, the shuffles cost more than they save. */
    MAX_STRIDE = 8,
};

/* How many numbers of that type a record has room for; 0 if it is not worth shuffling. */
static int64_t stride_of(const Type *record, const Type *number)
{
    if (!type_is_compound(record) || !type_is_trivial(record) || !fills_whole_bytes(number))
        return 0;
    int64_t stride = type_extent(record).size / type_extent(number).size;
    return stride <= MAX_STRIDE ? stride : 0;
}

static bool lies_after(Ranges *ranges, const Op *first, const Op *access, size_t elements)
{
    const Type *buffer = access_buffer(first)->type;
    Model model = {.ranges = ranges};
    int64_t distance;
    bool holds = !buffer->layout && !buffer->memory_space && access->block == first->block &&
                 columns_between(&model, first, access, &distance) && distance == (int64_t)elements;
    model_free(&model);
    return holds;
}

/* A view of `count` numbers that start at the record which `access` addresses. */
static Value *build_numbers(Rewriter *rw, const Op *access, const Type *number, int64_t count)
{
    ValueVec operands = {0};
    vec_push(&operands, access_buffer(access));
    values_append(&operands, access_indices(access));
    Value *view = build_value(rw, REUSSIR_ARRAY_REINTERPRET,
                              type_memref(INTS(count), number, NULL, NULL), VALUES_IN(operands));
    vec_free(&operands);
    return view;
}

/* ---- Loads ---- */

/* The load of the record that the value is a member of, at any depth, or NULL. */
static Op *find_member(const Value *value, int64_t *offset)
{
    *offset = 0;
    for (const Op *extract; (extract = value_op_if(value, REUSSIR_RECORD_EXTRACT));) {
        value = op_operand(extract, 0);
        *offset += member_offset(value->type, (size_t)op_int_attr(extract, "index"));
    }
    return value_op_if(value, MEMREF_LOAD);
}

static bool only_reads_until(const Op *first, const Op *last)
{
    const Op *op = first;
    while (op && op != last && !(op_effects(op) & ~(unsigned)EFFECT_READ))
        op = op->next;
    return op == last;
}

/* If the lanes are one member of neighbouring records, which memory holds unchanged from the first
 * load to the last, returns that last load. */
static Op *gathers_member(Ranges *ranges, const Op *gather, const Op *first, int64_t offset)
{
    Op *load = NULL;
    for (size_t lane = 0; lane < gather->operand_count; lane++) {
        const Op *previous = load ? load : first;
        int64_t in_lane;
        load = find_member(op_operand(gather, lane), &in_lane);
        if (!load || in_lane != offset || !lies_after(ranges, first, load, lane) ||
            !only_reads_until(previous, load))
            return NULL;
    }
    return load;
}

/* Erases the extracts that led to the value, and the load, as far as nothing else uses them. */
static void erase_unused_source(Rewriter *rw, Value *value)
{
    while (value && !value_is_used(value)) {
        Op *op = value_op(value);
        value = op_is(op, REUSSIR_RECORD_EXTRACT) ? op_operand(op, 0) : NULL;
        rewriter_erase_op(rw, op);
    }
}

/* Each member loads the records anew, and the back end keeps one of those loads. */
static void deinterleave(Rewriter *rw, Ranges *ranges, Op *gather)
{
    const Type *type = op_result_type(gather), *number = type->element;
    int64_t offset, width = (int64_t)gather->operand_count;
    const Op *first = find_member(op_operand(gather, 0), &offset);
    int64_t stride = first && type->shape.count == 1 ? stride_of(op_result_type(first), number) : 0;
    Op *last = stride != 0 ? gathers_member(ranges, gather, first, offset) : NULL;
    if (!last)
        return;
    rewriter_before(rw, last);
    Value *view = build_numbers(rw, first, number, width * stride);
    Value *all = build_vector_load(rw, type_vector(view->type->shape, number), view,
                                   VALUES(build_index(rw, 0)));
    IntVec mask = {0};
    for (int64_t lane = 0; lane < width; lane++)
        vec_push(&mask, (lane * stride) + (offset / type_extent(number).size));
    ValueVec scalars = {0};
    values_append(&scalars, op_operands(gather));
    rewriter_replace_op(rw, gather, VALUES(build_shuffle(rw, all, all, LIST_OF(IntList, mask))));
    for (size_t i = 0; i < scalars.count; i++)
        erase_unused_source(rw, scalars.items[i]);
    vec_free(&scalars);
    vec_free(&mask);
}

/* ---- Stores ---- */

/* The numbers that a record is built of, in memory order. */
typedef struct Members {
    Value *items[MAX_STRIDE];
    size_t count;
} Members;

static bool append_members(Value *value, Members *members)
{
    if (fills_whole_bytes(value->type) && members->count < MAX_STRIDE) {
        members->items[members->count++] = value;
        return value->type->width == members->items[0]->type->width;
    }
    const Op *compound = value_op_if(value, REUSSIR_RECORD_COMPOUND);
    IntList order = compound ? members_in_memory_order(value->type) : (IntList){0};
    for (size_t i = 0; i < order.count; i++) {
        if (!append_members(op_operand(compound, (size_t)order.items[i]), members))
            return false;
    }
    return compound != NULL;
}

/* Whether the op stores a record that is built of numbers of one width, and so has no padding. */
static bool stores_members(const Op *op, Members *members)
{
    members->count = 0;
    return op_is(op, MEMREF_STORE) && type_is_compound(op_operand(op, 0)->type) &&
           append_members(op_operand(op, 0), members) && members->count != 0;
}

/* The width of a vector whose first lane is one of the members; 0 if there is none. */
static size_t width_of_source(const Members *members)
{
    for (size_t i = 0; i < members->count; i++) {
        const Op *extract = value_op_if(members->items[i], VECTOR_EXTRACT);
        if (extract && op_operand(extract, 0)->type->shape.count == 1 &&
            op_ints_attr(extract, "static_position").items[0] == 0)
            return (size_t)op_operand(extract, 0)->type->shape.items[0];
    }
    return 0;
}

/* Appends `first` and the stores of the next lanes, if nothing between them has any effect. */
static bool find_stores(Ranges *ranges, Op *first, size_t width, OpVec *stores)
{
    for (Op *op = first; op && stores->count < width; op = op->next) {
        Members members;
        if (stores_members(op, &members) && lies_after(ranges, first, op, stores->count))
            vec_push(stores, op);
        else if (op_effects(op) != 0)
            return false;
    }
    return stores->count == width;
}

/* The members from `from` up to `to`, one after another, each in all lanes. */
static Value *concatenate(Rewriter *rw, Value *const *vectors, size_t from, size_t to)
{
    if (to - from == 1)
        return vectors[from];
    size_t middle = (from + to + 1) / 2;
    Value *low = concatenate(rw, vectors, from, middle);
    Value *high = concatenate(rw, vectors, middle, to);
    IntVec mask = {0};
    while ((int64_t)mask.count < low->type->shape.items[0] + high->type->shape.items[0])
        vec_push(&mask, (int64_t)mask.count);
    Value *both = build_shuffle(rw, low, high, LIST_OF(IntList, mask));
    vec_free(&mask);
    return both;
}

/* One member of each stored record, of type `own`, as a vector of `number`s. */
static Value *collect_member(Rewriter *rw, OpVec stores, size_t member, const Type *own,
                             const Type *number)
{
    ValueVec lanes = {0};
    for (size_t i = 0; i < stores.count; i++) {
        Members members = {0};
        append_members(op_operand(stores.items[i], 0), &members);
        vec_push(&lanes, members.items[member]);
    }
    const Type *type = type_vector(INTS((int64_t)stores.count), number);
    Value *vector = build_from_elements(rw, type_with_scalar(type, own), VALUES_IN(lanes));
    vec_free(&lanes);
    return vector->type == type ? vector : build_cast(rw, ARITH_BITCAST, vector, type);
}

static void store_interleaved(Rewriter *rw, OpVec stores, const Members *members)
{
    size_t stride = members->count, width = stores.count;
    const Type *number = members->items[0]->type;
    for (size_t i = 0; i < stride; i++) {
        if (members->items[i]->type != number)
            number = type_integer(rw->context, number->width);
    }
    Value *vectors[MAX_STRIDE];
    rewriter_before(rw, vec_last(&stores));
    for (size_t i = 0; i < stride; i++)
        vectors[i] = collect_member(rw, stores, i, members->items[i]->type, number);
    IntVec mask = {0};
    for (size_t i = 0; i < width * stride; i++)
        vec_push(&mask, (int64_t)((i % stride * width) + (i / stride)));
    Value *all = concatenate(rw, vectors, 0, stride);
    all = build_shuffle(rw, all, all, LIST_OF(IntList, mask));
    Value *view = build_numbers(rw, stores.items[0], number, (int64_t)mask.count);
    build_vector_store(rw, all, view, VALUES(build_index(rw, 0)));
    for (size_t i = 0; i < width; i++)
        rewriter_erase_op(rw, stores.items[i]);
    vec_free(&mask);
}

static void interleave(Rewriter *rw, Ranges *ranges, Op *store)
{
    Members members;
    size_t width = stores_members(store, &members) ? width_of_source(&members) : 0;
    OpVec stores = {0};
    if (width > 1 && find_stores(ranges, store, width, &stores))
        store_interleaved(rw, stores, &members);
    vec_free(&stores);
}

void merge_record_accesses(Rewriter *rw, Op *module)
{
    if (!op_may_exist(rw->context, VECTOR_FROM_ELEMENTS) &&
        !op_may_exist(rw->context, VECTOR_EXTRACT))
        return;
    OpVec found = {0};
    FOR_EACH_NESTED_OP (op, module) {
        if (op_is(op, VECTOR_FROM_ELEMENTS) || op_is(op, MEMREF_STORE))
            vec_push(&found, op);
    }
    Ranges ranges = {0};
    for (size_t i = 0; i < found.count; i++) {
        Op *op = found.items[i];
        if (!op_is_erased(op))
            (op_is(op, MEMREF_STORE) ? interleave : deinterleave)(rw, &ranges, op);
    }
    ranges_free(&ranges);
    vec_free(&found);
}
