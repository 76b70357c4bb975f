/* Outlining: an op moves into a function of its own, and a call takes its place. */
#include "analysis/memory/lifetimes.h"
#include "dialect/arith/arith.h"
#include "dialect/func/func.h"
#include "dialect/memref/memref.h"
#include "dialect/reussir/reussir.h"
#include "dialect/scf/scf.h"
#include "rewrites/loops/loops.h"

/* Whether a stack buffer that the op allocates might be used after it. A call
 * would end its life. */
static const Op *find_surviving_stack_buffer(Analysis *analysis, const Op *root)
{
    const Op *allocation = NULL;
    bool lets_buffers_out = false;
    for (size_t i = 0; i < root->result_count; i++)
        lets_buffers_out |= type_is_shaped(op_result(root, i)->type);
    FOR_EACH_NESTED_OP (op, root) {
        const Op *escape =
            op_has_trait(op, ALLOCATES_STACK) ? find_escape(analysis, op_result(op, 0)) : NULL;
        /* A raw pointer can escape in too many ways to track. */
        if (escape && !op_is(op, MEMREF_ALLOCA))
            return op;
        if (escape)
            allocation = op;
        lets_buffers_out |= op_is(escape, MEMREF_EXTRACT_POINTER) || op_is(escape, FUNC_CALL);
        lets_buffers_out |= op_is(op, MEMREF_STORE) && type_is_shaped(op_operand(op, 0)->type) &&
                            op_operand(op, 0)->type->kind != TYPE_VECTOR;
    }
    return lets_buffers_out ? allocation : NULL;
}

static bool may_outline(LoopEditor *editor, const Op *op, const Op *function)
{
    if (op->region_count != 1 || op_has_trait(op, TERMINATOR) || op_has_trait(op, SYMBOL) ||
        op_def(op)->parents)
        return refuse(editor, op, "target op");
    if (!function)
        return refuse(editor, op, "this is not inside a function");
    if (!op_parent(function))
        return refuse(editor, function,
                      "inside transform.alternatives this function is a copy that stands in no "
                      "module; take the module as the scope");
    const Op *allocation = find_surviving_stack_buffer(editor->analysis, op);
    return !allocation || refuse(editor, allocation,
                                 "this stack buffer may still be in use after the call returns");
}

static void find_captures(const Op *root, ValueVec *captures)
{
    Map seen = {0};
    FOR_EACH_OP_POSTORDER (op, root)
        for (size_t i = 0; i < op->operand_count; i++)
            if (!value_is_inside(op_operand(op, i), root) &&
                !is_array_placeholder(op_operand(op, i)) && map_add(&seen, op_operand(op, i)))
                vec_push(captures, op_operand(op, i));
    map_free(&seen);
}

static void fill_function(Rewriter *rw, Op *function, Op *op, Values captures)
{
    Block *entry = build_entry_block(rw, function);
    Map mapping = {0};
    map_values(&mapping, captures, block_arguments(entry));
    /* An index constant is passed too, but copied in, so that bounds stay constant. */
    for (size_t i = captures.count; i-- > 0;) {
        const Op *constant = value_op_if(values_at(captures, i), ARITH_CONSTANT);
        if (constant && values_at(captures, i)->type->kind == TYPE_INDEX)
            rewriter_clone(rw, constant, &mapping);
    }
    rewriter_move(rw, op);
    rewriter_before(rw, op);
    FOR_EACH_NESTED_OP (user, op) {
        for (size_t i = 0; i < user->operand_count; i++) {
            const Value *operand = op_operand(user, i);
            if (is_array_placeholder(operand) && !value_is_inside(operand, op) &&
                !map_has(&mapping, operand))
                rewriter_clone(rw, value_op(operand), &mapping);
            if (map_has(&mapping, operand))
                rewriter_set_operand(rw, user, i, map_get(&mapping, operand));
        }
    }
    rewriter_after(rw, op);
    build_return(rw, op_results(op));
    map_free(&mapping);
}

/* MLIR makes the function public. Outlined from Reussir code, it would then clash with
 * another library's. */
static Op *declare_outlined(Rewriter *rw, const Op *enclosing, const char *name, const Type *type)
{
    bool is_reussir =
        str_starts_with(str(symbol_name(enclosing)), "_R") || op_has_attr(enclosing, OUTLINED_ATTR);
    Op *function = build_func(rw, name, type, is_reussir);
    if (is_reussir) {
        set_function_linkage(rw, function, "internal");
        rewriter_set_attr(rw, function, OUTLINED_ATTR, attr_unit(rw->context));
    }
    return function;
}

bool loop_outline(LoopEditor *editor, Op *op, const char *name, Outlined *outlined)
{
    Op *enclosing = op_enclosing_with_trait(op, FUNCTION_LIKE);
    if (!may_outline(editor, op, op_is(enclosing, FUNC_FUNC) ? enclosing : NULL))
        return false;
    Rewriter *rw = editor->rw;
    ValueVec captures = {0};
    find_captures(op, &captures);
    TypeList results = values_types(op_results(op));
    const Type *type = type_function(rw->context, values_types(VALUES_IN(captures)), results);

    name = symbol_fresh_name(&editor->analysis->symbols, op_parent(enclosing), name);
    rewriter_before(rw, enclosing);
    rw->location = op->location;
    outlined->function = declare_outlined(rw, enclosing, name, type);

    rewriter_before(rw, op);
    Op *wrapper = build_execute_region(rw, results);
    rewriter_in_body(rw, op_body(wrapper, 0));
    outlined->call = build_call(rw, name, results, VALUES_IN(captures));
    if (!block_terminator(op_body(wrapper, 0)))
        build_yield(rw, op_results(outlined->call));
    for (size_t i = 0; i < op->result_count; i++)
        rewriter_replace_uses(rw, op_result(op, i), op_result(wrapper, i));
    fill_function(rw, outlined->function, op, VALUES_IN(captures));
    vec_free(&captures);
    return true;
}
