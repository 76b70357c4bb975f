/* Ops, values, blocks and regions, and how to read them. To change them, see rewriter.h. */
#ifndef RRC_IR_OP_H
#define RRC_IR_OP_H

#include "ir/context.h"
#include "ir/location.h"
#include "ir/schema.h"

/* An op's result or a block's argument. An initializer of this, or of an Op, has to name every
 * bit-field: Tiny C does not clear the others. */
struct Value {
    const Type *type;
    Use *first_use; /* The latest use comes first. */
    uint32_t index : 29;
    uint32_t is_named : 1; /* See value_names.h. */
    uint32_t is_argument : 1;
    uint32_t is_label : 1; /* See Block. A label counts as an argument. */
    uint32_t scratch;      /* The printer's. */
};

/* A result is stored right after its op and shares its location. An argument has to record its
 * block and its location. */
typedef struct BlockArgument {
    Value value;
    Block *block;
    Location location;
} BlockArgument;

/* One operand: a link in its value's list of uses. */
struct Use {
    Value *value;
    Op *op;
    Use *next;
    Use **link; /* The pointer that points here. */
};

/* One allocation holds the operands, this header, and then the results, regions and successors. If
 * operands are added beyond that space, they move to a separate array, and a pointer to it is
 * stored right before the header. */
struct Op {
    const OpInfo *info;
    Block *block; /* NULL while detached, and once erased from it. */
    Op *previous, *next;
    const Attr *attrs; /* A dictionary of inherent and discardable attributes alike. */
    Location location;
    uint32_t operand_count;
    uint32_t result_count;
    uint32_t successor_count;
    uint32_t region_count : 30;
    uint32_t has_moved_operands : 1;
    uint32_t is_erased : 1;
    uint32_t order;   /* See op_is_before(). */
    uint32_t scratch; /* Temporary storage for one algorithm at a time. It may hold stale data. */
};

struct Block {
    Value label; /* Branches use this value, so its uses give the block's predecessors. */
    Region *region;
    Block *previous, *next;
    Op *first, *last;
    ValueVec arguments;
    bool order_is_valid;
};

struct Region {
    Op *op;
    Block *first, *last;
};

/* A view of some values, wherever they are stored. One over an op's operands or a block's arguments
 * sees later changes to them. */
typedef struct Values {
    const void *first;
    uint32_t count;
    uint16_t stride;
    bool is_direct; /* The values themselves are stored there, rather than pointers to them. */
} Values;

static inline Value *values_at(Values values, size_t index)
{
    assert(index < values.count);
    const void *item = (const char *)values.first + (index * values.stride);
    return values.is_direct ? (Value *)item : *(Value *const *)item;
}

static inline Values values_of(Value *const *items, size_t count)
{
    return (Values){items, (uint32_t)count, sizeof(Value *), false};
}

static inline Values values_slice(Values values, size_t start, size_t count)
{
    assert(start + count <= values.count);
    if (start != 0)
        values.first = (const char *)values.first + (start * values.stride);
    values.count = (uint32_t)count;
    return values;
}

static inline Values values_drop(Values values, size_t count)
{
    return values_slice(values, count, values.count - count);
}

/* The arguments are evaluated once each, but in no particular order: build ops before, not here. */
#define VALUES(...) \
    values_of((Value *[]){__VA_ARGS__}, sizeof((Value *[]){__VA_ARGS__}) / sizeof(Value *))
#define VALUES_IN(vec) values_of((vec).items, (vec).count)
#define NO_VALUES ((Values){0})

void values_append(ValueVec *vec, Values values);
bool values_equal(Values a, Values b);
/* The context owns the list. */
TypeList values_types(Values values);

/* ---- Ops ---- */

static inline bool op_is(const Op *op, const OpDef *def)
{
    return op != NULL && op->info->def == def;
}

static inline const OpDef *op_def(const Op *op)
{
    return op->info->def;
}

static inline const char *op_name(const Op *op)
{
    return op->info->def->name;
}

static inline Context *op_context(const Op *op)
{
    return op->info->context;
}

/* Whether it has all of `traits`. */
static inline bool op_has_trait(const Op *op, unsigned traits)
{
    return (op->info->traits & traits) == traits;
}

static inline Implementations op_interfaces(const Op *op)
{
    return op ? op->info->interfaces : NULL;
}

/* An erased op stays readable as long as its context, unless a Recycler reuses its memory. */
static inline bool op_is_erased(const Op *op)
{
    return op->is_erased;
}

/* One for each operand. */
static inline Use *op_uses(const Op *op)
{
    return op->has_moved_operands ? ((Use *const *)op)[-1] : (Use *)op - op->operand_count;
}

static inline Value *op_operand(const Op *op, size_t index)
{
    assert(index < op->operand_count);
    return op_uses(op)[index].value;
}

/* For an interface that asks which value an op acts on. */
Value *op_first_operand(const Op *op);

static inline Values op_operands(const Op *op)
{
    return (Values){op_uses(op), op->operand_count, sizeof(Use), false};
}

static inline Value *op_result(const Op *op, size_t index)
{
    assert(index < op->result_count);
    return (Value *)(op + 1) + index;
}

/* For the common op with one result. */
static inline const Type *op_result_type(const Op *op)
{
    return op_result(op, 0)->type;
}

static inline Values op_results(const Op *op)
{
    return (Values){op + 1, op->result_count, sizeof(Value), true};
}

static inline Region *op_region(const Op *op, size_t index)
{
    assert(index < op->region_count);
    return (Region *)((Value *)(op + 1) + op->result_count) + index;
}

/* The first block of a region, or NULL. */
static inline Block *op_body(const Op *op, size_t region)
{
    return op_region(op, region)->first;
}

static inline Use *op_successor_use(const Op *op, size_t index)
{
    assert(index < op->successor_count);
    return (Use *)((Region *)((Value *)(op + 1) + op->result_count) + op->region_count) + index;
}

static inline Block *op_successor(const Op *op, size_t index)
{
    return (Block *)op_successor_use(op, index)->value;
}

static inline Op *block_parent(const Block *block)
{
    return block->region ? block->region->op : NULL;
}

static inline Op *op_parent(const Op *op)
{
    return op->block ? block_parent(op->block) : NULL;
}

/* How many operands, results, regions or successors it has. */
static inline size_t op_count_of(const Op *op, PartKind kind)
{
    return kind == PART_OPERAND  ? op->operand_count
           : kind == PART_RESULT ? op->result_count
           : kind == PART_REGION ? op->region_count
                                 : op->successor_count;
}

/* The operands or results that one part of the op's signature covers. */
static inline Values part_values(const Part *part, const Op *op)
{
    Span span = part->has_fixed_place ? (Span){part->position, 1} : part_span(part, op);
    Values all = part->kind == PART_OPERAND ? op_operands(op) : op_results(op);
    return values_slice(all, span.start, span.count);
}

/* The operands under one name of the op's signature. */
Values op_named_operands(const Op *op, const char *name);
/* The same for a single or optional operand: NULL if it is absent. */
Value *op_named_operand(const Op *op, const char *name);
/* The marks of the part that an operand belongs to. */
unsigned op_operand_marks(const Op *op, size_t index);
Values op_successor_operands(const Op *op, size_t successor);

/* The attribute, or else its default, or else NULL. For an op of any kind. */
const Attr *op_find_attr(const Op *op, const char *name);
/* An integer's or an enumeration's value; 0 if absent. For an op of any kind. */
int64_t op_find_int_attr(const Op *op, const char *name);

/* The rest assert that the op's definition declares the name, so that a misspelling cannot
 * pass for an absent attribute. A name with a dialect's prefix may be asked of any op:
 * spell it in a macro. */
const Attr *op_attr(const Op *op, const char *name);
/* Whether it is stored, rather than absent or left at its default. */
bool op_has_attr(const Op *op, const char *name);
/* An integer's or an enumeration's value; 0 if absent. */
int64_t op_int_attr(const Op *op, const char *name);
/* A string's or a symbol's interned text; NULL if absent. */
const char *op_string_attr(const Op *op, const char *name);
/* An integer array's values; empty if absent. */
IntList op_ints_attr(const Op *op, const char *name);
/* A dictionary of the attributes that the op's definition does not mention. */
const Attr *op_discardable_attrs(const Op *op);

bool op_has_uses(const Op *op);
/* The nearest op around `op` that is a `def`, or that has all of `traits`; NULL if none is. */
Op *op_enclosing(const Op *op, const OpDef *def);
Op *op_enclosing_with_trait(const Op *op, unsigned traits);
/* Whether `inner` is `outer` or is nested in it. */
bool op_contains(const Op *outer, const Op *inner);
/* `op` or the op around it that stands directly in `block`; NULL if neither does. */
Op *op_ancestor_in(const Op *op, const Block *block);
/* For op_is_before() alone. */
void block_renumber(Block *block);

/* For two ops of one block, in constant time on average. */
static inline bool op_is_before(const Op *a, const Op *b)
{
    assert(a->block && a->block == b->block);
    if (!a->block->order_is_valid)
        block_renumber(a->block);
    return a->order < b->order;
}

/* ---- Values ---- */

/* The op that defines a result; NULL for a block's argument. */
static inline Op *value_op(const Value *value)
{
    return value->is_argument ? NULL : (Op *)(value - value->index) - 1;
}

/* The same, but NULL too unless that op is a `def`. */
static inline Op *value_op_if(const Value *value, const OpDef *def)
{
    return op_is(value_op(value), def) ? value_op(value) : NULL;
}

static inline Block *value_block(const Value *value)
{
    if (!value->is_argument)
        return value_op(value)->block;
    return value->is_label ? (Block *)value : ((const BlockArgument *)value)->block;
}

static inline bool value_is_used(const Value *value)
{
    return value->first_use != NULL;
}

static inline bool value_has_one_use(const Value *value)
{
    return value->first_use != NULL && value->first_use->next == NULL;
}

static inline size_t use_index(const Use *use)
{
    return (size_t)(use - op_uses(use->op));
}

/* The op that a value is a result of, or whose block it is an argument of. */
Op *value_owner(const Value *value);
Location value_location(const Value *value);
void argument_set_location(Value *argument, Location location);
/* Whether it is defined in one of the regions of `op`, at any depth. */
bool value_is_inside(const Value *value, const Op *op);
/* The value of a CONSTANT_LIKE op's result, in the result's own type; or NULL. */
const Attr *value_constant(const Value *value);
/* Whether it is a scalar integer constant of at most 64 bits, which is then sign-extended. */
MUST_USE bool value_constant_int(const Value *value, int64_t *constant);
bool value_is_int(const Value *value, int64_t constant);

/* ---- Blocks and regions ---- */

static inline Value *block_argument(const Block *block, size_t index)
{
    assert(index < block->arguments.count);
    return block->arguments.items[index];
}

static inline Values block_arguments(const Block *block)
{
    return VALUES_IN(block->arguments);
}

/* Those of the first block of its first region, if it has one. */
static inline Values op_entry_arguments(const Op *op)
{
    return op->region_count != 0 && op_body(op, 0) ? block_arguments(op_body(op, 0)) : NO_VALUES;
}

static inline bool region_has_one_block(const Region *region)
{
    return region->first != NULL && region->first == region->last;
}

static inline size_t region_index(const Region *region)
{
    return (size_t)(region - op_region(region->op, 0));
}

/* Whether its op would still be valid if the region had more than one block. */
bool region_allows_many_blocks(const Region *region);
/* The last op if it is a TERMINATOR, or NULL. */
Op *block_terminator(const Block *block);

/* ---- Walks ----
 *
 * Only the _SAFE loop lets its body erase or move the current op. For freer changes, collect the
 * ops first and skip those that op_is_erased() by the time that their turn comes. */

/* NOLINTBEGIN(bugprone-macro-parentheses): the first argument is declared. */
#define FOR_EACH_USE(use, value) for (Use *use = (value)->first_use; use; use = use->next)
#define FOR_EACH_BLOCK(block, region) \
    for (Block *block = (region)->first; block; block = block->next)
#define FOR_EACH_OP(op, block) for (Op *op = (block)->first; op; op = op->next)
#define FOR_EACH_OP_SAFE(op, block)                                      \
    for (Op *op = (block)->first, *op##_next = op ? op->next : NULL; op; \
         op = op##_next, op##_next = op ? op->next : NULL)

/* Both visit `root` too: the first before what it holds, the second after. */
#define FOR_EACH_NESTED_OP(op, root) \
    for (Op *op = (Op *)(root); op; op = op_next_preorder(op, root))
#define FOR_EACH_OP_POSTORDER(op, root) \
    for (Op *op = op_first_postorder(root); op; op = op_next_postorder(op, root))
/* NOLINTEND(bugprone-macro-parentheses) */

/* A walk over a large module is bound by cache misses, one for each link. Ops tend to lie in memory
 * in block order, so the walk can prefetch a few ops ahead. */
static inline void op_prefetch_ahead(const Op *op)
{
    enum {
        DISTANCE = 4096,
        SIZE = 512, /* Erased ops and attributes lie between the live ones. */
    };
    prefetch_bytes(op, DISTANCE, SIZE);
}

Op *op_next_preorder(const Op *op, const Op *root);
/* The same without entering the regions of `op`. */
Op *op_next_skipping(const Op *op, const Op *root);
Op *op_first_postorder(const Op *root);
Op *op_next_postorder(const Op *op, const Op *root);

/* Appends, in post-order, the ops in and including `root` that are a `def`; all if that is NULL. */
void op_collect(const Op *root, const OpDef *def, OpVec *found);
/* The ops directly in `root` if it is a symbol table, and otherwise just `root`. A pass that
 * finishes one piece before the next stays in the cache, however large the module. The caller
 * frees the vector. */
OpVec op_pieces(Op *root);
/* Appends an op unless the list has it already. Each listed op keeps its index in `scratch`. */
void op_push_once(OpVec *ops, Op *op);
/* Counts `root` too. */
size_t op_count_nested(const Op *root);

#endif
