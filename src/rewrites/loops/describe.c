/* The outline of a nest: one line for each loop, where the IR would take hundreds. */
#include "analysis/integers/guards.h"
#include "analysis/names.h"
#include "dialect/memref/memref.h"
#include "dialect/reussir/types.h"
#include "dialect/scf/scf.h"
#include "rewrites/loops/scheduling.h"
#include "rewrites/loops/versions.h"

/* What stands in a loop, but not in a loop inside it. */
typedef struct Contents {
    int64_t lanes;
    size_t guards;
    ValueVec read, written, prefetched;
} Contents;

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

static void describe_buffer(const Value *buffer, Text *out)
{
    text_format(out, "%s[", buffer_name(buffer));
    IntList shape = buffer->type->shape;
    for (size_t i = 0; i < shape.count; i++) {
        if (shape.items[i] == DYNAMIC)
            text_append(out, "?x");
        else
            text_format(out, "%lldx", (long long)shape.items[i]);
    }
    const Type *element = buffer->type->element;
    text_format(out, "%s]", type_is(element, REUSSIR_RECORD_TYPE) ? "record" : type_text(element));
}

static void list_buffers(const char *verb, ValueVec buffers, Text *out)
{
    for (size_t i = 0; i < buffers.count; i++) {
        text_append(out, i == 0 ? verb : " ");
        describe_buffer(buffers.items[i], out);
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
    uint64_t trips;
    if (!op_is(loop, SCF_FOR))
        text_append(out, op_name(loop));
    else if (for_constant_trips(loop, &trips))
        text_format(out, "for %llu trip%s", (unsigned long long)trips, trips == 1 ? "" : "s");
    else
        text_append(out, "for ? trips");
    if (contents.lanes != 0)
        text_format(out, ", width %lld", (long long)contents.lanes);
    if (loop->result_count != 0)
        text_format(out, ", carries %u", loop->result_count);
    list_buffers(", reads ", contents.read, out);
    list_buffers(", writes ", contents.written, out);
    list_buffers(", prefetches ", contents.prefetched, out);
    if (contents.guards != 0)
        text_format(out, ", %zu guard%s", contents.guards, contents.guards == 1 ? "" : "s");
    Place place = op_place(loop);
    if (place.line != 0)
        text_format(out, " (line %u)", place.line);
    vec_free(&contents.read);
    vec_free(&contents.written);
    vec_free(&contents.prefetched);
}

/* A schedule's named sequences may share the payload's module. */
static bool is_payload_function(const Op *op)
{
    return op_has_trait(op, FUNCTION_LIKE) && !op_has_trait(op, COMPILE_TIME);
}

void describe_loops(const Op *root, Text *out)
{
    FOR_EACH_NESTED_OP (op, root) {
        bool is_function = is_payload_function(op);
        if (!is_function && (!op_has_trait(op, LOOP_LIKE) || op_is_hidden(op)))
            continue;
        for (const Op *outer = op; outer != root;) {
            outer = op_parent(outer);
            if (op_has_trait(outer, LOOP_LIKE) || op_has_trait(outer, FUNCTION_LIKE))
                text_append(out, "  ");
        }
        if (is_function)
            text_append(out, function_title(op));
        else
            describe_loop(op, out);
        text_append_char(out, '\n');
    }
}
