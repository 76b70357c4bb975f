/* The ops that change a function's signature, and the calls to it. */
#include "dialect/func/func.h"
#include "ir/builtin.h"
#include "ir/function.h"
#include "transform/extensions/extensions.h"
#include "transform/interpreter/loop_outcome.h"
#include "transform/interpreter/state.h"
#include "transform/interpreter/syntax.h"

typedef struct Signature {
    Op *module, *function;
    OpVec calls;
    const Op *other_user; /* One that mentions the function without calling it. */
    IntVec arguments;     /* For each new argument, an old one that it stands for. */
    IntVec homes;         /* For each old argument, the new one. */
    IntVec results;       /* For each new result, the old one. */
} Signature;

static Outcome find_function(Interp *interp, const Op *self, const char *absence,
                             Signature *signature)
{
    EntityList modules = interp_operand(interp, self, 0);
    if (modules.count != 1)
        return fail_definitely(interp, self, "requires a single module to operate on");
    signature->module = modules.items[0].op;
    if (!op_is(signature->module, BUILTIN_MODULE))
        return fail_silenceably(interp, self, "target is expected to be module operation");
    const Attr *name = op_attr(self, "function_name");
    signature->function = symbol_resolve(interp_symbols(interp), signature->module, name);
    if (!op_is(signature->function, FUNC_FUNC))
        return fail_silenceably(interp, self, "function with name '%s' %s", attr_text(name),
                                absence);

    if (add_run_time_tests(interp, signature->module) != OUTCOME_SUCCESS)
        return OUTCOME_DEFINITE;
    const char *own_name = symbol_name(signature->function);
    const OpVec *users = analysis_references(&interp->analysis, own_name);
    Map seen = {0};
    for (size_t i = 0; i < users->count; i++) {
        Op *user = users->items[i];
        if (op_is_erased(user) || transform_interface(user) || !map_add(&seen, user) ||
            symbol_table_around(user) != op_parent(signature->function))
            continue;
        if (op_calls(user, own_name))
            vec_push_in(interp_arena(interp), &signature->calls, user);
        else
            signature->other_user = user;
    }
    map_free(&seen);
    return OUTCOME_SUCCESS;
}

static ValueVec pick(Arena *arena, Values values, IntVec positions)
{
    ValueVec picked = {0};
    for (size_t i = 0; i < positions.count; i++)
        vec_push_in(arena, &picked, values_at(values, (size_t)positions.items[i]));
    return picked;
}

static TypeList pick_types(Arena *arena, TypeList types, IntVec positions)
{
    TypeVec picked = {0};
    for (size_t i = 0; i < positions.count; i++)
        vec_push_in(arena, &picked, types.items[positions.items[i]]);
    return LIST_OF(TypeList, picked);
}

static void pick_attrs(Interp *interp, Op *function, const char *name, IntVec positions)
{
    const Attr *old = op_attr(function, name);
    AttrVec picked = {0};
    for (size_t i = 0; old && i < positions.count; i++)
        vec_push_in(interp_arena(interp), &picked, old->elements.items[positions.items[i]]);
    if (old)
        rewriter_set_attr(interp_rewriter(interp), function, name,
                          attr_array(old->context, LIST_OF(AttrList, picked)));
}

static void rewrite_body(Interp *interp, const Signature *signature)
{
    Rewriter *rw = interp_rewriter(interp);
    Block *entry = op_body(signature->function, 0);
    size_t old_count = entry->arguments.count;
    for (size_t i = 0; i < signature->arguments.count; i++) {
        const Value *old = block_argument(entry, (size_t)signature->arguments.items[i]);
        rw->location = value_location(old);
        rewriter_add_argument(rw, entry, old->type);
    }
    for (size_t i = 0; i < old_count; i++)
        rewriter_replace_uses(rw, block_argument(entry, i),
                              block_argument(entry, old_count + (size_t)signature->homes.items[i]));
    while (old_count > 0)
        rewriter_erase_argument(rw, entry, --old_count);
    FOR_EACH_BLOCK (block, op_region(signature->function, 0)) {
        if (!op_is(block->last, FUNC_RETURN))
            continue;
        ValueVec results = pick(interp_arena(interp), op_operands(block->last), signature->results);
        rewriter_set_operands(rw, block->last, VALUES_IN(results));
    }
}

static void rewrite_call(Interp *interp, const Signature *signature, Op *call)
{
    Rewriter *rw = interp_rewriter(interp);
    ValueVec arguments = pick(interp_arena(interp), op_operands(call), signature->arguments);
    rewriter_before(rw, call);
    Op *fresh = build_call(rw, symbol_name(signature->function),
                           function_type(signature->function)->results, VALUES_IN(arguments));
    rewriter_set_attr(rw, fresh, "no_inline", op_attr(call, "no_inline"));
    for (size_t i = 0; i < fresh->result_count; i++)
        rewriter_replace_uses(rw, op_result(call, (size_t)signature->results.items[i]),
                              op_result(fresh, i));
    rewriter_erase_op(rw, call);
}

static Outcome change_signature(Interp *interp, const Op *self, const Signature *signature)
{
    if (signature->other_user) {
        fail_silenceably(interp, self, "failed to replace function signature '%s' with new order",
                         attr_text(op_attr(self, "function_name")));
        failure_note(interp, op_place(signature->other_user), "this relies on the old signature");
        return OUTCOME_SILENCEABLE;
    }
    Op *function = signature->function;
    Arena *arena = interp_arena(interp);
    const Type *old = function_type(function);
    const Type *type =
        type_function(old->context, pick_types(arena, old->members, signature->arguments),
                      pick_types(arena, old->results, signature->results));
    rewriter_set_attr(interp_rewriter(interp), function, "function_type", attr_type(type));
    /* MLIR drops them all. A dialect's attribute, such as a linkage, has a meaning, and stays. */
    NamedAttrList dropped = op_discardable_attrs(function)->entries;
    for (size_t i = 0; i < dropped.count; i++)
        if (!strchr(dropped.items[i].name, '.'))
            rewriter_set_attr(interp_rewriter(interp), function, dropped.items[i].name, NULL);
    pick_attrs(interp, function, "arg_attrs", signature->arguments);
    pick_attrs(interp, function, "res_attrs", signature->results);
    if (!function_is_declaration(function))
        rewrite_body(interp, signature);
    for (size_t i = 0; i < signature->calls.count; i++)
        rewrite_call(interp, signature, signature->calls.items[i]);
    interp_add_op(interp, self, 0, signature->module);
    interp_add_op(interp, self, 1, function);
    return OUTCOME_SUCCESS;
}

/* `kind` is "args" or "results". Fills in the order and its inverse. */
static Outcome read_order(Interp *interp, const Op *self, const char *kind, size_t count,
                          IntVec *order, IntVec *inverse)
{
    Arena *arena = interp_arena(interp);
    const char *name = attr_text(op_attr(self, "function_name"));
    const char *noun = strcmp(kind, "args") == 0 ? "arguments" : "results";
    IntList given = op_ints_attr(self, arena_format(arena, "%s_interchange", kind));
    if (given.count != count)
        return fail_silenceably(
            interp, self, "function with name '%s' has %zu %s, but %zu %s interchange were given",
            name, count, noun, given.count, kind);
    while (inverse->count < count)
        vec_push_in(arena, inverse, -1);
    for (size_t i = 0; i < count; i++) {
        int64_t old = given.items[i];
        if ((uint64_t)old >= count)
            return fail_silenceably(
                interp, self,
                "%s interchange index %u is out of bounds for function with name "
                "'%s' with %zu %s",
                kind, (unsigned)old, name, count, noun);
        if (inverse->items[old] != -1)
            return fail_silenceably(interp, self, "%s interchange must be unique", kind);
        inverse->items[old] = (int64_t)i;
        vec_push_in(arena, order, old);
    }
    return OUTCOME_SUCCESS;
}

static bool is_identity(IntVec order)
{
    for (size_t i = 0; i < order.count; i++)
        if (order.items[i] != (int64_t)i)
            return false;
    return true;
}

static Outcome apply_reorder(Interp *interp, const Op *self)
{
    Signature signature = {0};
    IntVec unused = {0};
    Outcome outcome = find_function(interp, self, "not found", &signature);
    if (outcome != OUTCOME_SUCCESS)
        return outcome;
    const Type *type = function_type(signature.function);
    if (read_order(interp, self, "args", type->members.count, &signature.arguments,
                   &signature.homes) != OUTCOME_SUCCESS ||
        read_order(interp, self, "results", type->results.count, &signature.results, &unused) !=
            OUTCOME_SUCCESS)
        return OUTCOME_SILENCEABLE;
    /* A call that is not adjusted would pass its arguments or take its results in
     * the wrong order. */
    if (!op_has_attr(self, "adjust_func_calls") && signature.calls.count != 0 &&
        !(is_identity(signature.arguments) && is_identity(signature.results)))
        signature.other_user = signature.calls.items[0];
    return change_signature(interp, self, &signature);
}

static Outcome apply_deduplicate(Interp *interp, const Op *self)
{
    Signature signature = {0};
    Outcome outcome = find_function(interp, self, "is not found", &signature);
    if (outcome != OUTCOME_SUCCESS)
        return outcome;
    Arena *arena = interp_arena(interp);
    const Op *call = signature.calls.count == 1 ? signature.calls.items[0] : NULL;
    Map homes = {0};
    for (size_t i = 0; call && i < call->operand_count; i++) {
        if (!map_has(&homes, op_operand(call, i))) {
            map_put_int(&homes, op_operand(call, i), (int64_t)signature.arguments.count);
            vec_push_in(arena, &signature.arguments, (int64_t)i);
        }
        vec_push_in(arena, &signature.homes, map_get_int(&homes, op_operand(call, i)));
    }
    map_free(&homes);
    if (!call || signature.arguments.count == call->operand_count) {
        fail_silenceably(interp, self, "failed to deduplicate function arguments of function %s",
                         symbol_name(signature.function));
        failure_note(interp, op_place(call ? call : signature.function), "%s",
                     call ? "this call passes no value twice" : "this needs exactly one call");
        return OUTCOME_SILENCEABLE;
    }
    for (size_t i = 0; i < call->result_count; i++)
        vec_push_in(arena, &signature.results, (int64_t)i);
    return change_signature(interp, self, &signature);
}

#define OPS_FILE "transform/extensions/signature_ops.def"
#include "ir/define_ops.h"

const Dialect signature_extension = {TRANSFORM_EXTENSION, .ops = ops};
