#include "lower/ownership/parts.h"

#include "dialect/memref/memref.h"
#include "ir/effects.h"
#include "lower/ownership/passes.h"

enum {
    LOOK_BACK_BUDGET = 1000,
    LONGEST_COMPARED_PATH = 32,
    FARTHEST_TEST = 64, /* In regions. */
};

/* The box or the value that `address` points at the whole of. */
static Value *pointee(const Value *address)
{
    const Op *op = value_op(address);
    return op_is(op, REUSSIR_RC_BORROW) || op_is(op, REUSSIR_REF_SPILLED) ? op_operand(op, 0)
                                                                          : NULL;
}

FieldSource value_field_source(const Value *value)
{
    const Op *op = value_op(value);
    if (op_is(op, REUSSIR_RECORD_EXTRACT))
        return (FieldSource){op_operand(op, 0), 0, (size_t)op_int_attr(op, "index")};
    if (op_is(op, REUSSIR_NULLABLE_COERCE))
        return (FieldSource){op_operand(op, 0), CASE_PRESENT, 0};
    const Op *project =
        op_is(op, REUSSIR_REF_LOAD) ? value_op_if(op_operand(op, 0), REUSSIR_REF_PROJECT) : NULL;
    if (!project)
        return (FieldSource){0};
    const Value *fields = op_operand(project, 0);
    size_t index = (size_t)op_int_attr(project, "index");
    if (record_member_is_link(fields->type->element, index))
        return (FieldSource){0};
    const Op *coerce = value_op_if(fields, REUSSIR_RECORD_COERCE);
    if (!coerce)
        return (FieldSource){pointee(fields), 0, index};
    return (FieldSource){pointee(op_operand(coerce, 0)), op_case_tag(coerce), index};
}

const Value *value_root(const Value *value)
{
    while (value_field_source(value).whole)
        value = value_field_source(value).whole;
    return value;
}

bool values_are_same(const Value *a, const Value *b)
{
    for (int left = LONGEST_COMPARED_PATH; left > 0 && a && b && a != b && a->type == b->type;
         left--) {
        FieldSource first = value_field_source(a);
        FieldSource second = value_field_source(b);
        if (first.tag != second.tag || first.index != second.index)
            return false;
        a = first.whole;
        b = second.whole;
    }
    return a && a == b;
}

/* ---- Tags ---- */

static bool tag_by_construction(const Value *value, size_t *tag)
{
    const Type *type = type_is(value->type, REUSSIR_RC_TYPE) ? value->type->element : value->type;
    const Op *op = value_op(value);
    *tag = 0;
    if (op_is(op, REUSSIR_NULLABLE_CREATE))
        *tag = op->operand_count > 0 ? CASE_PRESENT : CASE_NULL;
    else if (op_is(op, REUSSIR_RECORD_VARIANT) || op_is(op, REUSSIR_RC_CREATE_VARIANT) ||
             op_is(op, REUSSIR_RC_TAGGED))
        *tag = op_case_tag(op);
    else if (!type_is(type, REUSSIR_RECORD_TYPE) || !record_is_complete(type))
        return false;
    else
        return type_is_compound(type) || record_body(type).members.count == 1;
    return true;
}

static bool tag_by_switch(const Value *value, const Op *branch, size_t region, size_t *tag)
{
    const Op *test = value_op_if(op_operand(branch, 0), REUSSIR_RECORD_TAG);
    if (!test || !values_are_same(pointee(op_operand(test, 0)), value))
        return false;
    IntList cases = op_ints_attr(branch, "cases");
    size_t count = record_body(op_operand(test, 0)->type->element).members.count;
    if (region > 0) {
        *tag = (size_t)cases.items[region - 1];
        return *tag < count;
    }
    /* If the default has one tag left, it is what the sum of the others lacks. */
    *tag = count * (count - 1) / 2;
    for (size_t i = 0; i < cases.count; i++) {
        if ((size_t)cases.items[i] >= count)
            return false;
        *tag -= (size_t)cases.items[i];
    }
    return cases.count + 1 == count;
}

static bool tag_by_null_test(const Value *value, const Op *branch, size_t region, size_t *tag)
{
    const Op *test = value_op_if(op_operand(branch, 0), REUSSIR_NULLABLE_CHECK);
    *tag = region == 0 ? CASE_PRESENT : CASE_NULL;
    return test && values_are_same(op_operand(test, 0), value);
}

bool find_known_tag(const Value *value, const Op *at, size_t *tag)
{
    if (tag_by_construction(value, tag))
        return true;
    for (int left = FARTHEST_TEST; left > 0 && op_parent(at); left--, at = op_parent(at)) {
        const Op *parent = op_parent(at);
        size_t region = region_index(at->block->region);
        if ((op_is(parent, SCF_INDEX_SWITCH) && tag_by_switch(value, parent, region, tag)) ||
            (op_is(parent, SCF_IF) && tag_by_null_test(value, parent, region, tag)))
            return true;
    }
    return false;
}

/* ---- Reference counts ---- */

static bool itself_ignores_refcounts(const Op *op)
{
    if (op_is(op, REUSSIR_RC_INC) || op_is(op, REUSSIR_REF_ACQUIRE) || op_is(op, REUSSIR_PANIC) ||
        op_creates_fields(op) || op->info->dialect == &memref_dialect)
        return true;
    if (op_is(op, REUSSIR_RC_FETCH) || op_is(op, REUSSIR_RC_SET) ||
        op_is(op, REUSSIR_RC_IS_UNIQUE) || op_is(op, REUSSIR_REF_DROP) ||
        op_is(op, REUSSIR_CLOSURE_APPLY))
        return false;
    return !(op_own_effects(op) & (EFFECT_FREE | EFFECT_UNKNOWN));
}

bool op_ignores_refcounts(const Op *op, int *budget)
{
    FOR_EACH_NESTED_OP (nested, op) {
        if (--*budget < 0 || !itself_ignores_refcounts(nested))
            return false;
    }
    return true;
}

void find_retained_parts(const Op *release, const Value *whole, OpVec *retains)
{
    int budget = LOOK_BACK_BUDGET;
    for (Op *op = release->previous; op && op_ignores_refcounts(op, &budget); op = op->previous) {
        const Value *retained = op_retains(op);
        if (retained && values_are_same(value_field_source(retained).whole, whole))
            vec_push(retains, op);
    }
}
