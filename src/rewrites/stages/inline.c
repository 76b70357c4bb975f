/* Inlining a stage: each read becomes the one iteration of the nest that stores that element. */
#include "dialect/memref/memref.h"
#include "dialect/scf/scf.h"
#include "ir/fold.h"
#include "rewrites/stages/stage.h"

static bool may_inline(LoopEditor *editor, const PipelineStage *stage)
{
    if (stage->nests.count != 1)
        return refuse(editor, stage->nests.items[1].op,
                      "this nest writes `%s` too; `compute_at` takes a stage of several nests",
                      stage->name);
    for (size_t i = 0; i < stage->reads.count; i++) {
        const Op *read = stage->reads.items[i];
        if (!op_is(read, MEMREF_LOAD))
            return refuse(
                editor, read,
                "this reads several elements of `%s` at once; inline before you vectorize",
                stage->name);
    }
    return require_filled(editor, stage) &&
           spend_on_copies(editor, stage->nests.items[0].op, stage->reads.count);
}

/* Copies an op of the nest for one element, without the loops around the store. Returns the
 * element if the op is that store, or holds it. */
static Value *copy_iteration(Rewriter *rw, const Op *op, const Op *store, Map *mapping)
{
    if (op == store)
        return mapped_value(mapping, op_operand(store, 0));
    if (!op_contains(op, store)) {
        const Op *copy = rewriter_clone(rw, op, mapping);
        if (op_is(copy, ARITH_INDEX_CAST))
            map_put(mapping, op_result(op, 0), folded(rw, op_result(copy, 0)));
        return NULL;
    }
    Value *element = NULL;
    for (const Op *inner = for_body(op)->first; inner != for_yield(op); inner = inner->next) {
        Value *stored = copy_iteration(rw, inner, store, mapping);
        element = stored ? stored : element;
    }
    return element;
}

static void inline_read(Rewriter *rw, const PipelineStage *stage, Op *read)
{
    const StageNest *nest = &stage->nests.items[0];
    Map mapping = {0};
    rewriter_before(rw, read);
    for (size_t i = 0; i < stage_rank(stage); i++) {
        const Value *counter = nest->loops[i] ? for_induction(nest->loops[i]) : NULL;
        if (counter)
            map_put(&mapping, counter,
                    build_int_cast(rw, values_at(access_indices(read), i), counter->type, true));
    }
    Value *element = copy_iteration(rw, nest->op, nest->accesses.items[0], &mapping);
    rewriter_replace_op(rw, read, VALUES(element));
    map_free(&mapping);
}

bool stage_inline(LoopEditor *editor, Op *nest)
{
    PipelineStage stage;
    bool is_legal = find_stage(editor, nest, &stage) && require_stable_inputs(editor, &stage) &&
                    may_inline(editor, &stage);
    if (is_legal) {
        detach_stage(editor, &stage);
        for (size_t i = 0; i < stage.reads.count; i++)
            inline_read(editor->rw, &stage, stage.reads.items[i]);
        rewriter_erase_op(editor->rw, nest);
        finish_stage(editor->rw, &stage);
    }
    stage_free(&stage);
    return is_legal;
}
