#include "lower/math/expand.h"

#include "dialect/math/math.h"
#include "dialect/scf/scf.h"
#include "dialect/vector/vector.h"
#include "lower/math/functions.h"
#include "target/target.h"

typedef struct MathExpansion {
    const OpDef *def;
    UnaryExpansion *unary;
    BinaryExpansion *binary;
} MathExpansion;

static const MathExpansion expansions[] = {
    {MATH_EXP, expand_exp, NULL},     {MATH_EXP2, expand_exp2, NULL},
    {MATH_EXPM1, expand_expm1, NULL}, {MATH_TANH, expand_tanh, NULL},
    {MATH_SINH, expand_sinh, NULL},   {MATH_COSH, expand_cosh, NULL},
    {MATH_ERF, expand_erf, NULL},     {MATH_LOG, expand_log, NULL},
    {MATH_LOG2, expand_log2, NULL},   {MATH_LOG10, expand_log10, NULL},
    {MATH_LOG1P, expand_log1p, NULL}, {MATH_POWF, NULL, expand_pow},
    {MATH_SIN, expand_sin, NULL},     {MATH_COS, expand_cos, NULL},
    {MATH_TAN, expand_tan, NULL},     {MATH_ATAN, expand_atan, NULL},
    {MATH_ASIN, expand_asin, NULL},   {MATH_ACOS, expand_acos, NULL},
    {MATH_ATAN2, NULL, expand_atan2},
};

static const MathExpansion *expansion_of(const Op *op)
{
    for (size_t i = 0; op->info->dialect == &math_dialect && i < COUNT_OF(expansions); i++) {
        if (op_is(op, expansions[i].def))
            return math_is_expanded(op) ? &expansions[i] : NULL;
    }
    return NULL;
}

/* Has the C library compute the lanes that are beyond the expansion, if there are any. */
static Value *ask_library(MathBuilder *f, const Op *op, Value *expanded)
{
    Rewriter *rw = f->rw;
    Value *is_needed = f->type->kind == TYPE_VECTOR
                           ? build_reduction(rw, COMBINE_OR, f->is_beyond, NULL, 0)
                           : f->is_beyond;
    Op *branch = build_if(rw, TYPES(f->type), is_needed, true);
    rewriter_in_body(rw, if_then(branch));
    Value *called = build_value(rw, op_def(op), f->type, op_operands(op));
    build_yield(rw, VALUES(choose(f, f->is_beyond, called, expanded)));
    rewriter_in_body(rw, if_else(branch));
    build_yield(rw, VALUES(expanded));
    return op_result(branch, 0);
}

static void expand(Rewriter *rw, SymbolTables *symbols, const Target *target, Op *op)
{
    const MathExpansion *expansion = expansion_of(op);
    MathBuilder f = {rw, op_result_type(op), target, symbols, NULL};
    /* Without it, nothing would reduce an f64 argument accurately. */
    if (!target_has(target, TARGET_FMA) && type_scalar(f.type)->format == FLOAT_F64)
        return;
    rewriter_before(rw, op);
    Value *result = expansion->unary ? expansion->unary(&f, op_operand(op, 0))
                                     : expansion->binary(&f, op_operand(op, 0), op_operand(op, 1));
    if (f.is_beyond)
        result = ask_library(&f, op, result);
    rewriter_replace_op(rw, op, VALUES(result));
}

static bool may_have_work(const Context *context)
{
    for (size_t i = 0; i < COUNT_OF(expansions); i++) {
        if (op_may_exist(context, expansions[i].def))
            return true;
    }
    return false;
}

bool expand_math(Rewriter *rw, Op *root)
{
    if (!may_have_work(rw->context))
        return true;
    OpVec found = {0};
    FOR_EACH_NESTED_OP (op, root) {
        if (expansion_of(op))
            vec_push(&found, op);
    }
    const Target *target = found.count != 0 ? context_target(rw->context) : NULL;
    bool succeeded = target || found.count == 0;
    SymbolTables symbols = {0};
    for (size_t i = 0; target && i < found.count; i++)
        expand(rw, &symbols, target, found.items[i]);
    symbol_tables_free(&symbols);
    vec_free(&found);
    return succeeded;
}
