/* Packing: a load reads from a dense copy, whose dimensions are the loops that its address
 * depends on. The copy is made by a clone of those loops around the load, so the kernel then
 * reads it in order. */
#include "analysis/integers/guards.h"
#include "analysis/integers/model.h"
#include "analysis/memory/accesses.h"
#include "analysis/memory/alignment.h"
#include "analysis/names.h"
#include "dialect/memref/memref.h"
#include "dialect/reussir/reussir.h"
#include "dialect/scf/bounds.h"
#include "dialect/vector/vector.h"
#include "ir/effects.h"
#include "passes/licm.h"
#include "rewrites/loops/conditions.h"
#include "rewrites/loops/nest.h"
#include "rewrites/loops/rearrangements.h"
#include "rewrites/loops/scheduling.h"
#include "rewrites/loops/scratch.h"

enum {
    MAX_DEPTH = 16,
    MAX_ADDRESS_STEPS = 256,
    MAX_COPY_GIB = 4,
};

#define MAX_COPY_BYTES ((double)((uint64_t)MAX_COPY_GIB << 30))

typedef struct Pack {
    Op *load;
    OpVec parts; /* Of the rearrangement whose first load it is. */
    Op *read;    /* The last of those. */
    size_t depth;
    Op *loops[MAX_DEPTH]; /* Around the load, outermost first. */
    bool is_dimension[MAX_DEPTH];
    /* For each loop, the first subscript of the load that depends on it. */
    size_t subscript[MAX_DEPTH];
    bool is_irregular; /* The address may come back to where it was, as `k % 8` does. */
} Pack;

static bool has_lanes(const Pack *pack)
{
    return pack->read == pack->load ? describe_access(pack->load).vector != NULL
                                    : op_result_type(pack->read)->kind == TYPE_VECTOR;
}

/* ---- Deciding ---- */

static bool is_linear(const Op *op)
{
    if (op_is(op, ARITH_MULI))
        return value_constant(op_operand(op, 0)) || value_constant(op_operand(op, 1));
    return op_is(op, ARITH_ADDI) || op_is(op, ARITH_SUBI) ||
           (op_has_trait(op, CAST_LIKE) &&
            op_result_type(op)->width >= op_operand(op, 0)->type->width);
}

/* Marks the loops whose variables the value is computed from, if it is computed
 * from nothing else. */
static bool trace_address(Pack *pack, const Value *value, size_t subscript, int *steps)
{
    if (!value_is_inside(value, pack->loops[0]))
        return true;
    for (size_t i = 0; i < pack->depth; i++) {
        if (value == for_induction(pack->loops[i])) {
            pack->is_dimension[i] = true;
            pack->subscript[i] = subscript;
            return true;
        }
    }
    const Op *op = value_op(value);
    if (!op || op->region_count != 0 || op_own_effects(op) != 0 || ++*steps > MAX_ADDRESS_STEPS)
        return false;
    pack->is_irregular |= !is_linear(op) && !value_is_invariant(value, pack->loops[0]);
    for (size_t i = 0; i < op->operand_count; i++)
        if (!trace_address(pack, op_operand(op, i), subscript, steps))
            return false;
    return true;
}

static bool trace_load(Pack *pack, const Op *load)
{
    int steps = 0;
    for (size_t i = access_indices(load).count; i-- > 0;)
        if (!trace_address(pack, values_at(access_indices(load), i), i, &steps))
            return false;
    return true;
}

static bool bounds_are_available(const Op *loop, const Op *outside)
{
    return value_can_leave(for_lower(loop), outside) && value_can_leave(for_upper(loop), outside) &&
           value_can_leave(for_step(loop), outside);
}

static bool has_static_size(const Op *loop, uint64_t *trips)
{
    return for_constant_trips(loop, trips) && *trips <= INT32_MAX;
}

/* The size of the copy, if each dimension that is known only at run time has one slot. */
static double static_bytes(const Pack *pack)
{
    const Type *type = op_result_type(pack->read);
    int64_t element = type_is_reussir(type) ? type_extent(type).size : type_scalar(type)->width / 8;
    double bytes = (double)MAX(element, 1) *
                   (double)(type->kind == TYPE_VECTOR ? type_element_count(type) : 1);
    for (size_t i = 0; i < pack->depth; i++) {
        uint64_t trips;
        if (pack->is_dimension[i] && has_static_size(pack->loops[i], &trips))
            bytes *= (double)trips;
    }
    return bytes;
}

/* Whether this loop's step is smaller than the range that other loops add to the same subscript,
 * so that iterations may load the same element. Such an element, as in a[i + j], is copied once
 * for each of them. */
static bool may_repeat_elements(const Pack *pack, size_t dimension)
{
    double slots = 1;
    for (size_t i = 0; i < pack->depth; i++) {
        uint64_t trips;
        if (i == dimension || !pack->is_dimension[i] ||
            pack->subscript[i] != pack->subscript[dimension])
            continue;
        if (!has_static_size(pack->loops[i], &trips))
            return true;
        slots *= (double)trips;
    }
    int64_t step;
    return slots > (for_scaled_step(pack->loops[dimension], 1, &step) ? (double)step : 1);
}

/* Whether the copy is within the size limit. If it may be far larger than its source, a run-time
 * test checks that too, where one is possible. */
static bool copy_fits(LoopEditor *editor, const Pack *pack)
{
    double bytes = static_bytes(pack), known_bytes = bytes;
    bool may_outgrow_source = false;
    OpVec dynamic = {0};
    for (size_t i = 0; i < pack->depth; i++) {
        uint64_t trips;
        if (!pack->is_dimension[i] || has_static_size(pack->loops[i], &trips))
            continue;
        if (for_constant_trips(pack->loops[i], &trips))
            known_bytes *= (double)trips;
        may_outgrow_source |= pack->is_irregular || may_repeat_elements(pack, i);
        vec_push(&dynamic, pack->loops[i]);
    }
    if (may_outgrow_source)
        assume_few_trips(editor, &dynamic, MAX_COPY_BYTES / MAX(bytes, 1));
    vec_free(&dynamic);
    return known_bytes <= MAX_COPY_BYTES ||
           refuse(editor, pack->load,
                  "a copy of all that this loads would pass the limit of %d GiB; pack before a "
                  "loop further in",
                  MAX_COPY_GIB);
}

static bool plan_pack(LoopEditor *editor, Op *loop, Pack *pack)
{
    const Op *load = pack->load;
    for (const Op *op = load; op != loop; op = op_parent(op)) {
        if (guard_of(op_parent(op)).condition)
            return refuse(editor, load,
                          "this index is not proved to be in bounds, so a copy could read too far; "
                          "an `if` around the loops that compares the extents may prove it");
        if (!op_is(op_parent(op), SCF_FOR) || ++pack->depth > MAX_DEPTH)
            return refuse(editor, load,
                          "this load is conditional, so a copy could read out of bounds");
    }
    Op *around = pack->load;
    for (size_t i = pack->depth; i-- > 0;) {
        pack->loops[i] = around = op_parent(around);
        if (!require_counted_loop(editor, around))
            return false;
        if (!bounds_are_available(around, loop))
            return refuse(editor, around,
                          "the bounds of this loop are not known before the packed one");
    }
    for (size_t i = 0; i < pack->parts.count; i++)
        if (op_is_load(pack->parts.items[i]) && !trace_load(pack, pack->parts.items[i]))
            return refuse(editor, load,
                          "this address is computed from more than loop variables and invariants");
    const Type *vector = describe_access(load).vector;
    if (vector && (vector->shape.count != 1 || vector->flags))
        return refuse(editor, load, "only a load of one row of scalars can be packed");
    if (value_is_inside(access_buffer(load), loop))
        return refuse(editor, load, "this buffer is defined inside the loop");
    return copy_fits(editor, pack);
}

static bool stays_unchanged(LoopEditor *editor, const Op *loop, const Op *load)
{
    AccessVec accesses = {0};
    collect_accesses(editor->analysis, loop, loop, &accesses);
    Access read = {load, ACCESS_BUFFER,
                   .origins = origins_of(editor->analysis, access_buffer(load), loop)};
    bool holds = true;
    for (size_t i = 0; i < accesses.count && holds; i++) {
        const Access *other = &accesses.items[i];
        Assumption assumption;
        Aliasing aliasing = editor->checks == CHECKS_OFF
                                ? ALIAS_NO
                                : accesses_interfere(editor->analysis, &read, other, &assumption);
        if (aliasing == ALIAS_UNLESS_DISTINCT &&
            assume_no_overlap(editor, &read.origins, &other->origins, &assumption))
            continue;
        if (other->kind == ACCESS_PANIC)
            holds = refuse(editor, other->op, "this guard may be what keeps the load in bounds");
        else if (aliasing != ALIAS_NO)
            holds = refuse(editor, other->op, "this may write the buffer while the loop runs");
    }
    vec_free(&accesses);
    return holds || refuse(editor, load, "the load to be packed is here");
}

/* ---- Rewriting ---- */

/* The value for use at the insertion point, which is outside `scope`. */
static Value *recompute(Rewriter *rw, Value *value, const Op *scope, Map *mapping)
{
    if (map_has(mapping, value) || !value_is_inside(value, scope))
        return mapped_value(mapping, value);
    const Op *op = value_op(value);
    for (size_t i = 0; i < op->operand_count; i++)
        recompute(rw, op_operand(op, i), scope, mapping);
    rewriter_clone(rw, op, mapping);
    return mapped_value(mapping, value);
}

static Value *allocate(LoopEditor *editor, const Pack *pack)
{
    Rewriter *rw = editor->rw;
    Op *loop = pack->loops[0];
    for (size_t i = 0; i < pack->depth; i++)
        for (size_t k = 0; k < FOR_CONTROL_OPERANDS; k++)
            hoist_value(rw, op_operand(pack->loops[i], k), loop);
    rewriter_before(rw, loop);
    IntVec shape = {0};
    ValueVec sizes = {0};
    for (size_t i = 0; i < pack->depth; i++) {
        uint64_t trips;
        if (!pack->is_dimension[i])
            continue;
        bool is_static = has_static_size(pack->loops[i], &trips);
        vec_push(&shape, is_static ? (int64_t)trips : DYNAMIC);
        if (!is_static)
            vec_push(&sizes, build_int_cast(rw, build_trip_count(rw, pack->loops[i]),
                                            type_index(rw->context), false));
    }
    const Type *element = op_result_type(pack->read);
    if (has_lanes(pack)) {
        vec_push(&shape, element->shape.items[0]);
        element = element->element;
    }
    const Type *type = type_memref(LIST_OF(IntList, shape), element, NULL, NULL);
    Value *buffer = build_scratch(editor, type, VALUES_IN(sizes), loop, loop, "a packed copy");
    vec_free(&shape);
    vec_free(&sizes);
    return buffer;
}

/* The subscripts in the copy: how many iterations each of its loops has had. */
static void build_slot(Rewriter *rw, const Pack *pack, const Map *mapping, ValueVec *slot)
{
    slot->count = 0;
    for (size_t i = 0; i < pack->depth; i++) {
        if (!pack->is_dimension[i])
            continue;
        const Op *loop = pack->loops[i];
        Value *count =
            build_iterations_before(rw, loop, mapped_value(mapping, for_induction(loop)));
        vec_push(slot, build_int_cast(rw, count, type_index(rw->context), false));
    }
    if (has_lanes(pack))
        vec_push(slot, build_index(rw, 0));
}

/* A loop that the address does not depend on matters only in whether it runs at all. */
static void enter_loop(Rewriter *rw, const Op *loop, bool is_dimension, Map *mapping)
{
    uint64_t trips;
    if (is_dimension) {
        Op *copy = build_for(rw, for_lower(loop), for_upper(loop), for_step(loop), NO_VALUES);
        for_set_unsigned(rw, copy, for_is_unsigned(loop));
        name_after(for_induction(copy), for_induction(loop), "pack");
        map_put(mapping, for_induction(loop), for_induction(copy));
        rewriter_in_body(rw, for_body(copy));
    } else if (!for_constant_trips(loop, &trips) || trips == 0) {
        rewriter_in_body(rw, if_then(build_if(rw, NO_TYPES, build_loop_starts(rw, loop), false)));
    }
}

static void replace_read(Rewriter *rw, const Pack *pack, Value *loaded)
{
    rewriter_replace_op(rw, pack->read, VALUES(loaded));
    for (size_t i = pack->parts.count - 1; i-- > 0;)
        rewriter_erase_op(rw, pack->parts.items[i]);
}

static void pack_load(LoopEditor *editor, const Pack *pack)
{
    Rewriter *rw = editor->rw;
    Op *load = pack->load;
    Value *buffer = allocate(editor, pack);
    name_after(buffer, array_behind(access_buffer(load)), "pack");
    Map mapping = {0};
    ValueVec slot = {0};
    rewriter_before(rw, pack->loops[0]);
    rw->location = load->location;
    /* The copy follows the layout of the source, which is the side that is not in the cache. */
    for (size_t subscript = 0; subscript < MAX(access_indices(load).count, 1); subscript++)
        for (size_t i = 0; i < pack->depth; i++)
            if (pack->subscript[i] == subscript)
                enter_loop(rw, pack->loops[i], pack->is_dimension[i], &mapping);
    Value *loaded = recompute(rw, op_result(pack->read, 0), pack->loops[0], &mapping);
    build_slot(rw, pack, &mapping, &slot);
    (has_lanes(pack) ? build_vector_store : build_store)(rw, loaded, buffer, VALUES_IN(slot));

    map_clear(&mapping);
    rewriter_before(rw, pack->read);
    build_slot(rw, pack, &mapping, &slot);
    loaded = has_lanes(pack) ? build_vector_load(rw, loaded->type, buffer, VALUES_IN(slot))
                             : build_load(rw, buffer, VALUES_IN(slot));
    replace_read(rw, pack, loaded);
    map_free(&mapping);
    vec_free(&slot);
}

static bool loads_from(const Op *op, Values memrefs)
{
    for (size_t i = 0; op_is_load(op) && i < memrefs.count; i++)
        if (access_buffer(op) == values_at(memrefs, i))
            return true;
    return false;
}

bool loop_pack(LoopEditor *editor, Op *loop, Values memrefs)
{
    VEC(Pack) packs = {0};
    Map planned = {0};
    bool may_pack = require_counted_loop(editor, loop);
    FOR_EACH_NESTED_OP (op, loop) {
        if (!may_pack || !loads_from(op, memrefs) || map_has(&planned, op))
            continue;
        Pack pack = {.load = op};
        find_rearrangement(op, &pack.parts);
        pack.read = vec_last(&pack.parts);
        for (size_t i = 0; i < pack.parts.count; i++)
            map_add(&planned, pack.parts.items[i]);
        vec_push(&packs, pack);
        may_pack = plan_pack(editor, loop, &vec_last(&packs)) && stays_unchanged(editor, loop, op);
    }
    if (may_pack && packs.count == 0)
        may_pack = refuse(editor, loop, "this loop does not load from that buffer");
    if (may_pack)
        keep_as_written(editor, loop, loop);
    for (size_t i = 0; i < packs.count && may_pack; i++)
        pack_load(editor, &packs.items[i]);
    for (size_t i = 0; i < packs.count; i++)
        vec_free(&packs.items[i].parts);
    map_free(&planned);
    vec_free(&packs);
    return may_pack;
}
