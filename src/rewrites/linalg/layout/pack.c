/* Packing stores each tile of an operand in one piece. The op gets a loop within each tile. */
#include "dialect/affine/affine.h"
#include "dialect/tensor/tensor.h"
#include "ir/fold.h"
#include "ir/permutation.h"
#include "rewrites/linalg/layout/extra_iterations.h"
#include "rewrites/linalg/layout/layout.h"
#include "rewrites/linalg/legality.h"
#include "rewrites/linalg/tiling/nest.h"

/* ---- linalg.pack and linalg.unpack ---- */

/* An empty `outer` is left unstated. */
static Op *build_relayout(Rewriter *rw, const OpDef *def, Packing packing, Value *padding)
{
    Context *context = rw->context;
    bool packs = def == LINALG_PACK;
    ValueVec operands = {0};
    values_append(&operands, packs ? VALUES(packing.plain, packing.packed)
                                   : VALUES(packing.packed, packing.plain));
    if (padding)
        vec_push(&operands, padding);
    size_t first_tile = operands.count;
    const Attr *tiles = mixed_list_split(context, packing.tiles, &operands);
    const Attr *outer =
        packing.outer.count != 0 ? attr_int_array(context, 64, packing.outer) : NULL;
    int64_t segments[] = {1, 1, padding != NULL, (int64_t)(operands.count - first_tile)};
    Op *op = build_op(rw, def, .operands = VALUES_IN(operands),
                      .results = TYPES(operands.items[1]->type),
                      .attrs = ATTRS({"outer_dims_perm", outer},
                                     {"inner_dims_pos", attr_int_array(context, 64, packing.tiled)},
                                     {"static_inner_tiles", tiles}),
                      .segments = {segments, packs ? COUNT_OF(segments) : 0});
    vec_free(&operands);
    return op;
}

/* A tensor.empty to pack into. */
static Value *build_packed_empty(Rewriter *rw, Packing packing)
{
    Context *context = rw->context;
    MixedList plain = build_shaped_sizes(rw, packing.plain);
    size_t count = plain.count + packing.tiles.count;
    Mixed *sizes = ARENA_ARRAY(context_arena(context), Mixed, count);
    for (size_t i = 0; i < plain.count; i++)
        sizes[i] = plain.items[packing.outer.count != 0 ? (size_t)packing.outer.items[i] : i];
    AffineMap quotient = {0, 2,
                          AFFINE_EXPRS(affine_binary(AFFINE_CEIL_DIV, affine_symbol(context, 0),
                                                     affine_symbol(context, 1)))};
    for (size_t i = 0; i < packing.tiles.count; i++) {
        Mixed *outer = &sizes[packing.outer.count != 0 ? packing_outer_dim(packing, i)
                                                       : (size_t)packing.tiled.items[i]];
        sizes[plain.count + i] = packing.tiles.items[i];
        *outer =
            build_folded_affine(rw, AFFINE_APPLY, quotient, MIXED(*outer, packing.tiles.items[i]));
    }
    return build_tensor_empty(rw, (MixedList){sizes, count}, packing.plain->type->element);
}

/* ---- Packing an op ---- */

typedef struct Packer {
    LoopEditor *editor;
    Op *op;
    IntList order;
    Mixed *tiles;  /* For each old loop; 0 if it has none. */
    IntVec packed; /* The old loops that have tiles, in the new order. */
    AttrList zeros;
} Packer;

static bool divides(int64_t tile, int64_t size)
{
    return tile == 1 || (tile != DYNAMIC && size != DYNAMIC && size % tile == 0);
}

static bool require_plain_subscripts(const Packer *packer, size_t loop)
{
    const Op *op = packer->op;
    for (size_t i = 0; i < op->operand_count; i++) {
        AffineMap map = structured_map(op, i);
        int64_t plain = affine_map_find_dim(map, loop);
        for (size_t dim = 0; dim < map.results.count; dim++)
            if ((int64_t)dim != plain && affine_uses_dim(map.results.items[dim], loop))
                return refuse(packer->editor, op,
                              "loop #%zu has to be a whole subscript of operand #%zu, and only one",
                              loop, i);
        if (plain >= 0 && (!packer->zeros.items[i] || op_operand(op, i)->type->kind != TYPE_TENSOR))
            return refuse(packer->editor, op, "operand #%zu has no zero to pad its tiles with", i);
    }
    return true;
}

/* `sizes` has the size of each loop's tiles, DYNAMIC, or 0. */
static bool plan_packing(Packer *packer, IntList sizes)
{
    const Op *op = packer->op;
    Arena *arena = context_arena(op_context(op));
    bool *grows = ARENA_ARRAY(arena, bool, sizes.count);
    /* A loop without tiles stays outside those within tiles, as if its tiles had size 1. */
    int64_t *steps = ARENA_ARRAY(arena, int64_t, sizes.count);
    for (size_t i = 0; i < sizes.count; i++) {
        size_t loop = (size_t)packer->order.items[i];
        steps[loop] = sizes.items[loop] != 0 ? sizes.items[loop] : 1;
        grows[loop] = !divides(steps[loop], structured_static_range(op, loop));
        if (sizes.items[loop] == 0)
            continue;
        if (!require_size_at(packer->editor, op, packer->tiles[loop]) ||
            !require_plain_subscripts(packer, loop))
            return false;
        vec_push_in(arena, &packer->packed, (int64_t)loop);
    }
    bool keeps_order = interchange_keeps_reductions(op, packer->order) &&
                       tiling_keeps_reductions(op, (IntList){steps, sizes.count}, packer->order);
    if (!require_harmless_padding(packer->editor, op, (Growth){grows, packer->zeros}) ||
        (!keeps_order && !require_any_reduction_order(packer->editor, op)))
        return false;
    if (!keeps_order)
        drop_combiner_flags(packer->editor->rw, op);
    return true;
}

/* Returns the operand itself if no packed loop indexes it. */
static Value *build_packed_operand(const Packer *packer, size_t operand)
{
    Rewriter *rw = packer->editor->rw;
    Value *plain = op_operand(packer->op, operand);
    IntVec dims = {0};
    MixedVec tiles = {0};
    bool pads = type_dynamic_dimension_count(plain->type) != 0;
    for (size_t i = 0; i < packer->packed.count; i++) {
        size_t loop = (size_t)packer->packed.items[i];
        int64_t dim = affine_map_find_dim(structured_map(packer->op, operand), loop);
        if (dim < 0)
            continue;
        Mixed tile = packer->tiles[loop];
        vec_push_in(context_arena(rw->context), &dims, dim);
        vec_push_in(context_arena(rw->context), &tiles, tile);
        pads |= tile.value || !divides(tile.constant, plain->type->shape.items[dim]);
    }
    if (dims.count == 0)
        return plain;
    Packing packing = {plain, .tiled = LIST_OF(IntList, dims), .tiles = LIST_OF(MixedList, tiles)};
    packing.packed = build_packed_empty(rw, packing);
    Value *zero = pads ? build_constant(rw, packer->zeros.items[operand]) : NULL;
    return op_result(build_relayout(rw, LINALG_PACK, packing, zero), 0);
}

static const Attr *packed_map(const Packer *packer, AffineMap map)
{
    Context *context = op_context(packer->op);
    AffineMap moved = affine_map_compose(
        context, map,
        affine_map_of_dims(context, map.dim_count, inverse_permutation(context, packer->order)));
    VEC(const AffineExpr *) results = {0};
    for (size_t i = 0; i < moved.results.count; i++)
        vec_push_in(context_arena(context), &results, moved.results.items[i]);
    for (size_t i = 0; i < packer->packed.count; i++)
        if (affine_map_uses_dim(map, (size_t)packer->packed.items[i]))
            vec_push_in(context_arena(context), &results, affine_dim(context, map.dim_count + i));
    return attr_affine_map(context, (AffineMap){map.dim_count + (uint32_t)packer->packed.count, 0,
                                                LIST_OF(AffineExprList, results)});
}

static Value *build_old_counter(const Packer *packer, Rewriter *rw, int64_t loop)
{
    Context *context = rw->context;
    Value *outer =
        build_linalg_index(rw, (size_t)inverse_permutation(context, packer->order).items[loop]);
    for (size_t i = 0; i < packer->packed.count; i++) {
        if (packer->packed.items[i] != loop)
            continue;
        Value *inner = build_linalg_index(rw, packer->order.count + i);
        Value *start = build_binary(rw, ARITH_MULI, outer, build_mixed(rw, packer->tiles[loop]));
        return build_binary(rw, ARITH_ADDI, start, inner);
    }
    return outer;
}

static void restore_counters(const Packer *packer, Op *generic)
{
    Rewriter rw = *packer->editor->rw;
    OpVec indices = {0};
    op_collect(generic, LINALG_INDEX, &indices);
    for (size_t i = 0; i < indices.count; i++) {
        Op *index = indices.items[i];
        if (op_parent(index) != generic)
            continue;
        rewriter_before(&rw, index);
        replace_with(&rw, index, build_old_counter(packer, &rw, op_int_attr(index, "dim")));
    }
    vec_free(&indices);
}

/* A linalg.generic that takes over the body of `op`. */
static Op *build_on_operands(Rewriter *rw, Op *op, Values operands, const Attr *const *maps,
                             AttrList iterators)
{
    size_t inputs = structured_inputs(op).count;
    /* The body of a linalg.map may lack the argument for its init. */
    for (size_t i = structured_body(op)->arguments.count; i < operands.count; i++)
        rewriter_add_argument(rw, structured_body(op), type_scalar(values_at(operands, i)->type));
    return build_generic_around(rw, values_slice(operands, 0, inputs),
                                values_drop(operands, inputs), (AttrList){maps, operands.count},
                                iterators, structured_body(op));
}

static Op *build_packed_op(const Packer *packer)
{
    Op *op = packer->op;
    Arena *arena = context_arena(op_context(op));
    Value **operands = ARENA_ARRAY(arena, Value *, op->operand_count);
    const Attr **maps = ARENA_ARRAY(arena, const Attr *, op->operand_count);
    for (size_t i = 0; i < op->operand_count; i++) {
        operands[i] = build_packed_operand(packer, i);
        maps[i] = packed_map(packer, structured_map(op, i));
    }
    AttrVec iterators = {0};
    AttrList old = structured_iterators(op);
    for (size_t i = 0; i < packer->order.count; i++)
        vec_push_in(arena, &iterators, old.items[packer->order.items[i]]);
    for (size_t i = 0; i < packer->packed.count; i++)
        vec_push_in(arena, &iterators, old.items[packer->packed.items[i]]);
    Op *generic = build_on_operands(packer->editor->rw, op, values_of(operands, op->operand_count),
                                    maps, LIST_OF(AttrList, iterators));
    restore_counters(packer, generic);
    return generic;
}

static void replace_with_unpacked(Rewriter *rw, Op *op, const Op *generic)
{
    ValueVec results = {0};
    values_append(&results, op_results(generic));
    for (size_t i = 0; i < results.count; i++) {
        const Value *init = values_at(op_inits(generic), i);
        if (init == values_at(op_inits(op), i))
            continue;
        Packing packing = op_packing(value_op(init));
        packing.packed = results.items[i];
        packing.outer = (IntList){0};
        results.items[i] = op_result(build_relayout(rw, LINALG_UNPACK, packing, NULL), 0);
    }
    rewriter_replace_op(rw, op, VALUES_IN(results));
    vec_free(&results);
}

/* Even a loop without iterations needs a tile that is not empty. */
static Mixed build_whole_tile(Rewriter *rw, Mixed range, int64_t multiple)
{
    AffineMap at_least_one = {
        1, 0, AFFINE_EXPRS(affine_dim(rw->context, 0), affine_constant(rw->context, 1))};
    return build_rounded_up(rw, build_folded_affine(rw, AFFINE_MAX, at_least_one, MIXED(range)),
                            multiple);
}

Op *pack_structured(LoopEditor *editor, Op *op, IntList order, MixedList tiles, IntList multiples)
{
    Rewriter *rw = editor->rw;
    Arena *arena = context_arena(rw->context);
    Packer packer = {editor,          op, order, ARENA_ARRAY(arena, Mixed, tiles.count), {0},
                     zero_padding(op)};
    int64_t *sizes = ARENA_ARRAY(arena, int64_t, tiles.count);
    for (size_t i = 0; i < tiles.count; i++) {
        packer.tiles[i] = mixed_folded(tiles.items[i]);
        sizes[i] = packer.tiles[i].value ? DYNAMIC : packer.tiles[i].constant;
        int64_t range = structured_static_range(op, i);
        if (i < multiples.count && multiples.items[i] != 0)
            sizes[i] = round_size_up(range == 0 ? 1 : range, multiples.items[i]);
    }
    if (!(structured_is_on_tensors(op) ||
          refuse(editor, op, "only an op on tensors can be packed")) ||
        !plan_packing(&packer, (IntList){sizes, tiles.count}))
        return NULL;
    rewriter_before(rw, op);
    MixedList ranges = multiples.count != 0 ? build_loop_ranges(rw, op) : (MixedList){0};
    for (size_t i = 0; i < multiples.count; i++)
        if (multiples.items[i] != 0)
            packer.tiles[i] = sizes[i] != DYNAMIC
                                  ? mixed_int(sizes[i])
                                  : build_whole_tile(rw, ranges.items[i], multiples.items[i]);
    Op *generic = build_packed_op(&packer);
    replace_with_unpacked(rw, op, generic);
    return generic;
}

/* ---- Transposing a packed operand ---- */

static Packing transposed_packing(const Op *op, IntList outer, IntList inner)
{
    Context *context = op_context(op);
    Packing packing = op_packing(op);
    if (outer.count != 0)
        packing.outer = permuted(context, packing.outer, outer);
    if (inner.count != 0) {
        packing.tiled = permuted(context, packing.tiled, inner);
        packing.tiles = permuted_mixed(context, packing.tiles, inner);
    }
    return packing;
}

static const Attr *transposed_map(AffineMap map, const Op *pack, IntList outer, IntList inner)
{
    Context *context = op_context(pack);
    size_t rank = op_packing(pack).outer.count;
    const AffineExpr **results =
        ARENA_ARRAY(context_arena(context), const AffineExpr *, map.results.count);
    for (size_t i = 0; i < map.results.count; i++) {
        IntList part = i < rank ? outer : inner;
        size_t start = i < rank ? 0 : rank;
        results[i] = map.results.items[part.count != 0 ? start + (size_t)part.items[i - start] : i];
    }
    map.results.items = results;
    return attr_affine_map(context, map);
}

/* The result for a transposed init is transposed too, so only an unpack can take it. */
static bool find_unpack(LoopEditor *editor, PackedOperand *packed, const Value *result)
{
    const Use *use = result->first_use;
    if (!value_has_one_use(result) || !op_is(use->op, LINALG_UNPACK) || use_index(use) != 0 ||
        op_packing(use->op).outer.count != op_packing(packed->pack).outer.count)
        return refuse(editor, packed->op,
                      "the result would be transposed too, so its one use has to be an unpack");
    packed->unpack = use->op;
    return true;
}

bool transpose_packing(LoopEditor *editor, PackedOperand *packed, IntList outer, IntList inner)
{
    Rewriter *rw = editor->rw;
    PackedOperand old = *packed;
    const Use *use = op_result(old.pack, 0)->first_use;
    const Value *result = tied_result(use);
    if (result && !find_unpack(editor, &old, result))
        return false;
    rewriter_before(rw, old.pack);
    Packing packing = transposed_packing(old.pack, outer, inner);
    packing.packed = build_packed_empty(rw, packing);
    packed->pack = build_relayout(rw, LINALG_PACK, packing, op_padding_value(old.pack));

    ValueVec operands = {0};
    AttrVec maps = {0};
    for (size_t i = 0; i < old.op->operand_count; i++) {
        bool is_packed = i == use_index(use);
        vec_push(&operands, is_packed ? op_result(packed->pack, 0) : op_operand(old.op, i));
        vec_push(&maps, is_packed
                            ? transposed_map(structured_map(old.op, i), old.pack, outer, inner)
                            : structured_maps(old.op).items[i]);
    }
    rewriter_before(rw, old.op);
    packed->op = build_on_operands(rw, old.op, VALUES_IN(operands), maps.items,
                                   structured_iterators(old.op));
    vec_free(&operands);
    vec_free(&maps);
    if (result) {
        rewriter_before(rw, old.unpack);
        packing = transposed_packing(old.unpack, outer, inner);
        packing.packed = op_result(packed->op, result->index);
        packed->unpack = build_relayout(rw, LINALG_UNPACK, packing, NULL);
        rewriter_replace_op(rw, old.unpack, op_results(packed->unpack));
    }
    rewriter_replace_op(rw, old.op, op_results(packed->op));
    rewriter_replace_op(rw, old.pack, op_results(packed->pack));
    return true;
}
