/* A match retains the fields that it uses and releases their box. Fused into one release, these
 * cost nothing if the box turns out to be unique: the fields are simply taken out of it. */
#include "lower/ownership/parts.h"
#include "lower/ownership/passes.h"

static void fuse_release(Rewriter *rw, Op *release)
{
    Value *box = plainly_released(release);
    if (!box || pointer_capability(box->type) != CAPABILITY_SHARED)
        return;
    const Type *record = box->type->element;
    OpVec retains = {0};
    IntVec bound = {0};
    find_retained_parts(release, box, &retains);
    size_t tag = retains.count > 0 ? value_field_source(op_retains(retains.items[0])).tag : 0;
    if ((retains.count > 0 || find_known_tag(box, release, &tag)) &&
        type_is_compound(record_case(record, tag)) && !case_is_immediate(record, tag)) {
        for (size_t i = retains.count; i-- > 0;) {
            FieldSource origin = value_field_source(op_retains(retains.items[i]));
            if (origin.tag != tag || int_list_holds(LIST_OF(IntList, bound), (int64_t)origin.index))
                continue;
            vec_push(&bound, (int64_t)origin.index);
            erase_retain_or_release(rw, retains.items[i]);
        }
        const Attr *case_tag =
            type_is_variant(record) ? attr_index(rw->context, (int64_t)tag) : NULL;
        build_op(rw, REUSSIR_RC_DEC, .operands = VALUES(box),
                 .dictionary = op_discardable_attrs(release),
                 .attrs = ATTRS(
                     {"destructureTag", case_tag},
                     {"boundMembers", attr_int_array(rw->context, 64, LIST_OF(IntList, bound))}));
        rewriter_erase_op(rw, release);
    }
    vec_free(&retains);
    vec_free(&bound);
}

static bool fuse_destructuring(PassRun *run)
{
    rewrite_each(run->rw, run->root, REUSSIR_RC_DEC, fuse_release);
    return true;
}

const Pass fuse_destructuring_pass = {
    .name = "reussir-fuse-destructuring",
    .summary = "Gives a release its box's tag, where that is known, and the retains of its fields.",
    .run = fuse_destructuring,
};
