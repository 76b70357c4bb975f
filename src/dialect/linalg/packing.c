/* The syntax and the checks of linalg.pack and linalg.unpack. */
#include "dialect/linalg/hooks.h"
#include "ir/permutation.h"

Packing op_packing(const Op *op)
{
    size_t plain = op_is(op, LINALG_PACK) ? 0 : 1;
    Packing packing = {
        .plain = op_operand(op, plain),
        .packed = op_operand(op, 1 - plain),
        .outer = op_ints_attr(op, "outer_dims_perm"),
        .tiled = op_ints_attr(op, "inner_dims_pos"),
        .tiles = op_mixed_list(op, "static_inner_tiles", "inner_tiles"),
    };
    if (packing.outer.count == 0)
        packing.outer = identity_permutation(op_context(op), packing.plain->type->shape.count);
    return packing;
}

/* ---- Syntax ---- */

static bool parse_layout(Parser *parser, OpDraft *draft, OperandNames *tiles)
{
    const Attr *statics;
    if ((parser_at(parser, "outer_dims_perm") &&
         !parse_named_ints(parser, draft, "outer_dims_perm")) ||
        !parse_named_ints(parser, draft, "inner_dims_pos") || !parse_token(parser, "inner_tiles") ||
        !parse_token(parser, "=") || !parse_mixed_list(parser, "[]", tiles, &statics))
        return false;
    draft_add_attr(draft, "static_inner_tiles", statics);
    return true;
}

static bool parse_tensor_type(Parser *parser, const Type **type)
{
    Location start = parser_location(parser);
    return parse_type(parser, type) &&
           ((*type)->kind == TYPE_TENSOR ||
            parser_fail(parser, start,
                        "invalid kind of type specified: expected builtin.tensor, but found '%s'",
                        type_text(*type)));
}

bool linalg_parse_relayout(Parser *parser, OpDraft *draft)
{
    bool is_pack = draft->info->def == LINALG_PACK;
    OperandName source, dest, padding = {0};
    OperandNames tiles = {0};
    const Type *source_type, *dest_type, *padding_type = NULL;
    if (!parse_operand(parser, &source))
        return false;
    if (is_pack && accept_token(parser, "padding_value") &&
        (!parse_token(parser, "(") || !parse_operand(parser, &padding) ||
         !parse_colon_type(parser, &padding_type) || !parse_token(parser, ")")))
        return false;
    if (!parse_layout(parser, draft, &tiles) || !parse_token(parser, "into") ||
        !parse_operand(parser, &dest) || !parse_attr_dict(parser, draft) ||
        !parse_token(parser, ":") || !parse_tensor_type(parser, &source_type) ||
        !parse_token(parser, "->") || !parse_tensor_type(parser, &dest_type))
        return false;
    if (is_pack)
        draft_set_segments(draft, INTS(1, 1, padding_type != NULL, (int64_t)tiles.count));
    draft_add_results(draft, TYPES(dest_type));
    return resolve_operand(draft, source, source_type) && resolve_operand(draft, dest, dest_type) &&
           (!padding_type || resolve_operand(draft, padding, padding_type)) &&
           resolve_operands_as(draft, tiles, type_index(parser_context(parser)));
}

Value *op_padding_value(const Op *op)
{
    return op_is(op, LINALG_PACK) ? op_named_operand(op, "padding_value") : NULL;
}

void linalg_print_relayout(Printer *printer, const Op *op)
{
    Value *padding = op_padding_value(op);
    print_text(printer, " ");
    print_value(printer, op_operand(op, 0));
    if (padding) {
        print_text(printer, " padding_value(");
        print_value(printer, padding);
        print_text(printer, " : ");
        print_type(printer, padding->type);
        print_text(printer, ")");
    }
    if (op_ints_attr(op, "outer_dims_perm").count != 0) {
        print_text(printer, " outer_dims_perm = ");
        print_integer_list(printer, op_ints_attr(op, "outer_dims_perm"));
    }
    print_text(printer, " inner_dims_pos = ");
    print_integer_list(printer, op_ints_attr(op, "inner_dims_pos"));
    print_text(printer, " inner_tiles = ");
    print_mixed_list(printer, "[]", op_mixed_list(op, "static_inner_tiles", "inner_tiles"));
    print_text(printer, " into ");
    print_value(printer, op_operand(op, 1));
    print_attr_dict(printer, op, "outer_dims_perm inner_dims_pos static_inner_tiles");
    print_text(printer, " : ");
    print_type(printer, op_operand(op, 0)->type);
    print_text(printer, " -> ");
    print_type(printer, op_result_type(op));
}

/* ---- Checks ---- */

static bool verify_layout(const Op *op, Packing packing)
{
    size_t rank = packing.plain->type->shape.count, packed_rank = packing.packed->type->shape.count;
    for (size_t i = 0; i < packing.tiles.count; i++) {
        if (mixed_is(packing.tiles.items[i], 0))
            return op_fail_plain(op, "invalid zero tile factor");
    }
    if (!are_distinct_positions(packing.tiled, rank))
        return op_fail_plain(op, "invalid inner_dims_pos vector");
    if (!are_distinct_positions(packing.outer, rank))
        return op_fail_plain(op, "invalid outer_dims_perm vector");
    if (packing.outer.count != rank)
        return op_fail_plain(op, "outer_dims_perm must be a permutation or empty");
    if (packing.tiles.count > rank)
        return op_fail_plain(op, "tiling factors must be less than or equal to the input rank for "
                                 "pack or output rank for unpack");
    if (packing.tiles.count != packing.tiled.count)
        return op_fail_plain(op, "tiling factors must equal the number of dimensions to tile");
    return packed_rank == rank + packing.tiles.count ||
           op_fail_plain(op, "packed rank != (unpacked rank + num tiling factors), got %zu != %zu",
                         packed_rank, rank + packing.tiles.count);
}

IntList packed_shape(Packing packing, IntList plain)
{
    size_t count = plain.count + packing.tiles.count;
    int64_t *shape = ARENA_ARRAY(context_arena(packing.plain->type->context), int64_t, count);
    for (size_t i = 0; i < plain.count; i++)
        shape[i] = plain.items[packing.outer.items[i]];
    for (size_t i = 0; i < packing.tiles.count; i++) {
        int64_t tile = packing.tiles.items[i].value ? DYNAMIC : packing.tiles.items[i].constant;
        int64_t *outer = &shape[packing_outer_dim(packing, i)];
        *outer = *outer == DYNAMIC || tile == DYNAMIC ? DYNAMIC : ceil_divide(*outer, tile);
        shape[plain.count + i] = tile;
    }
    return (IntList){shape, count};
}

static bool verify_packed_type(const Op *op, Packing packing)
{
    const Type *plain = packing.plain->type, *packed = packing.packed->type;
    const Type *expected = type_tensor(packed_shape(packing, plain->shape), plain->element);
    for (size_t i = 0; i < packing.tiles.count; i++) {
        Mixed tile = packing.tiles.items[i];
        if (packed->shape.items[packing.outer.count + i] != (tile.value ? DYNAMIC : tile.constant))
            return op_fail_plain(op, "mismatch in inner tile sizes specified and shaped of tiled "
                                     "dimension in the packed type");
    }
    return shapes_are_compatible(expected, packed) ||
           op_fail_plain(op, "expected '%s' for the packed domain value, got '%s'",
                         type_text(expected), type_text(packed));
}

size_t packing_outer_dim(Packing packing, size_t tile)
{
    size_t dim = 0;
    while (packing.outer.items[dim] != packing.tiled.items[tile])
        dim++;
    return dim;
}

bool packing_needs_padding(Packing packing)
{
    for (size_t i = 0; i < packing.tiles.count; i++) {
        int64_t size = packing.plain->type->shape.items[packing.tiled.items[i]], divisor;
        /* The number of full tiles divides the size too. */
        if (!mixed_constant(packing.tiles.items[i], &divisor))
            divisor = packing.packed->type->shape.items[packing_outer_dim(packing, i)];
        if (size != DYNAMIC && divisor > 0 && size % divisor != 0)
            return true;
    }
    return false;
}

bool packing_has_full_tiles(Packing packing)
{
    for (size_t i = 0; i < packing.tiles.count; i++) {
        int64_t size = packing.plain->type->shape.items[packing.tiled.items[i]];
        Mixed tile = packing.tiles.items[i];
        if (size == DYNAMIC || tile.value || size % tile.constant != 0)
            return false;
    }
    return true;
}

bool linalg_verify_relayout(const Op *op)
{
    size_t tile_count = op_ints_attr(op, "static_inner_tiles").count;
    if (!verify_mixed_list(op, "tile", tile_count, "static_inner_tiles", "inner_tiles"))
        return false;
    Packing packing = op_packing(op);
    if (!verify_layout(op, packing) || !verify_packed_type(op, packing))
        return false;
    const Value *padding = op_padding_value(op);
    const Type *element = packing.plain->type->element;
    if (padding && padding->type != element)
        return op_fail(op, "expected padding_value has '%s' but got: '%s'", type_text(element),
                       type_text(padding->type));
    if (op_is(op, LINALG_PACK) && !padding && packing_needs_padding(packing))
        return op_fail(op, "invalid tile factor or output size provided. Only full tiles are "
                           "supported when padding_value is not set");
    return true;
}

/* A run-time size or tile may not fit, unless there is padding to make up for it. */
bool linalg_relayout_is_speculatable(const Op *op)
{
    if (op_padding_value(op))
        return true;
    return count_dynamic(op_operand(op, op_is(op, LINALG_PACK) ? 1 : 0)->type->shape) == 0;
}
