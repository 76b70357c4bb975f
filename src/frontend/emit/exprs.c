/* Records, control flow, and the dispatch over all kinds of expression. */
#include "dialect/ub/ub.h"
#include "frontend/emit/emitter.h"
#include "ir/symbols.h"

Operands emit_operands(Emitter *emitter, const Expr *expr, size_t first, size_t count)
{
    Operands operands = new_operands(emitter, count);
    for (size_t i = 0; i < count; i++)
        operands.items[i] = emit_expr(emitter, expr->operands.items[first + i]);
    return operands;
}

Value *emit_poison(Emitter *emitter, const Ty *ty)
{
    return ty_is_unit(ty) ? NULL : build_poison(&emitter->rw, lower_type(emitter, ty));
}

const Attr *constant_attr(Emitter *emitter, const Ty *ty, uint64_t bits)
{
    const Type *type = lower_type(emitter, ty);
    return ty->kind == TY_FLOAT ? attr_float_bits(type, bits) : attr_integer(type, (int64_t)bits);
}

Value *emit_string(Emitter *emitter, Str bytes)
{
    Context *context = emitter->context;
    Op *global = map_get(&emitter->string_globals, bytes.data);
    if (!global) {
        Rewriter top = emitter->rw;
        if (emitter->last_string)
            rewriter_after(&top, emitter->last_string);
        else
            rewriter_at_start(&top, op_body(emitter->module, 0));
        const char *name =
            arena_format(emitter->arena, "__reussir_str_%zu", emitter->string_globals.count);
        global = emitter->last_string =
            build_op(&top, REUSSIR_STR_GLOBAL,
                     .attrs = ATTRS({"sym_name", attr_string(context, str(name))},
                                    {"payload", attr_string(context, bytes)}));
        map_put(&emitter->string_globals, bytes.data, global);
    }
    return op_result(
        build_op(&emitter->rw, REUSSIR_STR_LITERAL, .results = TYPES(str_type(context, false)),
                 .attrs = ATTRS({"global", attr_symbol(context, str(symbol_name(global)))})),
        0);
}

/* ---- Records ---- */

/* A unit field keeps its place, as an empty struct. */
static Value *emit_compound(Emitter *emitter, const Type *type, Operands fields)
{
    Operands members = new_operands(emitter, fields.count);
    for (size_t i = 0; i < fields.count; i++)
        members.items[i] = fields.items[i]
                               ? fields.items[i]
                               : build_value(&emitter->rw, REUSSIR_RECORD_COMPOUND,
                                             record_body(type).members.items[i], NO_VALUES);
    return build_value(&emitter->rw, REUSSIR_RECORD_COMPOUND, type, VALUES_IN(members));
}

Value *emit_tuple(Emitter *emitter, const Ty *tuple, Operands members)
{
    return ty_is_unit(tuple) ? NULL : emit_compound(emitter, lower_type(emitter, tuple), members);
}

Value *emit_tuple_member(Emitter *emitter, const Ty *tuple, Value *value, size_t index)
{
    return ty_is_unit(tuple->arguments.items[index]) ? NULL
                                                     : build_member(&emitter->rw, value, index);
}

Value *emit_construct(Emitter *emitter, const Ty *ty, size_t tag, Operands fields)
{
    Rewriter *rw = &emitter->rw;
    const Type *type = lower_type(emitter, ty);
    if (ty->kind == TY_NULLABLE)
        return build_value(rw, REUSSIR_NULLABLE_CREATE, type, VALUES_IN(fields));
    bool is_boxed = type_is(type, REUSSIR_RC_TYPE);
    const Type *record = is_boxed ? type->element : type;
    Value *value = emit_compound(emitter, record_case(record, tag), fields);
    if (type_is_variant(record))
        value = op_result(build_op(rw, REUSSIR_RECORD_VARIANT, .operands = VALUES(value),
                                   .results = TYPES(record),
                                   .attrs = ATTRS({"tag", attr_index(rw->context, (int64_t)tag)})),
                          0);
    if (!is_boxed)
        return value;
    return build_box(rw, type, value, ty->kind == TY_FLEX ? emitter->region : NULL, NO_VALUES);
}

/* The address of a member that lies in a box, perhaps within value records; otherwise NULL, with
 * the member itself in `*value`. */
static Value *emit_member(Emitter *emitter, const Expr *expr, Value **value)
{
    const Expr *inner = expr->operands.items[0];
    Value *address = NULL;
    if (inner->kind == EXPR_PROJECT)
        address = emit_member(emitter, inner, value);
    else
        *value = emit_expr(emitter, inner);
    bool is_boxed = type_is(lower_type(emitter, type_of(emitter, inner)), REUSSIR_RC_TYPE);
    if (is_boxed)
        address =
            build_borrow(&emitter->rw, address ? build_ref_load(&emitter->rw, address) : *value);
    if (address)
        return build_project(&emitter->rw, address, expr->index);
    *value = build_member(&emitter->rw, *value, expr->index);
    return NULL;
}

static Value *emit_projection(Emitter *emitter, const Expr *expr)
{
    Value *value = NULL;
    Value *address = emit_member(emitter, expr, &value);
    if (ty_is_unit(type_of(emitter, expr)))
        return NULL;
    return address ? build_ref_load(&emitter->rw, address) : value;
}

static Value *emit_assignment(Emitter *emitter, const Expr *expr)
{
    Rewriter *rw = &emitter->rw;
    Operands operands = emit_operands(emitter, expr, 0, 2);
    Value *link = build_project(rw, build_borrow(rw, operands.items[0]), expr->index);
    build_op(rw, REUSSIR_REF_STORE, .operands = VALUES(link, operands.items[1]));
    return NULL;
}

/* ---- Control flow ---- */

static void bind_target(Emitter *emitter, const Pat *target, const Ty *ty, Value *value)
{
    if (target->binding) {
        target->binding->value = value;
        name_variable(target->binding);
    }
    for (size_t i = 0; i < target->parts.count; i++)
        bind_target(emitter, target->parts.items[i], ty->arguments.items[i],
                    emit_tuple_member(emitter, ty, value, i));
}

static Value *emit_block(Emitter *emitter, const Expr *block, bool is_tail)
{
    Value *value = NULL;
    for (size_t i = 0; i < block->operands.count; i++) {
        const Expr *expr = block->operands.items[i];
        if (expr->kind == EXPR_LET && !expr->is_parenthesised) {
            const Expr *bound = expr->operands.items[0];
            bind_target(emitter, expr->pattern, type_of(emitter, bound), emit_expr(emitter, bound));
            value = NULL;
        } else {
            value = emit_in_position(emitter, expr, is_tail && i + 1 == block->operands.count);
        }
    }
    return value;
}

static Value *emit_if(Emitter *emitter, const Expr *expr, bool is_tail)
{
    Join join = join_for(emitter, type_of(emitter, expr), is_tail);
    Value *condition = emit_expr(emitter, expr->operands.items[0]);
    Op *op = build_if(&emitter->rw, join.types, condition, true);
    for (size_t i = 1; i < expr->operands.count; i++) {
        rewriter_in_body(&emitter->rw, op_body(op, i - 1));
        join_yield(emitter, join, emit_in_position(emitter, expr->operands.items[i], is_tail));
    }
    rewriter_after(&emitter->rw, op);
    return join_merge(emitter, join, op_results(op));
}

static Value *emit_short_circuit(Emitter *emitter, const Expr *expr, bool is_tail)
{
    Rewriter *rw = &emitter->rw;
    bool is_or = expr->operator == OPERATOR_OR;
    Value *left = emit_expr(emitter, expr->operands.items[0]);
    Op *op = build_if(rw, TYPES(left->type), left, true);
    rewriter_in_body(rw, is_or ? if_then(op) : if_else(op));
    build_yield(rw, VALUES(build_bool(rw, is_or)));
    rewriter_in_body(rw, is_or ? if_else(op) : if_then(op));
    return end_conditional(emitter, op,
                           emit_in_position(emitter, expr->operands.items[1], is_tail));
}

static Value *emit_region(Emitter *emitter, const Expr *expr)
{
    Rewriter *rw = &emitter->rw;
    Value *outer = emitter->region;
    Op *op = build_op(rw, REUSSIR_REGION_RUN,
                      .results = lower_types(emitter, TYS(type_of(emitter, expr))));
    Block *body = build_block(rw, op_region(op, 0), NULL, TYPES(region_type(rw->context)));
    emitter->region = block_argument(body, 0);
    Values result = present_values(emitter, emit_operands(emitter, expr, 0, 1));
    build_op(rw, REUSSIR_REGION_YIELD, .operands = result);
    emitter->region = outer;
    rewriter_after(rw, op);
    return op->result_count > 0 ? op_result(op, 0) : NULL;
}

/* ---- Dispatch ---- */

/* The kinds that evaluate all of their operands, in order, and then do one thing. */
static Value *emit_strict(Emitter *emitter, const Expr *expr)
{
    const Ty *type = type_of(emitter, expr);
    Operands operands = emit_operands(emitter, expr, 0, expr->operands.count);
    const Ty *first = operands.count > 0 ? type_of(emitter, expr->operands.items[0]) : type;
    switch (expr->kind) {
    case EXPR_TUPLE:
        return emit_tuple(emitter, type, operands);
    case EXPR_CONSTRUCT:
        return emit_construct(emitter, type, expr->index, operands);
    case EXPR_NEGATE:
        return emit_negation(emitter, type, operands.items[0]);
    case EXPR_NOT:
        return emit_not(emitter, operands.items[0]);
    case EXPR_BINARY:
        return emit_operator(emitter, expr->operator, first, operands.items[0], operands.items[1]);
    case EXPR_CAST:
        return emit_cast(emitter, first, type, operands.items[0]);
    case EXPR_CALL:
        return emit_closure_call(emitter, first, operands.items[0],
                                 (Operands){operands.items + 1, operands.count - 1});
    default:
        assert(expr->kind == EXPR_LET); /* One that binds nothing. */
        return NULL;
    }
}

static Value *emit_by_kind(Emitter *emitter, const Expr *expr, bool is_tail)
{
    switch (expr->kind) {
    case EXPR_INTEGER:
    case EXPR_FLOAT:
    case EXPR_CHAR:
        return emit_number(emitter, expr, type_of(emitter, expr));
    case EXPR_STRING:
        return emit_string(emitter, expr->literal->text);
    case EXPR_BOOL:
        return build_bool(&emitter->rw, expr->index);
    case EXPR_CONSTANT:
        return build_constant(&emitter->rw, constant_attr(emitter, expr->type, expr->bits));
    case EXPR_EXTENT:
        return build_int(&emitter->rw, lower_type(emitter, expr->type),
                         emitter->arguments.items[expr->index]->number);
    case EXPR_LOCAL:
        return expr->local->value;
    case EXPR_ARRAY:
        return emit_array_literal(emitter, expr);
    case EXPR_BLOCK:
        return emit_block(emitter, expr, is_tail);
    case EXPR_IF:
        return emit_if(emitter, expr, is_tail);
    case EXPR_MATCH:
        return emit_match(emitter, expr, is_tail);
    case EXPR_WHILE:
        return emit_while(emitter, expr);
    case EXPR_FOR:
        return emit_for(emitter, expr);
    case EXPR_PRINT:
        return emit_print(emitter, expr);
    case EXPR_REGION:
        return emit_region(emitter, expr);
    case EXPR_LAMBDA:
        return emit_lambda(emitter, expr);
    case EXPR_PROJECT:
        return emit_projection(emitter, expr);
    case EXPR_ASSIGN:
        return emit_assignment(emitter, expr);
    case EXPR_FUNCTION:
        return emit_function_use(emitter, expr);
    case EXPR_INTRINSIC:
        return emit_intrinsic(emitter, expr);
    case EXPR_BINARY:
        if (expr->operator == OPERATOR_AND || expr->operator == OPERATOR_OR)
            return emit_short_circuit(emitter, expr, is_tail);
        return emit_strict(emitter, expr);
    default:
        return emit_strict(emitter, expr);
    }
}

Value *emit_in_position(Emitter *emitter, const Expr *expr, bool is_tail)
{
    Location outer = emitter->rw.location;
    emitter->rw.location = location_in(expr->site.source, expr->site.start);
    Value *value = emit_by_kind(emitter, expr, is_tail);
    emitter->rw.location = outer;
    return value;
}

Value *emit_expr(Emitter *emitter, const Expr *expr)
{
    return emit_in_position(emitter, expr, false);
}
