#include "rewrites/loops/symbolic_ir.h"

#include "ir/dominance.h"

Value *recompute_before(Rewriter *rw, Value *value, const Op *place, Map *copies)
{
    Dominance dominance = {0};
    bool is_usable = value_dominates(&dominance, value, place);
    dominance_free(&dominance);
    if (!is_usable && !map_has(copies, value)) {
        const Op *op = value_op(value);
        for (size_t i = 0; i < op->operand_count; i++)
            recompute_before(rw, op_operand(op, i), place, copies);
        rewriter_clone(rw, op, copies);
    }
    return mapped_value(copies, value);
}

Value *build_available(Rewriter *rw, Value *number)
{
    Map copies = {0};
    number = recompute_before(rw, number, rw->before, &copies);
    map_free(&copies);
    return build_int_cast(rw, number, type_index(rw->context), true);
}

static Value *build_atom(Rewriter *rw, const Symbolic *symbolic, const Atom *atom)
{
    if (atom->kind == ATOM_VALUE)
        return build_available(rw, atom->value);
    Value *a = build_symbolic(rw, symbolic, atom->operands[0]);
    Value *b = build_symbolic(rw, symbolic, atom->operands[1]);
    return build_binary(rw,
                        atom->kind == ATOM_QUOTIENT  ? ARITH_FLOORDIVSI
                        : atom->kind == ATOM_MINIMUM ? ARITH_MINSI
                                                     : ARITH_MAXSI,
                        a, b);
}

/* The sum may wrap on the way, and is right if its true value fits. */
Value *build_symbolic(Rewriter *rw, const Symbolic *symbolic, Linear form)
{
    Value *sum = NULL;
    for (size_t i = 0; i < form.count; i++) {
        int64_t factor = form.terms[i].coefficient;
        Value *term = build_atom(rw, symbolic, find_atom(symbolic, form.terms[i].variable));
        bool subtracts = sum && factor == -1;
        if (factor != 1 && !subtracts)
            term = build_binary(rw, ARITH_MULI, term, build_index(rw, factor));
        sum = sum ? build_binary(rw, subtracts ? ARITH_SUBI : ARITH_ADDI, sum, term) : term;
    }
    int64_t constant = (int64_t)(((uint64_t)form.constant.high << 32) + form.constant.low);
    if (!sum)
        return build_index(rw, constant);
    return constant == 0 ? sum : build_binary(rw, ARITH_ADDI, sum, build_index(rw, constant));
}
