/* The ops that pack the operands of structured ops, and that lower the packs. */
#include "dialect/linalg/classify.h"
#include "dialect/tensor/tensor.h"
#include "ir/permutation.h"
#include "rewrites/linalg/layout/layout.h"
#include "rewrites/linalg/linalg_rewrites.h"
#include "transform/extensions/structured/tiling_ops.h"
#include "transform/interpreter/dialect.h"
#include "transform/interpreter/syntax.h"
#include "transform/interpreter/types.h"

#define MULTIPLES "matmul_padded_sizes_next_multiple_of"
#define INNER_ORDER "matmul_inner_dims_order"

enum {
    PRODUCT_LOOPS = 3, /* m, n and k */
};

static const SizeClause pack_clause = {"packed_sizes", "static_packed_sizes", "packed_sizes", NULL};
static const SizeClause greedy_clause = {"matmul_packed_sizes", "static_matmul_packed_sizes",
                                         "matmul_packed_sizes", NULL};

/* ---- pack ---- */

static bool parse_tiles(Parser *parser, OpDraft *draft, SizeClause clause, OperandNames *operands)
{
    return parse_token(parser, clause.keyword) && parse_token(parser, "=") &&
           parse_sizes(parser, draft, operands, clause.statics);
}

static void print_tiles(Printer *printer, const Op *op, SizeClause clause)
{
    print_source(printer, op);
    print_text(printer, " ");
    print_text(printer, clause.keyword);
    print_text(printer, " = ");
    print_mixed_list(printer, "[]", op_mixed_list(op, clause.statics, clause.dynamics));
}

static bool parse_pack(Parser *parser, OpDraft *draft)
{
    OperandNames operands = {0};
    return parse_one_operand(parser, &operands) &&
           parse_tiles(parser, draft, pack_clause, &operands) &&
           parse_functional_tail(parser, draft, operands);
}

static void print_pack(Printer *printer, const Op *op)
{
    print_tiles(printer, op, pack_clause);
    print_functional_tail(printer, op, pack_clause.statics);
}

static bool verify_pack(const Op *op)
{
    return verify_size_clause(op, pack_clause);
}

static Outcome resolve_tiles(Interp *interp, const Op *self, SizeClause clause, MixedList *tiles)
{
    Outcome outcome = resolve_size_clause(interp, self, clause, tiles);
    return outcome == OUTCOME_SUCCESS ? require_sizes_from(interp, self, *tiles, 0) : outcome;
}

static Outcome apply_pack(Interp *interp, const Op *self)
{
    EntityList targets = interp_operand(interp, self, 0);
    if (targets.count == 0)
        return OUTCOME_SUCCESS;
    Op *target = targets.items[0].op;
    if (targets.count != 1 || !op_is_structured(target))
        return fail_silenceably(
            interp, self, "requires target to map to exactly 1 LinalgOp (got %zu)", targets.count);
    size_t count = op_ints_attr(self, pack_clause.statics).count;
    if (count != structured_loop_count(target))
        return fail_silenceably(
            interp, self, "requires number of packed sizes match the number of loops (%zu vs %zu)",
            count, structured_loop_count(target));
    MixedList tiles = {0};
    Outcome outcome = resolve_tiles(interp, self, pack_clause, &tiles);
    if (outcome != OUTCOME_SUCCESS)
        return outcome;
    IntList order = identity_permutation(interp_context(interp), count);
    return conclude_with(interp, self, target,
                         pack_structured(interp_editor(interp), target, order, tiles, (IntList){0}),
                         "data tiling failed");
}

/* ---- pack_greedily ---- */

static bool parse_greedy(Parser *parser, OpDraft *draft)
{
    OperandNames operands = {0};
    return parse_one_operand(parser, &operands) &&
           parse_tiles(parser, draft, greedy_clause, &operands) &&
           (!parser_at(parser, MULTIPLES) || parse_named_ints(parser, draft, MULTIPLES)) &&
           parse_named_ints(parser, draft, INNER_ORDER) &&
           parse_functional_tail(parser, draft, operands);
}

static void print_greedy(Printer *printer, const Op *op)
{
    print_tiles(printer, op, greedy_clause);
    if (op_ints_attr(op, MULTIPLES).count != 0) {
        print_text(printer, " " MULTIPLES " = ");
        print_integer_list(printer, op_ints_attr(op, MULTIPLES));
    }
    print_text(printer, " " INNER_ORDER " = ");
    print_integer_list(printer, op_ints_attr(op, INNER_ORDER));
    print_functional_tail(printer, op, "static_matmul_packed_sizes " MULTIPLES " " INNER_ORDER);
}

static bool verify_greedy(const Op *op)
{
    IntList sizes = op_ints_attr(op, greedy_clause.statics), order = op_ints_attr(op, INNER_ORDER);
    IntList multiples = op_ints_attr(op, MULTIPLES);
    if (sizes.count != PRODUCT_LOOPS || order.count != PRODUCT_LOOPS)
        return op_fail(op, "needs three matmul_packed_sizes and a " INNER_ORDER);
    if (!is_permutation(order))
        return op_fail(op, "\"" INNER_ORDER "\" is not a valid permutation");
    for (size_t i = 0; i < multiples.count; i++) {
        if (multiples.items[i] < 0 || multiples.items[i] > INT32_MAX)
            return op_fail(op, "expects each of " MULTIPLES " to be from 0 to %d", INT32_MAX);
        if (multiples.items[i] != 0 && sizes.items[i] != 0)
            return op_fail(op, "at most one of the packed_size and the "
                               "padded_sizes_next_multiple_of can be nonzero for the matmul "
                               "strategy");
    }
    return verify_size_clause(op, greedy_clause);
}

/* The innermost loop of each kind. */
static bool find_product_loops(const Op *op, int64_t found[PRODUCT_LOOPS])
{
    ContractionLoops loops;
    if (!structured_is_on_tensors(op) || !classify_contraction(op, &loops))
        return false;
    const IntList *kinds[] = {&loops.m, &loops.n, &loops.k};
    for (size_t i = 0; i < PRODUCT_LOOPS; i++) {
        if (kinds[i]->count == 0)
            return false;
        found[i] = kinds[i]->items[kinds[i]->count - 1];
    }
    return true;
}

/* A structured op that holds no product is handed on as it is. */
static Outcome apply_greedy(Interp *interp, const Op *self, Op *target)
{
    int64_t product[PRODUCT_LOOPS];
    MixedList sizes = {0};
    if (!op_is_structured(target))
        return OUTCOME_SUCCESS;
    if (!find_product_loops(target, product))
        return conclude_with(interp, self, target, target, "");
    Outcome outcome = resolve_tiles(interp, self, greedy_clause, &sizes);
    if (outcome != OUTCOME_SUCCESS)
        return outcome;
    size_t count = structured_loop_count(target);
    IntList others =
        other_positions(interp_context(interp), (IntList){product, PRODUCT_LOOPS}, count);
    IntList places = op_ints_attr(self, INNER_ORDER), given = op_ints_attr(self, MULTIPLES);
    int64_t *order = ARENA_ARRAY(interp_arena(interp), int64_t, 2 * count);
    int64_t *multiples = order + count;
    Mixed *tiles = ARENA_ARRAY(interp_arena(interp), Mixed, count);
    for (size_t i = 0; i < others.count; i++)
        order[i] = others.items[i];
    for (size_t i = 0; i < PRODUCT_LOOPS; i++) {
        order[others.count + (size_t)places.items[i]] = product[i];
        tiles[product[i]] = sizes.items[i];
        multiples[product[i]] = given.count != 0 ? given.items[i] : 0;
    }
    Op *packed = pack_structured(interp_editor(interp), target, (IntList){order, count},
                                 (MixedList){tiles, count}, (IntList){multiples, count});
    return conclude_with(interp, self, target, packed, "data tiling failed");
}

/* ---- pack_transpose ---- */

static bool verify_transpose(const Op *op)
{
    IntList inner = op_ints_attr(op, "inner_perm"), outer = op_ints_attr(op, "outer_perm");
    if (!is_permutation(inner))
        return op_fail(op, "\"inner_perm\" is not a valid permutation");
    if (!is_permutation(outer))
        return op_fail(op, "\"outer_perm\" is not a valid permutation");
    return inner.count != 0 || outer.count != 0 ||
           op_fail(op, " at least one of \"inner_perm\" or \"outer_perm\" must be specified");
}

/* `relayout` is the pack or the unpack. Returns NULL, or how the ops do not belong together. */
static const char *find_packed_operand(Op *relayout, Op *op, PackedOperand *packed)
{
    bool is_pack = op_is(relayout, LINALG_PACK);
    if (!is_pack && !op_is(relayout, LINALG_UNPACK))
        return "requires target to map to a linalg.pack or linalg.unpack";
    if (!op_is_structured(op))
        return "requires a LinalgOp target";
    const Value *link = is_pack ? op_result(relayout, 0) : op_operand(relayout, 0);
    if (is_pack && (!value_has_one_use(link) || link->first_use->op != op))
        return "not a single use by the LinalgOp target";
    if (!is_pack && value_op(link) != op)
        return "not produced by the LinalgOp target";
    const Value *operand = is_pack ? link : tied_init(link)->value;
    *packed = (PackedOperand){op, value_op_if(operand, LINALG_PACK), NULL};
    return packed->pack && value_has_one_use(operand) ? NULL : "could not find matching pack op";
}

static void add_if_any(Interp *interp, const Op *self, size_t result, Op *op)
{
    if (op)
        interp_add_op(interp, self, result, op);
}

static Outcome apply_transpose(Interp *interp, const Op *self)
{
    EntityList relayouts = interp_operand(interp, self, 0), ops = interp_operand(interp, self, 1);
    if (relayouts.count == 0)
        return OUTCOME_SUCCESS;
    if (relayouts.count != 1 || ops.count != 1)
        return fail_silenceably(
            interp, self,
            "requires target to map to exactly 1 packing op and 1 packed op (got %zu and %zu)",
            relayouts.count, ops.count);
    PackedOperand packed;
    Op *target = ops.items[0].op;
    const char *mismatch = find_packed_operand(relayouts.items[0].op, target, &packed);
    if (mismatch)
        return fail_silenceably(interp, self, "%s", mismatch);
    IntList outer = op_ints_attr(self, "outer_perm"), inner = op_ints_attr(self, "inner_perm");
    if (outer.count != 0 && outer.count != op_packing(packed.pack).outer.count)
        return fail_silenceably(interp, self, "invalid outer_perm: %s",
                                op_in_message(relayouts.items[0].op));
    if (inner.count != 0 && inner.count != op_packing(packed.pack).tiled.count)
        return fail_silenceably(interp, self, "invalid inner_perm: %s",
                                op_in_message(relayouts.items[0].op));
    if (!transpose_packing(interp_editor(interp), &packed, outer, inner))
        return conclude_with(interp, self, target, NULL, failed_to_apply(interp, self));
    interp_add_op(interp, self, 1, packed.pack);
    add_if_any(interp, self, 2, packed.unpack);
    return conclude_with(interp, self, target, packed.op, "");
}

/* ---- Lowering ---- */

static Outcome conclude_lowering(Interp *interp, const Op *self, const Op *target, bool applied,
                                 const char *message)
{
    if (!applied)
        refuse(interp_editor(interp), target,
               "its source and its destination need one element type");
    return conclude_at(interp, self, target, applied, target, message);
}

static Outcome apply_lower_pack(Interp *interp, const Op *self, Op *target)
{
    PackLowering lowering = {.always_pads = true,
                             .prefers_slice =
                                 attr_is_true(op_attr(self, "lowerPadLikeWithInsertSlice"))};
    bool applied = lower_pack(interp_rewriter(interp), target, &lowering);
    add_if_any(interp, self, 0, lowering.pad);
    add_if_any(interp, self, 1, lowering.reshape);
    add_if_any(interp, self, 2, lowering.transpose);
    return conclude_lowering(interp, self, target, applied,
                             "cannot lower to pad + expand + transpose");
}

static Outcome apply_lower_unpack(Interp *interp, const Op *self, Op *target)
{
    PackLowering lowering = {.prefers_slice =
                                 attr_is_true(op_attr(self, "lowerUnpadLikeWithExtractSlice"))};
    bool applied = lower_unpack(interp_rewriter(interp), target, &lowering);
    if (lowering.transpose)
        add_if_any(interp, self, 0, value_op_if(op_operand(lowering.transpose, 1), TENSOR_EMPTY));
    add_if_any(interp, self, 1, lowering.transpose);
    add_if_any(interp, self, 2, lowering.reshape);
    add_if_any(interp, self, 3, lowering.slice);
    return conclude_lowering(interp, self, target, applied,
                             "cannot lower to transpose + collapse + extract");
}

#define OPS_FILE "transform/extensions/structured/packing_ops.def"
#include "ir/define_ops.h"

static const TypeConstraint type_constraints[] = {
    HANDLE_TO("pack_handle", "linalg.pack"),
    HANDLE_TO("unpack_handle", "linalg.unpack"),
    HANDLE_TO("transpose_handle", "linalg.transpose"),
    HANDLE_TO("pad_handle", "tensor.pad"),
    HANDLE_TO("empty_handle", "tensor.empty"),
    HANDLE_TO("expand_handle", "tensor.expand_shape"),
    HANDLE_TO("collapse_handle", "tensor.collapse_shape"),
    HANDLE_TO("slice_handle", "tensor.extract_slice"),
    {0},
};

static bool is_triple(const Attr *list)
{
    return list->ints.count == PRODUCT_LOOPS;
}

static bool is_optional_triple(const Attr *list)
{
    return list->ints.count == 0 || is_triple(list);
}

static const AttrConstraint attr_constraints[] = {
    {"triple", "i64 dense array attribute with exactly 3 elements", SYNTAX_INT_ARRAY,
     .type = type_i64, .holds = is_triple},
    {"optional_triple", "i64 dense array attribute with 0 or 3 elements", SYNTAX_INT_ARRAY,
     .type = type_i64, .holds = is_optional_triple},
    {0},
};

const Dialect packing_extension = {TRANSFORM_EXTENSION, .ops = ops,
                                   .type_constraints = type_constraints,
                                   .attr_constraints = attr_constraints};
