/* Taking a stage from its place. Its inputs must last, and its panics must stay. */
#include "analysis/integers/extents.h"
#include "analysis/integers/guards.h"
#include "analysis/names.h"
#include "dialect/memref/memref.h"
#include "dialect/reussir/reussir.h"
#include "dialect/scf/scf.h"
#include "dialect/ub/ub.h"
#include "ir/effects.h"
#include "passes/cse.h"
#include "rewrites/loops/conditions.h"
#include "rewrites/loops/scratch.h"
#include "rewrites/stages/stage.h"

/* ---- Deciding that the inputs last ---- */

static bool is_listed(const ValueVec *values, const Value *value)
{
    for (size_t i = 0; i < values->count; i++)
        if (values->items[i] == value)
            return true;
    return false;
}

/* The boxes from outside the nests that they use. */
static void list_boxes(const PipelineStage *stage, ValueVec *boxes)
{
    for (size_t n = 0; n < stage->nests.count; n++) {
        const Op *nest = stage->nests.items[n].op;
        FOR_EACH_NESTED_OP (op, nest) {
            for (size_t i = 0; i < op->operand_count; i++) {
                Value *box = (Value *)viewed_value(op_operand(op, i));
                if (type_is(box->type, REUSSIR_RC_TYPE) && first_version(box) != stage->array &&
                    !value_is_inside(box, nest) && !is_listed(boxes, box))
                    vec_push(boxes, box);
            }
        }
    }
}

/* Whether code that does not name the memory cannot change it, so long as the stage's boxes are
 * alive: Reussir writes only to an array that has one owner. */
static bool is_immutable(const Access *input)
{
    for (size_t i = 0; i < input->origins.count; i++) {
        const Value *origin = input->origins.items[i].value;
        if (!origin || !(type_is_copy_on_write(origin->type) || constant_contents(origin)))
            return false;
    }
    return true;
}

/* Whether the op can write only by way of a reference that it owns. */
static bool writes_as_owner(const Access *access)
{
    const Op *op = access->op;
    for (size_t i = 0; i < op->operand_count; i++)
        if (type_is_memref(op_operand(op, i)->type) &&
            type_is_reussir(viewed_value(op_operand(op, i))->type))
            return false;
    return access->kind == ACCESS_UNKNOWN || op_releases(op) || op_has_trait(op, CALL_LIKE);
}

static bool input_survives(LoopEditor *editor, const PipelineStage *stage, const Access *input,
                           const Access *other)
{
    if (!other->writes || editor->checks == CHECKS_OFF ||
        (writes_as_owner(other) && is_immutable(input)))
        return true;
    Assumption assumption;
    Aliasing aliasing = accesses_interfere(editor->analysis, input, other, &assumption);
    if (aliasing == ALIAS_NO ||
        (aliasing == ALIAS_UNLESS_DISTINCT &&
         assume_no_overlap(editor, &input->origins, &other->origins, &assumption)))
        return true;
    refuse(editor, other->op, "this may change what `%s` is computed from, before its last read",
           stage->name);
    return refuse(editor, input->op, "the stage reads that here");
}

/* A release or a free that must wait: it is of something that the stage may read. */
static bool must_wait(LoopEditor *editor, const PipelineStage *stage, const ValueVec *boxes,
                      const Op *op)
{
    bool frees = op_is(op, MEMREF_DEALLOC);
    if (!frees && !plainly_released(op))
        return false;
    Origins freed = origins_of(editor->analysis, op_operand(op, 0), stage->nests.items[0].op);
    bool waits = is_listed(boxes, op_operand(op, 0));
    for (size_t i = 0; i < stage->inputs.count && !waits; i++) {
        const Access *input = &stage->inputs.items[i];
        Assumption ignored;
        waits = frees
                    ? origins_alias(editor->analysis, &input->origins, &freed, &ignored) != ALIAS_NO
                    : !is_immutable(input);
    }
    return waits;
}

/* Whether the block releases the box after the stage, and so holds a reference until then. */
static bool is_released_later(const PipelineStage *stage, const Value *box)
{
    FOR_EACH_USE (use, box)
        if (plainly_released(use->op) && use->op->block == stage_block(stage) &&
            op_is_before(stage->nests.items[0].op, use->op))
            return true;
    return false;
}

bool require_stable_inputs(LoopEditor *editor, PipelineStage *stage)
{
    ValueVec boxes = {0};
    list_boxes(stage, &boxes);
    AccessVec others = {0};
    Op *first = stage->nests.items[0].op;
    size_t nest = 0;
    for (Op *op = first; op != stage->last->next; op = op->next) {
        if (nest < stage->nests.count && op == stage->nests.items[nest].op)
            nest++;
        else if (must_wait(editor, stage, &boxes, op))
            vec_push(&stage->deferred, op);
        else
            collect_accesses(editor->analysis, op, first, &others);
    }
    bool holds = true, may_release = false;
    for (size_t i = 0; i < others.count && holds; i++) {
        const Access *other = &others.items[i];
        may_release |=
            other->writes && other->kind != ACCESS_ELEMENT && !op_is(other->op, MEMREF_DEALLOC);
        for (size_t k = 0; k < stage->inputs.count && holds; k++)
            holds = input_survives(editor, stage, &stage->inputs.items[k], other);
    }
    for (size_t i = 0; i < boxes.count && may_release; i++)
        if (!is_released_later(stage, boxes.items[i]))
            vec_push(&stage->retained, boxes.items[i]);
    vec_free(&boxes);
    vec_free(&others);
    return holds;
}

/* ---- Guards ---- */

/* The ops in `root`, each before those inside it, and otherwise from the last to the first. */
static OpVec users_first(const Op *root)
{
    OpVec ops = {0};
    op_collect(root, NULL, &ops);
    for (size_t i = 0, k = ops.count - 1; i < k; i++, k--) {
        Op *op = ops.items[i];
        ops.items[i] = ops.items[k];
        ops.items[k] = op;
    }
    return ops;
}

static Block *passing_branch(const Op *guard)
{
    return op_body(guard, !guard_of(guard).passes_if);
}

/* The guard still has to run, but not to compute what nothing uses. */
static void drop_unused_results(Rewriter *rw, Op *guard)
{
    rewriter_before(rw, guard);
    for (size_t i = 0; i < guard->result_count; i++)
        if (!value_is_used(op_result(guard, i)))
            rewriter_set_operand(rw, passing_branch(guard)->last, i,
                                 build_poison(rw, op_result(guard, i)->type));
}

/* Adds a copy of the nest that only does what its guards need. Its loops get names of their own. */
static void leave_guards_behind(Rewriter *rw, const PipelineStage *stage, Op *nest)
{
    rewriter_before(rw, nest);
    Op *copy = rewriter_clone(rw, nest, NULL);
    OpVec ops = users_first(copy);
    for (size_t i = 0; i < ops.count; i++) {
        Op *op = ops.items[i];
        if (op_is_erased(op))
            continue;
        bool is_own = op_accesses_elements(op) && viewed_value(access_buffer(op)) == stage->array;
        rewriter_before(rw, op);
        if (is_own && op_has_uses(op))
            rewriter_replace_op(rw, op, VALUES(build_poison(rw, op_result_type(op))));
        else if (is_own || op_is_dead(op))
            rewriter_erase_op(rw, op);
        else if (guard_of(op).condition)
            drop_unused_results(rw, op);
        else if (op_is(op, SCF_FOR))
            rename_after(for_induction(op), "check");
    }
    vec_free(&ops);
}

static void remove_guards(Rewriter *rw, const Op *nest)
{
    OpVec ops = users_first(nest);
    for (size_t i = 1; i < ops.count; i++) {
        Op *op = ops.items[i];
        if (op_is_erased(op))
            continue;
        bool is_guard = guard_of(op).condition != NULL;
        if (is_guard && op->region_count != 0 && passing_branch(op))
            replace_op_with_block(rw, op, passing_branch(op), NO_VALUES);
        else if (is_guard || op_is_dead(op))
            rewriter_erase_op(rw, op);
    }
    vec_free(&ops);
}

void detach_stage(LoopEditor *editor, PipelineStage *stage)
{
    Rewriter *rw = editor->rw;
    keep_as_written(editor, stage->nests.items[0].op, stage->last);
    merge_versions(rw, stage);
    rewriter_before(rw, stage->nests.items[0].op);
    for (size_t i = 0; i < stage->retained.count; i++)
        build_retain(rw, stage->retained.items[i]);
    rewriter_after(rw, stage->last);
    for (size_t i = 0; i < stage->retained.count; i++)
        build_release(rw, stage->retained.items[i]);
    for (size_t i = 0; i < stage->deferred.count; i++)
        rewriter_move(rw, stage->deferred.items[i]);
    for (size_t i = 0; i < stage->nests.count; i++) {
        if (!stage->nests.items[i].may_panic)
            continue;
        leave_guards_behind(rw, stage, stage->nests.items[i].op);
        remove_guards(rw, stage->nests.items[i].op);
    }
}

/* ---- The array ---- */

static void erase_uses(Rewriter *rw, const Value *value)
{
    while (value->first_use) {
        Op *user = value->first_use->op;
        int64_t dimension;
        if (op_is(user, MEMREF_DIM) && value_constant_int(op_operand(user, 1), &dimension)) {
            rewriter_before(rw, user);
            Value *size = build_mixed(rw, buffer_size(value, (size_t)dimension).size);
            rewriter_replace_op(rw, user, VALUES(size));
            continue;
        }
        for (size_t i = 0; i < user->result_count; i++)
            erase_uses(rw, op_result(user, i));
        rewriter_erase_op(rw, user);
    }
}

/* An extent such as `n - 2` may be negative, and making the array then panics. */
static void keep_size_check(Rewriter *rw, Op *create)
{
    Values extents = op_named_operands(create, "extents");
    rewriter_before(rw, create);
    double limit = (double)LARGEST_ARRAY_BYTES /
                   (double)MAX(array_fixed_bytes(op_result_type(create)->element), 1);
    Value *holds = build_product_at_most(rw, extents, limit);
    for (size_t i = 0; i < extents.count; i++) {
        Value *is_size = build_cmpi(rw, CMPI_SGE, values_at(extents, i), build_index(rw, 0));
        holds = build_binary(rw, ARITH_ANDI, holds, is_size);
    }
    build_fail_unless(rw, holds, ARRAY_TOO_LARGE, op_string_attr(create, "place"));
}

void finish_stage(Rewriter *rw, const PipelineStage *stage)
{
    Op *maker = value_op(stage->array);
    if (op_is(maker, REUSSIR_RC_CREATE) && op_named_operands(maker, "extents").count != 0)
        keep_size_check(rw, maker);
    erase_uses(rw, stage->array);
    rewriter_erase_op(rw, maker);
    /* Neighbouring elements share much of their work, and equal windows get equal bounds. */
    for (size_t i = 0; i < stage->consumers.count; i++)
        eliminate_common_subexpressions(rw, stage->consumers.items[i]);
}
