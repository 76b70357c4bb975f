#include "lower/to_llvm/libm.h"

#include "dialect/math/math.h"
#include "ir/function.h"
#include "ir/symbols.h"

enum {
    MAX_OPERANDS = 2,
};

/* ---- Which function an op calls ---- */

/* The ops that processors have an instruction for, such as `sqrt` and `floor`, are not listed. */
static const struct {
    const OpDef *op;
    const OpDef *intrinsic; /* What the op becomes first; NULL if it becomes the call at once. */
    const char *name;       /* The name of the function on doubles. */
} functions[] = {
    {MATH_CBRT, NULL, "cbrt"},
    {MATH_EXPM1, NULL, "expm1"},
    {MATH_LOG1P, NULL, "log1p"},
    {MATH_TAN, NULL, "tan"},
    {MATH_ASIN, NULL, "asin"},
    {MATH_ACOS, NULL, "acos"},
    {MATH_ATAN, NULL, "atan"},
    {MATH_ATAN2, NULL, "atan2"},
    {MATH_SINH, NULL, "sinh"},
    {MATH_COSH, NULL, "cosh"},
    {MATH_TANH, NULL, "tanh"},
    {MATH_ASINH, NULL, "asinh"},
    {MATH_ACOSH, NULL, "acosh"},
    {MATH_ATANH, NULL, "atanh"},
    {MATH_ERF, NULL, "erf"},
    {MATH_ERFC, NULL, "erfc"},
    {MATH_EXP, LLVM_EXP, "exp"},
    {MATH_EXP2, LLVM_EXP2, "exp2"},
    {MATH_LOG, LLVM_LOG, "log"},
    {MATH_LOG2, LLVM_LOG2, "log2"},
    {MATH_LOG10, LLVM_LOG10, "log10"},
    {MATH_SIN, LLVM_SIN, "sin"},
    {MATH_COS, LLVM_COS, "cos"},
    {MATH_POWF, LLVM_POW, "pow"},
    /* It becomes calls of sin and cos, which LLVM may merge into one of sincos. */
    {MATH_SINCOS, NULL, "sin"},
    {MATH_SINCOS, NULL, "cos"},
    {MATH_SINCOS, NULL, "sincos"},
};

static const char *function_name(const OpDef *def)
{
    size_t i = 0;
    while (functions[i].op != def && functions[i].intrinsic != def) {
        i++;
        assert(i < COUNT_OF(functions));
    }
    return functions[i].name;
}

bool calls_libm_function(const Op *op, Str name)
{
    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        Str suffix = name;
        if (op_is(op, functions[i].op) && str_accept(&suffix, functions[i].name) &&
            str_is(suffix, type_scalar(op_operand(op, 0)->type)->width < 64 ? "f" : ""))
            return true;
    }
    return false;
}

/* ---- Calls ---- */

/* The library has only float and double, so a narrower type goes through float. */
static const Type *passed_type(const Value *operand)
{
    const Type *type = type_scalar(operand->type);
    return type->kind == TYPE_FLOAT && type->width < 32 ? type_float(type->context, FLOAT_F32)
                                                        : type;
}

static Op *declare(Rewriter *rw, SymbolTables *symbols, const char *stem, Values operands)
{
    const Type *inputs[MAX_OPERANDS];
    assert(operands.count != 0 && operands.count <= MAX_OPERANDS);
    for (size_t i = 0; i < operands.count; i++)
        inputs[i] = passed_type(values_at(operands, i));
    const char *name =
        arena_format(context_arena(rw->context), "%s%s", stem, inputs[0]->width == 32 ? "f" : "");
    return llvm_declare(
        rw, symbols, name,
        llvm_function_type(rw->context, (TypeList){inputs, operands.count}, TYPES(inputs[0])));
}

static bool lacks_body(const Op *symbol)
{
    return op_is(symbol, LLVM_FUNC) && function_is_declaration(symbol);
}

static Value *call_on_scalars(Rewriter *rw, const Op *callee, Values scalars)
{
    Value *arguments[MAX_OPERANDS];
    for (size_t i = 0; i < scalars.count; i++) {
        Value *scalar = values_at(scalars, i);
        const Type *passed = passed_type(scalar);
        arguments[i] = passed == scalar->type ? scalar : build_cast(rw, LLVM_FPEXT, scalar, passed);
    }
    const Value *first = values_at(scalars, 0);
    Op *call = llvm_call(rw, symbol_name(callee), TYPES(passed_type(first)),
                         values_of(arguments, scalars.count));
    Value *result = op_result(call, 0);
    return result->type == first->type ? result : build_cast(rw, LLVM_FPTRUNC, result, first->type);
}

static Value *call_on_lanes(Rewriter *rw, const Op *callee, Values operands)
{
    const Type *type = values_at(operands, 0)->type;
    if (type->kind != TYPE_VECTOR)
        return call_on_scalars(rw, callee, operands);
    Value *result = llvm_poison(rw, type);
    for (int64_t i = 0; i < type->shape.items[0]; i++) {
        Value *lane = llvm_i64(rw, i), *scalars[MAX_OPERANDS];
        for (size_t j = 0; j < operands.count; j++) {
            Value *operand = values_at(operands, j);
            scalars[j] =
                operand->type->kind == TYPE_VECTOR ? llvm_extract_lane(rw, operand, lane) : operand;
        }
        Value *scalar = call_on_scalars(rw, callee, values_of(scalars, operands.count));
        result = llvm_insert_lane(rw, result, scalar, lane);
    }
    return result;
}

Value *call_libm(Rewriter *rw, SymbolTables *symbols, const OpDef *def, Values operands)
{
    Op *callee = declare(rw, symbols, function_name(def), operands);
    /* The hints go on the function: LLVM's vectorizers drop those of a call. */
    if (lacks_body(callee)) {
        llvm_add_hint(rw, callee, "nobuiltin");
        llvm_add_hint(rw, callee, PURE_FUNCTION_HINT);
    }
    return call_on_lanes(rw, callee, operands);
}

/* ---- Integer powers ---- */

/* Builds one iteration of exponentiation by squaring. The block's arguments are the product, the
 * square and the remaining exponent. Returns the new product. */
static Value *build_squaring(Rewriter *rw, Block *loop, Block *end)
{
    Value *product = block_argument(loop, 0), *square = block_argument(loop, 1);
    Value *rest = block_argument(loop, 2);
    Value *zero = llvm_int(rw, rest->type, 0), *one = llvm_int(rw, rest->type, 1);
    Value *is_odd = llvm_icmp(rw, CMPI_NE, build_binary(rw, LLVM_AND, rest, one), zero);
    product = llvm_select(rw, is_odd, build_binary(rw, LLVM_FMUL, product, square), product);
    square = build_binary(rw, LLVM_FMUL, square, square);
    rest = build_binary(rw, LLVM_SDIV, rest, llvm_int(rw, rest->type, 2));
    Value *goes_on = llvm_icmp(rw, CMPI_NE, rest, zero);
    build_op(rw, LLVM_COND_BR, .operands = VALUES(goes_on, product, square, rest),
             .segments = INTS(1, 3, 0), .successors = BLOCKS(loop, end));
    return product;
}

static void define_integer_power(Rewriter rw, Op *function, const Type *real, const Type *integer)
{
    Region *body = op_region(function, 0);
    Block *entry = build_block(&rw, body, NULL, TYPES(real, integer));
    Block *end = build_block(&rw, body, NULL, NO_TYPES);
    Block *loop = build_block(&rw, body, end, TYPES(real, real, integer));
    Value *product = build_squaring(&rw, loop, end);

    rewriter_at_end(&rw, entry);
    Value *one = llvm_float(&rw, real, 1), *power = block_argument(entry, 1);
    build_op(&rw, LLVM_BR, .operands = VALUES(one, block_argument(entry, 0), power),
             .successors = BLOCKS(loop));

    rewriter_at_end(&rw, end);
    Value *is_negative = llvm_icmp(&rw, CMPI_SLT, power, llvm_int(&rw, integer, 0));
    Value *inverse = build_binary(&rw, LLVM_FDIV, one, product);
    build_op(&rw, LLVM_RETURN, .operands = VALUES(llvm_select(&rw, is_negative, inverse, product)));
    rewriter_set_attr(&rw, function, "linkage",
                      attr_enum(rw.context, &llvm_linkage_attr, LINKAGE_INTERNAL));
}

Value *call_integer_power(Rewriter *rw, SymbolTables *symbols, Value *base, Value *power)
{
    unsigned width = MAX(type_scalar(power->type)->width, 32);
    power = llvm_int_cast(rw, power,
                          type_with_scalar(power->type, type_integer(rw->context, width)), true);
    const char *stem = arena_format(context_arena(rw->context), "rrc.power%u", width);
    Op *callee = declare(rw, symbols, stem, VALUES(base, power));
    if (lacks_body(callee))
        define_integer_power(*rw, callee, passed_type(base), passed_type(power));
    return call_on_lanes(rw, callee, VALUES(base, power));
}
