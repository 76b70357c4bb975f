/* Array literals. One whose elements are all constant is a copy of a table, however large it is.
 * lower/kernel/literals.c later reads the table itself, and drops the copy if nothing else needs
 * it. */
#include "dialect/memref/memref.h"
#include "dialect/ub/ub.h"
#include "frontend/emit/emitter.h"
#include "ir/symbols.h"

/* NULL if there is no element, or one that is not constant. */
static const Attr *table_contents(Emitter *emitter, const Expr *literal)
{
    size_t count = literal->operands.count;
    if (count == 0)
        return NULL;
    const Ty *element = ty_inner(type_of(emitter, literal));
    const Attr **elements = ARENA_ARRAY(emitter->arena, const Attr *, count);
    for (size_t i = 0; i < count; i++) {
        uint64_t bits;
        if (evaluate_expr(emitter->program, literal->operands.items[i], emitter->arguments, &bits))
            return NULL;
        elements[i] = constant_attr(emitter, element, bits);
    }
    return attr_dense(type_tensor(LIST_OF(IntList, literal->shape), elements[0]->type),
                      (AttrList){elements, count});
}

/* Equal literals share one global. */
static Value *emit_table(Emitter *emitter, const Attr *contents)
{
    const Type *type = type_memref(contents->type->shape, contents->type->element, NULL, NULL);
    Op *global = map_get(&emitter->table_globals, contents);
    if (!global) {
        Rewriter top = emitter->rw;
        rewriter_at_end(&top, op_body(emitter->module, 0));
        const char *name =
            arena_format(emitter->arena, "__reussir_table_%zu", emitter->table_globals.count);
        global = build_global(&top, name, type, contents, true);
        map_put(&emitter->table_globals, contents, global);
    }
    return build_get_global(&emitter->rw, symbol_name(global), type);
}

static Value *emit_unfilled(Emitter *emitter, const Expr *literal)
{
    Rewriter *rw = &emitter->rw;
    const Type *box = lower_type(emitter, type_of(emitter, literal));
    Operands extents = new_operands(emitter, literal->shape.count);
    for (size_t i = 0; i < extents.count; i++) {
        if (box->element->shape.items[i] == DYNAMIC)
            extents.items[i] = build_index(rw, literal->shape.items[i]);
    }
    return build_box(rw, box, build_poison(rw, box->element), NULL,
                     present_values(emitter, extents));
}

static Value *emit_copy_of_table(Emitter *emitter, const Expr *literal, const Attr *contents)
{
    Rewriter *rw = &emitter->rw;
    Value *table = emit_table(emitter, contents);
    Value *array = emit_unfilled(emitter, literal);
    Op *copy = build_op(rw, MEMREF_COPY, .operands = VALUES(table, build_array_view(rw, array)));
    rewriter_set_attr(rw, copy, LITERAL_ATTR, attr_unit(rw->context));
    return array;
}

/* All elements are evaluated first, so that no array is ever seen half filled. */
static Value *emit_stores(Emitter *emitter, const Expr *literal)
{
    Rewriter *rw = &emitter->rw;
    Operands elements = emit_operands(emitter, literal, 0, literal->operands.count);
    Value *array = emit_unfilled(emitter, literal);
    Value *view = build_array_view(rw, array);
    Operands indices = new_operands(emitter, literal->shape.count);
    for (size_t i = 0; i < elements.count; i++) {
        int64_t rest = (int64_t)i;
        for (size_t j = indices.count; j-- > 0; rest /= literal->shape.items[j])
            indices.items[j] = build_index(rw, rest % literal->shape.items[j]);
        build_store(rw, elements.items[i], view, VALUES_IN(indices));
    }
    return array;
}

Value *emit_array_literal(Emitter *emitter, const Expr *literal)
{
    const Attr *contents = table_contents(emitter, literal);
    return contents ? emit_copy_of_table(emitter, literal, contents)
                    : emit_stores(emitter, literal);
}
