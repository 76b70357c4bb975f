/* Computing a stage inside its consumers' loops: the rewrite. sites.c makes the plan. */
#include "analysis/integers/extents.h"
#include "analysis/names.h"
#include "dialect/memref/memref.h"
#include "dialect/scf/scf.h"
#include "rewrites/loops/groups.h"
#include "rewrites/loops/scratch.h"
#include "rewrites/loops/symbolic_ir.h"
#include "rewrites/stages/sites.h"
#include "target/target.h"

enum {
    /* A dimension of run-time extent gets a constant size if it needs no more than this. */
    MAX_CONSTANT_SIZE = 1 << 12,
};

/* Where the elements of one site are kept. */
typedef struct StageStorage {
    Value *buffer;
    /* In each dimension, either the subscript that lies first, or the mask that wraps it. */
    Value *origins[MAX_STAGE_RANK], *masks[MAX_STAGE_RANK];
} StageStorage;

/* ---- The buffer ---- */

/* A size for the window that does not change while the consumer runs, so that the buffer can leave
 * all its loops. */
static Mixed build_window_size(Rewriter *rw, const PipelineStage *stage, Box *box, size_t dimension)
{
    Symbolic *symbolic = &box->symbolic;
    Linear span = linear_subtract(box->windows[dimension].end, box->windows[dimension].begin);
    Mixed extent = mixed_folded(buffer_size(stage->buffer, dimension).size);
    int64_t size;
    if (linear_to_int(span, &size))
        return mixed_int(MAX(size, 0));
    if (symbolic_ceiling(symbolic, span, extent.value ? MAX_CONSTANT_SIZE : extent.constant, &size))
        return mixed_int(size);
    Op *consumer = op_ancestor_in(symbolic->place, stage_block(stage));
    if (!extent.value || !linear_is_known(span) || symbolic_varies_in(symbolic, span, consumer))
        return extent;
    /* The expression may rely on conditions inside the consumer, so it is clamped. */
    rewriter_before(rw, consumer);
    Value *exact = build_symbolic(rw, symbolic, span);
    if (exact == extent.value)
        return extent;
    exact = build_binary(rw, ARITH_MINSI, exact, extent.value);
    return mixed_value(build_binary(rw, ARITH_MAXSI, exact, build_index(rw, 0)));
}

/* Each row starts on a cache line, so that a vector store does not straddle two. */
static Mixed pad_row(Rewriter *rw, Mixed size, const Type *element, Op *consumer)
{
    int64_t line = fills_whole_bytes(element)
                       ? MAX(8 * context_cache_line_bytes(rw->context) / element->width, 1)
                       : 1;
    if (!size.value)
        return size.constant <= line
                   ? size
                   : mixed_int((int64_t)align_up((uint64_t)size.constant, (uint64_t)line));
    rewriter_before(rw, consumer);
    Value *beyond = build_binary(rw, ARITH_ADDI, size.value, build_index(rw, line - 1));
    return mixed_value(build_binary(rw, ARITH_ANDI, beyond, build_index(rw, -line)));
}

/* The rows of an array that has none may be said to have any length. */
static void shrink_if_empty(Rewriter *rw, const PipelineStage *stage, const Mixed *sizes,
                            Value **dynamic)
{
    for (size_t i = 0; i < stage_rank(stage); i++) {
        Value *extent = mixed_folded(buffer_size(stage->buffer, i).size).value;
        if (!extent || sizes[i].value)
            continue;
        Value *zero = build_index(rw, 0);
        *dynamic = build_select(rw, build_cmpi(rw, CMPI_EQ, extent, zero), zero, *dynamic);
    }
}

static StageStorage build_storage(LoopEditor *editor, const PipelineStage *stage, ComputeSite *site)
{
    Rewriter *rw = editor->rw;
    Sliding *sliding = &site->sliding;
    Box *box = sliding->loop ? &sliding->stored : &site->computed;
    Op *first = sliding->loop ? sliding->loop : site->first;
    Op *consumer = op_ancestor_in(first, stage_block(stage));
    const Type *element = stage->buffer->type->element;
    size_t rank = stage_rank(stage);
    StageStorage storage = {0};
    Mixed sizes[MAX_STAGE_RANK];
    for (size_t i = 0; i < rank; i++) {
        bool wraps = sliding->loop && i == sliding->dimension;
        sizes[i] = wraps ? mixed_int(sliding->slots) : build_window_size(rw, stage, box, i);
        if (i != 0 && i + 1 == rank)
            sizes[i] = pad_row(rw, sizes[i], element, consumer);
        rewriter_before(rw, first);
        if (wraps)
            storage.masks[i] = build_index(rw, sliding->slots - 1);
        else
            storage.origins[i] = build_symbolic(rw, &box->symbolic, box->windows[i].begin);
    }
    ValueVec dynamic = {0};
    IntList shape = mixed_list_split(rw->context, (MixedList){sizes, rank}, &dynamic)->ints;
    rewriter_before(rw, consumer);
    if (dynamic.count != 0)
        shrink_if_empty(rw, stage, sizes, dynamic.items);
    storage.buffer =
        build_scratch(editor, type_memref(shape, element, NULL, NULL), VALUES_IN(dynamic), first,
                      sliding->loop ? sliding->loop : site->last, "a part of a stage");
    value_op(storage.buffer)->location = value_location(stage->array);
    const ValueName *name = main_name(stage->array);
    if (name)
        value_add_name(storage.buffer, str(name->text), name->location);
    vec_free(&dynamic);
    return storage;
}

/* `slots` may give some of the new subscripts. */
static void redirect(Rewriter *rw, Op *access, const StageStorage *storage, Value *const *slots)
{
    ElementAccess old = describe_access(access);
    rewriter_before(rw, access);
    for (size_t i = 0; i < old.operands.count; i++) {
        Value *slot = values_at(old.operands, i);
        if (slots && slots[i])
            slot = slots[i];
        else if (storage->masks[i])
            slot = build_binary(rw, ARITH_ANDI, slot, storage->masks[i]);
        else if (!value_is_int(storage->origins[i], 0))
            slot = build_binary(rw, ARITH_SUBI, slot, storage->origins[i]);
        rewriter_set_operand(rw, access, old.buffer_operand + 1 + i, slot);
    }
    rewriter_set_operand(rw, access, old.buffer_operand, storage->buffer);
    if (op_find_attr(access, "alignment"))
        rewriter_set_attr(rw, access, "alignment", NULL);
}

/* ---- The loops ---- */

/* The first iteration computes the whole window, and each later one what has come into it. */
static Value *build_first_new(Rewriter *rw, ComputeSite *site, Value *begin)
{
    const Sliding *sliding = &site->sliding;
    Value *computed = build_symbolic(rw, &site->computed.symbolic, sliding->previous_end);
    Value *is_first =
        build_cmpi(rw, CMPI_EQ, for_induction(sliding->loop), for_lower(sliding->loop));
    return build_select(rw, is_first, begin, build_binary(rw, ARITH_MAXSI, begin, computed));
}

static void recount(Rewriter *rw, Op *loop, Value *lower, Value *upper, Value *shift)
{
    const Type *type = for_induction(loop)->type;
    Value *counter = begin_recount(rw, loop, lower, upper, build_index(rw, 1));
    if (shift)
        counter = build_with_overflow(rw, ARITH_ADDI, shift, counter, OVERFLOW_NSW);
    finish_recount(rw, loop, build_int_cast(rw, counter, type, true));
}

/* Makes `copy`, a copy of the filling loop `loop`, run only over the site's window. Where it can,
 * it counts from 0, so that its trip count is as plain as the window's size. Returns the counter if
 * that is the subscript in the buffer. */
static Value *narrow(Rewriter *rw, ComputeSite *site, const StageStorage *storage, size_t dimension,
                     Op *copy, const Op *loop)
{
    Symbolic *symbolic = &site->computed.symbolic;
    Window window = site->computed.windows[dimension];
    Linear lower = symbolic_exact(symbolic, mixed_value(for_lower(loop)));
    Linear upper = symbolic_exact(symbolic, mixed_value(for_upper(loop)));
    bool is_inside = symbolic_at_most(symbolic, lower, window.begin) &&
                     symbolic_at_most(symbolic, window.end, upper);
    Value *begin = build_symbolic(rw, symbolic, window.begin);
    Linear span = linear_subtract(window.end, window.begin);
    if (is_inside && !storage->masks[dimension] && linear_is_known(span)) {
        Value *count = build_symbolic(rw, symbolic, span), *zero = build_index(rw, 0);
        recount(rw, copy, zero, count, value_is_int(begin, 0) ? NULL : begin);
        return site->sliding.loop ? NULL : for_induction(copy);
    }
    Value *end = build_symbolic(rw, symbolic, window.end);
    if (storage->masks[dimension])
        begin = build_first_new(rw, site, begin);
    if (!is_inside) {
        begin = build_binary(rw, ARITH_MAXSI, begin, build_available(rw, for_lower(loop)));
        end = build_binary(rw, ARITH_MINSI, end, build_available(rw, for_upper(loop)));
    }
    recount(rw, copy, begin, end, NULL);
    return NULL;
}

/* The stage's own nest moves to the site if `takes_original`, so that the handles to it last. */
static Op *place_nest(Rewriter *rw, const PipelineStage *stage, const StageNest *nest,
                      ComputeSite *site, const StageStorage *storage, bool takes_original)
{
    Map mapping = {0};
    rewriter_before(rw, site->first);
    Op *copy = nest->op;
    if (takes_original)
        rewriter_move(rw, copy);
    else
        copy = rewriter_clone(rw, nest->op, &mapping);
    Op *loops[MAX_STAGE_RANK] = {NULL};
    for (size_t i = 0; i < stage_rank(stage); i++)
        if (stage_can_narrow(stage, i))
            loops[i] = value_owner(mapped_value(&mapping, for_induction(nest->loops[i])));
    Value *slots[MAX_STAGE_RANK] = {NULL};
    for (size_t i = 0; i < stage_rank(stage); i++) {
        rewriter_before(rw, copy);
        if (loops[i])
            slots[i] = narrow(rw, site, storage, i, loops[i], nest->loops[i]);
    }
    FOR_EACH_NESTED_OP (op, copy)
        if (op_accesses_elements(op) && viewed_value(access_buffer(op)) == stage->array)
            redirect(rw, op, storage, slots);
    map_free(&mapping);
    return copy;
}

static void build_site(LoopEditor *editor, const PipelineStage *stage, ComputeSite *site,
                       bool takes_original, OpVec *nests)
{
    StageStorage storage = build_storage(editor, stage, site);
    for (size_t i = stage->nests.count; i-- > 0;)
        vec_push(nests, NULL);
    for (size_t i = 0; i < stage->nests.count; i++)
        nests->items[nests->count - 1 - i] =
            place_nest(editor->rw, stage, &stage->nests.items[i], site, &storage, takes_original);
    for (size_t i = 0; i < site->reads.count; i++)
        redirect(editor->rw, site->reads.items[i], &storage, NULL);
}

static bool afford_copies(LoopEditor *editor, const PipelineStage *stage, size_t sites)
{
    for (size_t i = 0; i < stage->nests.count; i++)
        if (!spend_on_copies(editor, stage->nests.items[i].op, sites))
            return false;
    return true;
}

/* A part of a stage may stand in a branch, or be a single store. */
static void add_outermost_loops(Op *root, OpVec *loops)
{
    for (Op *op = root; op;) {
        bool is_loop = op_has_trait(op, LOOP_LIKE);
        if (is_loop)
            vec_push(loops, op);
        op = is_loop ? op_next_skipping(op, root) : op_next_preorder(op, root);
    }
}

bool stage_compute_at(LoopEditor *editor, Op *nest, const Placement *placement, PlacedStage *placed)
{
    PipelineStage stage;
    SiteVec sites = {0};
    bool is_legal = find_stage(editor, nest, &stage) && require_stable_inputs(editor, &stage) &&
                    plan_sites(editor, &stage, placement, &sites, placed) &&
                    afford_copies(editor, &stage, sites.count);
    if (is_legal) {
        detach_stage(editor, &stage);
        /* The first site comes last, since it takes the nests that the others are copied from. */
        OpVec nests = {0};
        for (size_t i = sites.count; i-- > 0;)
            build_site(editor, &stage, &sites.items[i], i == 0, &nests);
        while (nests.count != 0)
            add_outermost_loops(vec_pop(&nests), &placed->nests);
        vec_free(&nests);
        finish_stage(editor->rw, &stage);
    }
    sites_free(&sites);
    stage_free(&stage);
    return is_legal;
}
