/* A constructor becomes one op that takes its fields, so that later passes can leave one of them
 * open, or skip those that a reused box already holds. */
#include "lower/ownership/passes.h"

static void fuse_create(Rewriter *rw, Op *op)
{
    const Type *box = op_result(op, 0)->type;
    Value *value = op_operand(op, 0);
    const Op *variant = value_op_if(value, REUSSIR_RECORD_VARIANT);
    Value *payload = variant ? op_operand(variant, 0) : value;
    size_t tag = variant ? op_case_tag(variant) : 0;
    if (!type_is_compound(payload->type) || op_named_operand(op, "token"))
        return;
    ValueVec fields = {0};
    for (size_t i = 0; i < record_body(payload->type).members.count; i++) {
        Value *field = build_member(rw, payload, i);
        vec_push(&fields, field);
    }
    Value *region = op_named_operand(op, "region");
    replace_keeping_attrs(
        rw, op,
        !region && case_is_immediate(box->element, tag)
            ? build_op(rw, REUSSIR_RC_TAGGED, .results = TYPES(box),
                       .attrs = ATTRS({"tag", attr_index(rw->context, (int64_t)tag)}))
            : build_box_of_fields(rw, box, tag, VALUES_IN(fields), region));
    erase_if_unused(rw, value);
    vec_free(&fields);
}

static bool fuse_creates(PassRun *run)
{
    rewrite_each(run->rw, run->root, REUSSIR_RC_CREATE, fuse_create);
    return true;
}

const Pass fuse_creates_pass = {
    .name = "reussir-fuse-creates",
    .summary = "Boxes records field by field, and gives a case without fields no box at all.",
    .run = fuse_creates,
};
