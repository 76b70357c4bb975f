/* The ops that show what a schedule sees. Their output is immediate, and no rollback undoes it. */
#include "transform/extensions/extensions.h"
#include "transform/interpreter/syntax.h"

static Outcome apply_print(Interp *interp, const Op *self)
{
    const char *name = op_string_attr(self, "name");
    unsigned flags = (op_has_attr(self, "use_local_scope") ? PRINT_LOCAL_SCOPE : 0) |
                     (op_has_attr(self, "skip_regions") ? PRINT_SKIP_REGIONS : 0);
    Entity payload = {.op = interp_payload(interp)};
    bool has_target = self->operand_count != 0;
    EntityList targets = has_target ? interp_operand(interp, self, 0) : (EntityList){&payload, 1};

    Text out = {0};
    text_format(&out, "[[[ IR printer: %s%s%s]]]\n", name ? name : "", name ? " " : "",
                has_target ? "" : "top-level ");
    for (size_t i = 0; i < targets.count; i++) {
        print_op(targets.items[i].op, flags, &out);
        text_append_char(&out, '\n');
    }
    interp_write(interp, text_str(&out));
    text_free(&out);
    return OUTCOME_SUCCESS;
}

static void describe_value(Diag *remark, const Value *value)
{
    if (!value->is_argument) {
        diag_note(remark, remark->place, "value handle points to an op result #%u",
                  (unsigned)value->index);
        return;
    }
    const Block *block = value_block(value);
    size_t position = 0;
    for (const Block *earlier = block->previous; earlier; earlier = earlier->previous)
        position++;
    diag_note(remark, remark->place,
              "value handle points to a block argument #%u in block #%zu in region #%zu",
              (unsigned)value->index, position, region_index(block->region));
}

static Outcome apply_remark(Interp *interp, const Op *self)
{
    DiagSink *sink = context_sink(interp_context(interp));
    const char *message = op_string_attr(self, "message");
    EntityList entities = interp_operand(interp, self, 0);
    for (size_t i = 0; i < entities.count; i++) {
        Entity entity = entities.items[i];
        if (handle_kind(op_operand(self, 0)->type) == HANDLE_OPS)
            diag_remark(sink, op_place(entity.op), "%s", message);
        else
            describe_value(diag_remark(sink, value_place(entity.value), "%s", message),
                           entity.value);
    }
    return OUTCOME_SUCCESS;
}

static Outcome apply_param_remark(Interp *interp, const Op *self)
{
    Text message = {0};
    if (op_has_attr(self, "message"))
        text_format(&message, "%s ", op_string_attr(self, "message"));
    EntityList params = interp_operand(interp, self, 0);
    for (size_t i = 0; i < params.count; i++)
        text_format(&message, "%s%s", i != 0 ? ", " : "", attr_text(params.items[i].param));

    Entity here = {.op = (Op *)self};
    EntityList anchors =
        self->operand_count > 1 ? interp_operand(interp, self, 1) : (EntityList){&here, 1};
    for (size_t i = 0; i < anchors.count; i++)
        diag_remark(context_sink(interp_context(interp)), op_place(anchors.items[i].op), "%s",
                    text_string(&message));
    text_free(&message);
    return OUTCOME_SUCCESS;
}

#define OPS_FILE "transform/extensions/debug_ops.def"
#include "ir/define_ops.h"

const Dialect debug_extension = {TRANSFORM_EXTENSION, .ops = ops};
