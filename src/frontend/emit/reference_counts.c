/* Places the retains and releases in a function that has none, after Perceus.
 *
 * At each point a reference-counted value is either owned by the block being walked, or borrowed:
 * from an outer block that outlives this one, or from the value that it was read out of. The last
 * use of an owned value moves it, and any other consuming use retains it first. An owned value is
 * released as soon as it is dead, and a branch takes over those that die inside it.
 *
 * A part that is read out of a whole stays borrowed, at no cost, for as long as the whole lives. It
 * is retained only just before the whole goes. That puts the retains of a matched box's fields
 * directly before the box's release, which is the shape that reuse looks for. */
#include "dialect/memref/memref.h"
#include "dialect/ub/ub.h"
#include "frontend/emit/emitter.h"
#include "ir/effects.h"
#include "ir/interfaces/view.h"

enum {
    /* A part of a part of a part... is retained at once beyond this, which bounds the searches. */
    DEEPEST_BORROW = 32,
};

typedef struct RcValue {
    Value *value;
    VEC(uint32_t) uses;          /* The positions of the ops that use it or its address, rising. */
    VEC(struct RcValue *) parts; /* The values that were read out of it. */
    const Block *owner;          /* NULL while it is borrowed, and once it is dead. */
    uint32_t last_use;           /* Within its owner. */
    uint32_t depth;              /* Through how many wholes it is borrowed. */
    bool is_part;
} RcValue;

typedef VEC(RcValue *) RcValueVec;

typedef struct Placer {
    Rewriter *rw;
    Arena arena;
    Map rc_values;      /* From a value, or an address inside it. */
    VEC(uint32_t) ends; /* For each position, the last one inside that op. */
} Placer;

/* One block's walk. */
typedef struct BlockWalk {
    Placer *placer;
    Block *block;
    uint32_t end;
    RcValueVec owned;
} BlockWalk;

/* ---- Finding the uses ---- */

static bool is_address_step(const Op *op)
{
    return op_is_view(op) || op_is(op, REUSSIR_REF_SPILLED);
}

static bool reads_part(const Op *op)
{
    return op_is(op, REUSSIR_REF_LOAD) || op_is(op, MEMREF_LOAD) ||
           op_is(op, REUSSIR_RECORD_EXTRACT) || op_is(op, REUSSIR_NULLABLE_COERCE);
}

static bool is_dispatch(const Op *op)
{
    return op_is(op, REUSSIR_RECORD_DISPATCH) || op_is(op, REUSSIR_NULLABLE_DISPATCH);
}

/* The emitter's own `rc.dec` is for the element that `set` overwrites, which nothing else owns. */
bool borrows_operands(const Op *op)
{
    return is_address_step(op) || reads_part(op) || is_dispatch(op) ||
           op_is(op, REUSSIR_NULLABLE_CHECK) || op_is(op, REUSSIR_RC_DEC);
}

/* NULL for an address. */
static RcValue *as_rc_value(const Placer *placer, const Value *value)
{
    RcValue *rc = map_get(&placer->rc_values, value);
    return rc && rc->value == value ? rc : NULL;
}

/* `source` is the op that looked into its first operand to produce `value`, or NULL. */
static void track(Placer *placer, Value *value, const Op *source)
{
    RcValue *whole = source ? map_get(&placer->rc_values, op_operand(source, 0)) : NULL;
    if (type_is(value->type, REUSSIR_REF_TYPE) || value->type->kind == TYPE_MEMREF) {
        map_put(&placer->rc_values, value, whole);
    } else if (!type_is_trivial(value->type) && !value_op_if(value, UB_POISON)) {
        RcValue *rc = ARENA_NEW(&placer->arena, RcValue);
        *rc = (RcValue){.value = value, .is_part = source != NULL};
        map_put(&placer->rc_values, value, rc);
        if (!whole)
            return;
        rc->depth = (whole->depth % DEEPEST_BORROW) + 1;
        if (rc->depth < DEEPEST_BORROW)
            vec_push_in(&placer->arena, &whole->parts, rc);
    }
}

static void number_block(Placer *placer, const Block *block, const Op *source)
{
    for (size_t i = 0; i < block->arguments.count; i++)
        track(placer, block_argument(block, i), source);
    FOR_EACH_OP (op, block) {
        vec_push_in(&placer->arena, &placer->ends, 0);
        op->scratch = (uint32_t)placer->ends.count - 1;
        for (size_t i = 0; i < op->operand_count; i++) {
            RcValue *used = map_get(&placer->rc_values, op_operand(op, i));
            if (used)
                vec_push_in(&placer->arena, &used->uses, op->scratch);
        }
        for (size_t i = 0; i < op->region_count; i++)
            number_block(placer, op_body(op, i), is_dispatch(op) ? op : NULL);
        placer->ends.items[op->scratch] = (uint32_t)placer->ends.count - 1;
        for (size_t i = 0; i < op->result_count; i++)
            track(placer, op_result(op, i), is_address_step(op) || reads_part(op) ? op : NULL);
    }
}

/* The last use up to `end`; 0 if there is none. */
static uint32_t last_use_until(const RcValue *rc, uint32_t end)
{
    size_t low = 0;
    for (size_t high = rc->uses.count; low < high;) {
        size_t middle = low + ((high - low) / 2);
        if (rc->uses.items[middle] <= end)
            low = middle + 1;
        else
            high = middle;
    }
    return low > 0 ? rc->uses.items[low - 1] : 0;
}

/* ---- Owning and letting go ---- */

static void own(BlockWalk *walk, RcValue *rc)
{
    rc->owner = walk->block;
    rc->last_use = last_use_until(rc, walk->end);
    vec_push(&walk->owned, rc);
}

/* Whether a borrowed value, or something that is borrowed from it, is used after `position`. */
static bool is_needed(const BlockWalk *walk, const RcValue *part, uint32_t position)
{
    if (part->owner)
        return false;
    bool needed = last_use_until(part, walk->end) > position;
    for (size_t i = 0; !needed && i < part->parts.count; i++)
        needed = is_needed(walk, part->parts.items[i], position);
    return needed;
}

/* Retains what is borrowed from `whole` and used after `position`. If `whole` is about to be
 * released, the parts in between are retained too, to be released in their turn, so that each box
 * of a nested pattern can be reused. */
static void rescue_parts(BlockWalk *walk, const RcValue *whole, uint32_t position, bool is_released)
{
    for (size_t i = 0; i < whole->parts.count; i++) {
        RcValue *part = whole->parts.items[i];
        if (!is_needed(walk, part, position))
            continue;
        if (is_released || last_use_until(part, walk->end) > position) {
            build_retain(walk->placer->rw, part->value);
            own(walk, part);
        } else {
            rescue_parts(walk, part, position, false);
        }
    }
}

/* Releases what is not used after `position`, and drops it from the list. */
static void release_dead(BlockWalk *walk, uint32_t position)
{
    size_t kept = 0;
    for (size_t i = 0; i < walk->owned.count; i++) {
        RcValue *rc = walk->owned.items[i];
        if (rc->owner != walk->block)
            continue;
        if (rc->last_use > position) {
            walk->owned.items[kept++] = rc;
            continue;
        }
        rescue_parts(walk, rc, position, true);
        build_release(walk->placer->rw, rc->value);
        rc->owner = NULL;
    }
    walk->owned.count = kept;
}

static void consume_operands(BlockWalk *walk, const Op *op)
{
    for (size_t i = 0; i < op->operand_count; i++) {
        RcValue *rc = as_rc_value(walk->placer, op_operand(op, i));
        if (rc && rc->owner == walk->block && rc->last_use == op->scratch) {
            rescue_parts(walk, rc, op->scratch, false);
            rc->owner = NULL;
        } else if (rc) {
            build_retain(walk->placer->rw, rc->value);
        }
    }
}

static void walk_block(Placer *placer, Block *block, RcValueVec inherited);

/* What a loop uses stays with this block. Any other op runs just one of its regions, once. */
static void walk_regions(BlockWalk *walk, Op *op)
{
    uint32_t end = walk->placer->ends.items[op->scratch];
    RcValueVec dying = {0};
    for (size_t i = 0; !op_has_trait(op, LOOP_LIKE) && i < walk->owned.count; i++) {
        RcValue *rc = walk->owned.items[i];
        if (rc->owner == walk->block && rc->last_use <= end) {
            rescue_parts(walk, rc, end, false);
            vec_push(&dying, rc);
        }
    }
    for (size_t i = 0; i < op->region_count; i++)
        walk_block(walk->placer, op_body(op, i), dying);
    vec_free(&dying);
}

/* The rewriter stands just after their definition. */
static void own_new(BlockWalk *walk, Values values)
{
    for (size_t i = 0; i < values.count; i++) {
        RcValue *rc = as_rc_value(walk->placer, values_at(values, i));
        bool is_too_deep = rc && rc->depth == DEEPEST_BORROW;
        if (is_too_deep)
            build_retain(walk->placer->rw, rc->value);
        if (is_too_deep || (rc && !rc->is_part))
            own(walk, rc);
    }
}

static void walk_block(Placer *placer, Block *block, RcValueVec inherited)
{
    BlockWalk walk = {placer, block, block->last->scratch, {0}};
    for (size_t i = 0; i < inherited.count; i++)
        own(&walk, inherited.items[i]);
    Values defined = block_arguments(block);
    for (Op *op = block->first; op && !op_is(op, REUSSIR_PANIC); op = op->next) {
        rewriter_before(placer->rw, op);
        own_new(&walk, defined);
        release_dead(&walk, op->scratch - 1);
        if (!borrows_operands(op))
            consume_operands(&walk, op);
        if (op->region_count > 0)
            walk_regions(&walk, op);
        defined = op_results(op);
    }
    /* Something is left only after a panic. */
    for (size_t i = 0; i < walk.owned.count; i++) {
        if (walk.owned.items[i]->owner == block)
            walk.owned.items[i]->owner = NULL;
    }
    vec_free(&walk.owned);
}

/* The emitter builds tuples only to take them apart again, and loads fields that nothing uses.
 * Either would count as a use. */
static void erase_unused(Rewriter *rw, Op *function)
{
    OpVec ops = {0};
    op_collect(function, NULL, &ops);
    while (ops.count > 0) {
        Op *op = vec_pop(&ops);
        if (op->region_count == 0 && op->result_count > 0 && !op_has_uses(op) &&
            (op_has_trait(op, PURE) || op_is(op, REUSSIR_REF_LOAD)))
            rewriter_erase_op(rw, op);
    }
    vec_free(&ops);
}

void insert_retains_and_releases(Rewriter *rw, Op *function)
{
    erase_unused(rw, function);
    read_fields_early(rw, function);
    Placer placer = {.rw = rw};
    vec_push_in(&placer.arena, &placer.ends, 0); /* Position 0 stands for "never". */
    number_block(&placer, op_body(function, 0), NULL);
    walk_block(&placer, op_body(function, 0), (RcValueVec){0});
    map_free(&placer.rc_values);
    arena_free(&placer.arena);
}
