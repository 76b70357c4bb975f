#include "passes/inline.h"

#include "ir/effects.h"
#include "ir/function.h"
#include "ir/interfaces/buffer.h"
#include "ir/parser.h"
#include "ir/symbols.h"
#include "passes/inline_call.h"
#include "passes/inline_stack.h"
#include "support/graph.h"

enum {
    DEFAULT_ITERATIONS = 4,
    BUDGET_OPS = 1000000,
    BUDGET_PER_OP = 32,
    RECURSIVE_BUDGET_OPS = 200, /* The budget is this plus the module's op count. */
    LONGEST_CALL_CHAIN = 100,   /* The most call sites that a location records. */
};

/* ---- The call graph ---- */

typedef struct Node {
    Vertex vertex; /* In the call graph. The function is recursive if this is in a cycle. */
    Op *function;
    VEC(struct Node *) references; /* To functions, by calls or otherwise, with repeats. */
    size_t use_count;
    size_t size, depth; /* Of its body, in ops and in levels of regions. */
    size_t call_chain;  /* The most calls that one of its ops has been inlined through. */
    size_t call_count;
    CallerFrame frame;
    bool holds_recursion;       /* It is, or has a copy of, a recursive function. */
    bool calls_indirectly;      /* If so, it may be recursive in a way that we cannot see. */
    bool uses_stack;            /* It may have something for stack_use_of() to find. */
    bool holds_unregistered_op; /* Such an op may depend on the function that it is in. */
} Node;

typedef VEC(Node *) Nodes;

typedef struct Inliner {
    Rewriter *rw;
    Op *root;
    InlineOptions options;
    SymbolTables tables;
    Arena arena;
    Map nodes;
    AttrVec symbols;
    size_t budget;           /* Ops that may still be copied. */
    size_t recursive_budget; /* The same, from recursive functions. */
    const Op *first_over_limit;
} Inliner;

/* Notes what one op of `user` refers to. `user` is NULL outside the functions. */
static void add_references(Inliner *self, Node *user, const Op *op)
{
    self->symbols.count = 0;
    symbol_collect_references(op->attrs, &self->symbols);
    for (size_t i = 0; i < self->symbols.count; i++) {
        const Op *symbol = symbol_resolve(&self->tables, op, self->symbols.items[i]);
        Node *node = symbol ? map_get(&self->nodes, symbol) : NULL;
        if (node)
            node->use_count++;
        if (node && user)
            vec_push_in(&self->arena, &user->references, node);
    }
}

static void drop_references(Node *node)
{
    while (node->references.count != 0)
        vec_pop(&node->references)->use_count--;
}

static void survey(Inliner *self, Node *node, const Op *op, size_t depth)
{
    op_prefetch_ahead(op);
    node->size++;
    node->holds_unregistered_op |= !op->info->dialect;
    node->uses_stack |= op_has_trait(op, CALL_LIKE) || op_takes_stack(op);
    node->call_count += op_has_trait(op, CALL_LIKE);
    node->calls_indirectly |= op_has_trait(op, CALL_LIKE) && !op_find_attr(op, "callee");
    node->depth = MAX(node->depth, depth);
    add_references(self, node, op);
    for (size_t i = 0; i < op->region_count; i++)
        FOR_EACH_BLOCK (block, op_region(op, i))
            FOR_EACH_OP (inner, block)
                survey(self, node, inner, depth + 1);
}

static void refresh_node(Inliner *self, Node *node)
{
    drop_references(node);
    node->size = node->depth = node->call_count = 0;
    node->holds_unregistered_op = false;
    node->uses_stack = op_has_attr(node->function, "arg_attrs");
    survey(self, node, node->function, 0);
}

static size_t count_references(const Node *user, const Node *used)
{
    size_t count = 0;
    for (size_t i = 0; i < user->references.count; i++)
        count += user->references.items[i] == used;
    return count;
}

static bool refers_to_others(const Node *user)
{
    for (size_t i = 0; i < user->references.count; i++)
        if (user->references.items[i] != user)
            return true;
    return false;
}

static Vertex *referenced(const Vertex *user, size_t edge)
{
    const Node *node = (const Node *)user;
    return edge < node->references.count ? &node->references.items[edge]->vertex : NULL;
}

/* Appends the functions, each after those that it refers to. */
static void put_in_order(Nodes nodes, Nodes *order)
{
    VertexVec found = {0};
    for (size_t i = 0; i < nodes.count; i++)
        graph_search(&nodes.items[i]->vertex, referenced, &found);
    for (size_t i = 0; i < found.count; i++) {
        vec_push(order, (Node *)found.items[i]);
        vec_last(order)->holds_recursion = found.items[i]->is_in_cycle;
    }
    vec_free(&found);
}

static bool has_body(const Op *op)
{
    return op_has_trait(op, FUNCTION_LIKE) && !function_is_declaration(op);
}

static void build_graph(Inliner *self, Nodes *order)
{
    Nodes nodes = {0};
    OpVec others = {0};
    Op *root = self->root;
    for (Op *op = root; op;
         op = has_body(op) ? op_next_skipping(op, root) : op_next_preorder(op, root)) {
        if (!has_body(op)) {
            vec_push(&others, op);
            continue;
        }
        vec_push(&nodes, ARENA_NEW(&self->arena, Node));
        vec_last(&nodes)->function = op;
        map_put(&self->nodes, op, vec_last(&nodes));
    }
    for (size_t i = 0; i < others.count; i++)
        add_references(self, NULL, others.items[i]);
    self->budget += BUDGET_PER_OP * others.count;
    for (size_t i = 0; i < nodes.count; i++) {
        refresh_node(self, nodes.items[i]);
        self->budget += BUDGET_PER_OP * nodes.items[i]->size;
        self->recursive_budget += nodes.items[i]->size;
    }
    put_in_order(nodes, order);
    vec_free(&nodes);
    vec_free(&others);
}

/* ---- One function ---- */

/* The functions whose inlining brought a call to where it is, latest first. */
typedef struct History {
    const Node *inlined;
    const struct History *earlier;
} History;

typedef struct CallSite {
    Op *call;
    const History *history;
} CallSite;

typedef VEC(CallSite) Sites;

static bool should_inline(Inliner *self, const Node *caller, CallSite site, const Node *callee)
{
    for (const History *step = site.history; step; step = step->earlier)
        if (step->inlined == callee)
            return false;
    /* Each copy of a recursive function adds calls that could be inlined in turn, without end. */
    if (callee->holds_recursion && callee->size > self->recursive_budget)
        return false;
    if (self->options.skip_recursive && callee->vertex.is_in_cycle)
        return false;
    if (callee->holds_unregistered_op || count_references(callee, callee) != 0 ||
        count_references(callee, caller) != 0 || function_is_declaration(callee->function))
        return false;
    return (!self->options.should_inline ||
            self->options.should_inline(site.call, callee->function, self->options.data)) &&
           can_inline(site.call, callee->function);
}

static bool fits_stack(Node *caller, const Op *call, const Node *callee)
{
    if (!callee->uses_stack)
        return true;
    StackUse use = stack_use_of(callee->function);
    caller->frame.is_recursive = caller->vertex.is_in_cycle || caller->calls_indirectly;
    caller->frame.calls_others =
        use.bytes != 0 && caller->call_count != count_references(caller, callee);
    return reserve_stack(call, use, &caller->frame);
}

static bool fits_limits(Inliner *self, const Node *caller, CallSite site, const Node *callee)
{
    size_t depth = callee->depth, largest = self->options.largest_caller;
    for (const Op *outer = op_parent(site.call); outer; outer = op_parent(outer))
        depth++;
    if (callee->size <= self->budget && depth < MAX_NESTING &&
        (largest == 0 || caller->size + callee->size <= largest))
        return true;
    if (!self->first_over_limit)
        self->first_over_limit = site.call;
    if (self->options.over_limit && should_inline(self, caller, site, callee))
        self->options.over_limit(self->rw, site.call, callee->function, self->options.data);
    return false;
}

static Location called_from(Context *context, Location inner, const Op *call)
{
    const Attr *callee = location_to_attr(context, inner);
    const Attr *caller = location_to_attr(context, call->location);
    return location_from_attr(
        attr_intern(context, (Attr){ATTR_LOC_CALLSITE, .elements = ATTR_LIST(callee, caller)}));
}

/* Inlines one call, and appends those that its body brings. */
static void inline_site(Inliner *self, CallSite site, const Node *callee, Sites *sites)
{
    ValueVec results = {0};
    OpVec copies = {0};
    bool may_repeat = callee->uses_stack && may_repeat_in_frame(site.call);
    copy_body(self->rw, site.call, callee->function, &results, &copies);
    if (may_repeat)
        hoist_stack_buffers(self->rw, site.call, copies);
    History *history = ARENA_NEW(&self->arena, History);
    *history = (History){callee, site.history};
    for (size_t i = 0; i < copies.count; i++) {
        Op *op = copies.items[i];
        if (self->options.call_site_locations && callee->call_chain < LONGEST_CALL_CHAIN)
            op->location = called_from(self->rw->context, op->location, site.call);
        if (op_has_trait(op, CALL_LIKE) && !self->options.keep_copied_calls)
            vec_push(sites, (CallSite){op, history});
    }
    rewriter_replace_op(self->rw, site.call, VALUES_IN(results));
    vec_free(&results);
    vec_free(&copies);
}

static bool erase_if_unused(Inliner *self, Node *node)
{
    const Op *function = node->function;
    if (!self->options.erase_dead_functions || node->use_count != 0 || op_is_erased(function))
        return false;
    bool is_hidden =
        symbol_is_private(function) || (!symbol_is_public(function) && !op_parent(self->root));
    if (!is_hidden)
        return false;
    drop_references(node);
    rewriter_erase_op(self->rw, node->function);
    return true;
}

/* Returns whether any call was inlined. */
static bool inline_into(Inliner *self, Node *caller)
{
    if (!refers_to_others(caller))
        return false;
    Sites sites = {0};
    Nodes inlined = {0};
    FOR_EACH_NESTED_OP (op, caller->function)
        if (op_has_trait(op, CALL_LIKE))
            vec_push(&sites, (CallSite){.call = op});

    /* From the end, so that splitting a block at each call moves no op twice. */
    while (sites.count != 0) {
        CallSite site = vec_pop(&sites);
        const Op *function = call_callee(&self->tables, site.call);
        Node *callee = function ? map_get(&self->nodes, function) : NULL;
        if (!callee || !fits_limits(self, caller, site, callee) ||
            !should_inline(self, caller, site, callee) || !fits_stack(caller, site.call, callee))
            continue;
        inline_site(self, site, callee, &sites);
        caller->size += callee->size;
        self->budget -= callee->size;
        self->recursive_budget -= callee->holds_recursion ? callee->size : 0;
        caller->holds_recursion |= callee->holds_recursion;
        caller->call_chain = MAX(caller->call_chain, callee->call_chain + 1);
        vec_push(&inlined, callee);
    }

    bool changed = inlined.count != 0;
    if (changed)
        refresh_node(self, caller);
    for (size_t i = 0; i < inlined.count; i++)
        erase_if_unused(self, inlined.items[i]);
    vec_free(&sites);
    vec_free(&inlined);
    return changed;
}

static void process(Inliner *self, Node *node)
{
    int64_t rounds =
        self->options.max_iterations > 0 ? self->options.max_iterations : DEFAULT_ITERATIONS;
    if (op_is_erased(node->function) || erase_if_unused(self, node))
        return;
    do {
        if (self->options.simplify) {
            self->options.simplify(self->rw, node->function, self->options.data);
            refresh_node(self, node);
        }
    } while (inline_into(self, node) && --rounds > 0);
}

const Op *inline_calls(Rewriter *rw, Op *root, InlineOptions options)
{
    Inliner self = {.rw = rw, .root = root, .options = options};
    self.budget = BUDGET_OPS;
    self.recursive_budget = RECURSIVE_BUDGET_OPS;
    Nodes order = {0};
    build_graph(&self, &order);
    for (size_t i = 0; i < order.count; i++)
        process(&self, order.items[i]);

    vec_free(&order);
    symbol_tables_free(&self.tables);
    arena_free(&self.arena);
    map_free(&self.nodes);
    vec_free(&self.symbols);
    return self.first_over_limit;
}
