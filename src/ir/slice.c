#include "ir/slice.h"

#include "ir/printer.h"

Slice op_slice(const Op *op)
{
    return (Slice){op_mixed_list(op, "static_offsets", "offsets"),
                   op_mixed_list(op, "static_sizes", "sizes"),
                   op_mixed_list(op, "static_strides", "strides")};
}

void op_set_slice(Rewriter *rw, Op *op, Slice slice)
{
    op_set_mixed_list(rw, op, "static_offsets", "offsets", slice.offsets);
    op_set_mixed_list(rw, op, "static_sizes", "sizes", slice.sizes);
    op_set_mixed_list(rw, op, "static_strides", "strides", slice.strides);
}

Value *build_slice(Rewriter *rw, const OpDef *def, const Type *type, Value *source, Slice slice)
{
    Op *op = build_op(rw, def, .operands = VALUES(source), .results = TYPES(type),
                      .segments = INTS(1, 0, 0, 0));
    op_set_slice(rw, op, slice);
    return op_result(op, 0);
}

Slice slice_at_origin(Context *context, MixedList sizes)
{
    return (Slice){mixed_list_filled(context, sizes.count, 0), sizes,
                   mixed_list_filled(context, sizes.count, 1)};
}

bool slice_fold(Context *context, Slice *slice)
{
    bool changed = mixed_list_fold(context, &slice->offsets, 0);
    changed |= mixed_list_fold(context, &slice->sizes, 0);
    Mixed *strides = ARENA_ARRAY(context_arena(context), Mixed, slice->strides.count);
    for (size_t i = 0; i < slice->strides.count; i++) {
        Mixed stride = slice->strides.items[i];
        strides[i] =
            mixed_is(stride, 0) || mixed_is(stride, DYNAMIC) ? stride : mixed_folded(stride);
        changed |= strides[i].value != stride.value;
    }
    slice->strides.items = strides;
    return changed;
}

bool slices_equal(Slice a, Slice b)
{
    return mixed_lists_equal(a.offsets, b.offsets) && mixed_lists_equal(a.sizes, b.sizes) &&
           mixed_lists_equal(a.strides, b.strides);
}

bool slice_is_whole(Slice slice, IntList shape)
{
    for (size_t i = 0; i < shape.count; i++)
        if (shape.items[i] == DYNAMIC || !mixed_is(slice.sizes.items[i], shape.items[i]))
            return false;
    return mixed_list_is_all(slice.offsets, 0) && mixed_list_is_all(slice.strides, 1);
}

/* The first dimension in which the slice is known to reach past the end, and how far it
 * reaches; or the rank. */
static size_t find_overrun(Slice slice, IntList shape, int64_t *position)
{
    for (size_t i = 0; i < shape.count; i++) {
        Mixed offset = slice.offsets.items[i];
        Mixed size = slice.sizes.items[i];
        Mixed stride = slice.strides.items[i];
        int64_t limit = shape.items[i];
        if (limit == DYNAMIC || offset.value)
            continue;
        *position = offset.constant;
        if (*position >= limit)
            return i;
        if (size.value || stride.value)
            continue;
        *position = (int64_t)((uint64_t)offset.constant +
                              (((uint64_t)size.constant - 1) * (uint64_t)stride.constant));
        if (*position >= limit)
            return i;
    }
    return shape.count;
}

bool slice_may_fit(Slice slice, IntList shape)
{
    int64_t position;
    return find_overrun(slice, shape, &position) == shape.count;
}

/* ---- Verifiers ---- */

static bool verify_not_negative(const Op *op, const char *what, IntList values)
{
    for (size_t i = 0; i < values.count; i++)
        if (values.items[i] < 0 && values.items[i] != DYNAMIC)
            return op_fail_plain(op, "expected %s to be non-negative, but got %lld", what,
                                 (long long)values.items[i]);
    return true;
}

bool verify_slice_lists(const Op *op, size_t offset_count, size_t rank)
{
    IntList offsets = op_ints_attr(op, "static_offsets");
    IntList sizes = op_ints_attr(op, "static_sizes");
    IntList strides = op_ints_attr(op, "static_strides");
    if (!(offsets.count == 1 && offset_count == 1) && offsets.count != sizes.count)
        return op_fail_plain(op,
                             "expected mixed offsets rank to match mixed sizes rank (%zu vs %zu) "
                             "so the rank of the result type is well-formed.",
                             offsets.count, sizes.count);
    if (sizes.count != strides.count)
        return op_fail_plain(op,
                             "expected mixed sizes rank to match mixed strides rank (%zu vs %zu) "
                             "so the rank of the result type is well-formed.",
                             sizes.count, strides.count);
    return verify_mixed_list(op, "offset", offset_count, "static_offsets", "offsets") &&
           verify_mixed_list(op, "size", rank, "static_sizes", "sizes") &&
           verify_mixed_list(op, "stride", rank, "static_strides", "strides") &&
           verify_not_negative(op, "offsets", offsets) && verify_not_negative(op, "sizes", sizes);
}

bool verify_slice_fits(const Op *op, IntList shape)
{
    Slice slice = op_slice(op);
    int64_t position;
    size_t i = find_overrun(slice, shape, &position);
    if (i == shape.count)
        return true;
    if (position == slice.offsets.items[i].constant)
        return op_fail_plain(op, "offset %zu is out-of-bounds: %lld >= %lld", i,
                             (long long)position, (long long)shape.items[i]);
    return op_fail_plain(op, "slice along dimension %zu runs out-of-bounds: %lld >= %lld", i,
                         (long long)position, (long long)shape.items[i]);
}

/* ---- Syntax ---- */

bool parse_slice_lists(Parser *parser, OpDraft *draft, size_t leading, bool has_labels,
                       OperandNames *names)
{
    static const char *const labels[] = {"offset", "sizes", "strides"};
    static const char *const attrs[] = {"static_offsets", "static_sizes", "static_strides"};
    int64_t segments[2 + COUNT_OF(attrs)] = {1, 1};
    assert(leading <= 2);
    for (size_t i = 0; i < COUNT_OF(attrs); i++) {
        const Attr *statics;
        if (has_labels && (!parse_token(parser, i == 0 ? "to" : ",") ||
                           !parse_token(parser, labels[i]) || !parse_token(parser, ":")))
            return false;
        size_t before = names->count;
        if (!parse_mixed_list(parser, "[]", names, &statics))
            return false;
        draft_add_attr(draft, attrs[i], statics);
        segments[leading + i] = (int64_t)(names->count - before);
    }
    draft_set_segments(draft, (IntList){segments, leading + COUNT_OF(attrs)});
    return true;
}

void print_slice_lists(Printer *printer, const Op *op, bool has_labels)
{
    Slice slice = op_slice(op);
    print_text(printer, has_labels ? " to offset: " : "");
    print_mixed_list(printer, "[]", slice.offsets);
    print_text(printer, has_labels ? ", sizes: " : " ");
    print_mixed_list(printer, "[]", slice.sizes);
    print_text(printer, has_labels ? ", strides: " : " ");
    print_mixed_list(printer, "[]", slice.strides);
}

bool parse_slice_op(Parser *parser, OpDraft *draft)
{
    OperandName source;
    OperandNames names = {0};
    return parse_operand(parser, &source) && parse_slice_lists(parser, draft, 1, false, &names) &&
           parse_conversion_of(parser, draft, "to", source, names);
}

void print_slice_op(Printer *printer, const Op *op)
{
    print_source(printer, op);
    print_slice_lists(printer, op, false);
    print_conversion(printer, op, SLICE_ATTR_NAMES, "to");
}
