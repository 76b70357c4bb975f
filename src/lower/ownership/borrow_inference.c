/* Borrow inference: a caller that keeps a box alive anyway need not retain it for its callee.
 *
 *     rc.inc(%tree); call @size(%tree); ...%tree...   =>   call @size.lent1(%tree); ...%tree...
 *
 * In the callee's copy, the parameter and all that is read out of it are retained only where they
 * are stored or given away, so walking a shared structure writes nothing to it. Only calls whose
 * argument outlives them change. Nothing lives longer, and so no in-place update is lost. */
#include "lower/ownership/last_calls.h"
#include "lower/ownership/parts.h"
#include "lower/ownership/passes.h"
#include "lower/ownership/verifier/verifier.h"

enum {
    MAX_BORROWED_PARAMETERS = 32,
    MAX_COPIES = 3,        /* Of one function. */
    LARGEST_COPIED = 1500, /* In ops. */
    LOOK_BACK_BUDGET = 50,
    MAX_USES_SEARCHED = 500, /* For a later one, at each call. */
};

typedef struct Copy {
    Op *original;
    uint32_t borrowed; /* One bit for each borrowed parameter. 0 for the original itself. */
    Op *function;
    size_t previous; /* One more than the position of the original's previous copy, or 0. */
} Copy;

typedef struct BorrowInference {
    Rewriter *rw;
    SymbolTables symbols;
    VEC(Copy) copies; /* Also the work list. */
    Map latest;       /* From a function to one more than the position of its last copy. */
    Map borrowable;   /* From the name of a function that may be copied, to it. */
    Map snapshots;    /* From such a function to a clone, made before any of its calls changed. */
    Map borrowed_values; /* The values that the current function's caller keeps alive. */
} BorrowInference;

/* ---- Callees ---- */

static bool only_looks_at(const Op *op)
{
    return op_is(op, REUSSIR_RC_BORROW) || op_is(op, REUSSIR_REF_SPILLED) ||
           op_is(op, REUSSIR_RECORD_EXTRACT) || op_is(op, REUSSIR_NULLABLE_CHECK) ||
           op_is(op, REUSSIR_NULLABLE_COERCE) || op_is(op, REUSSIR_RC_PREFETCH);
}

/* A record that the function takes apart. One that it only stores would be retained anyway. */
static bool is_worth_borrowing(const Value *parameter)
{
    if (!type_is_box_of(parameter->type, REUSSIR_RECORD_TYPE) || type_is_trivial(parameter->type))
        return false;
    FOR_EACH_USE (use, parameter) {
        if (op_is(use->op, REUSSIR_RC_DEC))
            return true;
    }
    return false;
}

/* An anchored function is left as its schedules expect it. */
static bool may_be_changed(const Op *function)
{
    return op_is(function, FUNC_FUNC) && region_has_one_block(op_region(function, 0)) &&
           !op_has_attr(function, TRANSFORM_ANCHOR_ATTR);
}

static uint32_t borrowable_parameters(const Op *function)
{
    Values parameters = block_arguments(op_body(function, 0));
    uint32_t borrowable = 0;
    for (size_t i = 0; i < MIN(parameters.count, MAX_BORROWED_PARAMETERS); i++)
        borrowable |= (uint32_t)is_worth_borrowing(values_at(parameters, i)) << i;
    return borrowable;
}

static bool is_worth_copying(const Op *function)
{
    return borrowable_parameters(function) != 0 && op_count_nested(function) <= LARGEST_COPIED;
}

/* Makes a function that owned the `borrowed` parameters borrow them. */
static void borrow_parameters(BorrowInference *inference, Copy copy)
{
    Rewriter *rw = inference->rw;
    Values parameters = block_arguments(op_body(copy.function, 0));
    for (size_t i = 0; i < MIN(parameters.count, MAX_BORROWED_PARAMETERS); i++) {
        if (copy.borrowed >> i & 1)
            map_add(&inference->borrowed_values, values_at(parameters, i));
    }
    OpVec ops = {0};
    op_collect(copy.function, NULL, &ops);
    for (size_t i = 0; i < ops.count; i++) {
        const Value *whole = ops.items[i]->result_count == 1
                                 ? value_field_source(op_result(ops.items[i], 0)).whole
                                 : NULL;
        if (whole && map_has(&inference->borrowed_values, whole))
            map_add(&inference->borrowed_values, op_result(ops.items[i], 0));
    }
    for (size_t i = 0; i < ops.count; i++) {
        Op *op = ops.items[i];
        const Value *changed = op_retains(op) ? op_retains(op) : released_value(op);
        if (changed && map_has(&inference->borrowed_values, changed)) {
            erase_retain_or_release(rw, op);
        } else if (!only_looks_at(op)) {
            rewriter_before(rw, op);
            for (size_t j = 0; j < op->operand_count; j++) {
                if (map_has(&inference->borrowed_values, op_operand(op, j)))
                    build_retain(rw, op_operand(op, j));
            }
        }
    }
    vec_free(&ops);
}

static void fill_copy(BorrowInference *inference, Copy copy)
{
    const Block *body = op_body(map_get(&inference->snapshots, copy.original), 0);
    Map mapping = {0};
    map_values(&mapping, block_arguments(body), block_arguments(op_body(copy.function, 0)));
    rewriter_at_end(inference->rw, op_body(copy.function, 0));
    FOR_EACH_OP (op, body)
        rewriter_clone(inference->rw, op, &mapping);
    map_free(&mapping);
    borrow_parameters(inference, copy);
}

/* A new copy is empty until fill_copy(). NULL if the function has too many already. */
static const Op *copy_for(BorrowInference *inference, Op *original, uint32_t borrowed)
{
    size_t latest = (size_t)map_get_int(&inference->latest, original);
    size_t count = 0;
    for (size_t at = latest; at != 0; at = inference->copies.items[at - 1].previous, count++) {
        if (inference->copies.items[at - 1].borrowed == borrowed)
            return inference->copies.items[at - 1].function;
    }
    if (count == MAX_COPIES)
        return NULL;
    Rewriter inner = *inference->rw;
    inner.location = original->location;
    Op *function = begin_helper(
        &inner, &inference->symbols, op_parent(original), symbol_name(original),
        arena_format(context_arena(inner.context), ".lent%u", borrowed), function_type(original));
    vec_push(&inference->copies, (Copy){original, borrowed, function, latest});
    map_put_int(&inference->latest, original, (int64_t)inference->copies.count);
    return function;
}

/* ---- Code that other passes have been over ----
 *
 * All of the above holds for the front end's code, in which a function owns its parameters, and an
 * op that passes a value on takes it over. Later code may borrow already, so each function is first
 * copied and put through the ownership verifier. */

static bool copy_verifies(Conventions *conventions, Copy probe)
{
    for (size_t i = 0; i < MAX_BORROWED_PARAMETERS; i++) {
        if ((probe.borrowed >> i & 1) &&
            (parameter_convention(conventions, probe.original, i) != CONVENTION_CONSUMED ||
             parameter_convention(conventions, probe.function, i) != CONVENTION_BORROWED))
            return false;
    }
    return function_is_sound(conventions, probe.function);
}

static void rule_out_unfit(BorrowInference *inference, OpVec functions)
{
    Conventions *conventions = conventions_create();
    for (size_t i = 0; i < functions.count; i++) {
        Op *original = functions.items[i];
        if (!map_has(&inference->borrowable, symbol_name(original)))
            continue;
        rewriter_before(inference->rw, original);
        Op *function = begin_helper(inference->rw, &inference->symbols, op_parent(original),
                                    symbol_name(original), ".probe", function_type(original));
        Copy probe = {original, borrowable_parameters(original), function, 0};
        fill_copy(inference, probe);
        if (!copy_verifies(conventions, probe))
            map_remove(&inference->borrowable, symbol_name(original));
        rewriter_erase_op(inference->rw, function);
    }
    conventions_destroy(conventions);
}

/* ---- Callers ---- */

static bool is_used_after(const Value *value, const Op *call, int *budget)
{
    for (const Use *use = value->first_use; use && --*budget > 0; use = use->next) {
        for (const Op *at = call; at->block && op_parent(at); at = op_parent(at)) {
            const Op *user = op_ancestor_in(use->op, at->block);
            if (user && user != at && op_is_before(at, user))
                return true;
            if (user)
                break;
        }
    }
    return false;
}

static bool outlives(const BorrowInference *inference, const Value *value, const Op *call)
{
    for (int budget = MAX_USES_SEARCHED; value && --budget > 0;
         value = value_field_source(value).whole) {
        if (map_has(&inference->borrowed_values, value) ||
            (type_is(value->type, REUSSIR_RC_TYPE) && is_used_after(value, call, &budget)))
            return true;
    }
    return false;
}

/* The retain that was made for argument `index`, other than those found for the earlier ones. */
static Op *find_argument_retain(const Op *call, size_t index, Op *const *taken)
{
    int budget = LOOK_BACK_BUDGET;
    for (Op *op = call->previous; op && op_ignores_refcounts(op, &budget); op = op->previous) {
        bool is_free = op_retains(op) == op_operand(call, index);
        for (size_t i = 0; is_free && i < index; i++)
            is_free = taken[i] != op;
        if (is_free)
            return op;
    }
    return NULL;
}

static bool is_borrowed_parameter(const Value *value, uint32_t borrowed)
{
    return value->is_argument && op_is(value_owner(value), FUNC_FUNC) &&
           value->index < MAX_BORROWED_PARAMETERS && (borrowed >> value->index & 1);
}

/* Whether each of the `borrowed` arguments is, or is part of, one of the `borrowed` parameters. */
static bool forwards_borrows(const Op *call, uint32_t borrowed)
{
    for (size_t i = 0; i < MIN(call->operand_count, MAX_BORROWED_PARAMETERS); i++) {
        if ((borrowed >> i & 1) &&
            !is_borrowed_parameter(value_root(op_operand(call, i)), borrowed))
            return false;
    }
    return true;
}

/* Whether the copy would never go back to the original at a call that is to become a jump. */
static bool copy_loops_alone(const BorrowInference *inference, const Op *original,
                             uint32_t borrowed)
{
    const Op *snapshot = map_get(&inference->snapshots, original);
    FOR_EACH_NESTED_OP (op, snapshot) {
        if (op_calls(op, symbol_name(original)) && result_route(op) != ROUTE_NONE &&
            !forwards_borrows(op, borrowed))
            return false;
    }
    return true;
}

/* A copy that calls its own function calls itself or the original, since passing between two copies
 * would use the stack. And a call that is to become a jump can borrow only what outlives the whole
 * loop. */
static uint32_t borrows_of_self_call(const BorrowInference *inference, Copy caller, const Op *call,
                                     uint32_t borrowed)
{
    bool becomes_jump = borrowed != 0 && result_route(call) != ROUTE_NONE;
    if (caller.borrowed == 0) {
        bool may_enter = !becomes_jump || copy_loops_alone(inference, caller.original, borrowed);
        return may_enter ? borrowed : 0;
    }
    bool stays = (borrowed & caller.borrowed) == caller.borrowed &&
                 (!becomes_jump || forwards_borrows(call, caller.borrowed));
    return stays ? caller.borrowed : 0;
}

static void borrow_arguments(BorrowInference *inference, Copy caller, Op *call, Op *callee)
{
    Op *retains[MAX_BORROWED_PARAMETERS] = {0};
    uint32_t borrowed = 0;
    for (size_t i = 0; i < MIN(call->operand_count, MAX_BORROWED_PARAMETERS); i++) {
        if (is_worth_borrowing(block_argument(op_body(callee, 0), i)))
            retains[i] = find_argument_retain(call, i, retains);
        if (retains[i] && outlives(inference, op_operand(call, i), call))
            borrowed |= UINT32_C(1) << i;
    }
    if (callee == caller.original)
        borrowed = borrows_of_self_call(inference, caller, call, borrowed);
    const Op *copy = borrowed != 0 ? copy_for(inference, callee, borrowed) : NULL;
    if (!copy)
        return;
    rewriter_set_attr(inference->rw, call, "callee",
                      attr_symbol(inference->rw->context, str(symbol_name(copy))));
    for (size_t i = 0; i < MAX_BORROWED_PARAMETERS; i++) {
        if (borrowed >> i & 1)
            rewriter_erase_op(inference->rw, retains[i]);
    }
}

static void borrow_in_calls(BorrowInference *inference, Copy caller)
{
    OpVec calls = {0};
    op_collect(caller.function, FUNC_CALL, &calls);
    for (size_t i = 0; i < calls.count; i++) {
        Op *callee = map_get(&inference->borrowable, op_string_attr(calls.items[i], "callee"));
        if (callee)
            borrow_arguments(inference, caller, calls.items[i], callee);
    }
    vec_free(&calls);
}

static bool infer_borrows(PassRun *run)
{
    BorrowInference inference = {.rw = run->rw};
    OpVec functions = {0};
    FOR_EACH_OP (op, op_body(run->root, 0)) {
        if (!may_be_changed(op))
            continue;
        vec_push(&functions, op);
        if (!is_worth_copying(op))
            continue;
        map_put(&inference.borrowable, symbol_name(op), op);
        map_put(&inference.snapshots, op, clone_detached(op));
    }
    if (!pass_flag(run, "from-source"))
        rule_out_unfit(&inference, functions);
    for (size_t i = 0; i < functions.count; i++)
        borrow_in_calls(&inference, (Copy){functions.items[i], 0, functions.items[i], 0});
    for (size_t i = 0; i < inference.copies.count; i++) {
        fill_copy(&inference, inference.copies.items[i]);
        borrow_in_calls(&inference, inference.copies.items[i]);
    }
    vec_free(&functions);
    map_free(&inference.borrowable);
    map_free(&inference.snapshots);
    map_free(&inference.borrowed_values);
    map_free(&inference.latest);
    vec_free(&inference.copies);
    symbol_tables_free(&inference.symbols);
    return true;
}

const Pass infer_borrows_pass = {
    .name = "reussir-infer-borrows",
    .summary = "Calls a copy of the callee that borrows each box which outlives the call anyway.",
    .anchor = "builtin.module",
    .options = (const PassOption[]){{"from-source", OPTION_FLAG, NULL,
                                     "Trust that ownership is as the front end leaves it."},
                                    {0}},
    .run = infer_borrows,
};
