#include "lower/ownership/passes.h"

void rewrite_each(Rewriter *rw, Op *root, const OpDef *def, void (*rewrite)(Rewriter *rw, Op *op))
{
    if (!op_may_exist(rw->context, def))
        return;
    OpVec pieces = op_pieces(root);
    OpVec ops = {0};
    for (size_t piece = 0; piece < pieces.count; piece++, ops.count = 0) {
        if (!op_is_erased(pieces.items[piece]))
            op_collect(pieces.items[piece], def, &ops);
        for (size_t i = 0; i < ops.count; i++) {
            if (op_is_erased(ops.items[i]))
                continue;
            rewriter_before(rw, ops.items[i]);
            rewrite(rw, ops.items[i]);
        }
    }
    vec_free(&pieces);
    vec_free(&ops);
}

void erase_if_unused(Rewriter *rw, Value *value)
{
    ValueVec pending = {0};
    vec_push(&pending, value);
    while (pending.count > 0) {
        Op *op = value_op(vec_pop(&pending));
        if (!op || op_is_erased(op) || op_has_uses(op) || op->region_count > 0 ||
            !(op_has_trait(op, PURE) || op_is(op, REUSSIR_REF_LOAD)))
            continue;
        values_append(&pending, op_operands(op));
        rewriter_erase_op(rw, op);
    }
    vec_free(&pending);
}

void erase_retain_or_release(Rewriter *rw, Op *op)
{
    Value *operand = op_operand(op, 0);
    rewriter_erase_op(rw, op);
    erase_if_unused(rw, operand);
}

Op *clone_detached(const Op *op)
{
    return rewriter_clone(&(Rewriter){.context = op_context(op)}, op, NULL);
}

const Type *prefixed_function_type(const Type *first, TypeList inputs, TypeList results)
{
    TypeVec all = {0};
    vec_push(&all, first);
    for (size_t i = 0; i < inputs.count; i++)
        vec_push(&all, inputs.items[i]);
    const Type *type = type_function(first->context, LIST_OF(TypeList, all), results);
    vec_free(&all);
    return type;
}

Op *begin_helper(Rewriter *rw, SymbolTables *symbols, Op *module, const char *base,
                 const char *suffix, const Type *type)
{
    const char *name = arena_format(context_arena(rw->context), "%s%s", base, suffix);
    rewriter_at_end(rw, op_body(module, 0));
    Op *function = begin_internal_function(
        rw, symbol_fresh_name(symbols, module, context_intern(rw->context, str(name))), type);
    symbol_tables_add(symbols, function);
    return function;
}

Op *build_box_of_fields(Rewriter *rw, const Type *box, size_t tag, Values fields, Value *region)
{
    bool is_variant = type_is_variant(box->element);
    ValueVec operands = {0};
    values_append(&operands, fields);
    if (region)
        vec_push(&operands, region);
    Op *op = build_op(
        rw, is_variant ? REUSSIR_RC_CREATE_VARIANT : REUSSIR_RC_CREATE_COMPOUND,
        .operands = VALUES_IN(operands), .results = TYPES(box),
        .segments = INTS(fields.count, 0, region != NULL),
        .attrs = ATTRS({"tag", is_variant ? attr_index(rw->context, (int64_t)tag) : NULL}));
    vec_free(&operands);
    return op;
}

Value *build_fields_address(Rewriter *rw, Value *record, size_t tag)
{
    Value *address =
        type_is(record->type, REUSSIR_RC_TYPE) ? build_borrow(rw, record) : build_spill(rw, record);
    return type_is_variant(address->type->element) ? build_coerce(rw, address, tag) : address;
}

Value *build_field_load(Rewriter *rw, Value *record, size_t tag, size_t index)
{
    return build_ref_load(rw, build_project(rw, build_fields_address(rw, record, tag), index));
}

void replace_keeping_attrs(Rewriter *rw, Op *old, Op *new)
{
    NamedAttrList attrs = op_discardable_attrs(old)->entries;
    for (size_t i = 0; i < attrs.count; i++)
        rewriter_set_attr(rw, new, attrs.items[i].name, attrs.items[i].value);
    rewriter_replace_op(rw, old, op_results(new));
}
