/* Outlines a parallel loop, so that its task knows what the code around the loop knew: constants,
 * alignments, and which buffers lie apart. */
#include "analysis/memory/alignment.h"
#include "dialect/arith/arith.h"
#include "dialect/func/func.h"
#include "dialect/memref/memref.h"
#include "dialect/reussir/exports.h"
#include "dialect/reussir/reussir.h"
#include "dialect/scf/bounds.h"
#include "ir/attr_names.h"
#include "ir/function.h"
#include "ir/interfaces/view.h"
#include "lower/threads/threads.h"

/* ---- Which buffers lie apart ---- */

static bool goes_through(const Access *access, const Value *buffer, const Op *loop)
{
    if (!access_has_place(access))
        return false;
    const Value *view = access->within ? access->within : access_buffer(access->op);
    while (value_is_inside(view, loop) && view_source(view))
        view = view_source(view);
    return view == buffer;
}

/* What `noalias` promises: an element that is written and is accessed through this buffer, is
 * accessed through no other. */
static bool lies_apart(const Sharing *sharing, const AccessVec *accesses, const Value *buffer)
{
    const Op *loop = sharing->loop;
    Access own = {loop, ACCESS_ELEMENT, .origins = origins_of(sharing->analysis, buffer, loop)};
    for (size_t i = 0; i < accesses->count; i++)
        own.writes |= accesses->items[i].writes && goes_through(&accesses->items[i], buffer, loop);
    for (size_t i = 0; i < accesses->count; i++) {
        const Access *other = &accesses->items[i];
        Assumption unused;
        if (!goes_through(other, buffer, loop) && access_is_shared(sharing, other) &&
            accesses_interfere(sharing->analysis, &own, other, &unused) != ALIAS_NO)
            return false;
    }
    return true;
}

/* Adds the buffers from outside the loop that do to `apart`. */
static void find_buffers_apart(Analysis *analysis, const Op *loop, Map *apart)
{
    Sharing sharing = find_sharing(analysis, loop);
    AccessVec accesses = {0};
    collect_accesses(analysis, loop, loop, &accesses);
    Map seen = {0};
    FOR_EACH_NESTED_OP (op, loop) {
        for (size_t i = 0; i < op->operand_count; i++) {
            const Value *value = op_operand(op, i);
            if (value->type->kind == TYPE_MEMREF && !value_is_inside(value, loop) &&
                map_add(&seen, value) && lies_apart(&sharing, &accesses, value))
                map_add(apart, value);
        }
    }
    map_free(&seen);
    vec_free(&accesses);
    sharing_free(&sharing);
}

/* ---- The task ---- */

static Op *declare_task(Rewriter *rw, Analysis *analysis, const Op *loop)
{
    Context *context = rw->context;
    Op *function = op_enclosing(loop, FUNC_FUNC);
    const char *name = arena_format(context_arena(context), "%s.task", symbol_name(function));
    const Type *index = type_index(context);
    rewriter_before(rw, function);
    rw->location = loop->location;
    Op *task = build_func(rw, symbol_fresh_name(&analysis->symbols, op_parent(function), name),
                          type_function(context, TYPES(index, index, index), NO_TYPES), true);
    symbol_tables_add(&analysis->symbols, task);
    rewriter_set_attr(rw, task, TASK_ATTR, attr_unit(context));
    if (op_may_exist(context, REUSSIR_RC_BORROW))
        rewriter_set_attr(rw, task, OUTLINED_ATTR, attr_unit(context));
    return task;
}

static bool is_known_anywhere(const Value *value)
{
    const Op *op = value_op(value);
    return op && (op_has_trait(op, CONSTANT_LIKE) || op_is(op, MEMREF_GET_GLOBAL));
}

/* Gives the task a copy or an argument for each value from outside it. Appends the values that the
 * new arguments stand for. */
static void capture(Rewriter *rw, Op *task, ValueVec *arguments)
{
    Block *entry = op_body(task, 0);
    Map inside = {0};
    rewriter_at_start(rw, entry);
    FOR_EACH_NESTED_OP (op, task) {
        for (size_t i = 0; i < op->operand_count; i++) {
            Value *value = op_operand(op, i);
            if (value_is_inside(value, task))
                continue;
            if (!map_has(&inside, value) && is_known_anywhere(value)) {
                rewriter_clone(rw, value_op(value), &inside);
            } else if (!map_has(&inside, value)) {
                map_put(&inside, value, rewriter_add_argument(rw, entry, value->type));
                vec_push(arguments, value);
            }
            rewriter_set_operand(rw, op, i, map_get(&inside, value));
        }
    }
    map_free(&inside);
    const Type *type = type_function(rw->context, values_types(block_arguments(entry)), NO_TYPES);
    rewriter_set_attr(rw, task, "function_type", attr_type(type));
}

static void describe_argument(Rewriter *rw, Op *task, size_t index, const Value *value,
                              const Map *apart)
{
    if (map_has(apart, value))
        function_set_argument_attr(rw, task, index, NOALIAS_ATTR, attr_unit(rw->context));
    bool is_dense = value->type->kind == TYPE_MEMREF && !value->type->layout;
    int64_t alignment =
        is_dense && !view_may_be_external(value_op(value)) ? buffer_alignment(value) : 0;
    if (alignment > 1)
        function_set_argument_attr(rw, task, index, ALIGN_ATTR, attr_i64(rw->context, alignment));
}

Op *outline_task(Rewriter *rw, Analysis *analysis, Op *loop, Value *work)
{
    Map apart = {0};
    find_buffers_apart(analysis, loop, &apart);
    ValueVec arguments = {0};
    rewriter_before(rw, loop);
    vec_push(&arguments, build_index(rw, 0));
    vec_push(&arguments, build_iteration_count(rw, loop));
    vec_push(&arguments, work);
    rewriter_after(rw, loop);

    Rewriter inside = *rw;
    Op *task = declare_task(&inside, analysis, loop);
    const Block *entry = build_entry_block(&inside, task);
    rewriter_move(&inside, loop);
    build_return(&inside, NO_VALUES);
    keep_iterations(&inside, loop, block_argument(entry, TASK_FIRST),
                    block_argument(entry, TASK_END));
    capture(&inside, task, &arguments);
    for (size_t i = TASK_CAPTURES; i < arguments.count; i++)
        describe_argument(rw, task, i, arguments.items[i], &apart);
    build_call(rw, symbol_name(task), NO_TYPES, VALUES_IN(arguments));
    vec_free(&arguments);
    map_free(&apart);
    return task;
}
