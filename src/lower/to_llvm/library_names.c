#include "lower/to_llvm/library_names.h"

#include "dialect/llvm/llvm.h"
#include "dialect/memref/memref.h"
#include "frontend/check/c_names.h"
#include "ir/attr_names.h"
#include "ir/function.h"
#include "ir/symbols.h"
#include "lower/to_llvm/libm.h"

static bool is_definition(const Op *symbol)
{
    if (op_has_trait(symbol, FUNCTION_LIKE))
        return !function_is_declaration(symbol);
    return op_is(symbol, LLVM_GLOBAL)
               ? llvm_global_is_defined(symbol)
               : op_is(symbol, MEMREF_GLOBAL) && op_has_attr(symbol, "initial_value");
}

static bool is_hidden(const Op *symbol)
{
    if (op_has_attr(symbol, C_INTERFACE_ATTR))
        return false;
    if (symbol->info->dialect != &llvm_dialect && !op_has_attr(symbol, LINKAGE_ATTR))
        return symbol_is_private(symbol);
    int64_t linkage =
        op_int_attr(symbol, op_has_attr(symbol, LINKAGE_ATTR) ? LINKAGE_ATTR : "linkage");
    return linkage == LINKAGE_PRIVATE || linkage == LINKAGE_INTERNAL;
}

static bool check_unneeded(const Op *module, const Op *symbol)
{
    FOR_EACH_NESTED_OP (op, module) {
        if (!calls_libm_function(op, str(symbol_name(symbol))))
            continue;
        diag_note(op_error(op, "needs the C library's '%s'", symbol_name(symbol)), op_place(symbol),
                  "this would take its place; rename it, or make it private");
        return false;
    }
    return true;
}

bool avoid_library_name_clashes(Rewriter *rw, Op *module)
{
    FOR_EACH_OP (op, op_body(module, 0)) {
        if (!is_definition(op) || !is_c_library_name(str(symbol_name(op))))
            continue;
        if (is_hidden(op)) {
            SymbolTables tables = {0};
            symbol_rename(rw, op, symbol_fresh_name(&tables, module, symbol_name(op)));
            symbol_tables_free(&tables);
        } else if (!check_unneeded(module, op)) {
            return false;
        }
    }
    return true;
}
