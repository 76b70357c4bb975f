/* Which calls are inlined on the way to the kernel point. */
#include "dialect/func/func.h"
#include "dialect/reussir/reussir.h"
#include "ir/context.h"
#include "ir/function.h"
#include "ir/symbols.h"
#include "lower/kernel/kernel.h"
#include "passes/inline.h"

enum {
    LARGEST_INLINED_CALLEE = 128, /* In ops, without its constants. */
    LARGEST_CALLER = 20000,       /* In ops. LLVM takes seconds over a function of that size. */
};

static bool is_anchor(const Op *op)
{
    return op_is(op, FUNC_FUNC) && op_has_attr(op, TRANSFORM_ANCHOR_ATTR);
}

/* The functions in `pending`, which it frees, and all that they call. */
static Map functions_reached_from(OpVec pending)
{
    SymbolTables tables = {0};
    Map reached = {0};
    while (pending.count != 0) {
        Op *function = vec_pop(&pending);
        if (!map_add(&reached, function))
            continue;
        FOR_EACH_NESTED_OP (op, function) {
            Op *callee = op_has_trait(op, CALL_LIKE) ? call_callee(&tables, op) : NULL;
            if (callee)
                vec_push(&pending, callee);
        }
    }
    symbol_tables_free(&tables);
    vec_free(&pending);
    return reached;
}

/* ---- Small callees ---- */

static Map functions_of_anchors(const Op *module)
{
    OpVec anchors = {0};
    FOR_EACH_OP (op, op_body(module, 0)) {
        if (is_anchor(op))
            vec_push(&anchors, op);
    }
    return functions_reached_from(anchors);
}

static bool is_small_and_not_recursive(const Op *function)
{
    size_t size = 0;
    FOR_EACH_NESTED_OP (op, function) {
        size += !op_has_trait(op, CONSTANT_LIKE);
        if (size > LARGEST_INLINED_CALLEE || op_calls(op, symbol_name(function)))
            return false;
    }
    return true;
}

/* `callers` are the only functions to inline into; NULL stands for all. */
static bool is_worth_inlining(const Op *call, const Op *callee, void *callers)
{
    const Op *caller = op_enclosing(call, FUNC_FUNC);
    return caller && (!callers || map_has(callers, caller)) && !is_anchor(callee) &&
           is_small_and_not_recursive(callee);
}

void inline_small_callees(Rewriter *rw, Op *module, bool anchors_only, bool erase_unused)
{
    Map callers = anchors_only ? functions_of_anchors(module) : (Map){0};
    if (!anchors_only || callers.count != 0)
        inline_calls(rw, module,
                     (InlineOptions){.should_inline = is_worth_inlining,
                                     .data = anchors_only ? &callers : NULL,
                                     .erase_dead_functions = erase_unused,
                                     .keep_copied_calls = true,
                                     .max_iterations = 1});
    map_free(&callers);
}

/* ---- Callees of any size ---- */

/* A call in a kernel's loop would hide its accesses from the schedules and from LLVM's vectorizer,
 * and keep its guards. */
typedef struct Kernels {
    Map exported; /* The exported functions, and all that they call. */
    Map warned;
} Kernels;

static Map functions_of_exports(const Op *module)
{
    OpVec targets = {0};
    SymbolTables tables = {0};
    FOR_EACH_OP (op, op_body(module, 0)) {
        if (op_is(op, REUSSIR_EXPORT))
            vec_push(&targets, symbol_resolve(&tables, op, op_attr(op, "target")));
    }
    symbol_tables_free(&tables);
    return functions_reached_from(targets);
}

static bool is_marked_inline(const Op *op)
{
    return op_is(op, FUNC_FUNC) && op_has_attr(op, ALWAYS_INLINE_ATTR);
}

static bool is_promised(const Op *caller, const Op *callee)
{
    return is_anchor(caller) || is_marked_inline(callee);
}

static bool is_wanted(const Op *call, const Op *callee, void *data)
{
    const Kernels *kernels = data;
    const Op *caller = op_enclosing(call, FUNC_FUNC);
    return caller && !is_anchor(callee) &&
           (is_promised(caller, callee) ||
            (map_has(&kernels->exported, caller) && op_enclosing_with_trait(call, LOOP_LIKE)));
}

/* Warns once for each caller. The mark keeps a later run of the pass from warning again. */
static void give_up(Rewriter *rw, Op *call, const Op *callee, void *data)
{
    Kernels *kernels = data;
    const Op *caller = op_enclosing(call, FUNC_FUNC);
    if (!is_promised(caller, callee))
        return;
    if (map_add(&kernels->warned, caller))
        diag_warning(context_sink(rw->context), op_place(call),
                     "this call is not inlined: that would pass the budget for growth or the limit "
                     "on nesting");
    rewriter_set_attr(rw, call, "no_inline", attr_unit(rw->context));
}

void inline_large_callees(Rewriter *rw, Op *module, bool with_exports, bool erase_unused)
{
    Kernels kernels = {.exported = with_exports ? functions_of_exports(module) : (Map){0}};
    const Op *marked = op_body(module, 0)->first;
    while (marked && !is_anchor(marked) && !is_marked_inline(marked))
        marked = marked->next;
    if (marked || kernels.exported.count != 0)
        inline_calls(rw, module,
                     (InlineOptions){.should_inline = is_wanted,
                                     .over_limit = give_up,
                                     .data = &kernels,
                                     .largest_caller = LARGEST_CALLER,
                                     .skip_recursive = true,
                                     .erase_dead_functions = erase_unused,
                                     .max_iterations = 1});
    map_free(&kernels.exported);
    map_free(&kernels.warned);
}
