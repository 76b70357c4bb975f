#include "dialect/func/func.h"
#include "dialect/reussir/exports.h"
#include "frontend/check/c_names.h"
#include "ir/function.h"
#include "lower/exports/exports.h"
#include "passes/pass.h"

#define SUSPEND_CALL "__reussir_suspend_call"
#define RESUME_CALL "__reussir_resume_call"

/* ---- Calls of C functions ---- */

/* Neither the runtime nor the C library's math and memory functions call back. */
static bool may_call_back(SymbolTables *tables, const Op *call)
{
    const Op *callee = call_callee(tables, call);
    Str name = str(op_string_attr(call, "callee"));
    return function_is_declaration(callee) && !str_starts_with(name, "__reussir_") &&
           !is_c_library_name(name);
}

static void declare_once(Rewriter *rw, SymbolTables *tables, Op *module, const char *name,
                         const Type *type)
{
    rewriter_at_end(rw, op_body(module, 0));
    if (!symbol_lookup(tables, module, name))
        symbol_tables_add(tables, build_func(rw, name, type, true));
}

static void suspend_around_imports(Rewriter *rw, SymbolTables *tables, Op *module)
{
    const Type *word = type_i64(rw->context);
    OpVec calls = {0};
    op_collect(module, FUNC_CALL, &calls);
    for (size_t i = 0; i < calls.count; i++) {
        Op *call = calls.items[i];
        if (!may_call_back(tables, call))
            continue;
        declare_once(rw, tables, module, SUSPEND_CALL,
                     type_function(rw->context, NO_TYPES, TYPES(word)));
        declare_once(rw, tables, module, RESUME_CALL,
                     type_function(rw->context, TYPES(word), NO_TYPES));
        rewriter_before(rw, call);
        Op *suspend = build_call(rw, SUSPEND_CALL, TYPES(word), NO_VALUES);
        rewriter_after(rw, call);
        build_call(rw, RESUME_CALL, NO_TYPES, op_results(suspend));
    }
    vec_free(&calls);
}

/* ---- The passes ---- */

static bool run_prepare(PassRun *run)
{
    if (!module_has_exports(run->root))
        return true;
    SymbolTables tables = {0};
    test_stated_alignments(run->rw, run->root);
    suspend_around_imports(run->rw, &tables, run->root);
    FOR_EACH_OP (op, op_body(run->root, 0)) {
        if (op_is(op, REUSSIR_EXPORT))
            place_results(run->rw, &tables, op);
    }
    symbol_tables_free(&tables);
    return true;
}

static bool run_erase(PassRun *run)
{
    FOR_EACH_OP_SAFE (op, op_body(run->root, 0)) {
        if (op_is(op, REUSSIR_EXPORT))
            rewriter_erase_op(run->rw, op);
    }
    rewriter_set_attr(run->rw, run->root, EXTERNAL_ARRAYS_ATTR, NULL);
    return true;
}

static const Pass *const passes[] = {
    &(const Pass){"reussir-prepare-exports",
                  "Lets the exports build their results in the caller's buffers, however aligned.",
                  "builtin.module", .run = run_prepare},
    &(const Pass){"reussir-erase-exports", "Erases the exports, for a program that nothing calls.",
                  "builtin.module", .run = run_erase},
    NULL,
};

void register_export_passes(Context *context)
{
    passes_register(context, passes);
}
