#include "ir/fold.h"

enum {
    USUAL_ARITY = 8,
};

Value *materialize_constant(Rewriter *rw, const Op *folded, const Attr *value, const Type *type)
{
    const Dialect *dialect = folded->info->dialect;
    if (!dialect || !dialect->materialize_constant)
        return NULL;
    return dialect->materialize_constant(rw, value, type);
}

static bool ask_hook(const Op *op, Folded *answers)
{
    const Attr *few[USUAL_ARITY];
    const Attr **constants =
        op->operand_count <= USUAL_ARITY ? few : xcalloc(op->operand_count, sizeof *constants);
    for (size_t i = 0; i < op->operand_count; i++)
        constants[i] = value_constant(op_operand(op, i));
    bool folds = op_def(op)->fold(op, constants, answers);
    if (constants != few)
        free((void *)constants);
    return folds;
}

/* Erases the constants that were built for the first `count` results. */
static void discard_values(Rewriter *rw, const Folded *answers, size_t count, ValueVec *results)
{
    while (count-- > 0) {
        Value *value = vec_pop(results);
        if (!answers[count].value)
            rewriter_erase_op(rw, value_op(value));
    }
}

static bool append_values(Rewriter *rw, const Op *op, const Folded *answers, ValueVec *results)
{
    for (size_t i = 0; i < op->result_count; i++) {
        const Type *type = op_result(op, i)->type;
        Value *value = answers[i].value;
        if (!value)
            value = materialize_constant(rw, op, answers[i].constant, type);
        /* In a graph region or an unreachable block, an op may turn out to equal itself. */
        if (!value || value_op(value) == op || value->type != type) {
            discard_values(rw, answers, i, results);
            return false;
        }
        vec_push(results, value);
    }
    return true;
}

bool fold_op(Rewriter *rw, const Op *op, ValueVec *results)
{
    if (!op_def(op)->fold || op->result_count == 0)
        return false;

    Folded few[USUAL_ARITY] = {0};
    Folded *answers =
        op->result_count <= USUAL_ARITY ? few : xcalloc(op->result_count, sizeof *answers);
    bool folds = ask_hook(op, answers) && append_values(rw, op, answers, results);
    if (answers != few)
        free(answers);
    return folds;
}

bool normalize_op(Rewriter *rw, Op *op)
{
    if (op_def(op)->normalize && op_def(op)->normalize(rw, op))
        return true;
    if (!op_has_trait(op, COMMUTATIVE) || op->operand_count != 2)
        return false;

    Value *lhs = op_operand(op, 0);
    Value *rhs = op_operand(op, 1);
    if (!value_constant(lhs) || value_constant(rhs))
        return false;
    rewriter_set_operand(rw, op, 0, rhs);
    rewriter_set_operand(rw, op, 1, lhs);
    return true;
}

Value *folded(Rewriter *rw, Value *result)
{
    Op *op = value_op(result);
    ValueVec values = {0};
    if (fold_op(rw, op, &values) || (normalize_op(rw, op) && fold_op(rw, op, &values))) {
        result = values.items[result->index];
        rewriter_erase_op(rw, op);
    }
    vec_free(&values);
    return result;
}
