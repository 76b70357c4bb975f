/* The scalar bodies of the named ops. */
#include "dialect/arith/arith.h"
#include "dialect/linalg/classify.h"
#include "dialect/linalg/hooks.h"
#include "dialect/math/math.h"

struct BodyBuilder {
    Rewriter rw;
    ScalarFunction function;
    bool is_unsigned;    /* How it widens integers, and converts between them and floats. */
    const char *refusal; /* The first. After one, the body is built but never used. */
};

static Value *refuse(BodyBuilder *builder, Value *stand_in, const char *reason)
{
    if (!builder->refusal)
        builder->refusal = reason;
    return stand_in;
}

/* ---- Conversions ---- */

/* NULL if the types are equal, or if no op converts between them. */
static const OpDef *conversion(const Type *from, const Type *to, bool is_unsigned)
{
    if (from->kind == TYPE_INDEX && to->kind == TYPE_INTEGER)
        return ARITH_INDEX_CAST;
    if (from->kind == TYPE_FLOAT && to->kind == TYPE_INTEGER)
        return is_unsigned ? ARITH_FPTOUI : ARITH_FPTOSI;
    if (from->kind == TYPE_INTEGER && to->kind == TYPE_FLOAT)
        return is_unsigned ? ARITH_UITOFP : ARITH_SITOFP;
    if (from->kind != to->kind || from->width == to->width)
        return NULL;
    if (from->kind == TYPE_FLOAT)
        return from->width < to->width ? ARITH_EXTF : ARITH_TRUNCF;
    if (from->width > to->width)
        return ARITH_TRUNCI;
    return is_unsigned ? ARITH_EXTUI : ARITH_EXTSI;
}

/* A value that cannot be converted stays as it is, and the verifier reports its use. */
static Value *convert_real(BodyBuilder *builder, Value *value, const Type *type)
{
    const OpDef *def = conversion(value->type, type, builder->is_unsigned);
    return def ? build_cast(&builder->rw, def, value, type) : value;
}

/* rrc has no complex dialect, so its ops stay opaque: they can be read and printed, but not run. */
static Value *build_opaque(Rewriter *rw, const char *name, Values operands, const Type *type,
                           NamedAttrList attrs)
{
    OpParts parts = {.operands = operands, .results = TYPES(type), .attrs = attrs};
    return op_result(build_from_info(rw, op_info_unregistered(rw->context, str(name)), parts), 0);
}

static Value *convert(BodyBuilder *builder, Value *value, const Type *type)
{
    if (type->kind != TYPE_COMPLEX || type->element->kind != TYPE_FLOAT || value->type == type)
        return convert_real(builder, value, type);
    Rewriter *rw = &builder->rw;
    NamedAttrList none = {0};
    Value *real = value, *imaginary = NULL;
    if (value->type->kind == TYPE_COMPLEX) {
        real = build_opaque(rw, "complex.re", VALUES(value), value->type->element, none);
        imaginary = build_opaque(rw, "complex.im", VALUES(value), value->type->element, none);
    }
    real = convert_real(builder, real, type->element);
    if (real->type != type->element)
        return value;
    imaginary = imaginary ? convert_real(builder, imaginary, type->element)
                          : build_float(rw, type->element, 0);
    return build_opaque(rw, "complex.create", VALUES(real, imaginary), type, none);
}

/* ---- Functions ---- */

/* The op that computes a function on each kind of element; NULL if it has none. */
static const struct FunctionOps {
    const OpDef *on_floats, *on_integers, *on_bools;
    const char *on_complex;
    const char *unsupported;
} function_ops[] = {
    [FUNCTION_EXP] = {.on_floats = MATH_EXP},
    [FUNCTION_LOG] = {.on_floats = MATH_LOG},
    [FUNCTION_ABS] = {.on_floats = MATH_ABSF},
    [FUNCTION_CEIL] = {.on_floats = MATH_CEIL},
    [FUNCTION_FLOOR] = {.on_floats = MATH_FLOOR},
    [FUNCTION_NEGF] = {.on_floats = ARITH_NEGF},
    [FUNCTION_ROUND] = {.on_floats = MATH_ROUND},
    [FUNCTION_SQRT] = {.on_floats = MATH_SQRT},
    [FUNCTION_RSQRT] = {.on_floats = MATH_RSQRT},
    [FUNCTION_TANH] = {.on_floats = MATH_TANH},
    [FUNCTION_ERF] = {.on_floats = MATH_ERF},
    [FUNCTION_ADD] = {ARITH_ADDF, ARITH_ADDI, ARITH_ORI, "complex.add", NULL},
    [FUNCTION_SUB] = {ARITH_SUBF, ARITH_SUBI, NULL, "complex.sub", "sub with bools"},
    [FUNCTION_MUL] = {ARITH_MULF, ARITH_MULI, ARITH_ANDI, "complex.mul", NULL},
    [FUNCTION_DIV] = {ARITH_DIVF, ARITH_DIVSI, NULL, "complex.div", "div with bools"},
    [FUNCTION_DIV_UNSIGNED] = {NULL, ARITH_DIVUI, NULL, NULL, "unsigned div not on uint"},
    [FUNCTION_MAX_SIGNED] = {ARITH_MAXIMUMF, ARITH_MAXSI, ARITH_MAXSI, NULL, "complex max"},
    [FUNCTION_MIN_SIGNED] = {ARITH_MINIMUMF, ARITH_MINSI, ARITH_MINSI, NULL, "complex min"},
    [FUNCTION_MAX_UNSIGNED] = {NULL, ARITH_MAXUI, NULL, NULL, "unsigned max not on uint"},
    [FUNCTION_MIN_UNSIGNED] = {NULL, ARITH_MINUI, NULL, NULL, "unsigned min not on uint"},
    /* The verifier of math.powf refuses the integers. */
    [FUNCTION_POWF] = {MATH_POWF, MATH_POWF, MATH_POWF, NULL, "complex powf"},
};

bool is_sum_of_product(const Op *sum, const Op *product)
{
    const struct FunctionOps *add = &function_ops[FUNCTION_ADD], *mul = &function_ops[FUNCTION_MUL];
    return (op_is(sum, add->on_floats) && op_is(product, mul->on_floats)) ||
           (op_is(sum, add->on_integers) && op_is(product, mul->on_integers)) ||
           (op_is(sum, add->on_bools) && op_is(product, mul->on_bools)) ||
           (strcmp(op_name(sum), add->on_complex) == 0 &&
            strcmp(op_name(product), mul->on_complex) == 0);
}

static Value *apply_unary(BodyBuilder *builder, ScalarFunction function, Value *x)
{
    Rewriter *rw = &builder->rw;
    if (x->type->kind != TYPE_FLOAT)
        return refuse(builder, x, "unsupported non numeric type");
    if (function == FUNCTION_RECIPROCAL)
        return build_binary(rw, ARITH_DIVF, build_float(rw, x->type, 1), x);
    if (function == FUNCTION_SQUARE)
        return build_binary(rw, ARITH_MULF, x, x);
    return build_unary(rw, function_ops[function].on_floats, x);
}

static Value *build_complex(Rewriter *rw, const char *name, Value *a, Value *b)
{
    const Attr *properties = attr_dictionary(
        rw->context, ATTRS({"fastmath", attr_enum(rw->context, &arith_fastmath_attr, 0)}));
    return build_opaque(rw, name, VALUES(a, b), a->type, ATTRS({OPAQUE_PROPERTIES, properties}));
}

static Value *apply(BodyBuilder *builder, ScalarFunction function, Value *a, Value *b)
{
    Arena *arena = context_arena(builder->rw.context);
    TypeKind kind = a->type->kind;
    if (kind != b->type->kind ||
        (kind != TYPE_FLOAT && kind != TYPE_INTEGER && kind != TYPE_COMPLEX))
        return refuse(builder, a,
                      arena_format(arena,
                                   "Cannot build binary Linalg operation: expects allComplex, "
                                   "allFloatingPoint, or allInteger, got '%s' and '%s'",
                                   type_text(a->type), type_text(b->type)));
    const struct FunctionOps *ops = &function_ops[function];
    if (kind == TYPE_COMPLEX && ops->on_complex)
        return build_complex(&builder->rw, ops->on_complex, a, b);
    const OpDef *def = kind == TYPE_COMPLEX                         ? NULL
                       : kind == TYPE_FLOAT                         ? ops->on_floats
                       : a->type->width == 1 && b->type->width == 1 ? ops->on_bools
                                                                    : ops->on_integers;
    if (!def)
        return refuse(builder, a,
                      arena_format(arena, "unsupported operation: %s", ops->unsupported));
    return build_binary(&builder->rw, def, a, b);
}

/* ---- Bodies ---- */

static Value *init_of(Values elements)
{
    return values_at(elements, elements.count - 1);
}

/* An input's element, in the type of the init's. */
static Value *converted_input(BodyBuilder *builder, Values elements, size_t input)
{
    return convert(builder, values_at(elements, input), init_of(elements)->type);
}

Value *linalg_fill_body(BodyBuilder *builder, Values elements)
{
    (void)builder;
    return values_at(elements, 0);
}

Value *linalg_copy_body(BodyBuilder *builder, Values elements)
{
    return converted_input(builder, elements, 0);
}

Value *linalg_function_body(BodyBuilder *builder, Values elements)
{
    Value *first = values_at(elements, 0);
    switch (function_arity(builder->function)) {
    case 1:
        return apply_unary(builder, builder->function, first);
    case 2:
        return apply(builder, builder->function, first, values_at(elements, 1));
    default:
        return build_select(&builder->rw, first, values_at(elements, 1), values_at(elements, 2));
    }
}

static Value *multiply_add(BodyBuilder *builder, Value *a, Value *b, Value *sum)
{
    return apply(builder, FUNCTION_ADD, sum, apply(builder, FUNCTION_MUL, a, b));
}

Value *linalg_multiply_add_body(BodyBuilder *builder, Values elements)
{
    Value *a = converted_input(builder, elements, 0);
    Value *b = converted_input(builder, elements, 1);
    return multiply_add(builder, a, b, init_of(elements));
}

/* The third and fourth inputs are the zero points of the first two. */
static Value *less_zero_point(BodyBuilder *builder, Values elements, size_t input)
{
    Value *element = converted_input(builder, elements, input);
    return apply(builder, FUNCTION_SUB, element, converted_input(builder, elements, input + 2));
}

Value *linalg_quantized_body(BodyBuilder *builder, Values elements)
{
    Value *a = less_zero_point(builder, elements, 0);
    Value *b = less_zero_point(builder, elements, 1);
    return multiply_add(builder, a, b, init_of(elements));
}

Value *linalg_pooling_body(BodyBuilder *builder, Values elements)
{
    builder->is_unsigned =
        builder->function == FUNCTION_MAX_UNSIGNED || builder->function == FUNCTION_MIN_UNSIGNED;
    return apply(builder, builder->function, init_of(elements),
                 converted_input(builder, elements, 0));
}

static Value *converted_integer(BodyBuilder *builder, int64_t value, const Type *type)
{
    return convert(builder, build_int(&builder->rw, type_i64(type->context), value), type);
}

/* One step of a linear congruential generator, on a counter and the state so far. */
static Value *scramble(BodyBuilder *builder, Value *counter, Value *state)
{
    Value *sum = apply(builder, FUNCTION_ADD, counter, state);
    Value *product =
        apply(builder, FUNCTION_MUL, sum, converted_integer(builder, 1103515245, counter->type));
    return apply(builder, FUNCTION_ADD, product, converted_integer(builder, 12345, counter->type));
}

/* The inputs are the least value, the greatest, and the seed. */
Value *linalg_random_body(BodyBuilder *builder, Values elements)
{
    Rewriter *rw = &builder->rw;
    const Type *i32 = type_i32(rw->context), *f64 = type_float(rw->context, FLOAT_F64);
    Value *least = values_at(elements, 0);
    Value *middle = converted_integer(builder, INT32_MAX, f64);
    Value *column = convert(builder, build_linalg_index(rw, 1), i32);
    Value *row = convert(builder, build_linalg_index(rw, 0), i32);
    Value *bits = scramble(builder, column, scramble(builder, row, values_at(elements, 2)));
    Value *steps = apply(builder, FUNCTION_ADD, middle, convert(builder, bits, f64));
    Value *range = apply(builder, FUNCTION_SUB, values_at(elements, 1), least);
    Value *step = apply(builder, FUNCTION_MUL, range, build_float(rw, f64, 2.3283064e-10));
    Value *offset = apply(builder, FUNCTION_MUL, steps, step);
    return convert(builder, apply(builder, FUNCTION_ADD, offset, least), init_of(elements)->type);
}

/* ---- Building one ---- */

void linalg_add_arguments(Rewriter *rw, Block *body, Values operands)
{
    for (size_t i = 0; i < operands.count; i++) {
        const Type *type = values_at(operands, i)->type;
        bool is_indexed = type->kind == TYPE_TENSOR || type->kind == TYPE_MEMREF;
        rewriter_add_argument(rw, body, is_indexed ? type->element : type);
    }
}

Block *linalg_add_body(Rewriter rw, Region *region, Values operands)
{
    Block *body = build_block(&rw, region, NULL, NO_TYPES);
    linalg_add_arguments(&rw, body, operands);
    return body;
}

const char *linalg_build_body(Rewriter rw, Block *body, const OpDef *def, const Attr *kind,
                              const Attr *cast)
{
    rewriter_at_end(&rw, body);
    BodyBuilder builder = {
        .rw = rw,
        .function = kind ? (ScalarFunction)kind->bits : structured_def(def)->function,
        .is_unsigned = cast && cast->bits == CAST_UNSIGNED,
    };
    Value *element = structured_def(def)->body(&builder, block_arguments(body));
    build_linalg_yield(&builder.rw, VALUES(element));
    return builder.refusal;
}
