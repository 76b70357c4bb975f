/* Finding a stage: its array, the nests that fill it, and the reads that follow. */
#include "rewrites/stages/stage.h"

#include "analysis/dependence/dependence.h"
#include "analysis/integers/entry_values.h"
#include "analysis/memory/hazards.h"
#include "analysis/names.h"
#include "dialect/memref/memref.h"
#include "dialect/reussir/reussir.h"
#include "dialect/scf/scf.h"
#include "ir/effects.h"

void stage_free(PipelineStage *stage)
{
    for (size_t i = 0; i < stage->nests.count; i++)
        vec_free(&stage->nests.items[i].accesses);
    vec_free(&stage->updates);
    vec_free(&stage->nests);
    vec_free(&stage->reads);
    vec_free(&stage->consumers);
    vec_free(&stage->inputs);
    vec_free(&stage->deferred);
    vec_free(&stage->retained);
}

/* ---- The array and its uses ---- */

/* The first buffer from outside the nest that it writes, other than those of `except`; or NULL. */
static Value *find_written(const Op *nest, const Value *except)
{
    FOR_EACH_NESTED_OP (op, nest) {
        for (size_t i = 0; i < op->operand_count; i++) {
            Value *buffer = op_operand(op, i);
            if (buffer->type->kind == TYPE_MEMREF && (op_operand_marks(op, i) & MARK_WRITTEN) &&
                !op_is_access_hint(op) && first_version(buffer) != except &&
                !value_is_inside(first_version(buffer), nest))
                return buffer;
        }
    }
    return NULL;
}

Value *array_filled_by(const Op *nest)
{
    const Value *buffer = find_written(nest, NULL);
    return buffer && !find_written(nest, first_version(buffer)) ? first_version(buffer) : NULL;
}

bool stage_is_read_in(const Op *nest, const OpVec *loops)
{
    const Value *array = array_filled_by(nest);
    for (size_t i = 0; i < loops->count; i++)
        FOR_EACH_NESTED_OP (op, loops->items[i])
            if (op_accesses_elements(op) && first_version(access_buffer(op)) == array)
                return true;
    return false;
}

static bool is_temporary(const Value *array)
{
    const Op *maker = value_op(array);
    if (op_is(maker, REUSSIR_RC_CREATE))
        return is_array_placeholder(op_operand(maker, 0)) && !op_named_operand(maker, "token") &&
               !op_named_operand(maker, "region");
    return (op_is(maker, MEMREF_ALLOC) || op_is(maker, MEMREF_ALLOCA)) && !array->type->layout;
}

/* Whether finish_stage() can remove the use. */
static bool is_bookkeeping(const Op *op)
{
    int64_t dimension;
    if (op_is(op, MEMREF_DIM))
        return value_constant_int(op_operand(op, 1), &dimension) && dimension >= 0 &&
               (size_t)dimension < op_operand(op, 0)->type->shape.count;
    return op_retains(op) || plainly_released(op) || op_is(op, MEMREF_DEALLOC) ||
           op_is_access_hint(op);
}

/* Whether the access would touch the same elements if its subscripts were shifted into a smaller
 * buffer. A vector that runs past the end of a row would not. */
static bool can_redirect(LoopEditor *editor, const PipelineStage *stage, const Use *use)
{
    const Op *op = use->op;
    if (!op_accesses_elements(op))
        return false;
    ElementAccess access = describe_access(op);
    if (access.buffer_operand != use_index(use) || access.map || access.permutation ||
        access.stays_in_row || (access.vector && access.vector->shape.count != 1))
        return false;
    return !access.vector || type_is_reussir(stage->array->type) || stage_rank(stage) == 1 ||
           access.mask || !find_hazard(editor->analysis, op, op);
}

static bool refuse_use(LoopEditor *editor, const PipelineStage *stage, const Op *user)
{
    if (op_has_trait(user, TERMINATOR))
        return refuse(editor, user, "all of `%s` is needed here, so the array cannot go away",
                      stage->name);
    return refuse(
        editor, user,
        "'%s' uses `%s` here, but only plain loads and stores can follow a stage that moves",
        op_name(user), stage->name);
}

/* The op by which the use comes to a later version of its array, or NULL. */
static Op *update_at(const Use *use)
{
    Op *op = op_is(use->op, SCF_YIELD) ? op_parent(use->op) : use->op;
    return previous_version(op) ? op : NULL;
}

/* An update of an array that has a second owner makes a copy. */
static bool require_one_owner(LoopEditor *editor, const PipelineStage *stage)
{
    for (size_t i = 0; i <= stage->updates.count && stage->updates.count != 0; i++)
        FOR_EACH_USE (use, i == 0 ? stage->array : op_result(stage->updates.items[i - 1], 0))
            if (op_retains(use->op))
                return refuse(editor, use->op, "`%s` is updated, but is also kept as it is here",
                              stage->name);
    return true;
}

static bool collect_uses(LoopEditor *editor, PipelineStage *stage, const Value *value,
                         Map *accesses)
{
    FOR_EACH_USE (use, value) {
        Op *update = update_at(use);
        const Value *view = view_guarantees(use->op, VIEW_IS_IDENTITY) ? view_made_by(use) : NULL;
        if (update && previous_version(update) == value &&
            use->op->block != (op_is(update, SCF_IF) ? if_then(update) : NULL)) {
            vec_push(&stage->updates, update);
            view = op_result(update, 0);
        }
        if (view && !collect_uses(editor, stage, view, accesses))
            return false;
        if (view || update || is_bookkeeping(use->op))
            continue;
        if (!can_redirect(editor, stage, use))
            return refuse_use(editor, stage, use->op);
        map_add(accesses, use->op);
    }
    return true;
}

/* ---- Nests and reads ---- */

static bool add_statement(LoopEditor *editor, PipelineStage *stage, Op *statement, Map *accesses)
{
    OpVec found = {0};
    bool writes = false;
    FOR_EACH_NESTED_OP (op, statement) {
        if (!map_has(accesses, op))
            continue;
        map_remove(accesses, op);
        vec_push(&found, op);
        writes |= (op_own_effects(op) & EFFECT_WRITE) != 0;
    }
    if (writes) {
        vec_push(&stage->nests, (StageNest){.op = statement, .accesses = found});
        return !stage->last ||
               refuse(editor, statement, "this changes `%s` after it has been read", stage->name);
    }
    for (size_t i = 0; i < found.count; i++)
        vec_push(&stage->reads, found.items[i]);
    if (found.count != 0 && statement->region_count != 0)
        vec_push(&stage->consumers, statement);
    stage->last = found.count != 0 ? statement : stage->last;
    vec_free(&found);
    return true;
}

static bool sort_accesses(LoopEditor *editor, PipelineStage *stage, const Op *nest)
{
    Map accesses = {0};
    bool holds =
        collect_uses(editor, stage, stage->array, &accesses) && require_one_owner(editor, stage);
    while (previous_version(op_parent(nest)))
        nest = op_parent(nest);
    for (Op *op = nest->block->first; op && holds && accesses.count != 0; op = op->next)
        holds = add_statement(editor, stage, op, &accesses);
    if (holds && accesses.count != 0)
        holds = refuse(editor, nest,
                       "`%s` is also used outside the block of this loop; the stage is the "
                       "outermost loop that fills it",
                       stage->name);
    map_free(&accesses);
    return holds &&
           (stage->last || refuse(editor, nest, "nothing after this nest reads `%s`", stage->name));
}

/* ---- The effects of a nest ---- */

/* A small array that an iteration makes for itself can free only what the iteration put into it. */
static bool releases_own_array(const Op *op, const Op *scope)
{
    const Value *box = op_releases(op);
    return box && value_op_if(box, REUSSIR_RC_CREATE) && value_is_inside(box, scope) &&
           type_is_copy_on_write(box->type);
}

static bool is_own_access(const PipelineStage *stage, const Access *access)
{
    const Op *op = access->op;
    const Value *buffer = access->kind == ACCESS_ELEMENT ? access_buffer(op) : previous_version(op);
    return buffer && first_version(buffer) == stage->array;
}

/* Whether the access changes nothing that outlives one run of the body of `scope`. */
static bool leaves_no_trace(const Access *access, const Op *scope)
{
    return !access->writes || access_is_private(access, scope) ||
           releases_own_array(access->op, scope);
}

static bool is_integer_cast(const Op *op)
{
    return op_is(op, ARITH_INDEX_CAST) || op_is(op, ARITH_INDEX_CASTUI) || op_is(op, ARITH_EXTSI) ||
           op_is(op, ARITH_EXTUI) || op_is(op, ARITH_TRUNCI);
}

/* The value that the subscript is cast from, if that keeps its number; or else the subscript. */
static const Value *without_casts(Ranges *ranges, const Op *access, const Value *subscript)
{
    const Value *source = subscript;
    while (is_integer_cast(value_op(source)))
        source = op_operand(value_op(source), 0);
    if (source == subscript)
        return source;
    Model model = model_at(ranges, access);
    Linear before = model_read(&model, source, ITERATION_SHARED, READ_SIGNED);
    Linear after = model_read(&model, subscript, ITERATION_SHARED, READ_SIGNED);
    bool is_kept =
        model_proves_at_most(&model, before, after) && model_proves_at_most(&model, after, before);
    model_free(&model);
    return is_kept ? source : subscript;
}

/* The loop in the nest whose counter is the subscript of all its accesses, or NULL. */
static Op *find_filling_loop(Ranges *ranges, const StageNest *nest, size_t dimension)
{
    const Value *counter = NULL;
    for (size_t i = 0; i < nest->accesses.count; i++) {
        ElementAccess access = describe_access(nest->accesses.items[i]);
        const Value *subscript =
            without_casts(ranges, nest->accesses.items[i], values_at(access.operands, dimension));
        if ((counter && subscript != counter) || access_lane_dimension(&access, dimension) >= 0)
            return NULL;
        counter = subscript;
    }
    Op *loop = counter ? value_owner(counter) : NULL;
    bool fills = loop && op_is(loop, SCF_FOR) && counter == for_induction(loop) &&
                 op_contains(nest->op, loop) && loop->result_count == 0 &&
                 value_is_int(for_step(loop), 1) && !for_is_unsigned(loop) &&
                 value_is_known_before(for_lower(loop), nest->op) &&
                 value_is_known_before(for_upper(loop), nest->op);
    for (size_t i = 0; i < dimension; i++)
        fills &= nest->loops[i] != loop;
    return fills ? loop : NULL;
}

/* The nest holds a reference of its own to each array that it passes, so the callee can neither
 * change nor free it. */
static bool note_call(LoopEditor *editor, PipelineStage *stage, StageNest *nest, const Op *call)
{
    if (!op_has_trait(call, CALL_LIKE) ||
        !call_only_computes(editor->analysis, call, &nest->may_panic))
        return false;
    for (size_t i = 0; i < call->operand_count; i++) {
        const Value *array = op_operand(call, i);
        if (!type_is_copy_on_write(array->type))
            continue;
        Access read = {call, ACCESS_BUFFER,
                       .origins = origins_of(editor->analysis, array, stage->nests.items[0].op)};
        if (!access_is_private(&read, nest->op))
            vec_push(&stage->inputs, read);
    }
    return true;
}

static bool note_access(LoopEditor *editor, PipelineStage *stage, StageNest *nest,
                        const Access *access)
{
    if (is_own_access(stage, access) ||
        (access->writes && note_call(editor, stage, nest, access->op)))
        return true;
    if (!leaves_no_trace(access, nest->op))
        return refuse(editor, access->op,
                      "the nest that fills `%s` also has this effect, which must not be repeated",
                      stage->name);
    for (size_t i = 0; i < stage_rank(stage); i++) {
        const Op *loop = nest->loops[i];
        if (loop && op_contains(loop, access->op) && !leaves_no_trace(access, loop))
            nest->loops[i] = NULL;
    }
    nest->may_panic |= access->kind == ACCESS_PANIC;
    if (access->kind <= ACCESS_BUFFER && !access->writes && !access_is_private(access, nest->op))
        vec_push(&stage->inputs, *access);
    return true;
}

static bool study_nest(LoopEditor *editor, PipelineStage *stage, StageNest *nest)
{
    if (op_has_uses(nest->op) && !previous_version(nest->op))
        return refuse(editor, nest->op, "this nest yields a value as well as filling `%s`",
                      stage->name);
    for (size_t i = 0; i < stage_rank(stage); i++)
        nest->loops[i] = find_filling_loop(editor_ranges(editor), nest, i);
    AccessVec accesses = {0};
    collect_accesses(editor->analysis, nest->op, stage->nests.items[0].op, &accesses);
    bool holds = true;
    for (size_t i = 0; i < accesses.count && holds; i++)
        holds = note_access(editor, stage, nest, &accesses.items[i]);
    vec_free(&accesses);
    for (size_t i = 0; i < nest->accesses.count && holds && nest->may_panic; i++)
        if ((op_own_effects(nest->accesses.items[i]) & EFFECT_READ) &&
            !only_feeds_stores(nest->accesses.items[i], stage->array))
            holds = refuse(editor, nest->accesses.items[i],
                           "a guard in this nest may depend on what is read from `%s` here",
                           stage->name);
    return holds;
}

/* ---- The whole stage ---- */

bool find_stage(LoopEditor *editor, Op *nest, PipelineStage *stage)
{
    *stage = (PipelineStage){.buffer = nest->block ? find_written(nest, NULL) : NULL};
    if (!stage->buffer || !op_has_trait(nest, LOOP_LIKE))
        return refuse(editor, nest, "a stage is a loop nest that fills exactly one array");
    stage->array = first_version(stage->buffer);
    stage->name = buffer_name(stage->buffer);
    const Value *other = find_written(nest, stage->array);
    if (other)
        return refuse(
            editor, nest,
            "this nest writes both `%s` and `%s`, but a stage fills one array; move stages "
            "before you fuse them, and in a time loop take the inner nest with "
            "`transform.rrc.loop`",
            stage->name, buffer_name(other));
    if (!is_temporary(stage->array))
        return refuse(editor, nest, "`%s` is not a new array that this function makes for itself",
                      stage->name);
    if (!type_is_trivial(stage->buffer->type->element))
        return refuse(
            editor, nest,
            "the elements of `%s` hold boxes; those of a stage are numbers, or tuples and "
            "`[value]` records of numbers",
            stage->name);
    if (stage_rank(stage) > MAX_STAGE_RANK)
        return refuse(editor, nest, "a stage has at most %d dimensions", MAX_STAGE_RANK);
    if (!sort_accesses(editor, stage, nest))
        return false;
    if (stage->updates.count != 0)
        stage->buffer = access_buffer(stage->nests.items[0].accesses.items[0]);
    for (size_t i = 0; i < stage->nests.count; i++)
        if (!study_nest(editor, stage, &stage->nests.items[i]))
            return false;
    /* An array from outside a loop may hold what an earlier iteration left in it. */
    return value_block(stage->array) == stage_block(stage) || require_filled(editor, stage);
}
