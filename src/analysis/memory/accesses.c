#include "analysis/memory/accesses.h"

#include "analysis/integers/guards.h"
#include "analysis/memory/releases.h"
#include "dialect/memref/memref.h"
#include "dialect/vector/vector.h"
#include "ir/effects.h"
#include "ir/function.h"
#include "ir/interfaces/destination.h"
#include "ir/interfaces/ownership.h"

enum {
    MAX_CALL_DEPTH = 32,
};

typedef struct Collector {
    Analysis *analysis;
    const Op *root, *start;
    unsigned call_depth;
    AccessVec *accesses;
} Collector;

/* The accesses of a function that are visible to its caller. Each has one origin: an argument, a
 * global, or an unknown one. */
typedef struct Summary {
    AccessVec accesses;
    bool is_complete;
} Summary;

static void collect(Collector *collector);

static void add(Collector *collector, const Op *op, AccessKind kind, bool writes,
                const Value *buffer)
{
    Origins origins =
        buffer ? origins_of(collector->analysis, buffer, collector->start) : ANY_ORIGIN;
    vec_push(collector->accesses, (Access){op, kind, writes, origins, NULL});
}

/* ---- Calls ---- */

static void add_to_summary(Arena *arena, Summary *summary, const Access *access, Origin origin)
{
    if (origin.kind == ORIGIN_ALLOCATION)
        return;
    origin.distinct = NULL;
    if (origin.kind != ORIGIN_ARGUMENT)
        origin.value = NULL;
    AccessKind kind = access->kind >= ACCESS_REFERENCE_COUNT ? access->kind : ACCESS_BUFFER;
    for (size_t i = 0; i < summary->accesses.count; i++) {
        Access *known = &summary->accesses.items[i];
        Origin other = known->origins.items[0];
        if (known->kind == kind && other.value == origin.value && other.global == origin.global) {
            known->writes |= access->writes;
            known->origins.may_stray |= access->origins.may_stray;
            return;
        }
    }
    Origins origins = {.items = {origin}, .count = 1, .may_stray = access->origins.may_stray};
    vec_push_in(arena, &summary->accesses, (Access){NULL, kind, access->writes, origins, NULL});
}

static const Summary *summarize(Collector *caller, const Op *function)
{
    Analysis *analysis = caller->analysis;
    Summary *summary = map_get(&analysis->callee_accesses, function);
    if (summary)
        return summary;
    summary = ARENA_NEW(&analysis->callee_arena, Summary);
    map_put(&analysis->callee_accesses, function, summary);

    AccessVec accesses = {0};
    FOR_EACH_BLOCK (block, op_region(function, 0))
        FOR_EACH_OP (op, block)
            collect(&(Collector){analysis, op, NULL, caller->call_depth + 1, &accesses});
    for (size_t i = 0; i < accesses.count; i++)
        for (size_t k = 0; k < accesses.items[i].origins.count; k++)
            add_to_summary(&analysis->callee_arena, summary, &accesses.items[i],
                           accesses.items[i].origins.items[k]);
    vec_free(&accesses);
    summary->is_complete = true;
    return summary;
}

static bool passes_only_numbers(const Op *call)
{
    for (size_t i = 0; i < call->operand_count; i++)
        if (!type_is_number(op_operand(call, i)->type))
            return false;
    return true;
}

/* Returns false if the callee's effects are unknown. */
static bool add_call(Collector *collector, const Op *call)
{
    const Op *callee = analysis_callee(collector->analysis, call);
    if (!callee || collector->call_depth == MAX_CALL_DEPTH)
        return false;
    const Summary *summary = summarize(collector, callee);
    /* A self call that passes no buffer adds no effect beyond the function's own. */
    if (!summary->is_complete)
        return op_contains(callee, call) && passes_only_numbers(call);

    for (size_t i = 0; i < summary->accesses.count; i++) {
        Access access = summary->accesses.items[i];
        const Value *argument = access.origins.items[0].value;
        access.op = call;
        if (argument)
            access.origins =
                origins_of(collector->analysis, values_at(call_arguments(call), argument->index),
                           collector->start);
        access.origins.may_stray |= summary->accesses.items[i].origins.may_stray;
        vec_push(collector->accesses, access);
    }
    return true;
}

/* ---- Other ops ---- */

/* Whether the op is a release that only undoes a retain of the same iteration. Any other release
 * may free the box and its contents. */
static bool undoes_retain(const Collector *collector, const Op *op)
{
    const Value *box = op_releases(op);
    return box && op_has_trait(collector->root, LOOP_LIKE) &&
           !value_is_inside(box, collector->root) &&
           retains_before_it_releases(collector->root, box);
}

bool op_is_load(const Op *op)
{
    if (op->result_count != 1 || op_own_effects(op) != EFFECT_READ || !op_is_plain_access(op))
        return false;
    const Type *vector = describe_access(op).vector;
    return op_result_type(op) == (vector ? vector : access_buffer(op)->type->element);
}

bool columns_between(Model *model, const Op *first, const Op *second, int64_t *columns)
{
    Values here = access_indices(first), there = access_indices(second);
    bool is_known = access_buffer(first) == access_buffer(second);
    *columns = 0;
    for (size_t i = 0; is_known && i < here.count; i++) {
        Linear from = model_read(model, values_at(here, i), ITERATION_SHARED, READ_SUBSCRIPT);
        Linear to = model_read(model, values_at(there, i), ITERATION_SHARED, READ_SUBSCRIPT);
        is_known = linear_to_int(linear_subtract(to, from), columns) &&
                   (*columns == 0 || i + 1 == here.count);
    }
    return is_known;
}

bool fills_whole_bytes(const Type *element)
{
    return type_is_number(element) && element->width >= 8 && is_power_of_two(element->width);
}

/* The offsets of a gather or a scatter count in memory, so in several dimensions they may land in
 * the gaps between a view's rows. */
static bool keeps_to_elements(const Op *op, const Value *buffer)
{
    if (op_is(op, VECTOR_GATHER) || op_is(op, VECTOR_SCATTER))
        return buffer->type->shape.count == 1;
    return op_is(op, MEMREF_COPY) || (op_inits(op).count != 0 && !op_accesses_elements(op));
}

static void add_declared(Collector *collector, const Op *op)
{
    size_t described = op_accesses_elements(op) ? describe_access(op).buffer_operand : SIZE_MAX;
    for (size_t i = 0; i < op->operand_count; i++) {
        unsigned marks = op_operand_marks(op, i) & MEMORY_MARKS;
        /* A reference count changes with every retain, so reading one is ordered as a write is. */
        bool writes = marks != MARK_READ || op_inspects_reference_count(op);
        if (marks == 0)
            continue;
        const Value *buffer = op_operand(op, i);
        add(collector, op, i == described ? ACCESS_ELEMENT : ACCESS_BUFFER, writes, buffer);
        if (keeps_to_elements(op, buffer))
            vec_last(collector->accesses).within = buffer;
    }
    if (op_has_trait(op, WRITES_MEMORY))
        add(collector, op, ACCESS_UNKNOWN, true, NULL);
    else if (op_has_trait(op, READS_MEMORY))
        add(collector, op, ACCESS_BUFFER, false, NULL);
}

static void add_op(Collector *collector, const Op *op)
{
    unsigned effects = op_own_effects(op);
    if (op_borrows(op))
        add(collector, op, ACCESS_BORROW, false, op_borrows(op));
    if (effects == 0 || op_is_access_hint(op))
        return;
    const Value *counted = undoes_retain(collector, op) ? op_releases(op) : op_retains(op);
    if (op_may_panic(op))
        add(collector, op, ACCESS_PANIC, false, NULL);
    else if (counted)
        add(collector, op, ACCESS_REFERENCE_COUNT, false, counted);
    else if (!(effects & EFFECT_UNKNOWN))
        add_declared(collector, op);
    else if (op->successor_count == 0 && !(op_has_trait(op, CALL_LIKE) && add_call(collector, op)))
        add(collector, op, ACCESS_UNKNOWN, true, NULL);
}

static void collect(Collector *collector)
{
    const Op *root = collector->root;
    for (const Op *op = root; op;) {
        add_op(collector, op);
        /* The region of a terminator, as of scf.forall.in_parallel, only lists what it yields. */
        bool is_closed = op_has_trait(op, ISOLATED) || op_has_trait(op, TERMINATOR | NO_EFFECTS);
        op = is_closed ? op_next_skipping(op, root) : op_next_preorder(op, root);
    }
}

void collect_accesses(Analysis *analysis, const Op *root, const Op *start, AccessVec *accesses)
{
    collect(&(Collector){analysis, root, start, 0, accesses});
}

Aliasing accesses_interfere(Analysis *analysis, const Access *a, const Access *b,
                            Assumption *assumption)
{
    if (a->kind == ACCESS_PANIC || b->kind == ACCESS_PANIC || a->kind == ACCESS_BORROW ||
        b->kind == ACCESS_BORROW)
        return a->kind == ACCESS_UNKNOWN || b->kind == ACCESS_UNKNOWN ? ALIAS_MAY : ALIAS_NO;
    if (!a->writes && !b->writes)
        return ALIAS_NO;
    if (a->kind == ACCESS_REFERENCE_COUNT || b->kind == ACCESS_REFERENCE_COUNT)
        return a->kind == ACCESS_ELEMENT || b->kind == ACCESS_ELEMENT ? ALIAS_NO : ALIAS_MAY;
    return origins_alias(analysis, &a->origins, &b->origins, assumption);
}
