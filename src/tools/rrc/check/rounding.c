#include "tools/rrc/check/rounding.h"

#include "dialect/arith/arith.h"
#include "dialect/func/func.h"
#include "dialect/linalg/linalg.h"
#include "dialect/math/math.h"
#include "dialect/scf/scf.h"
#include "dialect/vector/vector.h"
#include "ir/function.h"
#include "ir/symbols.h"

#include <inttypes.h>

#define PERTURB "__reussir_check_perturb"
#define PERTURB_SUM "__reussir_check_perturb_sum"
#define MARK "__reussir_check_mark"

enum {
    PRODUCT_DEPTH = 6
};

/* ---- Which ops ---- */

static bool holds_floats(const Type *type)
{
    return type_scalar(type)->kind == TYPE_FLOAT;
}

/* Of two zeros, which one it gives depends on their order. */
static bool chooses(const Op *op)
{
    return op_is(op, ARITH_SELECT) || op_is(op, ARITH_MAXNUMF) || op_is(op, ARITH_MINNUMF);
}

static bool is_sum(const Op *op)
{
    return op_is(op, ARITH_ADDF) || op_is(op, ARITH_SUBF);
}

static bool never_rounds(const Op *op)
{
    static const OpDef *const exact[] = {
        ARITH_EXTF,    ARITH_MAXIMUMF, ARITH_MINIMUMF, ARITH_NEGF,     MATH_ABSF,  MATH_CEIL,
        MATH_COPYSIGN, MATH_FLOOR,     MATH_ROUND,     MATH_ROUNDEVEN, MATH_TRUNC,
    };
    for (size_t i = 0; i < COUNT_OF(exact); i++)
        if (op_is(op, exact[i]))
            return true;
    return false;
}

static bool may_be_loose(const Op *op)
{
    const Type *type = op->result_count == 1 ? op_result(op, 0)->type : NULL;
    return type && holds_floats(type) && type_scalar(type)->width <= 64 &&
           (type->kind == TYPE_FLOAT || (type->kind == TYPE_VECTOR && type->shape.count == 1)) &&
           (chooses(op) || (op_accepts_fastmath(op) && !never_rounds(op)));
}

static LooseOp identify(const Op *op)
{
    const Op *function = op_enclosing(op, FUNC_FUNC);
    return (LooseOp){function ? symbol_name(function) : "", op->location, 0};
}

static void note(LooseOps *loose, const Op *op, unsigned flags)
{
    LooseOp noted = identify(op);
    noted.flags = flags;
    if (chooses(op))
        noted.flags = flags & (FASTMATH_REASSOC | FASTMATH_NSZ) ? FASTMATH_NSZ : 0;
    if (may_be_loose(op))
        vec_push_in(context_arena(op_context(op)), loose, noted);
}

/* Appends the values that `user` may pass an operand on to. */
static void add_successors(ValueVec *pending, const Op *user)
{
    values_append(pending, op_results(op_has_trait(user, TERMINATOR) ? op_parent(user) : user));
    if (op_is(user, SCF_FOR))
        values_append(pending, for_iter_args(user));
}

void note_reductions(LooseOps *loose, Op *loop)
{
    Map seen = {0};
    ValueVec pending = {0};
    values_append(&pending, for_iter_args(loop));
    while (pending.count != 0) {
        Value *value = vec_pop(&pending);
        if (!holds_floats(value->type) || value_op(value) == loop || !map_add(&seen, value))
            continue;
        FOR_EACH_USE (use, value) {
            note(loose, use->op, FASTMATH_REASSOC);
            add_successors(&pending, use->op);
        }
    }
    vec_free(&pending);
    map_free(&seen);
}

static const void *location_key(Location location)
{
    return (const void *)(((uintptr_t)location.source << 33) | ((uintptr_t)location.offset << 1) |
                          1);
}

static bool holds_location(const Op *op, const Map *locations)
{
    FOR_EACH_NESTED_OP (inner, op)
        if (map_has(locations, location_key(inner->location)))
            return true;
    return false;
}

void note_structured(LooseOps *loose, Op *module, OpVec rounded)
{
    Map locations = {0};
    for (size_t i = 0; i < rounded.count; i++)
        map_add(&locations, location_key(rounded.items[i]->location));
    FOR_EACH_NESTED_OP (op, module) {
        if (!op_is_structured(op) || !holds_location(op, &locations))
            continue;
        FOR_EACH_OP (inner, structured_body(op))
            if (is_sum(inner) || op_is(inner, ARITH_MULF))
                note(loose, inner, FASTMATH_REASSOC | FASTMATH_NSZ);
    }
    map_free(&locations);
}

void note_fast_math(LooseOps *loose, Op *module)
{
    FOR_EACH_NESTED_OP (op, module) {
        if (op_fastmath(op) & ~(FASTMATH_NNAN | FASTMATH_NINF))
            note(loose, op, op_fastmath(op));
    }
}

static const char *key_of(Context *context, const char *function, Location location)
{
    Text key = {0};
    text_format(&key, "%" PRIu32 " %" PRIu32 " %s", location.source, location.offset, function);
    const char *interned = context_intern(context, text_str(&key));
    text_free(&key);
    return interned;
}

/* From a key to the flags of its ops. A schedule that inlines or outlines moves an op to another
 * function. Then every op of that location counts. */
static Map index_flags(Op *module, LooseOps loose)
{
    Context *context = op_context(module);
    Map present = {0}, flags = {0};
    FOR_EACH_NESTED_OP (op, module) {
        if (may_be_loose(op))
            map_add(&present, key_of(context, identify(op).function, op->location));
    }
    for (size_t i = 0; i < loose.count; i++) {
        const char *key = key_of(context, loose.items[i].function, loose.items[i].location);
        key = map_has(&present, key) ? key : key_of(context, "", loose.items[i].location);
        map_put_int(&flags, key, map_get_int(&flags, key) | loose.items[i].flags);
    }
    map_free(&present);
    return flags;
}

static unsigned flags_of(const Map *flags, const Op *op)
{
    Context *context = op_context(op);
    return (unsigned)(map_get_int(flags, key_of(context, identify(op).function, op->location)) |
                      map_get_int(flags, key_of(context, "", op->location)));
}

static const Value *yielded_for(const Value *result, size_t region)
{
    return op_operand(block_terminator(op_body(value_op(result), region)), result->index);
}

/* A product may also come through a call, a branch or a negation. Past `depth` ops, anything may
 * be one. */
static bool may_be_product(const Value *value, int depth)
{
    const Op *op = value_owner(value);
    if (value->is_argument)
        return !op_has_trait(op, LOOP_LIKE);
    if (depth == 0)
        return true;
    if (op_is(op, SCF_IF))
        return may_be_product(yielded_for(value, 0), depth - 1) ||
               may_be_product(yielded_for(value, 1), depth - 1);
    if (op_is(op, ARITH_SELECT))
        return may_be_product(op_operand(op, 1), depth - 1) ||
               may_be_product(op_operand(op, 2), depth - 1);
    if (op_is(op, ARITH_NEGF) || op_is(op, ARITH_EXTF))
        return may_be_product(op_operand(op, 0), depth - 1);
    return op_is(op, ARITH_MULF) || op_has_trait(op, CALL_LIKE) || op->region_count != 0 ||
           op->info->dialect == &vector_dialect;
}

/* Otherwise the flags can change no more than the sign of a zero. */
static bool may_round_differently(const Op *op, unsigned flags)
{
    if (chooses(op))
        return false;
    if (flags & FASTMATH_REASSOC)
        return true;
    if (op_is(op, MATH_FMA))
        return false;
    if (is_sum(op))
        return (flags & FASTMATH_CONTRACT) && (may_be_product(op_operand(op, 0), PRODUCT_DEPTH) ||
                                               may_be_product(op_operand(op, 1), PRODUCT_DEPTH));
    if (op_is(op, ARITH_DIVF))
        return flags & (FASTMATH_ARCP | FASTMATH_AFN);
    return flags & (op->info->dialect == &math_dialect ? FASTMATH_AFN | FASTMATH_CONTRACT
                                                       : FASTMATH_CONTRACT);
}

/* ---- Perturbing ---- */

static Value *widen(Rewriter *rw, Value *value)
{
    const Type *f64 = type_float(rw->context, FLOAT_F64);
    return value->type == f64 ? value : build_cast(rw, ARITH_EXTF, value, f64);
}

/* With a `second`, the sum of the two. Unless it `is_inexact`, only a zero changes. */
static Value *perturb_scalar(Rewriter *rw, Value *first, Value *second, bool is_inexact)
{
    Value *bits = build_int(rw, type_integer(rw->context, 64),
                            is_inexact ? float_precision(first->type->format) : 0);
    Value *wide = widen(rw, first);
    Op *call = second ? build_call(rw, PERTURB_SUM, TYPES(wide->type),
                                   VALUES(wide, widen(rw, second), bits))
                      : build_call(rw, PERTURB, TYPES(wide->type), VALUES(wide, bits));
    Value *moved = op_result(call, 0);
    return wide == first ? moved : build_cast(rw, ARITH_TRUNCF, moved, first->type);
}

static Value *perturb_lanes(Rewriter *rw, Value *first, Value *second, bool is_inexact)
{
    if (first->type->kind != TYPE_VECTOR)
        return perturb_scalar(rw, first, second, is_inexact);
    ValueVec lanes = {0};
    for (int64_t i = 0; i < first->type->shape.items[0]; i++) {
        MixedList lane = MIXED(mixed_int(i));
        Value *other = second ? build_extract(rw, second, lane) : NULL;
        Value *moved = perturb_scalar(rw, build_extract(rw, first, lane), other, is_inexact);
        vec_push(&lanes, moved);
    }
    Value *vector = build_from_elements(rw, first->type, VALUES_IN(lanes));
    vec_free(&lanes);
    return vector;
}

static Value *perturbed_result(Rewriter *rw, const Op *op, bool is_inexact)
{
    if (is_inexact && op_is(op, MATH_FMA)) {
        Value *product = build_binary(rw, ARITH_MULF, op_operand(op, 0), op_operand(op, 1));
        return perturb_lanes(rw, op_operand(op, 2), perturb_lanes(rw, product, NULL, true), true);
    }
    if (!is_inexact || !is_sum(op))
        return perturb_lanes(rw, op_result(rewriter_clone(rw, op, NULL), 0), NULL, is_inexact);
    Value *term = op_operand(op, 1);
    term = op_is(op, ARITH_SUBF) ? build_unary(rw, ARITH_NEGF, term) : term;
    return perturb_lanes(rw, op_operand(op, 0), term, true);
}

static void declare(Op *module, const char *name, TypeList inputs, TypeList results)
{
    Rewriter rw = {.context = op_context(module), .location = module->location};
    rewriter_at_end(&rw, op_body(module, 0));
    build_func(&rw, name, type_function(rw.context, inputs, results), true);
}

void perturb_loose_ops(Op *module, LooseOps loose)
{
    Rewriter rw = {.context = op_context(module)};
    const Type *f64 = type_float(rw.context, FLOAT_F64), *i64 = type_integer(rw.context, 64);
    declare(module, PERTURB, TYPES(f64, i64), TYPES(f64));
    declare(module, PERTURB_SUM, TYPES(f64, f64, i64), TYPES(f64));
    Map flags = index_flags(module, loose);
    OpVec ops = {0};
    op_collect(module, NULL, &ops);
    /* Backward, so that a sum still sees whether a product feeds it. */
    while (ops.count != 0) {
        Op *op = vec_pop(&ops);
        unsigned allowed = may_be_loose(op) ? flags_of(&flags, op) : 0;
        bool is_inexact = allowed != 0 && may_round_differently(op, allowed);
        if (!is_inexact && !(allowed & FASTMATH_NSZ))
            continue;
        rewriter_before(&rw, op);
        rewriter_replace_op(&rw, op, VALUES(perturbed_result(&rw, op, is_inexact)));
    }
    vec_free(&ops);
    map_free(&flags);
}

/* ---- Marking what is printed ---- */

static bool takes_floats(const Op *op)
{
    for (size_t i = 0; i < op->operand_count; i++) {
        if (holds_floats(op_operand(op, i)->type))
            return true;
    }
    return false;
}

static void mark(Rewriter *rw, Op *op, const Op *callee)
{
    bool names_stream = callee && str_starts_with(str(symbol_name(callee)), "__reussir_print_");
    rewriter_before(rw, op);
    Value *stream =
        names_stream ? op_operand(op, 0) : build_int(rw, type_integer(rw->context, 32), 1);
    build_call(rw, MARK, NO_TYPES, VALUES(stream));
    rewriter_after(rw, op);
    build_call(rw, MARK, NO_TYPES, VALUES(stream));
}

/* A function from elsewhere that is given floats and returns nothing may well print them. */
void mark_printed_floats(Op *module)
{
    Rewriter rw = {.context = op_context(module)};
    SymbolTables tables = {0};
    OpVec ops = {0};
    op_collect(module, NULL, &ops);
    for (size_t i = 0; i < ops.count; i++) {
        Op *op = ops.items[i];
        const Op *callee = op_has_trait(op, CALL_LIKE) ? call_callee(&tables, op) : NULL;
        if (callee && function_is_declaration(callee) && op->result_count == 0 && takes_floats(op))
            mark(&rw, op, callee);
    }
    declare(module, MARK, TYPES(type_integer(rw.context, 32)), NO_TYPES);
    symbol_tables_free(&tables);
    vec_free(&ops);
}
