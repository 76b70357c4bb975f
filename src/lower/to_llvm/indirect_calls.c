#include "lower/to_llvm/indirect_calls.h"

#include "dialect/llvm/llvm.h"
#include "ir/attr_names.h"
#include "ir/function.h"
#include "ir/symbols.h"

/* The extension attribute on an argument of a function or a call; NULL if it has none. */
static const char *extension_of(const Op *op, size_t index)
{
    static const char *const names[] = {SIGNEXT_ATTR, ZEROEXT_ATTR};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (function_argument_attr(op, index, names[i]))
            return names[i];
    }
    return NULL;
}

static bool extend_argument(Rewriter *rw, Op *call, size_t index, OpVec targets)
{
    const char *agreed = NULL;
    for (size_t i = 0; i < targets.count; i++) {
        const char *wanted =
            call_matches(call, targets.items[i]) ? extension_of(targets.items[i], index) : NULL;
        if (wanted && agreed && wanted != agreed)
            return op_fail(call,
                           "may reach functions that extend argument #%zu in different ways; give "
                           "it 'llvm.signext' or 'llvm.zeroext' in 'arg_attrs'",
                           index);
        agreed = wanted ? wanted : agreed;
    }
    if (agreed)
        function_set_argument_attr(rw, call, index, agreed, attr_unit(rw->context));
    return true;
}

static bool extend_arguments(Rewriter *rw, Op *call, OpVec targets)
{
    Values arguments = call_arguments(call);
    for (size_t i = 0; i < arguments.count; i++) {
        const Type *type = values_at(arguments, i)->type;
        if (type->kind == TYPE_INTEGER && type->width < 64 && !extension_of(call, i) &&
            !extend_argument(rw, call, i, targets))
            return false;
    }
    return true;
}

static bool some_function_extends(const Op *module)
{
    FOR_EACH_OP (op, op_body(module, 0)) {
        bool has_attrs = op_is(op, LLVM_FUNC) && op_has_attr(op, "arg_attrs");
        for (size_t i = 0; has_attrs && i < function_type(op)->members.count; i++) {
            if (extension_of(op, i))
                return true;
        }
    }
    return false;
}

bool extend_indirect_arguments(Rewriter *rw, Op *module)
{
    if (!op_may_exist(rw->context, LLVM_ADDRESS_OF) || !some_function_extends(module))
        return true;
    SymbolTables symbols = {0};
    OpVec targets = {0}, calls = {0};
    FOR_EACH_NESTED_OP (op, module) {
        if (op_is(op, LLVM_CALL) && !llvm_callee_name(op))
            vec_push(&calls, op);
        Op *symbol = op_is(op, LLVM_ADDRESS_OF)
                         ? symbol_resolve(&symbols, op, op_attr(op, "global_name"))
                         : NULL;
        if (op_is(symbol, LLVM_FUNC) && op_has_attr(symbol, "arg_attrs"))
            op_push_once(&targets, symbol);
    }
    bool is_valid = true;
    for (size_t i = 0; is_valid && i < calls.count; i++)
        is_valid = extend_arguments(rw, calls.items[i], targets);
    symbol_tables_free(&symbols);
    vec_free(&targets);
    vec_free(&calls);
    return is_valid;
}
