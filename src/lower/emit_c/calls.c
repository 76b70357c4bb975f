/* Prototypes, calls and returns.
 *
 * Our integers are unsigned, which C extends with zeros. So one that is marked `llvm.signext` is
 * passed as the signed type of its size. */
#include "ir/attr_names.h"
#include "ir/function.h"
#include "lower/emit_c/writer.h"

/* A function's type, and the ops whose attributes say how its values are passed. */
typedef struct Prototype {
    const Type *type;
    const Op *function; /* NULL for a pointer to an unknown one. */
    const Op *call;     /* NULL unless it goes through a pointer. */
} Prototype;

static Prototype prototype_of(const Op *function)
{
    return (Prototype){function_type(function), function, NULL};
}

static bool takes_signed(Prototype prototype, size_t index)
{
    return prototype.type->members.items[index]->kind == TYPE_INTEGER &&
           ((prototype.function &&
             function_argument_attr(prototype.function, index, SIGNEXT_ATTR)) ||
            (prototype.call && function_argument_attr(prototype.call, index, SIGNEXT_ATTR)));
}

static bool gives_signed(Prototype prototype)
{
    TypeList results = prototype.type->results;
    return results.count != 0 && results.items[0]->kind == TYPE_INTEGER &&
           ((prototype.function && function_result_attr(prototype.function, 0, SIGNEXT_ATTR)) ||
            (prototype.call && function_result_attr(prototype.call, 0, SIGNEXT_ATTR)));
}

static const char *passed_type(CWriter *writer, const Type *type, bool is_signed)
{
    return is_signed ? FORMAT(writer, "%s ", c_integer_type(type->width, true))
                     : c_type(writer, type);
}

static const char *passed_value(CWriter *writer, const Value *value, bool is_signed)
{
    return is_signed ? c_signed_value(writer, value) : c_value(writer, value);
}

/* Assigns a sign-extended value to our unsigned variable, and clears the bits beyond its width. */
static void receive_signed(CWriter *writer, const char *declaration, const Value *value,
                           const char *passed)
{
    const char *bits = FORMAT(writer, "(%s)%s", c_integer_type(value->type->width, false), passed);
    write_line(writer, "%s%s = %s;", declaration, c_value(writer, value),
               c_binary(writer, LLVM_OR, value->type, bits, "0"));
}

/* The same value, read through a volatile so that it is opaque to the C compiler. */
static const char *opaque_value(CWriter *writer, const Value *value)
{
    return FORMAT(writer, "(volatile %.*s){%s}",
                  STR_ARG(str_trim(str(c_type(writer, value->type)))), c_value(writer, value));
}

/* ---- Prototypes ---- */

/* `entry` supplies the names of the parameters, and is NULL where there are none. */
static const char *spell_prototype(CWriter *writer, Prototype prototype, const char *name,
                                   const Block *entry)
{
    const Type *type = prototype.type;
    Text parameters = {0};
    for (size_t i = 0; i < type->members.count; i++) {
        bool is_signed = takes_signed(prototype, i);
        Str spelled = str(passed_type(writer, type->members.items[i], is_signed));
        text_append(&parameters, i == 0 ? "" : ", ");
        text_append_str(&parameters, entry ? spelled : str_trim(spelled));
        if (entry)
            text_format(&parameters, "%s%s", is_signed ? "rr_signed_" : "",
                        c_value(writer, block_argument(entry, i)));
    }
    const char *result = type->results.count != 0
                             ? passed_type(writer, type->results.items[0], gives_signed(prototype))
                             : "void ";
    const char *declarator = FORMAT(writer, "%s%s(%s)", result, name,
                                    type->members.count != 0 ? text_string(&parameters) : "void");
    text_free(&parameters);
    return declarator;
}

const char *function_declarator(CWriter *writer, const Op *function, const char *name,
                                bool names_parameters)
{
    return spell_prototype(writer, prototype_of(function), name,
                           names_parameters ? op_body(function, 0) : NULL);
}

static bool has_argument_with(const Op *op, const char *name)
{
    const Attr *list = op ? op_attr(op, "arg_attrs") : NULL;
    for (size_t i = 0; list && i < list->elements.count; i++) {
        if (function_argument_attr(op, i, name))
            return true;
    }
    return false;
}

/* We represent these as integers and structs, which the ABI passes in other registers than real
 * 16-bit floats and vectors. */
static bool holds_half_or_vector(TypeList types)
{
    for (size_t i = 0; i < types.count; i++) {
        const Type *type = types.items[i];
        if (type->kind == TYPE_VECTOR || (type->kind == TYPE_FLOAT && type->width == 16))
            return true;
    }
    return false;
}

void require_c_convention(CWriter *writer, const Op *op)
{
    static const char *const names[] = {BYVAL_ATTR, INREG_ATTR, NEST_ATTR, SRET_ATTR};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (has_argument_with(op, names[i]) || function_result_attr(op, 0, names[i]))
            refuse_in_c(writer, FORMAT(writer, "'%s' works only within the module", names[i]));
    }
    if (op_is(op, LLVM_FUNC) && op_int_attr(op, "CConv") != CONVENTION_C)
        refuse_in_c(writer, "a function that others see must have C's calling convention");
    if (op_is(op, LLVM_FUNC) && function_is_declaration(op) &&
        (holds_half_or_vector(function_type(op)->members) ||
         holds_half_or_vector(function_type(op)->results)))
        refuse_in_c(writer, "an imported function cannot take or give a vector or a 16-bit float");
}

/* The caller passes the address of its own memory, and the callee makes the copy. */
static void receive_by_value(CWriter *writer, const Op *function, size_t index)
{
    const char *name = c_value(writer, block_argument(op_body(function, 0), index));
    long long bytes = llvm_size_of(llvm_byval_type(function, index));
    write_line(writer, "RR_ALIGNED(%lld) char rr_copy_%s[%lld];",
               (long long)llvm_byval_alignment(function, index), name, MAX(bytes, 1));
    write_line(writer, "%s = memcpy(rr_copy_%s, %s, %lld);", name, name, name, bytes);
}

/* Clang assumes that the caller has extended a narrow argument with zeros. Others need not have. */
static void receive_unextended(CWriter *writer, const Value *parameter)
{
    write_line(writer, "%s = %s;", c_value(writer, parameter),
               c_binary(writer, LLVM_OR, parameter->type, opaque_value(writer, parameter), "0"));
}

void receive_parameters(CWriter *writer, const Op *function, bool is_visible)
{
    Values parameters = block_arguments(op_body(function, 0));
    for (size_t i = 0; i < parameters.count; i++) {
        const Value *parameter = values_at(parameters, i);
        if (llvm_byval_type(function, i))
            receive_by_value(writer, function, i);
        if (takes_signed(prototype_of(function), i))
            receive_signed(writer, c_type(writer, parameter->type), parameter,
                           FORMAT(writer, "rr_signed_%s", c_value(writer, parameter)));
        else if (is_visible && parameter->type->kind == TYPE_INTEGER &&
                 parameter->type->width < 32 && !function_argument_attr(function, i, ZEROEXT_ATTR))
            receive_unextended(writer, parameter);
    }
}

/* ---- Calls ---- */

static Prototype prototype_called(const CWriter *writer, const Op *call)
{
    const char *name = llvm_callee_name(call);
    const Op *callee = name ? map_get(&writer->functions, name) : NULL;
    if (op_has_attr(call, "callee"))
        return prototype_of(callee);
    const Type *type = llvm_function_type(op_context(call), values_types(call_arguments(call)),
                                          values_types(op_results(call)));
    return (Prototype){type, callee && function_type(callee) == type ? callee : NULL, call};
}

static const char *call_expression(CWriter *writer, const Op *call, Prototype callee)
{
    /* C has no `nobuiltin`, but no compiler can fold a call whose arguments it does not know. */
    bool must_not_fold = callee.function && llvm_has_hint(callee.function, PURE_FUNCTION_HINT);
    Values arguments = call_arguments(call);
    Text values = {0};
    for (size_t i = 0; i < arguments.count; i++) {
        const Value *argument = values_at(arguments, i);
        text_format(&values, "%s%s", i == 0 ? "" : ", ",
                    must_not_fold ? opaque_value(writer, argument)
                                  : passed_value(writer, argument, takes_signed(callee, i)));
    }
    const char *name = callee.call ? FORMAT(writer, "((%s)(uintptr_t)%s)",
                                            spell_prototype(writer, callee, "(*)", NULL),
                                            c_value(writer, op_operand(call, 0)))
                                   : map_get(&writer->symbols, op_string_attr(call, "callee"));
    const char *expression = FORMAT(writer, "%s(%s)", name, text_string(&values));
    text_free(&values);
    return expression;
}

static bool are_scalars(TypeList types)
{
    for (size_t i = 0; i < types.count; i++) {
        const Type *type = types.items[i];
        if (!type_is(type, LLVM_POINTER_TYPE) && (type->element || type->def || type->width > 64))
            return false;
    }
    return true;
}

/* A `musttail` that the C compiler cannot honour is an error, so we use it only where every
 * compiler that has it can. Other calls get a plain `return`, which is mostly compiled to a jump
 * too. */
static bool can_use_musttail(CWriter *writer, Prototype caller, Prototype callee)
{
    if (callee.function &&
        (function_is_declaration(callee.function) || llvm_has_hint(callee.function, "noreturn")))
        return false;
    return are_scalars(callee.type->members) &&
           strcmp(spell_prototype(writer, caller, "", NULL),
                  spell_prototype(writer, callee, "", NULL)) == 0;
}

/* Whether the call and the return after it are one statement. */
static bool is_returned_directly(const CWriter *writer, const Op *op)
{
    if (!llvm_is_tail_call(op))
        return false;
    Prototype callee = prototype_called(writer, op);
    return gives_signed(callee) == gives_signed(prototype_of(op_parent(op))) &&
           !has_argument_with(callee.function, BYVAL_ATTR);
}

static void release_stack(CWriter *writer)
{
    if (writer->has_stack)
        write_line(writer, "rr_pop_to(&rr_stack, 0);");
}

static void write_tail_call(CWriter *writer, Prototype callee, const char *expression)
{
    TypeList results = callee.type->results;
    bool is_musttail = can_use_musttail(writer, prototype_of(op_parent(writer->op)), callee);
    release_stack(writer);
    if (results.count == 0)
        write_line(writer, is_musttail ? "RR_JUMP_VOID(%s);" : "%s; return;", expression);
    else if (is_musttail)
        write_line(writer, "RR_JUMP%s return %s;", are_scalars(results) ? "" : "_AGGREGATE",
                   expression);
    else
        write_line(writer, "return %s;", expression);
}

void write_call(CWriter *writer)
{
    const Op *op = writer->op;
    Prototype callee = prototype_called(writer, op);
    if (!callee.function)
        require_c_convention(writer, op);
    const char *expression = call_expression(writer, op, callee);
    if (is_returned_directly(writer, op))
        write_tail_call(writer, callee, expression);
    else if (op->result_count == 0)
        write_line(writer, "%s;", expression);
    else if (gives_signed(callee))
        receive_signed(writer, "", op_result(op, 0), expression);
    else
        write_line(writer, "%s = %s;", c_value(writer, op_result(op, 0)), expression);
    if (op_int_attr(op, "TailCallKind") == TAIL_CALL_FORBIDDEN)
        write_line(writer, "RR_NO_JUMP();");
}

void write_return(CWriter *writer)
{
    const Op *op = writer->op;
    if (is_returned_directly(writer, op->previous))
        return;
    release_stack(writer);
    if (op->operand_count == 0)
        write_line(writer, "return;");
    else
        write_line(
            writer, "return %s;",
            passed_value(writer, op_operand(op, 0), gives_signed(prototype_of(op_parent(op)))));
}
