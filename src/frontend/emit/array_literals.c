/* Array literals. One whose elements are all constant is filled from tables, however large it is.
 * lower/kernel/literals.c later reads the tables themselves, and drops the array if nothing else
 * needs it. */
#include "dialect/memref/memref.h"
#include "dialect/ub/ub.h"
#include "frontend/emit/emitter.h"
#include "ir/attr_names.h"
#include "ir/symbols.h"

/* The constant elements of a literal, or one field of each. */
typedef struct TableColumn {
    const Ty *type;
    const Attr *contents;       /* Of a number, a `bool` or a `char`. */
    struct TableColumn *fields; /* Of a tuple or a `[value]` struct. */
    size_t field_count;
} TableColumn;

/* NULL if one of the `cells` is not constant. */
static const Attr *table_contents(Emitter *emitter, IntList shape, const Ty *type, ExprVec cells)
{
    const Attr **elements = ARENA_ARRAY(emitter->arena, const Attr *, cells.count);
    for (size_t i = 0; i < cells.count; i++) {
        uint64_t bits;
        if (evaluate_expr(emitter->program, cells.items[i], emitter->arguments, &bits))
            return NULL;
        elements[i] = constant_attr(emitter, type, bits);
    }
    return attr_dense(type_tensor(shape, elements[0]->type), (AttrList){elements, cells.count});
}

/* Returns whether all the `cells` are constant. There is at least one. */
static bool find_column(Emitter *emitter, IntList shape, ExprVec cells, TableColumn *column)
{
    const Ty *type = column->type = type_of(emitter, cells.items[0]);
    if (type->kind != TY_TUPLE && (!ty_is_stored(type, STORAGE_VALUE) || type->record->is_enum)) {
        column->contents = table_contents(emitter, shape, type, cells);
        return column->contents != NULL;
    }
    for (size_t i = 0; i < cells.count; i++) {
        if (cells.items[i]->kind != EXPR_TUPLE && cells.items[i]->kind != EXPR_CONSTRUCT)
            return false;
    }
    column->field_count = cells.items[0]->operands.count;
    column->fields = ARENA_ARRAY(emitter->arena, TableColumn, column->field_count);
    ExprVec parts = {ARENA_ARRAY(emitter->arena, Expr *, cells.count), cells.count, cells.count};
    for (size_t field = 0; field < column->field_count; field++) {
        for (size_t i = 0; i < cells.count; i++)
            parts.items[i] = cells.items[i]->operands.items[field];
        if (!find_column(emitter, shape, parts, &column->fields[field]))
            return false;
    }
    return true;
}

static const Attr *table_bounds(const Attr *contents)
{
    int64_t least = INT64_MAX, most = INT64_MIN;
    for (size_t i = 0; i < contents->elements.count; i++) {
        least = MIN(least, attr_int(contents->elements.items[i]));
        most = MAX(most, attr_int(contents->elements.items[i]));
    }
    return attr_int_array(contents->context, 64, INTS(least, most));
}

/* Equal columns share one global. */
static Value *emit_table(Emitter *emitter, const Attr *contents)
{
    const Type *type = type_memref(contents->type->shape, contents->type->element, NULL, NULL);
    Op *global = map_get(&emitter->table_globals, contents);
    if (!global) {
        Rewriter top = emitter->rw;
        rewriter_at_end(&top, op_body(emitter->module, 0));
        const char *name =
            arena_format(emitter->arena, TABLE_PREFIX "%zu", emitter->table_globals.count);
        global = build_global(&top, name, type, contents, true);
        map_put(&emitter->table_globals, contents, global);
    }
    Value *table = build_get_global(&emitter->rw, symbol_name(global), type);
    if (type->element->kind == TYPE_INTEGER && type->element->width > 1)
        rewriter_set_attr(&emitter->rw, value_op(table), TABLE_BOUNDS_ATTR, table_bounds(contents));
    return table;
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

static Value *emit_cell(Emitter *emitter, const TableColumn *column, Values indices)
{
    if (column->contents)
        return build_load(&emitter->rw, emit_table(emitter, column->contents), indices);
    Operands fields = new_operands(emitter, column->field_count);
    for (size_t i = 0; i < fields.count; i++)
        fields.items[i] = emit_cell(emitter, &column->fields[i], indices);
    return column->type->record ? emit_construct(emitter, column->type, 0, fields)
                                : emit_tuple(emitter, column->type, fields);
}

/* Builds a loop for each dimension, and returns the store inside them. */
static Op *fill_with_records(Emitter *emitter, IntList shape, const TableColumn *column,
                             Value *view)
{
    Nest nest = begin_nest(emitter, shape, NO_VALUES, NO_VALUES);
    Values indices = VALUES_IN(nest.indices);
    Op *store = build_store(&emitter->rw, emit_cell(emitter, column, indices), view, indices);
    end_nest(emitter, &nest, NO_VALUES);
    return store;
}

static Value *emit_from_tables(Emitter *emitter, const Expr *literal, const TableColumn *column)
{
    Rewriter *rw = &emitter->rw;
    Value *array = emit_unfilled(emitter, literal);
    Value *view = build_array_view(rw, array);
    Op *fill = column->contents
                   ? build_op(rw, MEMREF_COPY,
                              .operands = VALUES(emit_table(emitter, column->contents), view))
                   : fill_with_records(emitter, LIST_OF(IntList, literal->shape), column, view);
    rewriter_set_attr(rw, fill, LITERAL_ATTR, attr_unit(rw->context));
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
    TableColumn column = {0};
    if (literal->operands.count > 0 &&
        find_column(emitter, LIST_OF(IntList, literal->shape), literal->operands, &column))
        return emit_from_tables(emitter, literal, &column);
    return emit_stores(emitter, literal);
}
