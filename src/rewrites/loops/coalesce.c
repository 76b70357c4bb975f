/* Coalescing: one loop counts through all the points of a perfect nest, in their old order. */
#include "dialect/affine/affine.h"
#include "dialect/scf/bounds.h"
#include "ir/fold.h"
#include "rewrites/loops/groups.h"
#include "rewrites/loops/loops.h"
#include "rewrites/loops/nest.h"

typedef struct Band {
    Rewriter *rw;
    Op *const *loops; /* Outermost first. */
    size_t count;
    Value **sizes;   /* The trip counts. */
    Value **indices; /* The old induction variables, as worked out in the new loop. */
    Value *zero, *one;
} Band;

/* MLIR's arithmetic needs signed loops of one type, trip counts that are not negative, and a
 * product that fits. A product that wraps in 64 bits belongs to a nest that would never finish. */
static bool can_go_unguarded(LoopEditor *editor, const Band *band)
{
    const Type *type = for_lower(band->loops[0])->type;
    int64_t product = 1;
    for (size_t i = 0; i < band->count; i++) {
        const Op *loop = band->loops[i];
        uint64_t trips;
        SpanFacts facts = span_facts(editor, loop, band->loops[0]);
        if (for_lower(loop)->type != type || for_is_unsigned(loop) || !facts.is_ordered ||
            !value_constant(for_step(loop)))
            return false;
        if (for_constant_trips(loop, &trips)
                ? trips == 0 || !checked_multiply(product, (int64_t)trips, &product)
                : type->width < 64)
            return false;
    }
    return product == sign_extend((uint64_t)product, type->width);
}

/* ---- Index loops, with affine ops ---- */

static Mixed apply_affine(Rewriter *rw, uint32_t dims, const AffineExpr *expr, Values operands)
{
    AffineMap map = {dims, operands.count - dims, AFFINE_EXPRS(expr)};
    return build_folded_affine(rw, AFFINE_APPLY, map, mixed_list_of(operands));
}

static Value *count_with_affine(Band *band)
{
    Rewriter *rw = band->rw;
    const AffineExpr *s0 = affine_symbol(rw->context, 0), *s1 = affine_symbol(rw->context, 1);
    const AffineExpr *trips =
        affine_binary(AFFINE_CEIL_DIV, affine_subtract(s1, s0), affine_symbol(rw->context, 2));
    for (size_t i = 0; i < band->count; i++) {
        Mixed size = apply_affine(
            rw, 0, trips, values_slice(op_operands(band->loops[i]), 0, FOR_CONTROL_OPERANDS));
        Value *zero = build_index(rw, 0);
        band->sizes[i] = build_mixed(rw, size);
        Value *one = build_index(rw, 1);
        band->zero = i == 0 ? zero : band->zero;
        band->one = i == 0 ? one : band->one;
    }
    AffineMap times = {0, 2, AFFINE_EXPRS(affine_binary(AFFINE_MUL, s0, s1))};
    Mixed product = mixed_int(1);
    for (size_t i = 0; i < band->count; i++)
        product = build_folded_affine(rw, AFFINE_APPLY, times,
                                      MIXED(product, mixed_value(band->sizes[i])));
    return build_mixed(rw, product);
}

static void recover_with_affine(Band *band, Value *counter, Value *const *lowers,
                                Value *const *steps)
{
    Rewriter *rw = band->rw;
    MixedVec basis = {0};
    for (size_t i = 0; i < band->count; i++)
        vec_push(&basis, mixed_folded(mixed_value(band->sizes[i])));
    const Op *counts = build_delinearize(rw, counter, LIST_OF(MixedList, basis));
    vec_free(&basis);
    const AffineExpr *scaled =
        affine_binary(AFFINE_MUL, affine_dim(rw->context, 0), affine_symbol(rw->context, 1));
    const AffineExpr *index = affine_binary(AFFINE_ADD, scaled, affine_symbol(rw->context, 0));
    for (size_t i = band->count; i-- > 0;)
        band->indices[i] = build_mixed(
            rw, apply_affine(rw, 1, index, VALUES(op_result(counts, i), lowers[i], steps[i])));
}

/* ---- Other loops, with arith ops ---- */

static Value *multiply_sizes(Band *band)
{
    const Type *type = band->sizes[0]->type;
    Value *product = NULL;
    for (size_t i = 0; i < band->count; i++)
        if (!value_is_int(band->sizes[i], 1))
            product = product ? build_binary(band->rw, ARITH_MULI, product, band->sizes[i])
                              : band->sizes[i];
    return product ? product : build_int(band->rw, type, 1);
}

static Value *count_in_own_type(Band *band)
{
    Rewriter *rw = band->rw;
    for (size_t i = 0; i < band->count; i++) {
        const Op *loop = band->loops[i];
        Value *zero = for_lower(loop), *size = for_upper(loop), *one = for_step(loop);
        if (!value_is_int(zero, 0))
            size = folded(rw, build_binary(rw, ARITH_SUBI, size, zero));
        if (!value_is_int(one, 1))
            size = folded(rw, build_binary(rw, ARITH_CEILDIVSI, size, one));
        if (size != for_upper(loop) || !value_is_int(zero, 0) || !value_is_int(one, 1)) {
            zero = build_int(rw, size->type, 0);
            one = build_int(rw, size->type, 1);
        }
        band->sizes[i] = size;
        band->zero = i == 0 ? zero : band->zero;
        band->one = i == 0 ? one : band->one;
    }
    return multiply_sizes(band);
}

static Value *count_in_index(Band *band)
{
    Rewriter *rw = band->rw;
    for (size_t i = 0; i < band->count; i++) {
        uint64_t trips;
        band->sizes[i] = for_constant_trips(band->loops[i], &trips)
                             ? build_index(rw, (int64_t)trips)
                             : build_int_cast(rw, build_trip_count(rw, band->loops[i]),
                                              type_index(rw->context), false);
    }
    band->zero = build_index(rw, 0);
    band->one = build_index(rw, 1);
    return multiply_sizes(band);
}

static void recover_with_arith(Band *band, Value *counter, Value *const *lowers,
                               Value *const *steps, bool is_signed)
{
    Rewriter *rw = band->rw;
    size_t first = 0;
    for (; first < band->count && value_is_int(band->sizes[first], 1); first++)
        band->indices[first] = build_int(rw, counter->type, 0);
    Value *rest = counter;
    for (size_t i = band->count; i-- > first;) {
        if (i + 1 < band->count && !value_is_int(band->sizes[i + 1], 1))
            rest =
                build_binary(rw, is_signed ? ARITH_DIVSI : ARITH_DIVUI, rest, band->sizes[i + 1]);
        if (i == first)
            band->indices[i] = rest;
        else if (value_is_int(band->sizes[i], 1))
            band->indices[i] = build_int(rw, counter->type, 0);
        else
            band->indices[i] =
                build_binary(rw, is_signed ? ARITH_REMSI : ARITH_REMUI, rest, band->sizes[i]);
    }
    for (size_t i = band->count; i-- > 0;) {
        Value *index = build_int_cast(rw, band->indices[i], lowers[i]->type, false);
        if (!value_is_int(steps[i], 1))
            index = build_binary(rw, ARITH_MULI, index, steps[i]);
        band->indices[i] =
            value_is_int(lowers[i], 0) ? index : build_binary(rw, ARITH_ADDI, index, lowers[i]);
    }
}

/* ---- The rewrite ---- */

static void coalesce_band(LoopEditor *editor, Op *const *loops, size_t count)
{
    Rewriter *rw = editor->rw;
    Value **values = xcalloc(4 * count, sizeof(Value *));
    Value **lowers = values + (2 * count), **steps = values + (3 * count);
    Band band = {rw, loops, count, values, values + count, NULL, NULL};
    for (size_t i = 0; i < count; i++) {
        lowers[i] = for_lower(loops[i]);
        steps[i] = for_step(loops[i]);
    }
    bool is_unguarded = can_go_unguarded(editor, &band);
    bool uses_affine = is_unguarded && lowers[0]->type->kind == TYPE_INDEX;

    rewriter_before(rw, loops[0]);
    Value *total = uses_affine    ? count_with_affine(&band)
                   : is_unguarded ? count_in_own_type(&band)
                                  : count_in_index(&band);
    for_set_unsigned(rw, loops[0], false);
    Value *counter = begin_recount(rw, loops[0], band.zero, total, band.one);
    if (uses_affine)
        recover_with_affine(&band, counter, lowers, steps);
    else
        recover_with_arith(&band, counter, lowers, steps, is_unguarded);
    finish_recount(rw, loops[0], band.indices[0]);

    ValueVec arguments = {0};
    for (size_t i = 1; i < count; i++) {
        arguments.count = 0;
        vec_push(&arguments, band.indices[i]);
        values_append(&arguments, for_inits(loops[i]));
        replace_op_with_block(rw, loops[i], for_body(loops[i]), VALUES_IN(arguments));
    }
    vec_free(&arguments);
    free(values);
}

static bool can_join(const OpVec *nest, size_t start, size_t end)
{
    for (size_t i = start + 1; i < end; i++) {
        for (size_t k = 0; k < FOR_CONTROL_OPERANDS; k++)
            if (value_is_inside(op_operand(nest->items[i], k), nest->items[start]))
                return false;
        if (!passes_carried_values(nest->items[i - 1], nest->items[i]))
            return false;
    }
    return true;
}

/* The chain of sole inner loops, as far as they are counted and, if asked, perfectly nested. */
static bool gather_nest(LoopEditor *editor, Op *loop, bool must_be_perfect, OpVec *nest)
{
    for (;;) {
        if (!require_counted_loop(editor, loop))
            return false;
        vec_push(nest, loop);
        Op *inner = sole_inner_loop(loop);
        if (!inner || (must_be_perfect && !is_perfectly_nested(loop, inner)))
            return nest->count > 1 ||
                   refuse(editor, loop, "%s",
                          inner ? "other ops stand beside the inner loop; "
                                  "transform.loop.coalesce_nested can move them"
                                : "this loop does not hold exactly one inner loop");
        loop = inner;
    }
}

bool loop_coalesce(LoopEditor *editor, Op *loop)
{
    OpVec nest = {0};
    bool is_nest = gather_nest(editor, loop, true, &nest), changed = false;
    /* From the inside out, each band as long as it can be. */
    for (size_t end = is_nest ? nest.count : 0; end > 1;) {
        size_t start = 0;
        while (start + 1 < end && !can_join(&nest, start, end))
            start++;
        if (start + 1 < end)
            coalesce_band(editor, nest.items + start, end - start);
        changed |= start + 1 < end;
        end = start;
    }
    if (is_nest && !changed)
        refuse(
            editor, nest.items[1],
            "the bounds of this loop vary with the loop around it, or carried values do not pass "
            "straight through it");
    vec_free(&nest);
    return changed;
}

bool loop_coalesce_nested(LoopEditor *editor, Op *loop)
{
    OpVec nest = {0};
    bool can = gather_nest(editor, loop, false, &nest);
    /* Take the deepest nest that can be made perfect. If not even two levels can,
     * report their reason. */
    while (can && !can_make_perfect(editor, &nest, true)) {
        can = --nest.count > 1;
        if (can)
            loop_editor_reset(editor);
    }
    if (can) {
        make_perfect(editor, &nest);
        coalesce_band(editor, nest.items, nest.count);
    }
    vec_free(&nest);
    return can;
}
