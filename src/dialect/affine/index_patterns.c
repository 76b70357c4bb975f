/* Folds and canonicalization of affine.delinearize_index, which splits an index into digits, and of
 * affine.linearize_index, which joins them. */
#include "dialect/affine/hooks.h"
#include "dialect/arith/arith.h"

static Values digits_of(const Op *join)
{
    return op_named_operands(join, "multi_index");
}

static MixedList sizes_in(MixedList basis, size_t start, size_t count)
{
    return (MixedList){basis.items + start, count};
}

static bool is_unbounded(Mixed size)
{
    return !size.value && size.constant == DYNAMIC;
}

/* ---- Folds ---- */

bool affine_fold_delinearize(const Op *op, const Attr *const *constants, Folded *results)
{
    if (op->result_count == 1)
        return fold_to_value(results, op_operand(op, 0));
    if (!uniform_integer(constants[0]) || op->operand_count != 1)
        return false;

    MixedList basis = inner_basis(op);
    int64_t rest = attr_int(constants[0]);
    for (size_t i = basis.count; i > 0; i--) {
        fold_to_constant(&results[i], attr_index(op_context(op),
                                                 floor_modulo(rest, basis.items[i - 1].constant)));
        rest = floor_divide(rest, basis.items[i - 1].constant);
    }
    return fold_to_constant(results, attr_index(op_context(op), rest));
}

bool affine_normalize_basis(Rewriter *rw, Op *op)
{
    MixedList basis = op_mixed_list(op, "static_basis", "dynamic_basis");
    if (!mixed_list_fold(rw->context, &basis, 1))
        return false;
    op_set_mixed_list(rw, op, "static_basis", "dynamic_basis", basis);
    return true;
}

bool affine_fold_linearize(const Op *op, const Attr *const *constants, Folded *results)
{
    Values digits = digits_of(op);
    if (digits.count == 1)
        return fold_to_value(results, values_at(digits, 0));
    if (digits.count != op->operand_count)
        return false;
    MixedList basis = padded_basis(op);
    uint64_t sum = 0;
    for (size_t i = 0; i < digits.count; i++) {
        if (!uniform_integer(constants[i]))
            return false;
        sum = (sum * (uint64_t)basis.items[i].constant) + (uint64_t)attr_int(constants[i]);
    }
    return fold_to_constant(results, attr_index(op_context(op), (int64_t)sum));
}

/* ---- Splitting ---- */

/* The digit for a size of 1 is always 0. */
static bool drop_unit_sizes(Rewriter *rw, Op *op)
{
    MixedList basis = op_mixed_list(op, "static_basis", "dynamic_basis");
    size_t unbounded = op->result_count - basis.count;
    MixedVec kept = {0};
    for (size_t i = 0; i < basis.count; i++)
        if (!mixed_is(basis.items[i], 1))
            vec_push(&kept, basis.items[i]);
    bool changes = kept.count != basis.count;

    Op *shorter = NULL;
    if (changes && kept.count + unbounded != 0) {
        TypeList types = values_types(values_slice(op_results(op), 0, kept.count + unbounded));
        shorter = build_op(rw, op_def(op), .operands = VALUES(op_operand(op, 0)), .results = types);
        op_set_mixed_list(rw, shorter, "static_basis", "dynamic_basis", LIST_OF(MixedList, kept));
    }
    ValueVec results = {0};
    for (size_t i = 0, taken = 0; changes && i < op->result_count; i++) {
        bool is_zero = !shorter || (i >= unbounded && mixed_is(basis.items[i - unbounded], 1));
        vec_push(&results, is_zero ? build_index(rw, 0) : op_result(shorter, taken++));
    }
    if (changes)
        rewriter_replace_op(rw, op, VALUES_IN(results));
    vec_free(&results);
    vec_free(&kept);
    return changes;
}

/* How many of the last sizes of `basis` multiply to `size`; 0 if no such run does. */
static size_t count_factors(MixedList basis, Mixed size)
{
    if (is_unbounded(size))
        return 0;
    if (mixed_equal(basis.items[basis.count - 1], size))
        return 1;
    int64_t product = 1;
    for (size_t count = 1; count <= basis.count && !size.value; count++) {
        Mixed factor = basis.items[basis.count - count];
        product = factor.value ? DYNAMIC : dynamic_product(product, factor.constant);
        if (product == DYNAMIC || product >= size.constant)
            return product == size.constant ? count : 0;
    }
    return 0;
}

/* Where a disjoint join is split again, its last digit alone makes up the last new ones. */
static bool split_last_digit(Rewriter *rw, Op *op)
{
    const Op *join = value_op_if(op_operand(op, 0), AFFINE_LINEARIZE_INDEX);
    if (!join || !linearize_is_disjoint(join) || digits_of(join).count == 0)
        return false;
    Values digits = digits_of(join);
    MixedList joined = padded_basis(join), basis = padded_basis(op);
    size_t last = digits.count - 1, count = count_factors(basis, joined.items[last]);
    if (count == 0)
        return false;
    size_t rest = basis.count - count;
    ValueVec results = {0};
    if (rest != 0) {
        Value *high =
            build_linearize(rw, values_slice(digits, 0, last), sizes_in(joined, 0, last), true);
        values_append(&results, op_results(build_delinearize(rw, high, sizes_in(basis, 0, rest))));
    }
    values_append(&results, op_results(build_delinearize(rw, values_at(digits, last),
                                                         sizes_in(basis, rest, count))));
    rewriter_replace_op(rw, op, VALUES_IN(results));
    vec_free(&results);
    return true;
}

/* ---- Joining ---- */

/* Drops a leading 0, and each digit of size 1 that is known to be 0. */
static bool drop_zero_digits(Rewriter *rw, Op *op)
{
    Values digits = digits_of(op);
    MixedList basis = padded_basis(op);
    ValueVec kept = {0};
    MixedVec sizes = {0};
    for (size_t i = 0; i < digits.count; i++) {
        bool is_zero = value_is_int(values_at(digits, i), 0);
        if (mixed_is(basis.items[i], 1) ? is_zero || linearize_is_disjoint(op) : is_zero && i == 0)
            continue;
        vec_push(&kept, values_at(digits, i));
        vec_push(&sizes, basis.items[i]);
    }
    bool changes = kept.count != digits.count;
    if (changes)
        replace_with(rw, op,
                     build_linearize(rw, VALUES_IN(kept), LIST_OF(MixedList, sizes),
                                     linearize_is_disjoint(op)));
    vec_free(&kept);
    vec_free(&sizes);
    return changes;
}

/* The context owns the list. */
static MixedList with_merged_run(Context *context, MixedList basis, Span run, Mixed product)
{
    size_t count = basis.count - run.count + 1;
    Mixed *sizes = ARENA_ARRAY(context_arena(context), Mixed, count);
    for (size_t i = 0; i < count; i++)
        sizes[i] = i == run.start ? product : basis.items[i < run.start ? i : i + run.count - 1];
    return (MixedList){sizes, count};
}

/* Replaces `split` by one that has a single digit for a run of its results, and a second one that
 * splits that digit by `sizes`. Returns the digit. */
static Value *split_in_two_steps(Rewriter *rw, Op *split, size_t start, MixedList sizes,
                                 Mixed product)
{
    MixedList basis =
        with_merged_run(rw->context, padded_basis(split), (Span){start, sizes.count}, product);
    Values coarse = op_results(build_delinearize(rw, op_operand(split, 0), basis));
    ValueVec results = {0};
    values_append(&results, values_slice(coarse, 0, start));
    values_append(&results, op_results(build_delinearize(rw, values_at(coarse, start), sizes)));
    values_append(&results, values_drop(coarse, start + 1));
    rewriter_replace_op(rw, split, VALUES_IN(results));
    vec_free(&results);
    return values_at(coarse, start);
}

/* Whether a size is surely defined before `op`. */
static bool is_known_before(Mixed size, const Op *op)
{
    const Op *there = size.value ? op_ancestor_in(op, value_block(size.value)) : NULL;
    return !size.value ||
           (there && (size.value->is_argument || op_is_before(value_op(size.value), there)));
}

/* How many digits of `join`, from `start` on, are adjacent results of `split` of the same sizes. */
static size_t measure_run(const Op *join, MixedList joined, size_t start, const Op *split)
{
    Values digits = digits_of(join);
    MixedList basis = padded_basis(split);
    size_t first = values_at(digits, start)->index, count = 1;
    /* The size of an outermost digit has no effect on its value, unless it is 1. */
    bool is_outermost =
        first == 0 && !mixed_is(joined.items[start], 1) &&
        (start == 0 || (linearize_is_disjoint(join) && is_unbounded(basis.items[0])));
    if (!is_outermost && !mixed_equal(joined.items[start], basis.items[first]))
        return 0;
    while (start + count < digits.count && first + count < basis.count &&
           values_at(digits, start + count) == op_result(split, first + count) &&
           mixed_equal(joined.items[start + count], basis.items[first + count]))
        count++;
    bool can_build = count == basis.count || !is_outermost ||
                     is_known_before(mixed_folded(joined.items[start]), split);
    return can_build ? count : 0;
}

static void merge_run(Rewriter *rw, Op *join, Span run, Op *split)
{
    MixedList basis = padded_basis(join), sizes = sizes_in(basis, run.start, run.count);
    bool is_whole = run.count == split->result_count;
    mixed_list_fold(rw->context, &sizes, 1);
    rewriter_before(rw, is_whole ? join : split);
    Mixed product = is_unbounded(sizes.items[0]) ? NO_BOUND : build_affine_product(rw, sizes);
    Value *merged = is_whole ? op_operand(split, 0)
                             : split_in_two_steps(rw, split, op_operand(join, run.start)->index,
                                                  sizes, product);
    ValueVec digits = {0};
    values_append(&digits, values_slice(digits_of(join), 0, run.start));
    vec_push(&digits, merged);
    values_append(&digits, values_drop(digits_of(join), run.start + run.count));
    rewriter_before(rw, join);
    /* The run's sizes may have been among the results that were just replaced. */
    basis = with_merged_run(rw->context, padded_basis(join), run, product);
    replace_with(rw, join,
                 build_linearize(rw, VALUES_IN(digits), basis, linearize_is_disjoint(join)));
    vec_free(&digits);
}

/* Digits that are joined as they were split need neither step. */
static bool merge_split_digits(Rewriter *rw, Op *op)
{
    MixedList basis = padded_basis(op);
    for (size_t i = 0; i < basis.count && basis.count <= MAX_MAP_WIDTH; i++) {
        Op *split = value_op_if(op_operand(op, i), AFFINE_DELINEARIZE_INDEX);
        size_t count = split ? measure_run(op, basis, i, split) : 0;
        if (count > 1) {
            merge_run(rw, op, (Span){i, count}, split);
            return true;
        }
    }
    return false;
}

const Pattern affine_index_patterns[] = {
    {AFFINE_DELINEARIZE_INDEX, "split-last-digit", split_last_digit},
    {AFFINE_DELINEARIZE_INDEX, "drop-unit-sizes", drop_unit_sizes},
    {AFFINE_LINEARIZE_INDEX, "merge-split-digits", merge_split_digits},
    {AFFINE_LINEARIZE_INDEX, "drop-zero-digits", drop_zero_digits},
    {0},
};
