#include "ir/rewriter.h"

#include "ir/op_memory.h"
#include "ir/value_names.h"

/* ---- Listeners ---- */

void rewriter_push_listener(Rewriter *rw, Listener *listener)
{
    listener->next = rw->listener;
    rw->listener = listener;
}

void rewriter_pop_listener(Rewriter *rw)
{
    rw->listener = rw->listener->next;
}

#define NOTIFY(rw, hook, ...)                                                        \
    for (Listener *listener = (rw)->listener; listener; listener = listener->next) { \
        if (listener->hook)                                                          \
            listener->hook(listener, __VA_ARGS__);                                   \
    }

/* ---- The three linked lists: uses of a value, ops of a block, blocks of a region ---- */

static void link_use(Use *use, Op *op, Value *value)
{
    assert(value);
    *use = (Use){value, op, value->first_use, &value->first_use};
    if (use->next)
        use->next->link = &use->next;
    value->first_use = use;
}

/* `use->value` stays, so that an erased op still shows what it used. */
static void unlink_use(Use *use)
{
    if (!use->link)
        return;
    *use->link = use->next;
    if (use->next)
        use->next->link = use->link;
    use->link = NULL;
}

static void relink_use(Use *use, Value *value)
{
    unlink_use(use);
    link_use(use, use->op, value);
}

/* Ops tend to be inserted one after another, so take only a small step into the gap. */
static void assign_order(Op *op)
{
    enum {
        LARGEST_STEP = 16
    };
    uint32_t low = op->previous ? op->previous->order : 0;
    uint32_t high = op->next ? op->next->order : UINT32_MAX;
    op->order = low + MIN((high - low) / 2, LARGEST_STEP);
    op->block->order_is_valid = op->order != low;
}

static void link_op(Op *op, Block *block, Op *before)
{
    assert(!before || before->block == block);
    op->block = block;
    op->next = before;
    op->previous = before ? before->previous : block->last;
    *(op->previous ? &op->previous->next : &block->first) = op;
    *(before ? &before->previous : &block->last) = op;
    if (block->order_is_valid)
        assign_order(op);
}

void rewriter_detach(Rewriter *rw, Op *op)
{
    if (rw->before == op)
        rw->before = op->next;
    if (!op->block)
        return;
    *(op->previous ? &op->previous->next : &op->block->first) = op->next;
    *(op->next ? &op->next->previous : &op->block->last) = op->previous;
    op->block = NULL;
    op->previous = op->next = NULL;
}

static void unlink_block(Block *block)
{
    if (!block->region)
        return;
    *(block->previous ? &block->previous->next : &block->region->first) = block->next;
    *(block->next ? &block->next->previous : &block->region->last) = block->previous;
    block->region = NULL;
    block->previous = block->next = NULL;
}

void rewriter_move_block(Rewriter *rw, Block *block, Region *into, Block *before)
{
    (void)rw; /* Listeners follow ops, not blocks. */
    unlink_block(block);
    block->region = into;
    block->next = before;
    block->previous = before ? before->previous : into->last;
    *(block->previous ? &block->previous->next : &into->first) = block;
    *(before ? &before->previous : &into->last) = block;
}

/* ---- The insertion point ---- */

void rewriter_before(Rewriter *rw, Op *op)
{
    rw->block = op->block;
    rw->before = op->block ? op : NULL;
    rw->location = op->location;
}

void rewriter_after(Rewriter *rw, Op *op)
{
    rewriter_before(rw, op);
    rw->before = op->next;
}

void rewriter_at_start(Rewriter *rw, Block *block)
{
    rw->block = block;
    rw->before = block->first;
}

void rewriter_at_end(Rewriter *rw, Block *block)
{
    rw->block = block;
    rw->before = NULL;
}

void rewriter_move(Rewriter *rw, Op *op)
{
    rewriter_detach(rw, op);
    if (rw->block)
        link_op(op, rw->block, rw->before);
    NOTIFY(rw, inserted, op)
}

/* ---- Building ---- */

static const Attr *without_defaults(const Schema *schema, const Attr *attrs)
{
    if (!schema->has_defaults || attrs->entries.count == 0)
        return attrs;
    const PartList *parts = &schema->parts[PART_ATTR];
    for (size_t i = 0; i < parts->count; i++) {
        const Part *part = &parts->items[i];
        if (part->default_value && dictionary_get(attrs, part->name) == part->default_value)
            attrs = dictionary_with(attrs, part->name, NULL);
    }
    return attrs;
}

static const Attr *gather_attrs(const OpInfo *info, const OpParts *parts)
{
    const Attr *attrs = parts->dictionary ? dictionary_merge(parts->dictionary, parts->attrs)
                                          : attr_dictionary(info->context, parts->attrs);
    if (parts->segments.count != 0)
        attrs = dictionary_with(attrs, OPERAND_SEGMENTS,
                                attr_int_array(info->context, 32, parts->segments));
    return without_defaults(info->schema, attrs);
}

Op *build_from_info(Rewriter *rw, const OpInfo *info, OpParts parts)
{
    const PartList *regions = &schema_compile(info)->parts[PART_REGION];
    size_t named_regions = regions->count - regions->flexible_count;
    Op *op = op_allocate(&(Op){
        .info = info,
        .attrs = gather_attrs(info, &parts),
        .location = rw->location,
        .operand_count = parts.operands.count,
        .result_count = (uint32_t)parts.results.count,
        .successor_count = (uint32_t)parts.successors.count,
        .region_count = parts.region_count == NO_REGIONS ? 0
                        : parts.region_count != 0        ? (uint32_t)parts.region_count
                                                         : (uint32_t)named_regions,
        .has_moved_operands = false,
        .is_erased = false,
    });
    for (size_t i = 0; i < op->result_count; i++)
        op_result(op, i)->type = parts.results.items[i];
    for (size_t i = 0; i < op->successor_count; i++)
        link_use(op_successor_use(op, i), op, &parts.successors.items[i]->label);
    for (size_t i = 0; i < op->operand_count; i++)
        link_use(&op_uses(op)[i], op, values_at(parts.operands, i));
    rewriter_move(rw, op);
    return op;
}

Op *build_from_def(Rewriter *rw, const OpDef *def, OpParts parts)
{
    return build_from_info(rw, op_info_of(rw->context, def), parts);
}

Value *build_value(Rewriter *rw, const OpDef *def, const Type *type, Values operands)
{
    return op_result(build_op(rw, def, .operands = operands, .results = TYPES(type)), 0);
}

Op *rebuild_with_results(Rewriter *rw, Op *op, TypeList results)
{
    Op *rebuilt = build_from_info(rw, op->info,
                                  (OpParts){.operands = op_operands(op),
                                            .results = results,
                                            .dictionary = op->attrs,
                                            .region_count = op->region_count});
    for (size_t i = 0; i < op->region_count; i++)
        rewriter_move_blocks(rw, op_region(op, i), op_region(rebuilt, i), NULL);
    return rebuilt;
}

Block *rewriter_create_block(Rewriter *rw)
{
    Block *block = ARENA_NEW(context_arena(rw->context), Block);
    block->label = (Value){.index = 0, .is_named = false, .is_argument = true, .is_label = true};
    block->order_is_valid = true;
    return block;
}

Block *build_block(Rewriter *rw, Region *region, Block *before, TypeList arguments)
{
    Block *block = rewriter_create_block(rw);
    rewriter_move_block(rw, block, region, before);
    for (size_t i = 0; i < arguments.count; i++)
        rewriter_add_argument(rw, block, arguments.items[i]);
    rewriter_at_end(rw, block);
    return block;
}

/* ---- Cloning ---- */

void map_values(Map *mapping, Values from, Values to)
{
    assert(from.count == to.count);
    for (size_t i = 0; i < from.count; i++)
        map_put(mapping, values_at(from, i), values_at(to, i));
}

static Block *clone_blocks(Context *context, const Region *from, Region *into, Block *before,
                           Map *mapping);

/* The copy is detached. `mapping` may be NULL only if the op has no regions. */
static Op *clone_op(const Op *op, Map *mapping)
{
    Op *copy = op_allocate(op);
    for (size_t i = 0; i < op->successor_count; i++)
        link_use(op_successor_use(copy, i), copy,
                 mapped_value(mapping, op_successor_use(op, i)->value));
    for (size_t i = 0; i < op->operand_count; i++)
        link_use(&op_uses(copy)[i], copy, mapped_value(mapping, op_operand(op, i)));
    for (size_t i = 0; i < op->result_count; i++) {
        op_result(copy, i)->type = op_result(op, i)->type;
        if (op_result(op, i)->is_named)
            value_copy_names(op_result(copy, i), op_result(op, i));
        if (mapping)
            map_put(mapping, op_result(op, i), op_result(copy, i));
    }
    for (size_t i = 0; i < op->region_count; i++)
        clone_blocks(op_context(op), op_region(op, i), op_region(copy, i), NULL, mapping);
    return copy;
}

static bool allows_use_before_definition(const Region *region)
{
    return region->first != region->last || op_has_trait(region->op, GRAPH_REGIONS) ||
           !region->op->info->dialect;
}

/* Points the operands of a copy at values that were cloned only after it. */
static void remap_operands(const Op *original, Op *copy, const Map *mapping)
{
    Op *twin = copy;
    FOR_EACH_NESTED_OP (op, original) {
        for (size_t i = 0; i < op->operand_count; i++) {
            Value *value = mapped_value(mapping, op_operand(op, i));
            if (value != op_operand(twin, i))
                relink_use(&op_uses(twin)[i], value);
        }
        twin = op_next_preorder(twin, copy);
    }
}

static Block *copy_of(const Block *block, const Map *mapping)
{
    return value_block(map_get(mapping, &block->label));
}

/* Returns the copy of the first block. */
static Block *clone_blocks(Context *context, const Region *from, Region *into, Block *before,
                           Map *mapping)
{
    Rewriter quiet = {.context = context};
    FOR_EACH_BLOCK (block, from) {
        Block *copy = build_block(&quiet, into, before, NO_TYPES);
        map_put(mapping, &block->label, &copy->label);
        for (size_t i = 0; i < block->arguments.count; i++) {
            Value *argument = block_argument(block, i);
            Value *twin = rewriter_add_argument(&quiet, copy, argument->type);
            value_copy_names(twin, argument);
            map_put(mapping, argument, twin);
        }
    }
    FOR_EACH_BLOCK (block, from) {
        Block *copy = copy_of(block, mapping);
        FOR_EACH_OP (op, block)
            link_op(clone_op(op, mapping), copy, NULL);
    }
    if (allows_use_before_definition(from)) {
        FOR_EACH_BLOCK (block, from) {
            Op *copy = copy_of(block, mapping)->first;
            for (const Op *op = block->first; op; op = op->next, copy = copy->next)
                remap_operands(op, copy, mapping);
        }
    }
    return from->first ? copy_of(from->first, mapping) : NULL;
}

Op *rewriter_clone(Rewriter *rw, const Op *op, Map *mapping)
{
    Map local = {0};
    Op *copy = clone_op(op, mapping || op->region_count == 0 ? mapping : &local);
    map_free(&local);
    rewriter_move(rw, copy);
    return copy;
}

void rewriter_clone_body(Rewriter *rw, const Block *block, Map *mapping)
{
    /* The copies may go into this very block, so note first where the originals end. */
    const Op *terminator = block_terminator(block);
    const Op *last = terminator ? terminator->previous : block->last;
    Map local = {0};
    for (const Op *op = last ? block->first : NULL; op; op = op == last ? NULL : op->next)
        rewriter_clone(rw, op, mapping ? mapping : &local);
    map_free(&local);
}

void rewriter_instantiate_body(Rewriter *rw, const Block *block, Values arguments,
                               ValueVec *results)
{
    Map mapping = {0};
    map_values(&mapping, block_arguments(block), arguments);
    rewriter_clone_body(rw, block, &mapping);
    for (size_t i = 0; i < block->last->operand_count; i++)
        vec_push(results, mapped_value(&mapping, op_operand(block->last, i)));
    map_free(&mapping);
}

void rewriter_clone_region(Rewriter *rw, const Region *from, Region *into, Block *before,
                           Map *mapping)
{
    assert(from != into);
    Map local = {0};
    Block *first = clone_blocks(rw->context, from, into, before, mapping ? mapping : &local);
    map_free(&local);
    for (Block *block = first; rw->listener && block && block != before; block = block->next) {
        FOR_EACH_OP (op, block) {
            NOTIFY(rw, inserted, op)
        }
    }
}

/* ---- Changing ops ---- */

static void retire(Rewriter *rw, Op *op);

/* Last first, so that listeners are told of users before their definitions. */
static void retire_regions(Rewriter *rw, Op *op)
{
    for (size_t i = op->region_count; i-- > 0;) {
        for (Block *block = op_region(op, i)->last; block; block = block->previous) {
            for (Op *inner = block->last; inner; inner = inner->previous)
                retire(rw, inner);
        }
    }
}

static void retire(Rewriter *rw, Op *op)
{
    retire_regions(rw, op);
    NOTIFY(rw, erasing, op)
    for (size_t i = 0; i < op->operand_count; i++)
        unlink_use(&op_uses(op)[i]);
    for (size_t i = 0; i < op->successor_count; i++)
        unlink_use(op_successor_use(op, i));
    op->is_erased = true;
}

void rewriter_erase_op(Rewriter *rw, Op *op)
{
    assert(!op_is_erased(op));
    retire(rw, op);
    assert(!op_has_uses(op));
    rewriter_detach(rw, op);
}

void rewriter_replace_uses(Rewriter *rw, Value *from, Value *to)
{
    if (from->is_named)
        value_pass_names(from, to);
    while (from != to && from->first_use) {
        Use *use = from->first_use;
        relink_use(use, to);
        NOTIFY(rw, modified, use->op)
    }
}

void rewriter_replace_op(Rewriter *rw, Op *op, Values values)
{
    assert(values.count == op->result_count);
    NOTIFY(rw, replacing, op, values)
    for (size_t i = 0; i < values.count; i++)
        rewriter_replace_uses(rw, op_result(op, i), values_at(values, i));
    rewriter_erase_op(rw, op);
}

void rewriter_set_operand(Rewriter *rw, Op *op, size_t index, Value *value)
{
    assert(index < op->operand_count);
    relink_use(&op_uses(op)[index], value);
    NOTIFY(rw, modified, op)
}

void rewriter_set_operands(Rewriter *rw, Op *op, Values operands)
{
    /* `operands` may be a view of the very uses that are about to be overwritten. */
    ValueVec values = {0};
    values_append(&values, operands);
    for (size_t i = 0; i < op->operand_count; i++)
        unlink_use(&op_uses(op)[i]);
    if (values.count > op->operand_count) {
        ((Use **)op)[-1] = ARENA_ARRAY(context_arena(rw->context), Use, values.count);
        op->has_moved_operands = true;
    }
    op->operand_count = (uint32_t)values.count;
    for (size_t i = 0; i < values.count; i++)
        link_use(&op_uses(op)[i], op, values.items[i]);
    vec_free(&values);
    NOTIFY(rw, modified, op)
}

static void resize_segment(Op *op, size_t position, size_t size)
{
    IntList old_sizes = op_ints_attr(op, OPERAND_SEGMENTS);
    IntVec sizes = {0};
    for (size_t i = 0; i < old_sizes.count; i++)
        vec_push(&sizes, i == position ? (int64_t)size : old_sizes.items[i]);
    op->attrs = dictionary_with(op->attrs, OPERAND_SEGMENTS,
                                attr_int_array(op_context(op), 32, LIST_OF(IntList, sizes)));
    vec_free(&sizes);
}

void rewriter_splice_operands(Rewriter *rw, Op *op, const char *name, Values operands)
{
    const Part *part = schema_find(op->info->schema, PART_OPERAND, str(name));
    assert(part);
    Span span = part_span(part, op);
    ValueVec all = {0};
    values_append(&all, values_slice(op_operands(op), 0, span.start));
    values_append(&all, operands);
    values_append(&all, values_drop(op_operands(op), span.start + span.count));
    if (op_find_attr(op, OPERAND_SEGMENTS))
        resize_segment(op, part->position, operands.count);
    rewriter_set_operands(rw, op, VALUES_IN(all));
    vec_free(&all);
}

void rewriter_set_successor(Rewriter *rw, Op *op, size_t index, Block *block)
{
    relink_use(op_successor_use(op, index), &block->label);
    NOTIFY(rw, modified, op)
}

void rewriter_set_attr(Rewriter *rw, Op *op, const char *name, const Attr *value)
{
    op->attrs = without_defaults(op->info->schema, dictionary_with(op->attrs, name, value));
    NOTIFY(rw, modified, op)
}

void rewriter_set_type(Rewriter *rw, Value *value, const Type *type)
{
    value->type = type;
    if (!value->is_argument) {
        NOTIFY(rw, modified, value_op(value))
    }
}

/* ---- Changing blocks ---- */

static void place_argument(Block *block, size_t index, Value *argument)
{
    block->arguments.items[index] = argument;
    argument->index = (uint32_t)index;
}

Value *rewriter_insert_argument(Rewriter *rw, Block *block, size_t index, const Type *type)
{
    Arena *arena = context_arena(rw->context);
    BlockArgument *argument = ARENA_NEW(arena, BlockArgument);
    *argument = (BlockArgument){
        {type, .index = 0, .is_named = false, .is_argument = true, .is_label = false},
        block,
        rw->location};
    vec_push_in(arena, &block->arguments, NULL);
    for (size_t i = block->arguments.count - 1; i > index; i--)
        place_argument(block, i, block_argument(block, i - 1));
    place_argument(block, index, &argument->value);
    return &argument->value;
}

Value *rewriter_add_argument(Rewriter *rw, Block *block, const Type *type)
{
    return rewriter_insert_argument(rw, block, block->arguments.count, type);
}

void rewriter_erase_argument(Rewriter *rw, Block *block, size_t index)
{
    (void)rw;
    assert(!value_is_used(block_argument(block, index)));
    for (size_t i = index + 1; i < block->arguments.count; i++)
        place_argument(block, i - 1, block_argument(block, i));
    block->arguments.count--;
}

void rewriter_inline_block(Rewriter *rw, Block *block, Values arguments)
{
    assert(arguments.count == block->arguments.count && rw->block != block);
    for (size_t i = 0; i < arguments.count; i++)
        rewriter_replace_uses(rw, block_argument(block, i), values_at(arguments, i));
    while (block->first)
        rewriter_move(rw, block->first);
    unlink_block(block);
}

Block *rewriter_split_block(Rewriter *rw, Block *block, Op *first)
{
    Block *rest = rewriter_create_block(rw);
    rewriter_move_block(rw, rest, block->region, block->next);
    if (!first)
        return rest;
    rest->order_is_valid = block->order_is_valid;
    rest->first = first;
    rest->last = block->last;
    block->last = first->previous;
    *(block->last ? &block->last->next : &block->first) = NULL;
    first->previous = NULL;
    FOR_EACH_OP (op, rest)
        op->block = rest;
    if (rw->before)
        rw->block = rw->before->block;
    return rest;
}

void rewriter_move_blocks(Rewriter *rw, Region *from, Region *into, Block *before)
{
    assert(from != into);
    while (from->first)
        rewriter_move_block(rw, from->first, into, before);
}

void rewriter_erase_block(Rewriter *rw, Block *block)
{
    while (block->last) {
        retire(rw, block->last);
        rewriter_detach(rw, block->last);
    }
    unlink_block(block);
}
