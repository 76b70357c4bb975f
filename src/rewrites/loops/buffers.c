#include "rewrites/loops/buffers.h"

#include "analysis/memory/lifetimes.h"
#include "dialect/affine/affine.h"
#include "dialect/arith/arith.h"
#include "dialect/memref/memref.h"
#include "dialect/scf/scf.h"
#include "rewrites/loops/index_bounds.h"

/* ---- Putting a subview in a buffer's place ---- */

/* Whether every user can take a memref of another layout. An unregistered op is taken to, if it has
 * no result that could be a view, or if the schedule `is_trusted`. */
static bool users_take_any_layout(LoopEditor *editor, const Value *buffer, bool is_trusted)
{
    FOR_EACH_USE (use, buffer) {
        const Op *user = use->op;
        if (op_is(user, MEMREF_SUBVIEW)) {
            if (!users_take_any_layout(editor, op_result(user, 0), is_trusted))
                return false;
        } else if (!op_is(user, MEMREF_DIM) &&
                   (user->info->dialect || (user->result_count != 0 && !is_trusted)) &&
                   (!(op_operand_marks(user, use_index(use)) & MEMORY_MARKS) ||
                    op_is(user, MEMREF_REALLOC))) {
            return refuse(editor, user, "this needs the buffer in the layout that it has now");
        }
    }
    return true;
}

/* Subviews get their new types. An access no longer lies where it did, so it may
 * be less aligned. */
static void adapt_users(Rewriter *rw, const Value *buffer)
{
    FOR_EACH_USE (use, buffer) {
        if (op_find_attr(use->op, "alignment"))
            rewriter_set_attr(rw, use->op, "alignment", NULL);
        if (!op_is(use->op, MEMREF_SUBVIEW))
            continue;
        Value *view = op_result(use->op, 0);
        rewriter_set_type(
            rw, view, subview_type_with_shape(buffer->type, op_slice(use->op), view->type->shape));
        adapt_users(rw, view);
    }
}

/* A view of `sizes`, with unit strides, from `first` in dimension 0 and from 0 in the others. */
static Value *build_window(Rewriter *rw, Value *source, Mixed first, MixedList sizes, IntList shape)
{
    MixedVec offsets = {0}, strides = {0};
    for (size_t i = 0; i < sizes.count; i++) {
        vec_push(&offsets, i == 0 ? first : mixed_int(0));
        vec_push(&strides, mixed_int(1));
    }
    Slice slice = {LIST_OF(MixedList, offsets), sizes, LIST_OF(MixedList, strides)};
    Value *view = build_subview(rw, source, slice, shape);
    vec_free(&offsets);
    vec_free(&strides);
    return view;
}

static void replace_buffer(Rewriter *rw, Op *allocation, Value *view)
{
    rewriter_replace_op(rw, allocation, VALUES(view));
    adapt_users(rw, view);
}

static Value *build_like(Rewriter *rw, const Op *allocation, IntList shape, Values sizes)
{
    const Type *old = op_result(allocation, 0)->type;
    Value *buffer = build_allocation(rw, op_def(allocation),
                                     type_memref(shape, old->element, NULL, old->memory_space),
                                     sizes, op_int_attr(allocation, "alignment"));
    NamedAttrList kept = op_discardable_attrs(allocation)->entries;
    for (size_t i = 0; i < kept.count; i++)
        rewriter_set_attr(rw, value_op(buffer), kept.items[i].name, kept.items[i].value);
    return buffer;
}

/* ---- Multibuffering ---- */

static bool covers_all_uses(const Op *user, const Op *loop, const Value *buffer, bool is_trusted)
{
    if (!is_trusted && !(op_is(user, MEMREF_COPY) && op_operand(user, 1) == buffer &&
                         op_operand(user, 0) != buffer))
        return false;
    FOR_EACH_USE (use, buffer) {
        const Op *sibling = op_ancestor_in(use->op, user->block);
        if (is_trusted ? !op_is(use->op, MEMREF_DEALLOC) && !op_contains(loop, use->op)
                       : !sibling || (sibling != user && op_is_before(sibling, user)))
            return false;
    }
    return true;
}

static bool can_count_turns(const Op *loop)
{
    return op_is(loop, SCF_FOR)
               ? for_lower(loop)->type->kind == TYPE_INDEX
               : op_is(loop, AFFINE_FOR) && affine_lower_bound(loop, 0).map.results.count == 1;
}

static Op *find_rotating_loop(LoopEditor *editor, const Op *alloc, bool is_trusted)
{
    const Value *buffer = op_result(alloc, 0);
    FOR_EACH_USE (use, buffer) {
        Op *loop = op_enclosing_with_trait(use->op, LOOP_LIKE);
        if (can_count_turns(loop) && !op_contains(loop, alloc) &&
            covers_all_uses(use->op, loop, buffer, is_trusted))
            return loop;
    }
    refuse(editor, alloc, "%s",
           is_trusted
               ? "no one `for` loop holds every use of this buffer"
               : "no memref.copy in a `for` loop overwrites this buffer before every other use; "
                 "`skip_analysis` states that no iteration needs what an earlier one left");
    return NULL;
}

static Value *build_turn(Rewriter *rw, const Op *loop, int64_t factor)
{
    Context *context = rw->context;
    const AffineExpr *offset = affine_subtract(affine_dim(context, 0), affine_dim(context, 1));
    const AffineExpr *count = affine_binary(AFFINE_FLOOR_DIV, offset, affine_symbol(context, 0));
    const AffineExpr *turn = affine_binary(AFFINE_MOD, count, affine_constant(context, factor));
    LoopDimension range = loop_dimension(loop, 0);
    if (op_is(loop, AFFINE_FOR)) {
        AppliedMap lower = affine_lower_bound(loop, 0);
        range.lower =
            build_folded_affine(rw, AFFINE_APPLY, lower.map, mixed_list_of(lower.operands));
    }
    return build_composed_affine(rw, AFFINE_APPLY, (AffineMap){2, 1, AFFINE_EXPRS(turn)},
                                 MIXED(mixed_value(range.counter), range.lower, range.step));
}

static bool can_be_stacked(LoopEditor *editor, const Op *alloc, int64_t factor, bool is_trusted)
{
    const Type *type = op_result(alloc, 0)->type;
    int64_t total = type_element_count(type);
    if (total == DYNAMIC || type->layout || !checked_multiply(total, factor, &total))
        return refuse(editor, alloc, "this buffer needs a dense layout and a known, modest size");
    return users_take_any_layout(editor, op_result(alloc, 0), is_trusted);
}

Op *multibuffer(LoopEditor *editor, Op *alloc, int64_t factor, bool is_trusted)
{
    Op *loop = can_be_stacked(editor, alloc, factor, is_trusted)
                   ? find_rotating_loop(editor, alloc, is_trusted)
                   : NULL;
    if (!loop || (op_is(loop, SCF_FOR) && !require_counted_loop(editor, loop)))
        return NULL;
    Rewriter *rw = editor->rw;
    Value *old = op_result(alloc, 0);
    IntVec shape = {0};
    MixedVec sizes = {0};
    vec_push(&shape, factor);
    vec_push(&sizes, mixed_int(1));
    for (size_t i = 0; i < old->type->shape.count; i++) {
        vec_push(&shape, old->type->shape.items[i]);
        vec_push(&sizes, mixed_int(old->type->shape.items[i]));
    }
    rewriter_before(rw, alloc);
    Value *stack = build_like(rw, alloc, LIST_OF(IntList, shape), NO_VALUES);
    for (Use *use = old->first_use, *next; use; use = next) {
        next = use->next;
        if (op_is(use->op, MEMREF_DEALLOC))
            rewriter_set_operand(rw, use->op, 0, stack);
    }
    rewriter_at_start(rw, for_body(loop));
    Mixed turn = mixed_value(build_turn(rw, loop, factor));
    replace_buffer(rw, alloc,
                   build_window(rw, stack, turn, LIST_OF(MixedList, sizes), old->type->shape));
    vec_free(&shape);
    vec_free(&sizes);
    return value_op(stack);
}

/* ---- Sizes that do not vary ---- */

static Value *build_roomy_buffer(Rewriter *rw, const Op *alloca, const Op *loop,
                                 MixedVec *old_sizes)
{
    IntList old = op_result(alloca, 0)->type->shape;
    IntVec shape = {0};
    ValueVec sizes = {0};
    for (size_t i = 0, dynamic = 0; i < old.count; i++) {
        Mixed size = mixed_int(old.items[i]);
        AppliedMap ceiling;
        bool is_dynamic = old.items[i] == DYNAMIC;
        if (is_dynamic)
            size = mixed_value(op_operand(alloca, dynamic++));
        vec_push(old_sizes, size);
        if (find_invariant_ceiling(size, loop, &ceiling))
            size = build_ceiling(rw, ceiling);
        vec_push(&shape, size.value ? DYNAMIC : MAX(size.constant, 0));
        if (size.value)
            vec_push(&sizes, size.value);
    }
    Value *buffer = build_like(rw, alloca, LIST_OF(IntList, shape), VALUES_IN(sizes));
    vec_free(&shape);
    vec_free(&sizes);
    return buffer;
}

Op *make_size_invariant(LoopEditor *editor, Op *alloca, const Op *loop)
{
    const Value *old = op_result(alloca, 0);
    bool varies = false;
    for (size_t i = 0; i < alloca->operand_count; i++) {
        AppliedMap ceiling;
        varies |= value_is_inside(op_operand(alloca, i), loop);
        if (old->type->layout ||
            !find_invariant_ceiling(mixed_value(op_operand(alloca, i)), loop, &ceiling)) {
            refuse(editor, alloca, "no bound on the size of this buffer holds for every iteration");
            return NULL;
        }
    }
    if (!varies)
        return alloca;
    if (!users_take_any_layout(editor, old, false))
        return NULL;
    Rewriter *rw = editor->rw;
    MixedVec sizes = {0};
    rewriter_before(rw, alloca);
    Value *buffer = build_roomy_buffer(rw, alloca, loop, &sizes);
    Value *view =
        build_window(rw, buffer, mixed_int(0), LIST_OF(MixedList, sizes), old->type->shape);
    vec_free(&sizes);
    replace_buffer(rw, alloca, view);
    return value_op(view);
}

/* ---- One buffer for many runs of an allocation ---- */

/* The iterations of such a loop may run at once, so they cannot share a buffer. */
static const Op *parallel_loop_between(const Op *op, const Op *scope)
{
    for (; op != scope; op = op_parent(op))
        if (op_is_parallel_loop(op))
            return op;
    return NULL;
}

Op *find_stack_home(Analysis *analysis, Op *alloc)
{
    const Op *function = op_enclosing_with_trait(alloc, FUNCTION_LIKE);
    /* On the stack, each level of a recursion would keep a buffer that the original code frees. */
    if (!function || function_may_recurse(analysis, function))
        return NULL;
    const Op *scope = op_parent(alloc);
    while (!op_is(scope, MEMREF_ALLOCA_SCOPE) && !op_has_trait(scope, ISOLATED))
        scope = op_parent(scope);
    if (!op_may_repeat_in(alloc, scope))
        return alloc;
    return parallel_loop_between(alloc, scope) ? NULL : op_body(scope, 0)->first;
}

bool may_become_global(LoopEditor *editor, const Op *alloca)
{
    const Value *buffer = op_result(alloca, 0);
    if (!symbol_table_around(alloca))
        return refuse(editor, alloca, "this is in no module");
    if (alloca->operand_count != 0)
        return refuse(editor, alloca, "this buffer's size is known only at run time");
    if (buffer->type->layout)
        return refuse(editor, alloca, "a global needs the default layout");
    const Op *function = op_enclosing_with_trait(alloca, FUNCTION_LIKE);
    if (!function)
        return true;
    if (function_may_recurse(editor->analysis, function))
        return refuse(editor, function,
                      "this function may call itself, and each call needs a buffer of its own");
    const Op *escape =
        op_may_repeat_in(alloca, function) ? find_escape(editor->analysis, buffer) : NULL;
    return !escape ||
           refuse(editor, escape,
                  "through this, one iteration's buffer may still be in use in the next");
}
