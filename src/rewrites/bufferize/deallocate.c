/* Frees buffers. Each block owns what is allocated in it, and frees that after its last use unless
 * its terminator hands it on. A region never takes ownership from the block around it. */
#include "dialect/arith/arith.h"
#include "dialect/bufferization/bufferization.h"
#include "dialect/cf/cf.h"
#include "dialect/func/func.h"
#include "dialect/memref/memref.h"
#include "ir/interfaces/region_flow.h"
#include "passes/simplify_blocks.h"
#include "rewrites/bufferize/owners.h"

/* The regions of one op. */
typedef struct Scope {
    Rewriter *rw;
    Families *families;
    /* The families that have an allocation inside the op. A member of one gets a flag wherever it
     * enters or leaves a block of these regions. */
    Map flagged;
} Scope;

static bool is_flagged(const Scope *scope, const Value *value)
{
    const BufferFamily *family = family_of(scope->families, value);
    return family && map_has(&scope->flagged, family);
}

static void select_flagged(const Scope *scope, Values values, ValueVec *selected)
{
    for (size_t i = 0; i < values.count; i++)
        if (is_flagged(scope, values_at(values, i)))
            vec_push(selected, values_at(values, i));
}

static void find_flagged(Scope *scope, const Op *op)
{
    for (const Op *inner = op_next_preorder(op, op); inner; inner = op_next_preorder(inner, op))
        for (size_t i = 0; i < inner->result_count; i++)
            if (needs_freeing(scope->families, op_result(inner, i)))
                map_add(&scope->flagged, family_of(scope->families, op_result(inner, i)));
}

/* They join the last part of its operands. */
static void append_operands(Rewriter *rw, Op *op, Values more)
{
    if (more.count == 0)
        return;
    const PartList *parts = &op->info->schema->parts[PART_OPERAND];
    const Part *last = &parts->items[parts->count - 1];
    ValueVec operands = {0};
    values_append(&operands, part_values(last, op));
    values_append(&operands, more);
    rewriter_splice_operands(rw, op, last->name, VALUES_IN(operands));
    vec_free(&operands);
}

/* ---- Branches ---- */

static void pass_on_edge(Rewriter *rw, Op *branch, size_t successor, Values arguments)
{
    ValueVec all = {0};
    IntVec counts = {0};
    for (size_t i = 0; i < branch->successor_count; i++) {
        Values passed = i == successor ? arguments : op_successor_operands(branch, i);
        values_append(&all, passed);
        vec_push(&counts, passed.count);
    }
    branch_set_arguments(rw, branch, VALUES_IN(all), LIST_OF(IntList, counts));
    vec_free(&all);
    vec_free(&counts);
}

/* Gives each edge of a choice a block of its own, in which its owners can be settled. */
static void split_edges(Rewriter *rw, Op *branch)
{
    Block *block = branch->block, *next = block->next;
    for (size_t i = 0; i < branch->successor_count; i++) {
        Jump jump = branch_jump(branch, i);
        Block *edge = build_block(rw, block->region, next, NO_TYPES);
        build_br(rw, jump.block, jump.arguments);
        rewriter_set_successor(rw, branch, i, edge);
        pass_on_edge(rw, branch, i, NO_VALUES);
    }
}

static Block *block_in_region(const Op *op, const Region *region)
{
    while (op->block->region != region)
        op = op_parent(op);
    return op->block;
}

/* The value under the name that it has in `block`. A new name is added to `pending`. */
static Value *name_in(Scope *scope, Value *value, Block *block, Map *names, BlockVec *pending)
{
    if (block == value_block(value))
        return value;
    if (!map_has(names, block)) {
        Value *argument = rewriter_add_argument(scope->rw, block, value->type);
        family_adopt(scope->families, value, argument);
        map_put(names, block, argument);
        vec_push(pending, block);
    }
    return map_get(names, block);
}

/* Makes the value reach its users in other blocks as block arguments. */
static void thread_through_blocks(Scope *scope, Value *value)
{
    Map names = {0};
    BlockVec pending = {0};
    for (Use *use = value->first_use, *next; use; use = next) {
        next = use->next;
        Block *block = block_in_region(use->op, value_block(value)->region);
        if (block != value_block(value))
            rewriter_set_operand(scope->rw, use->op, use_index(use),
                                 name_in(scope, value, block, &names, &pending));
    }
    while (pending.count != 0) {
        const Block *block = vec_pop(&pending);
        FOR_EACH_USE (edge, &block->label) {
            ValueVec passed = {0};
            values_append(&passed, op_successor_operands(edge->op, edge_index(edge)));
            Value *name = name_in(scope, value, edge->op->block, &names, &pending);
            vec_push(&passed, name);
            pass_on_edge(scope->rw, edge->op, edge_index(edge), VALUES_IN(passed));
            vec_free(&passed);
        }
    }
    map_free(&names);
    vec_free(&pending);
}

static bool prepare_branches(Scope *scope, Region *region)
{
    erase_unreachable_blocks(scope->rw, region);
    ValueVec values = {0};
    FOR_EACH_BLOCK (block, region) {
        if (block->last->successor_count != 0 && !is_branch(block->last)) {
            vec_free(&values);
            return op_fail(block->last,
                           "is not a branch that can hand on the ownership of buffers");
        }
        if (block->previous)
            select_flagged(scope, block_arguments(block), &values);
        FOR_EACH_OP (op, block)
            select_flagged(scope, op_results(op), &values);
    }
    for (size_t i = 0; i < values.count; i++)
        thread_through_blocks(scope, values.items[i]);
    vec_free(&values);
    return true;
}

/* ---- The end of a block ---- */

/* MLIR's passes leave the copy of a borrowed buffer as one op, ahead of the block's frees. */
static Value *build_returned(Scope *scope, Op *op, Value *buffer, Value *flag)
{
    const Attr *is_owned = value_constant(flag);
    if (!scope->families->frees_late || !is_owned || attr_is_true(is_owned) ||
        buffer->type->kind != TYPE_MEMREF)
        return build_owned(scope->rw, op, buffer, flag);
    Op *next = op;
    while (op_is(next->previous, MEMREF_DEALLOC) || op_is(next->previous, ARITH_CONSTANT))
        next = next->previous;
    Rewriter ahead = *scope->rw;
    rewriter_before(&ahead, next);
    return build_value(&ahead, BUFFERIZATION_CLONE, buffer->type, VALUES(buffer));
}

static bool settle_return(Scope *scope, Op *op, Owners owners)
{
    ValueVec heirs = {0}, flags = {0};
    for (size_t i = 0; i < op->operand_count; i++)
        if (returns_ownership(scope->families, &op_uses(op)[i]))
            vec_push(&heirs, op_operand(op, i));
    build_succession(scope->rw, scope->families, op->block->region, owners, VALUES_IN(heirs),
                     &flags);
    bool succeeds = true;
    for (size_t i = 0, next = 0; succeeds && i < op->operand_count; i++) {
        if (!returns_ownership(scope->families, &op_uses(op)[i]))
            continue;
        Value *owned = build_returned(scope, op, op_operand(op, i), flags.items[next++]);
        succeeds = owned != NULL;
        if (owned)
            rewriter_set_operand(scope->rw, op, i, owned);
    }
    vec_free(&heirs);
    vec_free(&flags);
    return succeeds;
}

static bool settle(Scope *scope, Op *terminator, Owners owners)
{
    Rewriter *rw = scope->rw;
    rewriter_before(rw, terminator);
    if (op_is(terminator, FUNC_RETURN))
        return settle_return(scope, terminator, owners);
    ValueVec heirs = {0}, flags = {0};
    select_flagged(scope, op_operands(terminator), &heirs);
    if (terminator->successor_count > 1 && heirs.count != 0) {
        split_edges(rw, terminator);
        for (size_t i = 0; i < terminator->successor_count; i++)
            settle(scope, op_successor(terminator, i)->last, owners);
    } else {
        build_succession(rw, scope->families, terminator->block->region, owners, VALUES_IN(heirs),
                         &flags);
        append_operands(rw, terminator, VALUES_IN(flags));
    }
    vec_free(&heirs);
    vec_free(&flags);
    return true;
}

static void note_uses(Families *families, Values values, Op *user, Map *last_users)
{
    for (size_t i = 0; i < values.count; i++) {
        const BufferFamily *family = family_of(families, values_at(values, i));
        if (family)
            map_put(last_users, family, user);
    }
}

/* Leaves in `owners` those whose families the terminator hands on. */
static void free_after_last_use(Scope *scope, Block *block, Owners *owners)
{
    Map last_users = {0};
    FOR_EACH_OP (op, block) {
        FOR_EACH_NESTED_OP (inner, op)
            note_uses(scope->families, op_operands(inner), op, &last_users);
        note_uses(scope->families, op_results(op), op, &last_users);
    }
    size_t kept = 0;
    for (size_t i = 0; i < owners->count; i++) {
        Owner owner = owners->items[i];
        Op *user = map_get(&last_users, family_of(scope->families, owner.buffer));
        if (user && op_has_trait(user, TERMINATOR)) {
            owners->items[kept++] = owner;
            continue;
        }
        if (scope->families->frees_late && block_terminator(block))
            rewriter_before(scope->rw, block->last);
        else if (user)
            rewriter_after(scope->rw, user);
        else
            rewriter_at_start(scope->rw, block);
        build_free(scope->rw, owner);
    }
    owners->count = kept;
    map_free(&last_users);
}

/* ---- Regions ---- */

static bool deallocate_in(Rewriter *rw, Families *families, Op *op, Owners *results);

static bool deallocate_in_block(Scope *scope, Block *block, Values inputs)
{
    Owners owners = {0};
    for (size_t i = 0; i < inputs.count; i++)
        if (is_flagged(scope, values_at(inputs, i)))
            vec_push(&owners, (Owner){values_at(inputs, i), NULL});
    for (size_t i = 0; i < owners.count; i++)
        owners.items[i].flag =
            rewriter_add_argument(scope->rw, block, type_integer(scope->rw->context, 1));
    bool succeeds = true;
    FOR_EACH_OP_SAFE (op, block) {
        for (size_t i = 0; i < op->result_count; i++)
            if (needs_freeing(scope->families, op_result(op, i)))
                vec_push(&owners, (Owner){op_result(op, i), NULL});
        if (op->region_count != 0 && !op_has_trait(op, ISOLATED))
            succeeds = succeeds && deallocate_in(scope->rw, scope->families, op, &owners);
    }
    if (owners.count != 0)
        free_after_last_use(scope, block, &owners);
    if (succeeds && block_terminator(block))
        succeeds = settle(scope, block->last, owners);
    vec_free(&owners);
    return succeeds;
}

static bool deallocate_in_region(Scope *scope, Region *region)
{
    if (!region->first)
        return true;
    if (region->first->next && scope->flagged.count != 0 && !prepare_branches(scope, region))
        return false;
    const Op *op = region->op;
    BlockVec blocks = {0};
    FOR_EACH_BLOCK (block, region)
        vec_push(&blocks, block);
    bool succeeds = true;
    for (size_t i = 0; succeeds && i < blocks.count; i++)
        succeeds = deallocate_in_block(scope, blocks.items[i],
                                       i != 0                   ? block_arguments(blocks.items[i])
                                       : op_has_region_flow(op) ? flow_received(op, region)
                                                                : NO_VALUES);
    vec_free(&blocks);
    return succeeds;
}

/* What enters the op stays with its owner outside. */
static void add_entry_flags(const Scope *scope, Op *op)
{
    Span entering = flow_sent(op, op);
    ValueVec flags = {0};
    rewriter_before(scope->rw, op);
    select_flagged(scope, values_slice(op_operands(op), entering.start, entering.count), &flags);
    for (size_t i = 0; i < flags.count; i++)
        flags.items[i] = build_bool(scope->rw, false);
    append_operands(scope->rw, op, VALUES_IN(flags));
    vec_free(&flags);
}

static void add_result_flags(const Scope *scope, Op *op, Owners *owners)
{
    Rewriter *rw = scope->rw;
    TypeVec types = {0};
    ValueVec buffers = {0};
    select_flagged(scope, op_results(op), &buffers);
    for (size_t i = 0; buffers.count != 0 && i < op->result_count + buffers.count; i++)
        vec_push(&types,
                 i < op->result_count ? op_result(op, i)->type : type_integer(rw->context, 1));
    if (buffers.count != 0) {
        rewriter_before(rw, op);
        Op *longer = rebuild_with_results(rw, op, LIST_OF(TypeList, types));
        for (size_t i = 0; i < op->result_count; i++)
            if (type_is_memref(op_result(op, i)->type))
                family_adopt(scope->families, op_result(op, i), op_result(longer, i));
        for (size_t i = 0; i < buffers.count; i++)
            vec_push(owners, (Owner){op_result(longer, buffers.items[i]->index),
                                     op_result(longer, op->result_count + i)});
        rewriter_replace_op(rw, op, values_slice(op_results(longer), 0, op->result_count));
    }
    vec_free(&types);
    vec_free(&buffers);
}

static bool hands_on_buffers(const Op *op)
{
    for (size_t i = 0; i < op->region_count; i++) {
        const Block *entry = op_body(op, i);
        if (entry && entry->next)
            return true;
        for (size_t j = 0; entry && entry->last && j < entry->last->operand_count; j++)
            if (type_is_memref(op_operand(entry->last, j)->type))
                return true;
    }
    return false;
}

/* Adds to `results` those results of the op that may own their allocations. */
static bool deallocate_in(Rewriter *rw, Families *families, Op *op, Owners *results)
{
    Scope scope = {rw, families, {0}};
    if (hands_on_buffers(op))
        find_flagged(&scope, op);
    bool succeeds = true;
    for (size_t i = 0; succeeds && i < op->region_count; i++)
        succeeds = deallocate_in_region(&scope, op_region(op, i));
    if (succeeds && scope.flagged.count != 0 && op_has_region_flow(op)) {
        add_entry_flags(&scope, op);
        add_result_flags(&scope, op, results);
    }
    map_free(&scope.flagged);
    return succeeds;
}

static bool deallocate_in_functions(Rewriter *rw, Op *root, Families families)
{
    OpVec functions = {0};
    families_find(&families, root);
    op_collect(root, FUNC_FUNC, &functions);
    bool succeeds = true;
    for (size_t i = 0; succeeds && i < functions.count; i++)
        succeeds = deallocate_in(rw, &families, functions.items[i], NULL);
    vec_free(&functions);
    families_free(&families);
    return succeeds;
}

bool deallocate_buffers(Rewriter *rw, Op *root, ResultIsOwned *is_owned)
{
    return deallocate_in_functions(rw, root, (Families){.is_owned = is_owned});
}

bool deallocate_buffers_late(Rewriter *rw, Op *root)
{
    return deallocate_in_functions(rw, root, (Families){.frees_late = true});
}
