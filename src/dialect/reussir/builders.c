#include "dialect/func/func.h"
#include "dialect/reussir/reussir.h"
#include "ir/attr_names.h"
#include "ir/parser.h"

static Value *build_numbered(Rewriter *rw, const OpDef *def, const Type *type, Value *operand,
                             const char *name, size_t number)
{
    return op_result(build_op(rw, def, .operands = VALUES(operand), .results = TYPES(type),
                              .attrs = ATTRS({name, attr_index(rw->context, (int64_t)number)})),
                     0);
}

Value *build_box(Rewriter *rw, const Type *box, Value *value, Value *region, Values extents)
{
    ValueVec operands = {0};
    vec_push(&operands, value);
    if (region)
        vec_push(&operands, region);
    values_append(&operands, extents);
    Op *op = build_op(rw, REUSSIR_RC_CREATE, .operands = VALUES_IN(operands), .results = TYPES(box),
                      .segments = INTS(1, 0, region != NULL, extents.count));
    vec_free(&operands);
    return op_result(op, 0);
}

Value *build_borrow(Rewriter *rw, Value *box)
{
    return build_value(rw, REUSSIR_RC_BORROW,
                       ref_type(box->type->element, pointer_capability(box->type)), VALUES(box));
}

Value *build_spill(Rewriter *rw, Value *value)
{
    return build_value(rw, REUSSIR_REF_SPILLED, ref_type(value->type, CAPABILITY_NONE),
                       VALUES(value));
}

Value *build_project(Rewriter *rw, Value *ref, size_t index)
{
    const Type *record = ref->type->element;
    Capability through = pointer_capability(ref->type);
    bool is_writable = through == CAPABILITY_FLEX && record_member_is_link(record, index);
    const Type *type = ref_type(record_member_type(record, index, through),
                                is_writable ? CAPABILITY_FIELD : through);
    return build_numbered(rw, REUSSIR_REF_PROJECT, type, ref, "index", index);
}

Value *build_coerce(Rewriter *rw, Value *ref, size_t tag)
{
    const Type *type =
        ref_type(record_case(ref->type->element, tag), pointer_capability(ref->type));
    return build_numbered(rw, REUSSIR_RECORD_COERCE, type, ref, "tag", tag);
}

Value *build_tag(Rewriter *rw, Value *ref)
{
    return build_value(rw, REUSSIR_RECORD_TAG, type_index(rw->context), VALUES(ref));
}

Value *build_is_present(Rewriter *rw, Value *nullable)
{
    return build_value(rw, REUSSIR_NULLABLE_CHECK, type_integer(rw->context, 1), VALUES(nullable));
}

Value *build_unwrap(Rewriter *rw, Value *nullable)
{
    return build_value(rw, REUSSIR_NULLABLE_COERCE, nullable->type->element, VALUES(nullable));
}

Value *build_ref_load(Rewriter *rw, Value *ref)
{
    return build_value(rw, REUSSIR_REF_LOAD, ref->type->element, VALUES(ref));
}

Value *build_member(Rewriter *rw, Value *record, size_t index)
{
    const Op *compound = value_op_if(record, REUSSIR_RECORD_COMPOUND);
    if (compound)
        return op_operand(compound, index);
    return build_numbered(rw, REUSSIR_RECORD_EXTRACT,
                          record_member_type(record->type, index, CAPABILITY_FLEX), record, "index",
                          index);
}

Value *build_array_view(Rewriter *rw, Value *box)
{
    return build_value(rw, REUSSIR_ARRAY_VIEW, array_view_type(box->type->element),
                       VALUES(build_borrow(rw, box)));
}

void build_panic(Rewriter *rw, const char *message, const char *place, Values bounds)
{
    build_op(rw, REUSSIR_PANIC, .operands = bounds,
             .attrs = ATTRS({"message", attr_string(rw->context, str(message))},
                            {"place", place ? attr_string(rw->context, str(place)) : NULL}));
}

Op *leading_panic(const Block *block)
{
    Op *op = block ? block->first : NULL;
    while (op && op_has_trait(op, PURE))
        op = op->next;
    return op_is(op, REUSSIR_PANIC) ? op : NULL;
}

/* ---- Functions ---- */

/* The llvm dialect owns the attribute; going through its text keeps this dialect free of it. */
void set_function_linkage(Rewriter *rw, Op *function, const char *linkage)
{
    static const char category[] = "reussir linkage";
    Context *context = rw->context;
    const Attr *attr = context_find(context, category, str(linkage));
    if (!attr) {
        attr = parse_attr_text(
            context, str(arena_format(context_arena(context), "#llvm.linkage<%s>", linkage)));
        context_register(context, category, linkage, attr);
    }
    rewriter_set_attr(rw, function, LINKAGE_ATTR, attr);
}

Op *begin_internal_function(Rewriter *rw, const char *name, const Type *type)
{
    Op *function = build_func(rw, name, type, true);
    set_function_linkage(rw, function, "internal");
    build_entry_block(rw, function);
    return function;
}

/* ---- Counts ---- */

static void change_count(Rewriter *rw, Value *value, const OpDef *of_box, const OpDef *of_others)
{
    if (type_is_trivial(value->type))
        return;
    if (type_is(value->type, REUSSIR_RC_TYPE))
        build_op(rw, of_box, .operands = VALUES(value));
    else
        build_op(rw, of_others, .operands = VALUES(build_spill(rw, value)));
}

void build_retain(Rewriter *rw, Value *value)
{
    change_count(rw, value, REUSSIR_RC_INC, REUSSIR_REF_ACQUIRE);
}

void build_release(Rewriter *rw, Value *value)
{
    change_count(rw, value, REUSSIR_RC_DEC, REUSSIR_REF_DROP);
}

Value *released_value(const Op *op)
{
    return op_is(op, REUSSIR_RC_DEC) && op_has_attr(op, "boundMembers") ? NULL : op_releases(op);
}

Value *plainly_released(const Op *op)
{
    return op_has_uses(op) ? NULL : released_value(op);
}
