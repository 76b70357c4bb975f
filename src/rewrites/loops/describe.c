/* The outline of a nest: one line for each loop or structured op, where the IR would take hundreds.
 */
#include "analysis/integers/guards.h"
#include "analysis/names.h"
#include "dialect/linalg/linalg.h"
#include "dialect/memref/memref.h"
#include "dialect/reussir/types.h"
#include "dialect/scf/scf.h"
#include "dialect/tensor/tensor.h"
#include "ir/attr_names.h"
#include "rewrites/loops/index_bounds.h"
#include "rewrites/loops/scheduling.h"
#include "rewrites/loops/versions.h"

/* What stands in a loop, but not in a loop inside it. */
typedef struct Contents {
    int64_t lanes;
    size_t guards;
    ValueVec read, written, prefetched;
} Contents;

/* Whether the op stands for loops of its own. */
static bool is_nest(const Op *op)
{
    return OP_INTERFACE(op, Tiling) != NULL;
}

static void add_once(ValueVec *buffers, Value *buffer)
{
    for (size_t i = 0; i < buffers->count; i++)
        if (buffers->items[i] == buffer)
            return;
    vec_push(buffers, buffer);
}

static void note_op(const Op *op, Contents *contents)
{
    if (op_is_access_hint(op)) {
        add_once(&contents->prefetched, access_buffer(op));
        return;
    }
    if (is_nest(op))
        return;
    contents->guards += guard_of(op).condition != NULL;
    for (size_t i = 0; i < op->operand_count; i++) {
        Value *operand = op_operand(op, i);
        unsigned marks = operand->type->kind == TYPE_MEMREF ? op_operand_marks(op, i) : 0;
        if (operand->type->kind == TYPE_VECTOR)
            contents->lanes = MAX(contents->lanes, type_element_count(operand->type));
        if (marks & MARK_READ)
            add_once(&contents->read, operand);
        if (marks & MARK_WRITTEN)
            add_once(&contents->written, operand);
    }
}

static void describe_shape(IntList shape, Text *out)
{
    for (size_t i = 0; i < shape.count; i++) {
        text_append(out, i == 0 ? "" : "x");
        if (shape.items[i] == DYNAMIC)
            text_append(out, "?");
        else
            text_format(out, "%lld", (long long)shape.items[i]);
    }
}

static void describe_element(const Type *shaped, Text *out)
{
    const Type *element = shaped->element;
    text_format(out, "%s%s", shaped->shape.count != 0 ? "x" : "",
                type_is(element, REUSSIR_RECORD_TYPE) ? "record" : type_text(element));
}

static void describe_buffer(const Value *buffer, Text *out)
{
    text_format(out, "%s[", buffer_name(buffer));
    describe_shape(buffer->type->shape, out);
    describe_element(buffer->type, out);
    text_append(out, "]");
}

static void list_buffers(const char *verb, ValueVec buffers, Text *out)
{
    for (size_t i = 0; i < buffers.count; i++) {
        text_append(out, i == 0 ? verb : " ");
        describe_buffer(buffers.items[i], out);
    }
}

static void describe_trips(const Op *loop, Text *out)
{
    uint64_t trips;
    if (op_is(loop, SCF_FOR) && for_constant_trips(loop, &trips))
        text_format(out, "for %llu trip%s", (unsigned long long)trips, trips == 1 ? "" : "s");
    else
        text_append(out, op_is(loop, SCF_FOR) ? "for ? trips" : op_name(loop));
    for (size_t i = 0; op_is(loop, SCF_FORALL) && i < loop_rank(loop); i++) {
        LoopDimension range = loop_dimension(loop, i);
        int64_t lower, upper, step, count = DYNAMIC;
        if (mixed_constant(range.lower, &lower) && mixed_constant(range.upper, &upper) &&
            mixed_constant(range.step, &step) && lower >= 0 && step > 0)
            count = upper > lower ? ((upper - lower - 1) / step) + 1 : 0;
        text_append(out, i == 0 ? " over " : "x");
        describe_shape((IntList){&count, 1}, out);
    }
}

static void describe_loop(const Op *loop, Text *out)
{
    Contents contents = {0};
    for (const Op *op = op_next_preorder(loop, loop); op;) {
        note_op(op, &contents);
        op = op_has_trait(op, LOOP_LIKE) ? op_next_skipping(op, loop) : op_next_preorder(op, loop);
    }
    if (loop_name(loop))
        text_format(out, "%s: ", loop_name(loop));
    if (op_is_marked_parallel(loop))
        text_append(out, "parallel ");
    describe_trips(loop, out);
    if (contents.lanes != 0)
        text_format(out, ", width %lld", (long long)contents.lanes);
    if (op_find_attr(loop, REMAINDER_WIDTH_ATTR))
        text_append(out, ", masked");
    if (loop->result_count != 0)
        text_format(out, ", carries %u", loop->result_count);
    list_buffers(", reads ", contents.read, out);
    list_buffers(", writes ", contents.written, out);
    list_buffers(", prefetches ", contents.prefetched, out);
    if (contents.guards != 0)
        text_format(out, ", %zu guard%s", contents.guards, contents.guards == 1 ? "" : "s");
    vec_free(&contents.read);
    vec_free(&contents.written);
    vec_free(&contents.prefetched);
}

static void describe_scalar_parts(const Op *loop, Text *out)
{
    const Attr *parts = op_find_attr(loop, SCALAR_PARTS_ATTR);
    for (Str rest = parts && parts->kind == ATTR_STRING ? parts->text : (Str){0};
         rest.length != 0;) {
        Str part = str_split(&rest, '\n');
        text_format(out, " [%.*s]", STR_ARG(part));
    }
}

/* ---- Structured ops ---- */

static bool takes_tile(const Op *op)
{
    return op_is(op, TENSOR_EXTRACT_SLICE) || op_is(op, MEMREF_SUBVIEW);
}

/* The array that a tile is cut from, before any loop has updated it. */
static const Value *whole_behind(const Value *tile)
{
    for (;;) {
        const Op *owner = value_owner(tile);
        CarriedValue carried;
        if (!tile->is_argument && takes_tile(owner))
            tile = op_operand(owner, 0);
        else if (tile->is_argument && op_is(owner, SCF_FORALL))
            tile = values_at(op_inits(owner), tile->index - loop_rank(owner));
        else if (tile->is_argument && find_carried_value(tile, &carried))
            tile = carried.initial;
        else if (!tile->is_argument && !written_name(tile) && tied_init(tile))
            tile = tied_init(tile)->value;
        else
            return tile;
    }
}

/* `<=4` for a tile that the edge of its array may cut short. */
static void describe_size(const Op *op, const Value *shaped, size_t dimension, Text *out)
{
    const Op *slice = value_op(shaped), *function = op_enclosing_with_trait(op, FUNCTION_LIKE);
    IntList shape = shaped->type->shape;
    AppliedMap ceiling;
    if (shape.items[dimension] == DYNAMIC && function && takes_tile(slice) &&
        op_slice(slice).sizes.count == shape.count &&
        find_invariant_ceiling(op_slice(slice).sizes.items[dimension], function, &ceiling) &&
        ceiling.map.results.items[0]->kind == AFFINE_CONSTANT)
        text_format(out, "<=%lld", (long long)ceiling.map.results.items[0]->value);
    else
        describe_shape((IntList){&shape.items[dimension], 1}, out);
}

static void describe_operand(const Op *op, const Value *operand, Text *out)
{
    const Value *whole = whole_behind(operand);
    text_format(out, " %s[", buffer_name(whole));
    for (size_t i = 0; i < operand->type->shape.count; i++) {
        text_append(out, i == 0 ? "" : "x");
        describe_size(op, operand, i, out);
    }
    describe_element(operand->type, out);
    if (whole->type != operand->type) {
        text_append(out, " of ");
        describe_shape(whole->type->shape, out);
    }
    text_append(out, "]");
}

static void describe_ranges(const Op *op, IteratorKind kind, const char *title, Text *out)
{
    for (size_t loop = 0; loop < structured_loop_count(op); loop++) {
        OperandDim source = structured_loop_source(op, loop);
        if (structured_iterator(op, loop) != kind)
            continue;
        text_append(out, title);
        title = "x";
        describe_size(op, op_operand(op, source.operand), source.dim, out);
    }
}

static void describe_operands(const Op *op, bool are_inits, Text *out)
{
    const char *verb = are_inits ? ", writes" : ", reads";
    for (size_t i = 0; i < op->operand_count; i++) {
        TypeKind kind = op_operand(op, i)->type->kind;
        if (use_is_init(&op_uses(op)[i]) != are_inits ||
            (kind != TYPE_TENSOR && kind != TYPE_MEMREF))
            continue;
        text_append(out, verb);
        verb = "";
        describe_operand(op, op_operand(op, i), out);
    }
}

static void describe_nest(const Op *op, Text *out)
{
    text_append(out, op_name(op));
    if (op_is_structured(op)) {
        describe_ranges(op, ITERATOR_PARALLEL, " over ", out);
        describe_ranges(op, ITERATOR_REDUCTION, " reducing ", out);
    }
    describe_operands(op, false, out);
    describe_operands(op, true, out);
}

/* ---- The whole ---- */

/* A schedule's named sequences may share the payload's module. */
static bool is_payload_function(const Op *op)
{
    return op_has_trait(op, FUNCTION_LIKE) && !op_has_trait(op, COMPILE_TIME);
}

bool is_in_outline(const Op *op)
{
    return is_payload_function(op) ||
           ((op_has_trait(op, LOOP_LIKE) || is_nest(op)) && !op_is_hidden(op));
}

void describe_loops(const Op *root, Text *out)
{
    FOR_EACH_NESTED_OP (op, root) {
        if (!is_in_outline(op))
            continue;
        for (const Op *outer = op; outer != root;) {
            outer = op_parent(outer);
            if (op_has_trait(outer, LOOP_LIKE) || op_has_trait(outer, FUNCTION_LIKE))
                text_append(out, "  ");
        }
        if (is_payload_function(op)) {
            text_append(out, function_title(op));
        } else {
            (is_nest(op) ? describe_nest : describe_loop)(op, out);
            if (op_place(op).line != 0)
                text_format(out, " (line %u)", op_place(op).line);
            describe_scalar_parts(op, out);
        }
        text_append_char(out, '\n');
    }
}
