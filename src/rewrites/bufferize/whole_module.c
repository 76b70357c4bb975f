#include "rewrites/bufferize/whole_module.h"

#include "dialect/arith/arith.h"
#include "dialect/bufferization/bufferization.h"
#include "dialect/func/func.h"
#include "dialect/tensor/tensor.h"
#include "dialect/ub/ub.h"
#include "ir/fold.h"
#include "ir/function.h"
#include "ir/interfaces/destination.h"
#include "ir/symbols.h"
#include "passes/canonicalize.h"
#include "passes/cse.h"
#include "rewrites/bufferize/bufferizable.h"
#include "rewrites/bufferize/families.h"
#include "rewrites/tensor/tensor_rewrites.h"

/* On a module whose boundaries are marked, and whose buffers are yet to be freed. */
#define HAD_TENSORS_ATTR "rrc.had_tensors"

enum {
    LARGEST_STORED_SPLAT = 1 << 16, /* In elements. */
};

bool needs_bufferizing(const Op *module)
{
    if (op_find_attr(module, HAD_TENSORS_ATTR))
        return true;
    FOR_EACH_NESTED_OP (op, module) {
        if (op->info->dialect == &bufferization_dialect)
            return true;
        if (op_is(op, FUNC_FUNC) && signature_has_tensor(function_type(op)))
            return true;
        for (size_t i = 0; i < op->result_count; i++)
            if (type_is_tensor(op_result(op, i)->type))
                return true;
    }
    return false;
}

/* Without `restrict` the buffer may change later, so the tensor has to be a copy. */
static void take_snapshot(Rewriter *rw, Op *to_tensor)
{
    Value *view = op_result(to_tensor, 0);
    rewriter_set_attr(rw, to_tensor, "restrict", attr_unit(rw->context));
    if (view->type->kind != TYPE_TENSOR || !value_is_used(view))
        return;
    rewriter_after(rw, to_tensor);
    Value *copy = build_alloc_tensor(rw, view->type, NO_VALUES, view);
    rewriter_replace_uses(rw, view, copy);
    rewriter_set_operand(rw, value_op(copy), 0, view);
}

static void mark_tensor_arguments(Rewriter *rw, Op *function)
{
    Values arguments = symbol_is_private(function) ? NO_VALUES : op_entry_arguments(function);
    for (size_t i = 0; i < arguments.count; i++) {
        bool is_writable = attr_is_true(function_argument_attr(function, i, WRITABLE_ATTR));
        if (values_at(arguments, i)->type->kind != TYPE_TENSOR)
            continue;
        function_set_argument_attr(
            rw, function, i, WAS_TENSOR_ATTR,
            attr_string(rw->context, str(is_writable ? "read-write" : "read")));
        /* To a schedule that bufferizes, an argument without this is writable. */
        function_set_argument_attr(rw, function, i, WRITABLE_ATTR,
                                   attr_bool(rw->context, is_writable));
    }
}

static void mark_tensor_results(Rewriter *rw, Op *function)
{
    TypeList results = function_type(function)->results;
    if (!signature_has_tensor(function_type(function)))
        return;
    const Attr *written = op_attr(function, "res_attrs");
    const Attr *none = attr_dictionary(rw->context, (NamedAttrList){0});
    AttrVec marked = {0};
    for (size_t i = 0; i < results.count; i++) {
        const Attr *attrs = written ? written->elements.items[i] : none;
        vec_push(&marked, type_is_tensor(results.items[i])
                              ? dictionary_with(attrs, WAS_TENSOR_ATTR, attr_unit(rw->context))
                              : attrs);
    }
    rewriter_set_attr(rw, function, "res_attrs",
                      attr_array(rw->context, LIST_OF(AttrList, marked)));
    vec_free(&marked);
}

static bool is_splat_constant(const Op *op)
{
    if (!op_is(op, ARITH_CONSTANT) || op_result_type(op)->kind != TYPE_TENSOR)
        return false;
    const Attr *value = op_attr(op, "value");
    const Type *element = op_result_type(op)->element;
    return value->kind == ATTR_DENSE && attr_scalar(value) &&
           (element->kind == TYPE_FLOAT || element->kind == TYPE_INDEX ||
            type_is_signless(element));
}

static Value *build_filled_like(Rewriter *rw, const Op *constant)
{
    Value *scalar = build_constant(rw, attr_scalar(op_attr(constant, "value")));
    return build_value(rw, TENSOR_SPLAT, op_result_type(constant), VALUES(scalar));
}

/* A global can only be copied, so an op that updates a splat gets a filled tensor of its own. The
 * readers of a large one share another, which keeps its elements out of the object file. */
static void fill_at_run_time(Rewriter *rw, Op *constant)
{
    Value *splat = op_result(constant, 0);
    for (Use *use = splat->first_use, *next; use; use = next) {
        next = use->next;
        rewriter_before(rw, insertion_anchor(use->op));
        if (use_is_init(use))
            rewriter_set_operand(rw, use->op, use_index(use), build_filled_like(rw, constant));
    }
    int64_t count = type_element_count(splat->type);
    rewriter_before(rw, constant);
    if (!value_is_used(splat))
        rewriter_erase_op(rw, constant);
    else if (count == DYNAMIC || count > LARGEST_STORED_SPLAT)
        replace_with(rw, constant, build_filled_like(rw, constant));
}

static bool is_poison_tensor(const Op *op)
{
    return op_is(op, UB_POISON) && op_result_type(op)->kind == TYPE_TENSOR &&
           type_dynamic_dimension_count(op_result_type(op)) == 0;
}

static void prepare_constant(Rewriter *rw, Op *op)
{
    rewriter_before(rw, op);
    if (is_splat_constant(op))
        fill_at_run_time(rw, op);
    else if (is_poison_tensor(op))
        replace_with(rw, op, build_value(rw, TENSOR_EMPTY, op_result_type(op), NO_VALUES));
}

/* Tiling and fusion leave whole tensors that are computed only to be asked for their sizes. But
 * canonicalization takes a to_buffer for a plain view, even where the analysis would copy. */
static void simplify_tensors(Rewriter *rw, Op *function)
{
    if (!op_is(function, FUNC_FUNC))
        return;
    FOR_EACH_NESTED_OP (op, function)
        if (op_is(op, BUFFERIZATION_TO_BUFFER))
            return;
    canonicalize(rw, function);
}

static void prepare_op(Rewriter *rw, Op *op)
{
    rewriter_before(rw, op);
    if (op_is(op, BUFFERIZATION_TO_TENSOR) && !op_has_attr(op, "restrict"))
        take_snapshot(rw, op);
    else if (op_is(op, BUFFERIZATION_DEALLOC_TENSOR))
        rewriter_erase_op(rw, op);
    else
        decompose_tensor_op(rw, op);
}

static void mark_function(Rewriter *rw, Op *op)
{
    if (!op_is(op, FUNC_FUNC))
        return;
    mark_tensor_arguments(rw, op);
    mark_tensor_results(rw, op);
}

static void rewrite_each_op(Rewriter *rw, Op *module, void (*rewrite)(Rewriter *rw, Op *op))
{
    OpVec ops = {0};
    op_collect(module, NULL, &ops);
    for (size_t i = 0; i < ops.count; i++)
        if (!op_is_erased(ops.items[i]))
            rewrite(rw, ops.items[i]);
    vec_free(&ops);
}

void mark_tensor_boundaries(Rewriter *rw, Op *module)
{
    rewrite_each_op(rw, module, mark_function);
    rewriter_set_attr(rw, module, HAD_TENSORS_ATTR, attr_unit(rw->context));
}

/* The results that were memrefs from the start follow the program's own convention. */
static bool was_tensor(const Op *function, size_t result)
{
    return function_result_attr(function, result, WAS_TENSOR_ATTR) != NULL;
}

static OpVec collect_allocations(Op *module)
{
    OpVec allocations = {0};
    FOR_EACH_NESTED_OP (op, module)
        if (allocates_on_heap(op))
            vec_push(&allocations, op);
    return allocations;
}

/* Of the program's own allocations, only those are freed that it surely leaks. */
static void leave_escaping_allocations(Rewriter *rw, Op *module, OpVec allocations)
{
    Families families = {.is_owned = was_tensor, .distrusts_unknown_code = true};
    families_find(&families, module);
    for (size_t i = 0; i < allocations.count; i++) {
        Op *op = allocations.items[i];
        if (!op_is_erased(op) && !needs_freeing(&families, op_result(op, 0)))
            rewriter_set_attr(rw, op, MANUAL_DEALLOCATION_ATTR, attr_unit(rw->context));
    }
    families_free(&families);
}

/* Loops stop carrying the buffers that they update in place. Equal subviews then merge, and a slice
 * that was computed in its place is no longer copied there. */
static void tidy_functions(Rewriter *rw, Op *module, bool merges)
{
    OpVec functions = {0};
    op_collect(module, FUNC_FUNC, &functions);
    for (size_t i = 0; i < functions.count; i++) {
        canonicalize(rw, functions.items[i]);
        if (merges)
            eliminate_common_subexpressions(rw, functions.items[i]);
    }
    vec_free(&functions);
}

bool bufferize_whole_module(Rewriter *rw, Op *module)
{
    static const BufferizeOptions options = {
        .crosses_functions = true,
        .hides_updates = true,
        .allows_loop_allocations = true,
        .boundary_layout = LAYOUT_DENSE,
        .alignment = DEFAULT_BUFFER_ALIGNMENT,
    };
    rewrite_each_op(rw, module, mark_function);
    rewriter_set_attr(rw, module, HAD_TENSORS_ATTR, NULL);
    rewrite_each_op(rw, module, prepare_op);
    rewrite_each_op(rw, module, simplify_tensors);
    rewrite_each_op(rw, module, prepare_constant);
    OpVec allocations = collect_allocations(module);
    bool succeeds = bufferize(rw, module, &options);
    if (succeeds)
        leave_escaping_allocations(rw, module, allocations);
    vec_free(&allocations);
    if (!succeeds)
        return false;
    tidy_functions(rw, module, true);
    tidy_functions(rw, module, false);
    if (!deallocate_buffers(rw, module, was_tensor) || !lower_buffer_ops(rw, module))
        return false;
    tidy_functions(rw, module, false);
    return true;
}
