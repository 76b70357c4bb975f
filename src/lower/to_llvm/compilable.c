#include "lower/to_llvm/compilable.h"

#include "dialect/llvm/llvm.h"
#include "dialect/vector/vector.h"
#include "ir/attr_names.h"
#include "ir/function.h"
#include "ir/symbols.h"
#include "ir/verifier.h"
#include "lower/to_llvm/descriptor.h"

enum {
    MAX_SPLAT_ELEMENTS = 1 << 26,
};

static const char *beyond_limit(const Type *type, int limit, const char *unit)
{
    return arena_format(context_arena(type->context), "the limit is %d %s", limit, unit);
}

/* In LLVM, address spaces from 256 on are relative to an x86 segment register, or have 32-bit
 * pointers. */
static bool names_segment(const Attr *memory_space)
{
    return memory_space && memory_space->kind == ATTR_INTEGER && attr_int(memory_space) >= 256;
}

static bool has_address_space(const Type *type)
{
    if (type_is(type, LLVM_ARRAY_TYPE))
        return has_address_space(type->element);
    for (size_t i = 0; type_is(type, LLVM_STRUCT_TYPE) && i < type->members.count; i++)
        if (has_address_space(type->members.items[i]))
            return true;
    return type_is(type, LLVM_POINTER_TYPE) && type->flags != 0;
}

static const char *why_not_compilable(const Type *type)
{
    switch (type->kind) {
    case TYPE_VECTOR:
        if (type->shape.count > 1)
            return "only vectors of rank 1 have machine code; run rrc-lower-vectors first";
        if (type_element_count(type) > LLVM_LONGEST_VECTOR)
            return beyond_limit(type, LLVM_LONGEST_VECTOR, "lanes");
        return type->flags != 0 ? "scalable vectors are not supported"
                                : why_not_compilable(type->element);
    case TYPE_MEMREF:
    case TYPE_UNRANKED_MEMREF:
        if (names_segment(type->memory_space))
            return "memory spaces from 256 on are not part of the one address space";
        if (!has_descriptor(type))
            return "its layout is not strided";
        if (vector_rank(type->element) > 1 && lane_count(type->element) > MAX_VECTOR_LANES)
            return beyond_limit(type, MAX_VECTOR_LANES, "lanes in all");
        /* A vector of several rows is stored as an array of them. */
        return why_not_compilable(
            vector_rank(type->element) > 1 && type->element->flags == 0
                ? vector_part_type(type->element, vector_rank(type->element) - 1)
                : type->element);
    case TYPE_FLOAT:
        return float_is_native(type->format) ? NULL
                                             : "only f16, bf16, f32 and f64 have machine code";
    case TYPE_INTEGER:
        return type->width > LLVM_WIDEST_INTEGER ? beyond_limit(type, LLVM_WIDEST_INTEGER, "bits")
                                                 : NULL;
    case TYPE_INDEX:
    case TYPE_FUNCTION:
        return NULL;
    case TYPE_DIALECT:
        return has_address_space(type) ? "address spaces are not supported" : NULL;
    default:
        return "it has no counterpart in LLVM";
    }
}

static bool check_types(const Op *op, TypeList types)
{
    for (size_t i = 0; i < types.count; i++) {
        const char *reason = why_not_compilable(types.items[i]);
        if (reason)
            return op_fail(op, "has the type '%s', which cannot be compiled: %s",
                           type_text(types.items[i]), reason);
    }
    return true;
}

bool check_signature_compilable(const Op *op)
{
    if (op_has_trait(op, FUNCTION_LIKE) && function_type_is_variadic(function_type(op)))
        return op_fail(op, "cannot be compiled: variadic functions are not supported");
    return !op_has_trait(op, FUNCTION_LIKE) || (check_types(op, function_type(op)->members) &&
                                                check_types(op, function_type(op)->results));
}

bool check_compilable(const Op *root)
{
    FOR_EACH_NESTED_OP (op, root) {
        for (size_t i = 0; i < op->result_count; i++) {
            if (!check_types(op, TYPES(op_result(op, i)->type)))
                return false;
        }
        if (!check_signature_compilable(op))
            return false;
    }
    return true;
}

/* The size of a global's splat initializer. It is one number in the IR, but the object file holds
 * every element, unless they are zeros. */
static int64_t splat_elements(const Op *op)
{
    const Attr *value = op_is(op, LLVM_GLOBAL) ? op_attr(op, "value") : NULL;
    bool repeats =
        value && value->kind == ATTR_DENSE && attr_scalar(value) && !attr_is_all_zeros(value);
    return repeats ? type_element_count(value->type) : 0;
}

/* LLVM can guarantee a tail call only if the callee can take over the caller's frame. */
static bool check_required_tail_call(const Op *call, int64_t convention)
{
    const Op *caller = op_parent(call);
    if (!llvm_is_tail_call(call))
        return op_fail(call, "is 'musttail', so the next op must return its result");
    if (convention != op_find_int_attr(caller, "CConv"))
        return op_fail(call, "is 'musttail', so it must have its caller's calling convention");
    return convention == CONVENTION_TAIL ||
           type_lists_equal(values_types(call_arguments(call)), function_type(caller)->members) ||
           op_fail(call, "is 'musttail', so it must have its caller's argument types, or 'tailcc'");
}

static bool check_call(const Op *call, SymbolTables *tables)
{
    int64_t convention = op_int_attr(call, "CConv");
    bool is_required = op_int_attr(call, "TailCallKind") == TAIL_CALL_REQUIRED;
    const Op *callee = call_callee(tables, call);
    if (callee && (!op_is(callee, LLVM_FUNC) ||
                   (!function_is_declaration(callee) && !call_matches(call, callee))))
        return op_fail(call, "does not match the module's own '%s'", symbol_name(callee));
    if (callee && convention != CONVENTION_C && convention != op_int_attr(callee, "CConv"))
        return op_fail(call, "does not have its callee's calling convention");
    return !is_required ||
           check_required_tail_call(call, callee ? op_int_attr(callee, "CConv") : convention);
}

static bool may_have_unchecked_attrs(const Op *op)
{
    if (op_is(op, LLVM_CALL))
        return op->attrs->entries.count > (op_has_attr(op, "callee") ? 1 : 0);
    if (op_is(op, LLVM_FUNC)) /* Any besides its name, type, linkage and visibility. */
        return op->attrs->entries.count >
               2U + op_has_attr(op, "linkage") + op_has_attr(op, "sym_visibility");
    return op_has_trait(op, SYMBOL) || (op_is(op, LLVM_ALLOCA) && op_find_attr(op, INALLOCA_ATTR));
}

static bool check_attrs(const Op *op)
{
    const char *name = llvm_unsupported_attr(op);
    if (name)
        return op_fail(op, "has the attribute '%s', which cannot be compiled", name);
    /* On a func.func or func.call, most of these attributes were discardable, and so have not been
     * verified. */
    return (!op_is(op, LLVM_FUNC) && !op_is(op, LLVM_CALL)) ||
           (verify_against_definition(op) && op_def(op)->verify(op));
}

static bool check_ops(const Op *root, SymbolTables *tables)
{
    int64_t room = MAX_SPLAT_ELEMENTS;
    for (const Op *op = op_next_preorder(root, root); op; op = op_next_preorder(op, root)) {
        bool is_symbol = op_is(op, LLVM_FUNC) || op_is(op, LLVM_GLOBAL);
        if (op->info->dialect != &llvm_dialect)
            return op_fail(op, "cannot be compiled to machine code");
        if (is_symbol != (op_parent(op) == root))
            return op_fail(op, "can be compiled only %s a function",
                           is_symbol ? "outside" : "inside");
        if (may_have_unchecked_attrs(op) && !check_attrs(op))
            return false;
        if (op_is(op, LLVM_CALL) && !check_call(op, tables))
            return false;
        room -= splat_elements(op);
        if (room < 0)
            return op_fail_plain(op,
                                 "the globals that repeat a value other than 0 pass their limit of "
                                 "%d elements; fill them at run time",
                                 MAX_SPLAT_ELEMENTS);
    }
    return true;
}

bool check_lowered(const Op *root)
{
    SymbolTables tables = {0};
    bool is_valid = check_attrs(root) && check_ops(root, &tables);
    symbol_tables_free(&tables);
    return is_valid;
}
