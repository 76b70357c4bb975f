#include "lower/to_llvm/determinism.h"

#include "ir/symbols.h"
#include "lower/to_llvm/libm.h"

/* Builds a deterministic form of the op. Returns NULL if the op can stay as it is. */
typedef Value *BuildReplacement(Rewriter *rw, SymbolTables *symbols, const Op *op);

static bool allows(const Op *op, FastMath flag)
{
    const Attr *flags = op_find_attr(op, "fastmathFlags");
    return flags && (flags->bits & flag);
}

/* IEEE 754 does not fix the last digit of a sine or a power, so the C library always decides it. */
static Value *call_library(Rewriter *rw, SymbolTables *symbols, const Op *op)
{
    return allows(op, FASTMATH_AFN) ? NULL : call_libm(rw, symbols, op_def(op), op_operands(op));
}

/* LLVM multiplies at run time, but calls pow() on constants. The C library has no `powi`, so we
 * define one. */
static Value *multiply_out_power(Rewriter *rw, SymbolTables *symbols, const Op *op)
{
    return call_integer_power(rw, symbols, op_operand(op, 0), op_operand(op, 1));
}

static Value *number_or(Rewriter *rw, Value *value, Value *otherwise)
{
    return llvm_select(rw, llvm_fcmp(rw, CMPF_UNO, value, value), otherwise, value);
}

/* Given 0 and -0, `minnum` may return either. `minimum` orders them, as folding does. */
static Value *order_zeros(Rewriter *rw, SymbolTables *symbols, const Op *op)
{
    (void)symbols;
    if (allows(op, FASTMATH_NSZ))
        return NULL;
    Value *first = number_or(rw, op_operand(op, 0), op_operand(op, 1));
    Value *second = number_or(rw, op_operand(op, 1), op_operand(op, 0));
    return build_binary(rw, op_is(op, LLVM_MINNUM) ? LLVM_MINIMUM : LLVM_MAXIMUM, first, second);
}

static Value *with_constant(Rewriter *rw, const OpDef *def, Value *left, int64_t right)
{
    return build_binary(rw, def, left, llvm_int(rw, left->type, right));
}

/* A mask of the low bits of an integer that an f32 has no room for. */
static Value *surplus_bits(Rewriter *rw, Value *value, bool is_signed)
{
    unsigned width = type_scalar(value->type)->width;
    if (is_signed)
        value = build_binary(rw, LLVM_XOR, value, with_constant(rw, LLVM_ASHR, value, width - 1));
    Value *mask = with_constant(rw, LLVM_LSHR, value, float_precision(FLOAT_F32));
    for (unsigned shift = 1; shift < width; shift *= 2)
        mask = build_binary(rw, LLVM_OR, mask, with_constant(rw, LLVM_LSHR, mask, shift));
    return mask;
}

/* At run time LLVM takes an integer to bfloat16 through f32, and so rounds twice. Rounding to odd
 * avoids that: the surplus bits are cleared, which makes the first step exact, and the lowest
 * remaining bit is set if any of them was. */
static Value *convert_rounding_once(Rewriter *rw, SymbolTables *symbols, const Op *op)
{
    (void)symbols;
    Value *value = op_operand(op, 0);
    const Type *type = op_result(op, 0)->type;
    unsigned width = type_scalar(value->type)->width;
    if (type_scalar(type)->format != FLOAT_BF16 || width <= float_precision(FLOAT_F32))
        return NULL;
    Value *surplus = surplus_bits(rw, value, op_is(op, LLVM_SITOFP));
    Value *carry = build_binary(rw, LLVM_ADD, build_binary(rw, LLVM_AND, value, surplus), surplus);
    Value *exact = build_binary(rw, LLVM_AND, build_binary(rw, LLVM_OR, value, carry),
                                with_constant(rw, LLVM_XOR, surplus, -1));
    return build_cast(rw, op_def(op), exact, type);
}

/* LLVM always fuses this on constants, but at run time only where the machine can. */
static Value *always_fuse(Rewriter *rw, SymbolTables *symbols, const Op *op)
{
    (void)symbols;
    return allows(op, FASTMATH_CONTRACT)
               ? NULL
               : build_value(rw, LLVM_FMA, op_result(op, 0)->type, op_operands(op));
}

/* Adds `addend` to an exact `product`, for a sum that will be rounded to a narrower format. An
 * addend that is too small to change the sum must still break a tie in that rounding, so it is
 * enlarged to act as a sticky bit. */
static Value *sum_for_narrowing(Rewriter *rw, Value *product, Value *addend)
{
    const double barely = 0x1p-40;
    Value *zero = llvm_float(rw, product->type, 0);
    Value *sum = build_binary(rw, LLVM_FADD, product, addend);
    Value *is_unmoved = llvm_fcmp(rw, CMPF_OEQ, build_binary(rw, LLVM_FSUB, sum, product), zero);
    Value *is_lost = build_binary(rw, LLVM_AND, is_unmoved, llvm_fcmp(rw, CMPF_ONE, addend, zero));
    Value *size = build_binary(rw, LLVM_FMUL, product, llvm_float(rw, product->type, barely));
    Value *enlarged = build_binary(rw, LLVM_COPYSIGN, size, addend);
    return llvm_select(rw, is_lost, build_binary(rw, LLVM_FADD, product, enlarged), sum);
}

/* At run time a fused multiply-add of 16-bit floats may go through f32, and so round twice. */
static Value *fuse_rounding_once(Rewriter *rw, SymbolTables *symbols, const Op *op)
{
    (void)symbols;
    const Type *type = op_result(op, 0)->type;
    if (type_scalar(type)->width != 16 || allows(op, FASTMATH_AFN))
        return NULL;
    const Type *wide = type_with_scalar(type, type_float(rw->context, FLOAT_F64));
    Value *operands[3];
    for (size_t i = 0; i < COUNT_OF(operands); i++)
        operands[i] = build_cast(rw, LLVM_FPEXT, op_operand(op, i), wide);
    Value *product = build_binary(rw, LLVM_FMUL, operands[0], operands[1]);
    return build_cast(rw, LLVM_FPTRUNC, sum_for_narrowing(rw, product, operands[2]), type);
}

static void replace_each(Rewriter *rw, SymbolTables *symbols, Op *module, const OpDef *def,
                         BuildReplacement *build)
{
    OpVec found = {0};
    op_collect(module, def, &found);
    for (size_t i = 0; i < found.count; i++) {
        rewriter_before(rw, found.items[i]);
        Value *replacement = build(rw, symbols, found.items[i]);
        if (replacement)
            rewriter_replace_op(rw, found.items[i], VALUES(replacement));
    }
    vec_free(&found);
}

void make_deterministic(Rewriter *rw, Op *module)
{
    static const struct {
        const OpDef *def;
        BuildReplacement *build;
    } replacements[] = {
        {LLVM_SIN, call_library},
        {LLVM_COS, call_library},
        {LLVM_EXP, call_library},
        {LLVM_EXP2, call_library},
        {LLVM_LOG, call_library},
        {LLVM_LOG2, call_library},
        {LLVM_LOG10, call_library},
        {LLVM_POW, call_library},
        {LLVM_POWI, multiply_out_power},
        {LLVM_MINNUM, order_zeros},
        {LLVM_MAXNUM, order_zeros},
        {LLVM_SITOFP, convert_rounding_once},
        {LLVM_UITOFP, convert_rounding_once},
        {LLVM_FMULADD, always_fuse},
        {LLVM_FMA, fuse_rounding_once},
    };
    SymbolTables symbols = {0};
    for (size_t i = 0; i < COUNT_OF(replacements); i++) {
        if (op_may_exist(rw->context, replacements[i].def))
            replace_each(rw, &symbols, module, replacements[i].def, replacements[i].build);
    }
    symbol_tables_free(&symbols);
}
