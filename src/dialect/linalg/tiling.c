/* A structured op as a loop nest. */
#include "dialect/affine/affine.h"
#include "dialect/arith/arith.h"
#include "dialect/linalg/hooks.h"
#include "dialect/memref/memref.h"
#include "dialect/tensor/tensor.h"

MixedList build_loop_ranges(Rewriter *rw, const Op *op)
{
    AttrList maps = structured_maps(op);
    size_t count = structured_loop_count(op);
    Mixed *ranges = ARENA_ARRAY(context_arena(rw->context), Mixed, count);
    for (size_t i = 0; i < maps.count; i++) {
        AffineExprList subscripts = attr_map(maps.items[i]).results;
        for (size_t dim = 0; dim < subscripts.count; dim++) {
            if (subscripts.items[dim]->kind != AFFINE_DIM)
                continue;
            size_t loop = (size_t)subscripts.items[dim]->value;
            OperandDim source = find_loop_source(maps, loop);
            if (source.operand == i && source.dim == dim)
                ranges[loop] = build_shaped_size(rw, op_operand(op, i), dim);
        }
    }
    return (MixedList){ranges, count};
}

Value *build_subscript(Rewriter *rw, const AffineExpr *subscript, Values counters)
{
    if (subscript->kind == AFFINE_DIM)
        return values_at(counters, (size_t)subscript->value);
    AffineMap map = {counters.count, 0, {&subscript, 1}};
    return build_mixed(rw, build_folded_affine(rw, AFFINE_APPLY, map, mixed_list_of(counters)));
}

/* Appends an operand's subscripts, and returns them. */
static Values build_subscripts(Rewriter *rw, AffineMap map, Values counters, ValueVec *all)
{
    size_t start = all->count;
    for (size_t i = 0; i < map.results.count; i++) {
        Value *subscript = build_subscript(rw, map.results.items[i], counters);
        vec_push(all, subscript);
    }
    return values_drop(VALUES_IN(*all), start);
}

/* Maps the body's arguments to the elements that it reads. */
static void load_elements(Rewriter *rw, const Op *op, Values counters, Map *mapping)
{
    ValueVec subscripts = {0};
    for (size_t i = 0; i < op->operand_count; i++) {
        Value *element = op_operand(op, i);
        if (!structured_reads(op, i))
            continue;
        if (element->type->kind == TYPE_MEMREF)
            element = build_load(
                rw, element, build_subscripts(rw, structured_map(op, i), counters, &subscripts));
        map_put(mapping, structured_element(op, i), element);
    }
    vec_free(&subscripts);
}

static void clone_body(Rewriter *rw, const Block *body, Values counters, Map *mapping)
{
    for (const Op *op = body->first; op != body->last; op = op->next) {
        if (op_is(op, LINALG_INDEX))
            map_put(mapping, op_result(op, 0), values_at(counters, (size_t)op_int_attr(op, "dim")));
        else
            rewriter_clone(rw, op, mapping);
    }
}

void linalg_build_point(Rewriter *rw, const Op *op, Values counters)
{
    Map mapping = {0};
    ValueVec subscripts = {0};
    Span inits = op_init_positions(op);
    load_elements(rw, op, counters, &mapping);
    for (size_t i = 0; i < inits.count; i++)
        build_subscripts(rw, structured_map(op, inits.start + i), counters, &subscripts);
    clone_body(rw, structured_body(op), counters, &mapping);
    for (size_t i = 0, start = 0; i < inits.count; i++) {
        Value *init = op_operand(op, inits.start + i);
        build_store(rw, mapped_value(&mapping, structured_yielded(op, i)), init,
                    values_slice(VALUES_IN(subscripts), start, init->type->shape.count));
        start += init->type->shape.count;
    }
    vec_free(&subscripts);
    map_free(&mapping);
}
