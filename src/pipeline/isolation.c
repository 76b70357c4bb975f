#include "pipeline/isolation.h"

#include "dialect/llvm/llvm.h"
#include "ir/function.h"
#include "ir/symbols.h"

static bool is_visible_reussir_function(const Op *op)
{
    if (!op_is(op, LLVM_FUNC) || function_is_declaration(op) ||
        !str_starts_with(str(symbol_name(op)), "_R"))
        return false;
    int64_t linkage = op_int_attr(op, "linkage");
    return linkage == LINKAGE_EXTERNAL || linkage == LINKAGE_WEAK_ODR;
}

static void set_linkage(Rewriter *rw, Op *function, Linkage linkage)
{
    rewriter_set_attr(rw, function, "linkage", attr_enum(rw->context, &llvm_linkage_attr, linkage));
}

/* Demanglers pass over the suffix of the new name. */
static void hide_behind_forwarder(Rewriter *rw, SymbolTables *tables, Op *function)
{
    Context *context = rw->context;
    const char *name = symbol_name(function);
    const char *base =
        context_intern(context, str(arena_format(context_arena(context), "%s.local", name)));
    const char *hidden = symbol_fresh_name(tables, op_parent(function), base);
    rewriter_set_attr(rw, function, "sym_name", attr_string(context, str(hidden)));
    set_linkage(rw, function, LINKAGE_INTERNAL);

    const Type *type = function_type(function);
    rewriter_before(rw, function);
    Op *forwarder = llvm_func(rw, name, type, LINKAGE_WEAK);
    rewriter_set_attr(rw, forwarder, "arg_attrs", op_attr(function, "arg_attrs"));
    rewriter_set_attr(rw, forwarder, "res_attrs", op_attr(function, "res_attrs"));
    Block *entry = build_block(rw, op_region(forwarder, 0), NULL, type->members);
    Op *call = llvm_call(rw, hidden, type->results, block_arguments(entry));
    build_op(rw, LLVM_RETURN, .operands = op_results(call));
    symbol_tables_add(tables, function);
    symbol_tables_add(tables, forwarder);
}

/* The attribute by which the op refers to a symbol, or NULL. */
static const char *reference_of(const Op *op)
{
    if (op_is(op, LLVM_ADDRESS_OF))
        return "global_name";
    return op_is(op, LLVM_CALL) && op_has_attr(op, "callee") ? "callee" : NULL;
}

void isolate_functions(Op *module)
{
    Rewriter rw = {.context = op_context(module)};
    Map visible = {0}, hidden = {0};
    FOR_EACH_OP (op, op_body(module, 0)) {
        if (!is_visible_reussir_function(op))
            continue;
        map_put(&visible, symbol_name(op), op);
        set_linkage(&rw, op, LINKAGE_WEAK);
    }
    SymbolTables tables = {0};
    for (Op *op = module; op && visible.count != 0; op = op_next_preorder(op, module)) {
        const char *reference = reference_of(op);
        Op *function = reference ? map_get(&visible, op_string_attr(op, reference)) : NULL;
        if (!function)
            continue;
        if (map_add(&hidden, function))
            hide_behind_forwarder(&rw, &tables, function);
        rewriter_set_attr(&rw, op, reference, attr_symbol(rw.context, str(symbol_name(function))));
    }
    symbol_tables_free(&tables);
    map_free(&visible);
    map_free(&hidden);
}
