#include "ir/verifier.h"

#include "ir/dominance.h"
#include "ir/printer.h"
#include "ir/symbols.h"

enum {
    KNOWN_SHAPES = 1024,
};

typedef struct Verifier {
    /* A cache, by shape_hash(), of ops that match their definitions. Most ops differ from a
     * cached one only in their position and operand values, so they can skip most of the
     * definition's checks. */
    const Op *sound[KNOWN_SHAPES];
    OpVec symbol_users; /* Checked once all the symbols of their table are verified. */
    /* How many uses so far have failed is_plainly_visible(). Only an op that contains such a use
     * needs the walks that check isolation and dominance. */
    size_t unverified_uses;
} Verifier;

/* An op that is being verified, and those around it within the nearest isolated op. */
typedef struct ScopePath {
    const Op *op;
    const struct ScopePath *outer;
} ScopePath;

/* ---- Before an op's regions ---- */

static uint64_t shape_hash(const Op *op)
{
    const Value *typical = op->operand_count != 0 ? op_operand(op, 0) : NULL;
    return hash_pointer(hash_pointer((uintptr_t)op->info, op->attrs),
                        typical ? typical->type : NULL);
}

static bool has_same_shape(const Op *a, const Op *b)
{
    if (a->info != b->info || a->attrs != b->attrs || a->operand_count != b->operand_count ||
        a->result_count != b->result_count || a->region_count != b->region_count ||
        a->successor_count != b->successor_count)
        return false;
    const Use *a_uses = op_uses(a), *b_uses = op_uses(b);
    for (size_t i = 0; i < a->operand_count; i++) {
        if (a_uses[i].value->type != b_uses[i].value->type)
            return false;
    }
    for (size_t i = 0; i < a->result_count; i++) {
        if (op_result(a, i)->type != op_result(b, i)->type)
            return false;
    }
    return true;
}

static bool has_surroundings_to_verify(const Op *op)
{
    return op->region_count != 0 || op_def(op)->parents ||
           (op->info->traits & (TERMINATOR | SYMBOL | FUNCTION_LIKE));
}

static bool verify_registered(Verifier *verifier, const Op *op)
{
    const OpDef *def = op_def(op);
    const Op **sound = &verifier->sound[shape_hash(op) % KNOWN_SHAPES];
    if (*sound && has_same_shape(op, *sound))
        return (!has_surroundings_to_verify(op) || verify_surroundings(op)) &&
               (!def->verify || def->verify(op)) &&
               (op->successor_count == 0 || verify_after_hook(op));
    if (!verify_against_definition(op) || (def->verify && !def->verify(op)) ||
        !verify_after_hook(op))
        return false;
    *sound = op;
    return true;
}

static bool verify_dialect_attrs(const Op *op)
{
    for (size_t i = 0; i < op->attrs->entries.count; i++) {
        NamedAttr entry = op->attrs->entries.items[i];
        const Dialect *dialect = context_dialect_of_attr(op_context(op), entry.name);
        if (dialect && dialect->verify_attribute && !dialect->verify_attribute(op, entry))
            return false;
    }
    return true;
}

static bool verify_entry_blocks(const Op *op)
{
    for (size_t i = 0; i < op->region_count; i++) {
        if (op_body(op, i) && value_is_used(&op_body(op, i)->label))
            return op_fail_plain(op, "entry block of region may not have predecessors");
    }
    return true;
}

static bool verify_on_entry(Verifier *verifier, const Op *op)
{
    return verify_dialect_attrs(op) && (!op->info->dialect || verify_registered(verifier, op)) &&
           verify_entry_blocks(op);
}

/* Whether the value is defined earlier in one of the path's blocks, as nearly all are. */
static bool is_plainly_visible(const Value *value, const ScopePath *path)
{
    const Block *home = value_block(value);
    while (path && path->op->block != home)
        path = path->outer;
    return path && (value->is_argument || op_is_before(value_op(value), path->op));
}

static void count_unverified_uses(Verifier *verifier, const ScopePath *path)
{
    const Use *uses = op_uses(path->op);
    for (size_t i = 0; i < path->op->operand_count; i++)
        verifier->unverified_uses += !is_plainly_visible(uses[i].value, path);
}

/* ---- Blocks ---- */

static bool may_lack_terminator(const Block *block)
{
    const Op *parent = block_parent(block);
    return region_has_one_block(block->region) &&
           (op_has_trait(parent, NO_TERMINATOR) || !parent->info->dialect);
}

static bool verify_block_end(const Block *block)
{
    const Op *last = block->last;
    for (size_t i = 0; i < last->successor_count; i++) {
        if (op_successor(last, i)->region != block->region)
            return op_fail(last, "branching to block of a different region");
    }
    if (op_has_trait(last, TERMINATOR) || !last->info->dialect || may_lack_terminator(block))
        return true;
    const char *text = op_text(last, PRINT_GENERIC | PRINT_LOCAL_SCOPE);
    return op_fail_plain(last, "block with no terminator, has %s%s", strchr(text, '\n') ? "\n" : "",
                         text);
}

static bool verify_op(Verifier *verifier, const Op *op, const ScopePath *path);
static bool verify_dominance(const Op *root);

static bool verify_block(Verifier *verifier, const Block *block, const ScopePath *outer)
{
    if (!block->first)
        return may_lack_terminator(block) ||
               op_fail_plain(block_parent(block), "empty block: expect at least a terminator");
    FOR_EACH_OP (op, block) {
        op_prefetch_ahead(op);
        if (op->successor_count != 0 && op->next)
            return op_fail_plain(op,
                                 "operation with block successors must terminate its parent block");
    }
    FOR_EACH_OP (op, block) {
        ScopePath path = {op, outer};
        count_unverified_uses(verifier, &path);
        if (!verify_op(verifier, op, op_has_trait(op, ISOLATED) ? NULL : &path))
            return false;
    }
    return verify_block_end(block);
}

/* ---- After an op's regions ---- */

static bool verify_implicit_terminators(const Op *op)
{
    const OpDef *expected = op_def(op)->terminator;
    for (size_t i = 0; expected && i < op->region_count; i++) {
        const Block *body = op_body(op, i);
        if (!body || !body->last || op_is(body->last, expected))
            continue;
        diag_note(op_error(op, "expects regions to end with '%s', found '%s'", expected->name,
                           op_name(body->last)),
                  op_place(op), "in custom textual format, the absence of terminator implies '%s'",
                  expected->name);
        return false;
    }
    return true;
}

static const Op *next_outside_isolated(const Op *op, const Op *root)
{
    return op_has_trait(op, ISOLATED) ? op_next_skipping(op, root) : op_next_preorder(op, root);
}

static bool verify_isolation(const Op *root)
{
    for (const Op *op = op_next_preorder(root, root); op; op = next_outside_isolated(op, root)) {
        for (size_t i = 0; i < op->operand_count; i++) {
            const Value *value = op_operand(op, i);
            if (value_block(value) == op->block || value_is_inside(value, root))
                continue;
            diag_note(op_error(op, "using value defined outside the region"), op_place(root),
                      "required by region isolation constraints");
            return false;
        }
    }
    return true;
}

static bool verify_unique_names(const Op *table, SymbolTables *tables)
{
    FOR_EACH_OP (op, op_body(table, 0)) {
        const char *name = symbol_name(op);
        /* Everything after this check takes a name for a C string, and so does the linker. */
        if (name && strlen(name) != op_find_attr(op, "sym_name")->text.length)
            return op_fail(op, "has a null character in its symbol name");
        const Op *first = name ? symbol_lookup_interned(tables, table, name) : op;
        if (first != op) {
            diag_note(
                error_at(op_context(op), op->location, "redefinition of symbol named '%s'", name),
                op_place(first), "see existing symbol definition here");
            return false;
        }
    }
    return true;
}

/* Whether the symbol uses of the users from `first` on are all valid. It reports nothing. */
static bool symbol_uses_are_sound(const OpVec *users, size_t first, SymbolTables *tables)
{
    enum {
        OPS_AHEAD = 8,
        ATTRS_AHEAD = 4, /* By then the op is in the cache, so its `attrs` can be read. */
    };
    if (first == users->count)
        return true;
    Context *context = op_context(users->items[first]);
    DiagSink dropped = {0}, *sink = context_redirect_sink(context, &dropped);
    bool holds = true;
    for (size_t i = first; holds && i < users->count; i++) {
        PREFETCH(users->items[MIN(i + OPS_AHEAD, users->count - 1)]);
        PREFETCH(users->items[MIN(i + ATTRS_AHEAD, users->count - 1)]->attrs);
        const Op *user = users->items[i];
        holds = op_def(user)->verify_symbols(user, tables) && dropped.diags.count == 0;
    }
    diag_sink_clear(context_redirect_sink(context, sink));
    return holds;
}

/* The order is MLIR's: a region's own ops, and then the regions inside them, last first. */
static bool verify_symbol_uses_in_order(const Op *table, SymbolTables *tables)
{
    VEC(const Region *) pending = {0};
    bool holds = true;
    vec_push(&pending, op_region(table, 0));
    while (holds && pending.count != 0) {
        const Region *region = vec_pop(&pending);
        FOR_EACH_BLOCK (block, region) {
            for (const Op *op = block->first; op && holds; op = op->next) {
                holds = !op_def(op)->verify_symbols || op_def(op)->verify_symbols(op, tables);
                for (size_t i = 0; i < op->region_count && !op_has_trait(op, SYMBOL_TABLE); i++)
                    vec_push(&pending, op_region(op, i));
            }
        }
    }
    vec_free(&pending);
    return holds;
}

static bool verify_symbol_table(Verifier *verifier, const Op *table, size_t first_user)
{
    SymbolTables tables = {0};
    bool holds = verify_unique_names(table, &tables) &&
                 (symbol_uses_are_sound(&verifier->symbol_users, first_user, &tables) ||
                  verify_symbol_uses_in_order(table, &tables));
    verifier->symbol_users.count = first_user;
    symbol_tables_free(&tables);
    return holds;
}

static bool verify_unregistered(const Op *op)
{
    Str name = str(op_name(op));
    const Dialect *dialect = context_find_dialect(op_context(op), str_split(&name, '.'));
    if (!dialect ||
        (dialect->is_partial && context_settings(op_context(op))->allow_unregistered_dialects))
        return true;
    Diag *error = error_at(op_context(op), op->location,
                           "unregistered operation '%s' found in dialect ('%s') that does not "
                           "allow unknown operations",
                           op_name(op), dialect->name);
    if (dialect->explain_unknown_op)
        dialect->explain_unknown_op(error, str(op_name(op)));
    return false;
}

/* `first_user` is where the symbol users inside `op` start. */
static bool verify_on_exit(Verifier *verifier, const Op *op, bool has_doubts, size_t first_user)
{
    if (!op->info->dialect)
        return verify_unregistered(op);
    bool must_check_uses = has_doubts && op_has_trait(op, ISOLATED);
    return verify_implicit_terminators(op) && (!must_check_uses || verify_isolation(op)) &&
           (!op_has_trait(op, SYMBOL_TABLE) || verify_symbol_table(verifier, op, first_user)) &&
           (!op_def(op)->verify_regions || op_def(op)->verify_regions(op)) &&
           (!must_check_uses || verify_dominance(op));
}

/* `path` is what the ops in its regions can see. */
static bool verify_op(Verifier *verifier, const Op *op, const ScopePath *path)
{
    size_t earlier_doubts = verifier->unverified_uses;
    if (!verify_on_entry(verifier, op))
        return false;
    if (op_def(op)->verify_symbols)
        vec_push(&verifier->symbol_users, (Op *)op);
    size_t first_user = verifier->symbol_users.count;
    for (size_t i = 0; i < op->region_count; i++) {
        FOR_EACH_BLOCK (block, op_region(op, i)) {
            if (!verify_block(verifier, block, path))
                return false;
        }
    }
    return verify_on_exit(verifier, op, verifier->unverified_uses != earlier_doubts, first_user);
}

/* ---- Dominance ---- */

static const char *relative_position(const Block *definition, const Op *user)
{
    if (!definition)
        return "that has been erased";
    if (definition == user->block)
        return "in the same block";
    if (definition->region == user->block->region)
        return "in the same region";
    if (op_contains(block_parent(definition), user))
        return "in a parent region";
    return op_contains(op_parent(user), block_parent(definition))
               ? "in a child region"
               : "neither in a parent nor in a child region";
}

static bool fail_dominance(const Op *op, size_t index)
{
    const Value *value = op_operand(op, index);
    Context *context = op_context(op);
    diag_note(error_at(context, op->location, "operand #%zu does not dominate this use", index),
              location_place(context, value_location(value)), "operand defined here (%s %s)",
              value->is_argument ? "block argument" : "op",
              relative_position(value_block(value), op));
    return false;
}

static bool is_reachable(Dominance *dominance, const Block *block)
{
    return block == block->region->first || dominator_node(dominance, block);
}

/* Skips the regions of nested isolated ops: each was checked earlier, while it was in the cache. */
static bool verify_dominance(const Op *root)
{
    Dominance dominance = {0};
    bool holds = true;
    for (const Op *op = op_next_preorder(root, root); op && holds;
         op = next_outside_isolated(op, root)) {
        for (size_t i = 0; holds && i < op->operand_count; i++) {
            holds = value_dominates(&dominance, op_operand(op, i), op) ||
                    !is_reachable(&dominance, op->block) || fail_dominance(op, i);
        }
    }
    dominance_free(&dominance);
    return holds;
}

bool verify(const Op *root)
{
    Verifier verifier = {0};
    bool holds = verify_op(&verifier, root, NULL) &&
                 (op_has_trait(root, ISOLATED) || verify_dominance(root));
    vec_free(&verifier.symbol_users);
    return holds;
}
