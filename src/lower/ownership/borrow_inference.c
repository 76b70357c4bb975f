/* Lending: a caller that keeps a box alive anyway need not give its callee a count of its own.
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
    MOST_LENT_PARAMETERS = 32,
    MOST_COPIES = 3,       /* Of one function. */
    LARGEST_COPIED = 1500, /* In ops. */
    LOOK_BACK_BUDGET = 50,
    MOST_USES_SEARCHED = 500, /* For a later one, at each call. */
};

typedef struct Copy {
    Op *original;
    uint32_t lent; /* One bit for each parameter. 0 for the original itself. */
    Op *function;
    size_t previous; /* One more than the position of the original's previous copy, or 0. */
} Copy;

typedef struct Lender {
    Rewriter *rw;
    SymbolTables symbols;
    VEC(Copy) copies; /* Also the work list. */
    Map latest;       /* From a function to one more than the position of its last copy. */
    Map lendable;     /* From the name of a function that may be copied, to it. */
    Map snapshots;    /* From such a function to a clone, in which every call still pays. */
    Map borrowed;     /* The values that the current function's caller keeps alive. */
} Lender;

/* ---- Callees ---- */

static bool only_looks_at(const Op *op)
{
    return op_is(op, REUSSIR_RC_BORROW) || op_is(op, REUSSIR_REF_SPILLED) ||
           op_is(op, REUSSIR_RECORD_EXTRACT) || op_is(op, REUSSIR_NULLABLE_CHECK) ||
           op_is(op, REUSSIR_NULLABLE_COERCE) || op_is(op, REUSSIR_RC_PREFETCH);
}

/* A record that the function takes apart. One that it only stores would be retained anyway. */
static bool is_worth_lending(const Value *parameter)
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

static uint32_t lendable_parameters(const Op *function)
{
    Values parameters = block_arguments(op_body(function, 0));
    uint32_t lendable = 0;
    for (size_t i = 0; i < MIN(parameters.count, MOST_LENT_PARAMETERS); i++)
        lendable |= (uint32_t)is_worth_lending(values_at(parameters, i)) << i;
    return lendable;
}

static bool is_worth_copying(const Op *function)
{
    return lendable_parameters(function) != 0 && op_count_nested(function) <= LARGEST_COPIED;
}

/* Makes a function that owned the `lent` parameters borrow them. */
static void borrow_parameters(Lender *lender, Copy copy)
{
    Rewriter *rw = lender->rw;
    Values parameters = block_arguments(op_body(copy.function, 0));
    for (size_t i = 0; i < MIN(parameters.count, MOST_LENT_PARAMETERS); i++) {
        if (copy.lent >> i & 1)
            map_add(&lender->borrowed, values_at(parameters, i));
    }
    OpVec ops = {0};
    op_collect(copy.function, NULL, &ops);
    for (size_t i = 0; i < ops.count; i++) {
        const Value *whole = ops.items[i]->result_count == 1
                                 ? value_field_source(op_result(ops.items[i], 0)).whole
                                 : NULL;
        if (whole && map_has(&lender->borrowed, whole))
            map_add(&lender->borrowed, op_result(ops.items[i], 0));
    }
    for (size_t i = 0; i < ops.count; i++) {
        Op *op = ops.items[i];
        const Value *counted = retained_value(op) ? retained_value(op) : released_value(op);
        if (counted && map_has(&lender->borrowed, counted)) {
            erase_count_change(rw, op);
        } else if (!only_looks_at(op)) {
            rewriter_before(rw, op);
            for (size_t j = 0; j < op->operand_count; j++) {
                if (map_has(&lender->borrowed, op_operand(op, j)))
                    build_retain(rw, op_operand(op, j));
            }
        }
    }
    vec_free(&ops);
}

static void fill_copy(Lender *lender, Copy copy)
{
    const Block *body = op_body(map_get(&lender->snapshots, copy.original), 0);
    Map mapping = {0};
    map_values(&mapping, block_arguments(body), block_arguments(op_body(copy.function, 0)));
    rewriter_at_end(lender->rw, op_body(copy.function, 0));
    FOR_EACH_OP (op, body)
        rewriter_clone(lender->rw, op, &mapping);
    map_free(&mapping);
    borrow_parameters(lender, copy);
}

/* A new copy is empty until fill_copy(). NULL if the function has too many already. */
static const Op *copy_for(Lender *lender, Op *original, uint32_t lent)
{
    size_t latest = (size_t)map_get_int(&lender->latest, original);
    size_t count = 0;
    for (size_t at = latest; at != 0; at = lender->copies.items[at - 1].previous, count++) {
        if (lender->copies.items[at - 1].lent == lent)
            return lender->copies.items[at - 1].function;
    }
    if (count == MOST_COPIES)
        return NULL;
    Rewriter inner = *lender->rw;
    inner.location = original->location;
    Op *function = begin_helper(
        &inner, &lender->symbols, op_parent(original), symbol_name(original),
        arena_format(context_arena(inner.context), ".lent%u", lent), function_type(original));
    vec_push(&lender->copies, (Copy){original, lent, function, latest});
    map_put_int(&lender->latest, original, (int64_t)lender->copies.count);
    return function;
}

/* ---- Code that other passes have been over ----
 *
 * All of the above holds for the front end's code, in which a function owns its parameters, and an
 * op that passes a value on takes it over. Later code may borrow already, so there each function is
 * tried first. */

static bool stands_trial(Conventions *conventions, Copy trial)
{
    for (size_t i = 0; i < MOST_LENT_PARAMETERS; i++) {
        if ((trial.lent >> i & 1) &&
            (parameter_convention(conventions, trial.original, i) != CONVENTION_CONSUMED ||
             parameter_convention(conventions, trial.function, i) != CONVENTION_BORROWED))
            return false;
    }
    return function_is_sound(conventions, trial.function);
}

static void rule_out_unfit(Lender *lender, OpVec functions)
{
    Conventions *conventions = conventions_create();
    for (size_t i = 0; i < functions.count; i++) {
        Op *original = functions.items[i];
        if (!map_has(&lender->lendable, symbol_name(original)))
            continue;
        rewriter_before(lender->rw, original);
        Op *function = begin_helper(lender->rw, &lender->symbols, op_parent(original),
                                    symbol_name(original), ".trial", function_type(original));
        Copy trial = {original, lendable_parameters(original), function, 0};
        fill_copy(lender, trial);
        if (!stands_trial(conventions, trial))
            map_remove(&lender->lendable, symbol_name(original));
        rewriter_erase_op(lender->rw, function);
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

static bool outlives(const Lender *lender, const Value *value, const Op *call)
{
    for (int budget = MOST_USES_SEARCHED; value && --budget > 0;
         value = value_field_source(value).whole) {
        if (map_has(&lender->borrowed, value) ||
            (type_is(value->type, REUSSIR_RC_TYPE) && is_used_after(value, call, &budget)))
            return true;
    }
    return false;
}

/* The retain that pays for argument `index`, other than those found for the earlier ones. */
static Op *find_payment(const Op *call, size_t index, Op *const *taken)
{
    int budget = LOOK_BACK_BUDGET;
    for (Op *op = call->previous; op && op_ignores_counts(op, &budget); op = op->previous) {
        bool is_free = retained_value(op) == op_operand(call, index);
        for (size_t i = 0; is_free && i < index; i++)
            is_free = taken[i] != op;
        if (is_free)
            return op;
    }
    return NULL;
}

static bool is_lent_parameter(const Value *value, uint32_t lent)
{
    return value->is_argument && op_is(value_owner(value), FUNC_FUNC) &&
           value->index < MOST_LENT_PARAMETERS && (lent >> value->index & 1);
}

/* Whether each of the `lent` arguments is, or is part of, one of the `lent` parameters. */
static bool passes_on_loans(const Op *call, uint32_t lent)
{
    for (size_t i = 0; i < MIN(call->operand_count, MOST_LENT_PARAMETERS); i++) {
        if ((lent >> i & 1) && !is_lent_parameter(value_root(op_operand(call, i)), lent))
            return false;
    }
    return true;
}

/* Whether the copy would never go back to the original at a call that is to become a jump. */
static bool copy_loops_alone(const Lender *lender, const Op *original, uint32_t lent)
{
    const Op *snapshot = map_get(&lender->snapshots, original);
    FOR_EACH_NESTED_OP (op, snapshot) {
        if (op_calls(op, symbol_name(original)) && result_route(op) != ROUTE_NONE &&
            !passes_on_loans(op, lent))
            return false;
    }
    return true;
}

/* A copy that calls its own function calls itself or the original, since passing between two copies
 * would use the stack. And a call that is to become a jump can borrow only what outlives the whole
 * loop. */
static uint32_t loans_of_self_call(const Lender *lender, Copy caller, const Op *call, uint32_t lent)
{
    bool becomes_jump = lent != 0 && result_route(call) != ROUTE_NONE;
    if (caller.lent == 0)
        return !becomes_jump || copy_loops_alone(lender, caller.original, lent) ? lent : 0;
    bool stays = (lent & caller.lent) == caller.lent &&
                 (!becomes_jump || passes_on_loans(call, caller.lent));
    return stays ? caller.lent : 0;
}

static void lend_arguments(Lender *lender, Copy caller, Op *call, Op *callee)
{
    Op *payments[MOST_LENT_PARAMETERS] = {0};
    uint32_t lent = 0;
    for (size_t i = 0; i < MIN(call->operand_count, MOST_LENT_PARAMETERS); i++) {
        if (is_worth_lending(block_argument(op_body(callee, 0), i)))
            payments[i] = find_payment(call, i, payments);
        if (payments[i] && outlives(lender, op_operand(call, i), call))
            lent |= UINT32_C(1) << i;
    }
    if (callee == caller.original)
        lent = loans_of_self_call(lender, caller, call, lent);
    const Op *copy = lent != 0 ? copy_for(lender, callee, lent) : NULL;
    if (!copy)
        return;
    rewriter_set_attr(lender->rw, call, "callee",
                      attr_symbol(lender->rw->context, str(symbol_name(copy))));
    for (size_t i = 0; i < MOST_LENT_PARAMETERS; i++) {
        if (lent >> i & 1)
            rewriter_erase_op(lender->rw, payments[i]);
    }
}

static void lend_in(Lender *lender, Copy caller)
{
    OpVec calls = {0};
    op_collect(caller.function, FUNC_CALL, &calls);
    for (size_t i = 0; i < calls.count; i++) {
        Op *callee = map_get(&lender->lendable, op_string_attr(calls.items[i], "callee"));
        if (callee)
            lend_arguments(lender, caller, calls.items[i], callee);
    }
    vec_free(&calls);
}

static bool lend_boxes(PassRun *run)
{
    Lender lender = {.rw = run->rw};
    OpVec functions = {0};
    FOR_EACH_OP (op, op_body(run->root, 0)) {
        if (!may_be_changed(op))
            continue;
        vec_push(&functions, op);
        if (!is_worth_copying(op))
            continue;
        map_put(&lender.lendable, symbol_name(op), op);
        map_put(&lender.snapshots, op, clone_detached(op));
    }
    if (!pass_flag(run, "from-source"))
        rule_out_unfit(&lender, functions);
    for (size_t i = 0; i < functions.count; i++)
        lend_in(&lender, (Copy){functions.items[i], 0, functions.items[i], 0});
    for (size_t i = 0; i < lender.copies.count; i++) {
        fill_copy(&lender, lender.copies.items[i]);
        lend_in(&lender, lender.copies.items[i]);
    }
    vec_free(&functions);
    map_free(&lender.lendable);
    map_free(&lender.snapshots);
    map_free(&lender.borrowed);
    map_free(&lender.latest);
    vec_free(&lender.copies);
    symbol_tables_free(&lender.symbols);
    return true;
}

const Pass infer_borrows_pass = {
    .name = "reussir-infer-borrows",
    .summary = "Calls a copy of the callee that borrows each box which outlives the call anyway.",
    .anchor = "builtin.module",
    .options = (const PassOption[]){{"from-source", OPTION_FLAG, NULL,
                                     "Trust that ownership is as the front end leaves it."},
                                    {0}},
    .run = lend_boxes,
};
