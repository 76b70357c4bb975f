#include "lower/to_llvm/to_llvm.h"
#include "lower/math/expand.h"

#include "dialect/cf/cf.h"
#include "dialect/func/func.h"
#include "dialect/reussir/exports.h"
#include "dialect/scf/scf.h"
#include "dialect/vector/vector.h"
#include "ir/builtin.h"
#include "ir/effects.h"
#include "ir/function.h"
#include "ir/recycler.h"
#include "lower/to_llvm/allocations.h"
#include "lower/to_llvm/clamps.h"
#include "lower/to_llvm/compilable.h"
#include "lower/to_llvm/descriptor.h"
#include "lower/to_llvm/determinism.h"
#include "lower/to_llvm/indirect_calls.h"
#include "lower/to_llvm/library_names.h"
#include "lower/to_llvm/masked_divisions.h"
#include "lower/to_llvm/reussir.h"
#include "lower/to_llvm/rules.h"
#include "lower/to_llvm/task_calls.h"
#include "lower/to_llvm/vector_arguments.h"
#include "passes/inline_stack.h"
#include "passes/lower_affine.h"
#include "passes/pass.h"
#include "passes/scf_to_cf.h"
#include "passes/simplify_blocks.h"
#include "rewrites/loops/loops.h"

/* ---- Types ---- */

const Type *convert_standard_type(Conversion *conversion, const Type *type)
{
    switch (type->kind) {
    case TYPE_INDEX:
    case TYPE_INTEGER:
        return type_integer(conversion->context, type->width);
    case TYPE_FUNCTION:
        return llvm_pointer_type(conversion->context);
    case TYPE_VECTOR:
        if (type->shape.count > 1 || type->flags != 0)
            return NULL;
        return type_vector(INTS(type_element_count(type)), convert_type(conversion, type->element));
    case TYPE_MEMREF:
    case TYPE_UNRANKED_MEMREF:
        return llvm_is_value_type(convert_element_type(conversion, type)) && has_descriptor(type)
                   ? descriptor_type(type)
                   : NULL;
    default:
        return NULL;
    }
}

const Type *convert_element_type(Conversion *conversion, const Type *memref)
{
    const Type *element = memref->element;
    if (vector_rank(element) <= 1 || element->flags != 0)
        return convert_type(conversion, element);
    const Type *row = convert_type(conversion, vector_part_type(element, vector_rank(element) - 1));
    return llvm_is_value_type(row) ? llvm_array_type(row, lane_count(element) / lane_count(row))
                                   : element;
}

/* ---- Running the rules ---- */

static Legality legality(const Op *op, const void *data)
{
    (void)data;
    return op->info->dialect == &llvm_dialect || op_is(op, BUILTIN_MODULE) ? LEGALITY_LEGAL
                                                                           : LEGALITY_UNKNOWN;
}

/* In reverse order, so that a chain of dead ops is erased in one sweep. */
static void erase_unused_instructions(Rewriter *rw, Op *root)
{
    OpVec pieces = op_pieces(root);
    OpVec ops = {0};
    while (pieces.count != 0) {
        op_collect(vec_pop(&pieces), NULL, &ops);
        while (ops.count != 0) {
            Op *op = vec_pop(&ops);
            if (op->info->dialect == &llvm_dialect && op_has_trait(op, PURE) && op_is_dead(op))
                rewriter_erase_op(rw, op);
        }
    }
    vec_free(&pieces);
    vec_free(&ops);
}

/* Converts ops by the rules in `only`, or by all rules if that is NULL. Types are always converted
 * by all rules. */
static ConversionPlan plan_for(Context *context, const ConversionRules *only, bool is_partial)
{
    ConversionPlan plan = {.legality = legality, .is_partial = is_partial};
    RegistryList filed = context_list(context, REGISTRY_LLVM_CONVERSIONS);
    for (size_t i = 0; i < filed.count; i++) {
        if (!only || filed.items[i].item == only)
            vec_push(&plan.rules, filed.items[i].item);
        else
            vec_push(&plan.type_rules, filed.items[i].item);
    }
    if (!only)
        vec_push(&plan.rules, &scf_to_cf_rules);
    return plan;
}

static bool convert(const PassRun *run, const ConversionRules *only, bool is_partial)
{
    ConversionPlan plan = plan_for(run->context, only, is_partial);
    bool succeeded = apply_conversion(run->rw, run->root, &plan);
    erase_unused_instructions(run->rw, run->root);
    conversion_plan_free(&plan);
    return succeeded;
}

/* ---- The whole lowering ---- */

/* Some patterns branch, which moves the rest of their block to a new one. Cutting long blocks first
 * keeps that from taking quadratic time. LLVM joins them again. */
static void cut_long_blocks(Rewriter *rw, Op *root)
{
    enum {
        LONGEST_BLOCK = 1000
    };
    OpVec ops = {0};
    op_collect(root, NULL, &ops);
    for (size_t length = 0; ops.count != 0;) {
        Op *op = vec_pop(&ops);
        length = op->next && op_is(op_parent(op), FUNC_FUNC) ? length + 1 : 0;
        if (length == LONGEST_BLOCK) {
            Block *head = op->block, *rest = rewriter_split_block(rw, head, op->next);
            rewriter_at_end(rw, head);
            rw->location = op->location;
            build_br(rw, rest, NO_VALUES);
            length = 0;
        }
    }
    vec_free(&ops);
}

/* The conversion of a function drops `no_inline`, as MLIR's does, so it is restated as a
 * `passthrough` hint. A function with a large frame gets the hint too, or LLVM would inline that
 * frame into its callers'. */
static void prevent_inlining(Rewriter *rw, Op *function)
{
    bool has_large_frame =
        !function_is_declaration(function) && stack_use_of(function).bytes > SMALL_FRAME_BYTES &&
        !op_find_attr(function, "always_inline") && !llvm_has_hint(function, "alwaysinline");
    if (has_large_frame || (op_is(function, FUNC_FUNC) && op_has_attr(function, "no_inline")))
        llvm_add_hint(rw, function, "noinline");
}

/* Tiling and vectorizing leave loops of one trip. LLVM would move a store out of such a loop before
 * it removes the loop, and on the way forget that the store is non-temporal. */
static void promote_single_trips(Rewriter *rw, Op *root)
{
    OpVec loops = {0};
    op_collect(root, SCF_FOR, &loops);
    /* Outer ones first, so that no op is moved twice. */
    while (loops.count != 0) {
        Op *loop = vec_pop(&loops);
        if (!op_is_erased(loop))
            loop_promote(rw, loop);
    }
    vec_free(&loops);
}

static bool prepare_function(Rewriter *rw, Op *function)
{
    /* Unreachable code may use a value before its definition, and then its casts do not cancel. */
    Region *body = op_region(function, 0);
    if (body->first != body->last)
        erase_unreachable_blocks(rw, body);
    promote_single_trips(rw, function);
    check_allocations(rw, function);
    if (!check_compilable(function) || !convert_scf_to_cf_where_allowed(rw, function))
        return false;
    cut_long_blocks(rw, function);
    prevent_inlining(rw, function);
    return true;
}

static bool prepare(Rewriter *rw, Op *op)
{
    return op_has_trait(op, FUNCTION_LIKE) ? prepare_function(rw, op) : check_compilable(op);
}

static bool lower_symbol(Conversion *conversion, Op *symbol)
{
    Rewriter *rw = conversion->rw;
    const Block *body = symbol->block;
    const Op *previous = symbol->previous, *next = symbol->next;
    if (!prepare(rw, symbol) || !conversion_run(conversion, symbol))
        return false;
    for (Op *made = previous ? previous->next : body->first; made != next; made = made->next) {
        reconcile_casts(rw, made);
        erase_unused_instructions(rw, made);
    }
    return true;
}

/* Symbols share no values, so each is lowered completely while it is in the cache. The memory of
 * its old ops is then recycled for the next. */
static bool lower_symbols(const PassRun *run)
{
    ConversionPlan plan = plan_for(run->context, NULL, false);
    Conversion conversion = conversion_start(run->rw, &plan);
    Recycler recycler = recycler_create();
    if (run->may_recycle)
        rewriter_push_listener(run->rw, &recycler.listener);
    bool succeeded = true;
    FOR_EACH_OP_SAFE (op, op_body(run->root, 0)) {
        succeeded = succeeded && lower_symbol(&conversion, op);
        recycler_flush(&recycler);
    }
    if (run->may_recycle)
        rewriter_pop_listener(run->rw);
    recycler_free(&recycler);
    conversion_finish(&conversion);
    conversion_plan_free(&plan);
    return succeeded;
}

/* For a module with ops outside any function. Unless those prove unused, they are an error. */
static bool lower_all_at_once(const PassRun *run)
{
    FOR_EACH_OP (op, op_body(run->root, 0)) {
        if (!prepare(run->rw, op))
            return false;
    }
    return convert(run, NULL, false);
}

/* The `main` of MLIR's runnable examples has no result, but C takes one for the exit status. */
static void give_main_a_status(Rewriter *rw, const Op *module)
{
    FOR_EACH_OP (function, op_body(module, 0)) {
        if (!op_is(function, LLVM_FUNC) || strcmp(symbol_name(function), "main") != 0 ||
            function_is_declaration(function) || function_type(function)->results.count != 0)
            continue;
        const Type *status = type_i32(rw->context);
        const Type *type =
            llvm_function_type(rw->context, function_type(function)->members, TYPES(status));
        rewriter_set_attr(rw, function, "function_type", attr_type(type));
        OpVec ops = {0};
        op_collect(module, NULL, &ops);
        for (size_t i = 0; i < ops.count; i++) {
            Op *op = ops.items[i];
            rewriter_before(rw, op);
            if (op_is(op, LLVM_RETURN) && op_parent(op) == function) {
                rewriter_set_operands(rw, op, VALUES(llvm_int(rw, status, 0)));
            } else if (op_is(op, LLVM_CALL) &&
                       op_string_attr(op, "callee") == symbol_name(function)) {
                llvm_call(rw, "main", TYPES(status), op_operands(op));
                rewriter_erase_op(rw, op);
            }
        }
        vec_free(&ops);
    }
}

static bool run_lower_to_llvm(PassRun *run)
{
    bool holds_only_symbols = true;
    FOR_EACH_OP (op, op_body(run->root, 0)) {
        /* A pattern may look at the signature of a function whose own turn comes later. */
        if (!check_signature_compilable(op))
            return false;
        holds_only_symbols &= op_has_trait(op, SYMBOL);
    }
    if (!avoid_library_name_clashes(run->rw, run->root) || !lower_affine(run->rw, run->root) ||
        !expand_math(run->rw, run->root))
        return false;
    expand_vector_divisions(run->rw, run->root);
    protect_masked_divisions(run->rw, run->root);
    if (!(holds_only_symbols ? lower_symbols(run) : lower_all_at_once(run)) ||
        !check_lowered(run->root) || !extend_indirect_arguments(run->rw, run->root))
        return false;
    rewriter_set_attr(run->rw, run->root, EXTERNAL_ARRAYS_ATTR, NULL);
    dispatch_task_calls(run->rw, run->root);
    give_main_a_status(run->rw, run->root);
    align_stack_for_vector_arguments(run->rw, run->root);
    protect_clamps(run->rw, run->root);
    make_deterministic(run->rw, run->root);
    return true;
}

/* ---- The passes ---- */

/* The pass's `data` is one dialect's ConversionRules, or NULL for those of every dialect. */
static bool run_convert(PassRun *run)
{
    return convert(run, run->pass->data, true);
}

static bool run_reconcile(PassRun *run)
{
    reconcile_casts(run->rw, run->root);
    return true;
}

#define ONE_DIALECT(name, dialect, rules)                                        \
    &(const Pass){name, "Converts the " dialect " ops that it can to llvm ops.", \
                  .run = run_convert, .data = &(rules)}

static const Pass *const passes[] = {
    &(const Pass){"rrc-lower-to-llvm",
                  "Leaves nothing but llvm functions and globals, or says why it cannot.",
                  "builtin.module", .run = run_lower_to_llvm},
    &(const Pass){"convert-to-llvm",
                  "Converts every op that it can to llvm ops, and leaves the rest.",
                  .run = run_convert},
    &(const Pass){"reconcile-unrealized-casts", "Removes the casts that cancel or are unused.",
                  .run = run_reconcile},
    ONE_DIALECT("convert-arith-to-llvm", "arith", arith_to_llvm_rules),
    ONE_DIALECT("convert-cf-to-llvm", "cf", cf_to_llvm_rules),
    ONE_DIALECT("convert-func-to-llvm", "func", func_to_llvm_rules),
    ONE_DIALECT("convert-math-to-llvm", "math", math_to_llvm_rules),
    ONE_DIALECT("finalize-memref-to-llvm", "memref", memref_to_llvm_rules),
    ONE_DIALECT("convert-ub-to-llvm", "ub", ub_to_llvm_rules),
    ONE_DIALECT("convert-vector-to-llvm", "vector", vector_to_llvm_rules),
    NULL,
};

void register_to_llvm(Context *context)
{
    static const RegistryEntry rules[] = {
        {"arith", &arith_to_llvm_rules},   {"cf", &cf_to_llvm_rules},
        {"func", &func_to_llvm_rules},     {"math", &math_to_llvm_rules},
        {"memref", &memref_to_llvm_rules}, {"ub", &ub_to_llvm_rules},
        {"vector", &vector_to_llvm_rules}, {"reussir", &reussir_to_llvm_rules},
    };
    context_add_dialect(context, &llvm_dialect);
    for (size_t i = 0; i < COUNT_OF(rules); i++)
        context_register(context, REGISTRY_LLVM_CONVERSIONS, rules[i].name, rules[i].item);
    passes_register(context, passes);
}
