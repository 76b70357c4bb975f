#include "passes/greedy.h"

#include "ir/effects.h"
#include "ir/fold.h"
#include "ir/interfaces/destination.h"
#include "passes/buffer_views.h"
#include "passes/constant_pool.h"
#include "passes/simplify_blocks.h"

enum {
    DEFAULT_ITERATIONS = 10,
    SMALL_OP_SIZE = 24, /* Ops nested in it. */
    /* More rewrites than this mean that some patterns undo each other. */
    REWRITES_PER_OP = 256,
    LEAST_REWRITES = 10000,
};

/* ---- Pattern sets ---- */

static void add_entry(PatternSet *set, PatternEntry entry)
{
    const OpDef *root = entry.pattern.root;
    size_t last = root ? (size_t)map_get_int(&set->first_for_root, root) : set->first_for_any;
    vec_push(&set->entries, entry);
    while (last != 0 && set->entries.items[last - 1].next != 0)
        last = set->entries.items[last - 1].next;
    if (last != 0)
        set->entries.items[last - 1].next = set->entries.count;
    else if (root)
        map_put_int(&set->first_for_root, root, (int64_t)set->entries.count);
    else
        set->first_for_any = set->entries.count;
}

void pattern_set_add_one(PatternSet *set, Pattern pattern)
{
    add_entry(set, (PatternEntry){.pattern = pattern});
}

void pattern_set_add(PatternSet *set, const Pattern *patterns)
{
    for (; patterns && patterns->name; patterns++)
        pattern_set_add_one(set, *patterns);
}

void pattern_set_add_bound(PatternSet *set, const OpDef *root, const char *name,
                           BoundRewrite rewrite, const void *data)
{
    add_entry(set, (PatternEntry){{.root = root, .name = name}, .bound = rewrite, .data = data});
}

void pattern_set_remove(PatternSet *set, bool (*rewrite)(Rewriter *rw, Op *op))
{
    PatternSet kept = {0};
    for (size_t i = 0; i < set->entries.count; i++) {
        PatternEntry entry = set->entries.items[i];
        entry.next = 0;
        if (entry.pattern.rewrite != rewrite)
            add_entry(&kept, entry);
    }
    pattern_set_free(set);
    *set = kept;
}

void pattern_set_free(PatternSet *set)
{
    vec_free(&set->entries);
    map_free(&set->first_for_root);
    set->first_for_any = 0;
}

/* ---- The worklist ---- */

typedef struct Driver {
    Listener listener;
    Rewriter *rw;
    Op *root;
    GreedyOptions options;
    const PatternSet *patterns;
    OpVec worklist; /* A stack. */
    /* The large ops that enclose a changed op. They wait until the worklist is empty, so that each
     * is visited once for many changes inside it. */
    OpVec enclosing;
    Map is_enclosing;
    const Op *last_noted; /* The parent of the latest change in this rewrite, which is queued. */
    Map loop_headers;     /* The targets of back edges when this iteration began. */
    ValueVec folded;
    /* Of all iterations together. At the limit, an iteration goes on with folds alone. */
    size_t rewrites, rewrite_limit;
} Driver;

static bool is_small(const Op *root)
{
    const Op *op = root;
    for (size_t i = 0; op && i <= SMALL_OP_SIZE; i++)
        op = op_next_preorder(op, root);
    return !op;
}

/* Whether `op` is inside the root. If so, queues the ops between the two for another visit. */
static bool note_enclosing(Driver *self, const Op *op)
{
    Op *parent = op_parent(op);
    if (!parent || parent == self->root || parent == self->last_noted ||
        map_has(&self->is_enclosing, parent))
        return parent != NULL;
    if (!note_enclosing(self, parent))
        return false;
    if (is_small(parent)) {
        op_push_once(&self->worklist, parent);
    } else {
        map_add(&self->is_enclosing, parent);
        vec_push(&self->enclosing, parent);
    }
    self->last_noted = parent;
    return true;
}

static void revisit(Listener *listener, Op *op)
{
    Driver *self = (Driver *)listener;
    if (note_enclosing(self, op))
        op_push_once(&self->worklist, op);
}

/* Whether the value has at most one use left once the op of `leaving` is erased. That op may use
 * the value many times, so this is true only for the first of its uses in the list. */
static bool leaves_one_use(const Use *leaving)
{
    size_t others = 0;
    bool is_first = false;
    FOR_EACH_USE (use, leaving->value) {
        is_first |= use == leaving;
        if (use->op == leaving->op ? !is_first : ++others > 1)
            return false;
    }
    return true;
}

/* An op whose result is left with one use or none may now fold or be dead. */
static void revisit_producers(Listener *listener, Op *op)
{
    note_enclosing((Driver *)listener, op);
    for (size_t i = 0; i < op->operand_count; i++) {
        Op *producer = value_op(op_operand(op, i));
        if (producer && leaves_one_use(&op_uses(op)[i]))
            revisit(listener, producer);
    }
}

static Op *pop(Driver *self)
{
    self->last_noted = NULL;
    if (self->worklist.count == 0) {
        for (size_t i = 0; i < self->enclosing.count; i++)
            op_push_once(&self->worklist, self->enclosing.items[i]);
        self->enclosing.count = 0;
        map_free(&self->is_enclosing);
    }
    return self->worklist.count == 0 ? NULL : vec_pop(&self->worklist);
}

/* Pools the constants, and puts all ops on the worklist. */
static void seed_worklist(Driver *self)
{
    OpVec ops = {0};
    map_clear(&self->loop_headers);
    FOR_EACH_NESTED_OP (op, self->root) {
        /* In unreachable blocks an op may use its own result, which no pattern expects. */
        for (size_t i = 0; i < op->region_count; i++) {
            if (op_region(op, i)->first == op_region(op, i)->last)
                continue;
            erase_unreachable_blocks(self->rw, op_region(op, i));
            find_loop_headers(op_region(op, i), &self->loop_headers);
        }
        if (self->options.top_down)
            vec_push(&ops, op);
    }
    if (!self->options.top_down)
        op_collect(self->root, NULL, &ops);

    ConstantPool pool = {.root = self->root};
    for (size_t i = 0; i < ops.count; i++)
        if (ops.items[i] != self->root && op_has_trait(ops.items[i], CONSTANT_LIKE))
            constant_pool_add(&pool, self->rw, ops.items[i]);
    constant_pool_free(&pool);

    self->worklist.count = 0;
    for (size_t i = 0; i < ops.count; i++) {
        Op *op = ops.items[self->options.top_down ? ops.count - 1 - i : i];
        if (op != self->root)
            op_push_once(&self->worklist, op);
    }
    if (self->rewrite_limit == 0)
        self->rewrite_limit = LEAST_REWRITES + (REWRITES_PER_OP * ops.count);
    vec_free(&ops);
}

/* ---- Rewriting ---- */

static bool try_chain(Rewriter *rw, const PatternSet *set, size_t first, Op *op)
{
    for (size_t number = first; number != 0; number = set->entries.items[number - 1].next) {
        const PatternEntry *entry = &set->entries.items[number - 1];
        rewriter_before(rw, op);
        if (entry->bound ? entry->bound(rw, op, entry->data) : entry->pattern.rewrite(rw, op))
            return true;
    }
    return false;
}

static bool try_patterns(Rewriter *rw, const PatternSet *set, Op *op)
{
    const Map *first = &set->first_for_root;
    return try_chain(rw, set, (size_t)map_get_int(first, op_def(op)), op) ||
           (OP_INTERFACE(op, Destination) &&
            try_chain(rw, set, (size_t)map_get_int(first, ANY_DESTINATION_OP), op)) ||
           try_chain(rw, set, set->first_for_any, op);
}

static bool try_fold(Driver *self, Op *op)
{
    rewriter_before(self->rw, op);
    self->folded.count = 0;
    if (!fold_op(self->rw, op, &self->folded))
        return normalize_op(self->rw, op);
    rewriter_replace_op(self->rw, op, VALUES_IN(self->folded));
    return true;
}

/* A loop header that is left with one incoming edge may have lost its entry edge. Merging it with
 * the latch would then make ops use their own results. So the merge waits for the next iteration,
 * which starts by erasing unreachable blocks. */
static bool may_close_dead_loop(const Driver *self, const Op *op)
{
    return op->successor_count == 1 && value_has_one_use(&op_successor(op, 0)->label) &&
           map_has(&self->loop_headers, op_successor(op, 0));
}

static bool drain_worklist(Driver *self)
{
    bool changed = false;
    int64_t budget = self->options.max_rewrites > 0 ? self->options.max_rewrites : INT64_MAX;
    for (Op *op = pop(self); op && budget > 0; op = pop(self)) {
        if (op_is_erased(op) || !op->block || may_close_dead_loop(self, op))
            continue;
        if (op_is_dead(op)) {
            rewriter_erase_op(self->rw, op);
            changed = true;
        } else if (try_fold(self, op)) {
            changed = true;
        } else if (self->rewrites < self->rewrite_limit &&
                   try_patterns(self->rw, self->patterns, op)) {
            changed = true;
            budget--;
            self->rewrites++;
            if (!op_is_erased(op))
                op_push_once(&self->worklist, op);
        }
    }
    return changed;
}

static bool simplify_blocks(Driver *self, Region *region)
{
    bool changed = erase_unreachable_blocks(self->rw, region);
    if (!self->options.keep_blocks)
        changed |= erase_dead_values(self->rw, region);
    return (self->options.merge_blocks && merge_similar_blocks(self->rw, region)) || changed;
}

static bool simplify_all_blocks(Driver *self)
{
    bool changed = false;
    FOR_EACH_NESTED_OP (op, self->root)
        for (size_t i = 0; i < op->region_count; i++)
            if (op_region(op, i)->first != op_region(op, i)->last)
                changed |= simplify_blocks(self, op_region(op, i));
    return changed;
}

static bool run_iteration(Driver *self)
{
    seed_worklist(self);
    rewriter_push_listener(self->rw, &self->listener);
    bool changed = drain_worklist(self);
    rewriter_pop_listener(self->rw);
    return simplify_all_blocks(self) || changed;
}

/* A lowering that has multiplied the ops earns more rewrites. */
static bool may_go_on(Driver *self)
{
    if (self->rewrites < self->rewrite_limit)
        return true;
    self->rewrite_limit = REWRITES_PER_OP * op_count_nested(self->root);
    return self->rewrite_limit >= 2 * self->rewrites;
}

static bool run_to_fixed_point(Rewriter *rw, Op *root, const PatternSet *patterns,
                               GreedyOptions options, bool *changed)
{
    Driver self = {
        .listener = {.inserted = revisit, .modified = revisit, .erasing = revisit_producers},
        .rw = rw,
        .root = root,
        .options = options,
        .patterns = patterns,
    };
    int64_t limit = options.max_iterations == 0 ? DEFAULT_ITERATIONS : options.max_iterations;
    int64_t busy_iterations = 0;
    while (busy_iterations != limit && run_iteration(&self)) {
        busy_iterations++;
        limit = may_go_on(&self) ? limit : busy_iterations;
    }
    if (changed)
        *changed = busy_iterations != 0;

    vec_free(&self.worklist);
    vec_free(&self.enclosing);
    map_free(&self.is_enclosing);
    map_free(&self.loop_headers);
    vec_free(&self.folded);
    return busy_iterations != limit;
}

static OpVec protect_reads(Rewriter *rw, Op *root)
{
    Analysis analysis = {.payload = root};
    while (op_parent(analysis.payload))
        analysis.payload = op_parent(analysis.payload);
    OpVec snapshots = take_snapshots(*rw, &analysis, root);
    analysis_free(&analysis);
    return snapshots;
}

bool apply_patterns_greedily(Rewriter *rw, Op *root, const PatternSet *patterns,
                             GreedyOptions options, bool *changed)
{
    OpVec snapshots = protect_reads(rw, root);
    bool has_converged = run_to_fixed_point(rw, root, patterns, options, changed);
    release_snapshots(rw, snapshots);
    return has_converged;
}

bool apply_and_free_patterns(Rewriter *rw, Op *root, PatternSet *patterns, GreedyOptions options)
{
    bool has_converged = apply_patterns_greedily(rw, root, patterns, options, NULL);
    pattern_set_free(patterns);
    return has_converged;
}
