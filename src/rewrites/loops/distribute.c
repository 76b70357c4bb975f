/* Loop distribution. A *statement* is a carried value, or an op that cannot be repeated, such as a
 * store or an inner loop, together with the ops that compute its operands. Statements that depend
 * on each other in a cycle form a group, and each group gets a loop. */
#include "analysis/names.h"
#include "dialect/memref/memref.h"
#include "dialect/scf/scf.h"
#include "ir/effects.h"
#include "rewrites/loops/bands.h"
#include "rewrites/loops/nest.h"
#include "rewrites/loops/ordering.h"
#include "rewrites/loops/scalars.h"
#include "rewrites/loops/scheduling.h"
#include "rewrites/loops/statements.h"
#include "rewrites/loops/trial.h"
#include "support/graph.h"

enum {
    MAX_STATEMENTS = 500,
};

typedef struct Statement {
    Vertex vertex;
    Op *op;           /* For a carried value, the loop's terminator. */
    size_t carried;   /* Which one that is. */
    Map ops;          /* Those of the loop's body that it runs. */
    ValueVec imports; /* The values that it takes from other statements. */
    VertexVec needs;  /* The statements whose loops must not come after its own. */
    Map needed;       /* The same as a set. */
    size_t group;
} Statement;

typedef struct Distribution {
    LoopEditor *editor;
    Op *root, *loop;
    /* If not 0, the aim is to leave each nest of this depth alone in its loop. */
    size_t depth;
    VEC(Statement) statements;
    Map makers; /* From a value to the statement that makes it. */
    size_t group_count;
    Map buffers; /* From a value that another group needs to its expansion. */
} Distribution;

#define FOR_EACH_STATEMENT(statement, plan)                                           \
    for (Statement * (statement) = (plan)->statements.items;                          \
         (size_t)((statement) - (plan)->statements.items) < (plan)->statements.count; \
         (statement)++)

/* ---- Statements ---- */

static bool is_recomputed(const Distribution *plan, const Op *op)
{
    FOR_EACH_NESTED_OP (nested, op)
        if (op_has_trait(nested, LOOP_LIKE) || op_has_trait(nested, CALL_LIKE))
            return false;
    return op_effects(op) == 0 ||
           (plan->depth == 0 && op_has_uses(op) && is_repeatable(plan->editor, op));
}

static void list_statements(Distribution *plan)
{
    Op *yield = for_yield(plan->loop);
    FOR_EACH_OP (op, for_body(plan->loop))
        if (op != yield && !is_recomputed(plan, op))
            vec_push(&plan->statements, (Statement){.op = op});
    for (size_t i = 0; i < yield->operand_count; i++)
        vec_push(&plan->statements, (Statement){.op = yield, .carried = i});
    FOR_EACH_STATEMENT(statement, plan)
    {
        if (statement->op == yield)
            map_put(&plan->makers, values_at(for_iter_args(plan->loop), statement->carried),
                    statement);
        for (size_t i = 0; i < statement->op->result_count; i++)
            map_put(&plan->makers, op_result(statement->op, i), statement);
    }
}

static void add_need(Statement *statement, Statement *earlier)
{
    if (statement != earlier && map_add(&statement->needed, earlier))
        vec_push(&statement->needs, &earlier->vertex);
}

static void include_op(Distribution *plan, Statement *statement, const Op *op);

static void include_value(Distribution *plan, Statement *statement, Value *value)
{
    Statement *maker = map_get(&plan->makers, value);
    if (maker) {
        vec_push(&statement->imports, value);
        add_need(statement, maker);
        if (!can_expand(plan->root, plan->loop, value->type))
            add_need(maker, statement);
    } else if (value_op(value) && value_block(value) == for_body(plan->loop)) {
        include_op(plan, statement, value_op(value));
    }
}

static void include_op(Distribution *plan, Statement *statement, const Op *op)
{
    if (!map_add(&statement->ops, op))
        return;
    FOR_EACH_NESTED_OP (user, op)
        for (size_t i = 0; i < user->operand_count; i++)
            include_value(plan, statement, op_operand(user, i));
}

/* ---- The dependence graph ---- */

/* Calls `relate` on each pair of statements in which the two ops run, until that returns true. */
static bool any_pair(const Distribution *plan, const Op *first, const Op *second,
                     bool (*relate)(Statement *first, Statement *second))
{
    first = op_ancestor_in(first, for_body(plan->loop));
    second = op_ancestor_in(second, for_body(plan->loop));
    FOR_EACH_STATEMENT(a, plan)
    {
        if (!map_has(&a->ops, first))
            continue;
        FOR_EACH_STATEMENT(b, plan)
        if (a != b && map_has(&b->ops, second) && relate(a, b))
            return true;
    }
    return false;
}

static bool is_unrecorded(Statement *first, Statement *second)
{
    return !map_has(&second->needed, first);
}

static bool record(Statement *first, Statement *second)
{
    add_need(second, first);
    return false;
}

static bool is_reversed(Statement *first, Statement *second)
{
    return second->group < first->group;
}

static bool may_run_in_order(const Distribution *plan, Model *model, const Op *first,
                             const Op *second)
{
    Linear least = linear_constant(op_comes_before(first, second) ? -1 : 0);
    return try_below(model, least, loop_distance(model, plan->loop));
}

/* Swaps nothing, but records each dependence that no run-time test could rule out. */
static bool record_dependence(const Reordering *self, Model *model, const Access *first,
                              const Access *second)
{
    const Distribution *plan = self->data;
    Assumption ignored;
    if (!model->subscripts_may_wrap && any_pair(plan, first->op, second->op, is_unrecorded) &&
        accesses_interfere(plan->editor->analysis, first, second, &ignored) == ALIAS_MAY &&
        may_run_in_order(plan, model, first->op, second->op))
        any_pair(plan, first->op, second->op, record);
    return false;
}

static bool groups_swap(const Reordering *self, Model *model, const Access *first,
                        const Access *second)
{
    return any_pair(self->data, first->op, second->op, is_reversed) &&
           may_run_in_order(self->data, model, first->op, second->op);
}

/* A statement stays behind each guard that may protect it, unless it repeats that guard. */
static void record_guard(Distribution *plan, const Op *guard)
{
    FOR_EACH_STATEMENT(guarding, plan)
    {
        if (!map_has(&guarding->ops, guard))
            continue;
        FOR_EACH_STATEMENT(later, plan)
        if (op_is_before(guard, later->op) && !map_has(&later->ops, guard))
            add_need(later, guarding);
        return;
    }
}

/* Two statements of one iteration may end up far apart, so even its own buffers count. */
static bool compare_accesses(const Distribution *plan, Swaps *swaps)
{
    Reordering reordering = {{plan->loop, plan->loop}, swaps, true, .data = plan};
    return require_order_kept(plan->editor, &reordering);
}

static bool build_graph(Distribution *plan)
{
    Op *loop = plan->loop;
    list_statements(plan);
    if (plan->statements.count > MAX_STATEMENTS)
        return refuse(plan->editor, loop, "this loop has more than %d statements", MAX_STATEMENTS);
    FOR_EACH_STATEMENT(statement, plan)
    {
        if (statement->op == for_yield(loop))
            include_value(plan, statement, values_at(for_yielded(loop), statement->carried));
        else
            include_op(plan, statement, statement->op);
    }
    FOR_EACH_OP (op, for_body(loop))
        if (find_guard_in(plan->editor, op))
            record_guard(plan, op);
    return compare_accesses(plan, record_dependence);
}

/* ---- Groups ---- */

static Vertex *needed_at(const Vertex *vertex, size_t edge)
{
    const Statement *statement = (const Statement *)vertex;
    return edge < statement->needs.count ? statement->needs.items[edge] : NULL;
}

static bool wants_own_loop(const Distribution *plan, const Vertex *component)
{
    FOR_EACH_STATEMENT(statement, plan)
    if (statement->vertex.component == component && nest_depth(statement->op) >= plan->depth)
        return true;
    return false;
}

/* The groups keep the order of the text, as far as the dependences allow. */
static void form_groups(Distribution *plan)
{
    VertexVec order = {0};
    FOR_EACH_STATEMENT(statement, plan)
    if (!statement->vertex.component)
        graph_search(&statement->vertex, needed_at, &order);
    bool is_closed = true;
    for (size_t i = 0; i < order.count; i++) {
        Vertex *vertex = order.items[i];
        if (vertex->component != vertex)
            continue;
        bool is_alone = wants_own_loop(plan, vertex);
        plan->group_count += is_alone || is_closed;
        is_closed = is_alone;
        ((Statement *)vertex)->group = plan->group_count - 1;
    }
    FOR_EACH_STATEMENT(statement, plan)
    statement->group = ((Statement *)statement->vertex.component)->group;
    vec_free(&order);
}

/* ---- Rewriting ---- */

static size_t group_making(const Distribution *plan, const Value *value)
{
    return ((const Statement *)map_get(&plan->makers, value))->group;
}

static void expand_imports(Distribution *plan, const Statement *statement)
{
    for (size_t i = 0; i < statement->imports.count; i++) {
        Value *value = statement->imports.items[i];
        if (group_making(plan, value) == statement->group || map_has(&plan->buffers, value))
            continue;
        Value *buffer = build_expansion(plan->editor, plan->root, plan->loop, value->type);
        name_after(buffer, value, "all");
        map_put(&plan->buffers, value, buffer);
    }
}

/* The loop of one group, while it is being filled. */
typedef struct PartBuilder {
    const Distribution *plan;
    size_t group;
    Op *loop;
    Map mapping;
    ValueVec subscripts;
} PartBuilder;

static Values part_subscripts(PartBuilder *part)
{
    if (part->subscripts.count == 0)
        build_expansion_subscripts(part->plan->editor->rw, part->plan->root, part->loop,
                                   &part->subscripts);
    return VALUES_IN(part->subscripts);
}

static void load_imports(PartBuilder *part, const Statement *statement)
{
    for (size_t i = 0; i < statement->imports.count; i++) {
        Value *value = statement->imports.items[i];
        if (group_making(part->plan, value) != part->group && !map_has(&part->mapping, value))
            map_put(&part->mapping, value,
                    build_load(part->plan->editor->rw, map_get(&part->plan->buffers, value),
                               part_subscripts(part)));
    }
}

static void store_exports(PartBuilder *part, Values values)
{
    for (size_t i = 0; i < values.count; i++) {
        Value *value = values_at(values, i), *buffer = map_get(&part->plan->buffers, value);
        if (buffer && group_making(part->plan, value) == part->group)
            build_store(part->plan->editor->rw, map_get(&part->mapping, value), buffer,
                        part_subscripts(part));
    }
}

static bool runs_op(const PartBuilder *part, const Op *op)
{
    FOR_EACH_STATEMENT(statement, part->plan)
    if (statement->group == part->group && map_has(&statement->ops, op))
        return true;
    return false;
}

/* Appends those of `all`, one for each carried value, that belong to the group. */
static void pick_carried(const PartBuilder *part, Values all, ValueVec *picked)
{
    picked->count = 0;
    for (size_t i = 0; i < all.count; i++)
        if (group_making(part->plan, values_at(for_iter_args(part->plan->loop), i)) == part->group)
            vec_push(picked, values_at(all, i));
}

static void fill_part(PartBuilder *part)
{
    Rewriter *rw = part->plan->editor->rw;
    const Op *loop = part->plan->loop;
    rewriter_at_start(rw, for_body(part->loop));
    FOR_EACH_STATEMENT(statement, part->plan)
    if (statement->group == part->group)
        load_imports(part, statement);
    store_exports(part, for_iter_args(loop));
    FOR_EACH_OP (op, for_body(loop)) {
        if (!runs_op(part, op))
            continue;
        rewriter_clone(rw, op, &part->mapping);
        store_exports(part, op_results(op));
    }
}

static Op *build_part(const Distribution *plan, size_t group)
{
    Rewriter *rw = plan->editor->rw;
    Op *loop = plan->loop;
    PartBuilder part = {.plan = plan, .group = group};
    ValueVec values = {0};
    pick_carried(&part, for_inits(loop), &values);
    rewriter_before(rw, loop);
    part.loop = build_for_like(rw, loop, for_lower(loop), for_upper(loop), for_step(loop),
                               VALUES_IN(values));
    value_copy_names(for_induction(part.loop), for_induction(loop));
    map_put(&part.mapping, for_induction(loop), for_induction(part.loop));
    pick_carried(&part, for_iter_args(loop), &values);
    values_copy_names(for_iter_args(part.loop), VALUES_IN(values));
    map_values(&part.mapping, VALUES_IN(values), for_iter_args(part.loop));
    fill_part(&part);

    pick_carried(&part, for_yielded(loop), &values);
    for (size_t i = 0; i < values.count; i++)
        values.items[i] = mapped_value(&part.mapping, values.items[i]);
    if (values.count != 0)
        build_yield(rw, VALUES_IN(values));
    pick_carried(&part, op_results(loop), &values);
    for (size_t i = 0; i < values.count; i++) {
        value_pass_names(values.items[i], op_result(part.loop, i));
        rewriter_replace_uses(rw, values.items[i], op_result(part.loop, i));
    }
    vec_free(&values);
    vec_free(&part.subscripts);
    map_free(&part.mapping);
    return part.loop;
}

static bool distribute(Distribution *plan, OpVec *parts)
{
    Op *loop = plan->loop;
    if (!build_graph(plan))
        return false;
    form_groups(plan);
    if (plan->group_count <= 1) {
        vec_push(parts, loop);
        return true;
    }
    if (!compare_accesses(plan, groups_swap) || !spend_on_copies(plan->editor, loop, 1))
        return false;
    FOR_EACH_STATEMENT(statement, plan)
    expand_imports(plan, statement);
    for (size_t group = 0; group < plan->group_count; group++) {
        Op *part = build_part(plan, group);
        vec_push(parts, part);
    }
    rewriter_erase_op(plan->editor->rw, loop);
    return true;
}

bool distribute_around_nests(LoopEditor *editor, Op *root, Op *loop, size_t depth, OpVec *parts)
{
    Distribution plan = {.editor = editor, .root = root, .loop = loop, .depth = depth};
    bool is_done = distribute(&plan, parts);
    FOR_EACH_STATEMENT(statement, &plan)
    {
        map_free(&statement->ops);
        vec_free(&statement->imports);
        vec_free(&statement->needs);
        map_free(&statement->needed);
    }
    vec_free(&plan.statements);
    map_free(&plan.makers);
    map_free(&plan.buffers);
    return is_done;
}

bool loop_distribute(LoopEditor *editor, Op *loop, size_t count, OpVec *parts)
{
    if (!require_counted_loop(editor, loop))
        return false;
    size_t before = parts->count;
    Trial trial = trial_begin(editor, loop);
    bool is_done = distribute_around_nests(editor, trial.copy, trial.copy, 0, parts);
    size_t found = parts->count - before;
    if (is_done && count != 0 && found != count)
        is_done = refuse(editor, loop, "the dependences leave %zu %s of statements here, not %zu",
                         found, found == 1 ? "group" : "groups", count);
    if (trial_end(&trial, is_done))
        return true;
    parts->count = before;
    return false;
}
