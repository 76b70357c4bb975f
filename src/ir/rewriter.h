/* The rewriter makes every change to the IR and tells its listeners, which is how transform handles
 * and the pattern worklist stay current. It also holds the insertion point. */
#ifndef RRC_IR_REWRITER_H
#define RRC_IR_REWRITER_H

#include "ir/op.h"
#include "support/map.h"

/* Embed one as the first member of a larger struct. Any hook may be NULL. */
typedef struct Listener Listener;
struct Listener {
    /* After an op was built, cloned or moved. The ops inside it are not announced again. */
    void (*inserted)(Listener *self, Op *op);
    /* After its operands, attributes or successors changed. */
    void (*modified)(Listener *self, Op *op);
    /* Before the uses of its results move to `values`. */
    void (*replacing)(Listener *self, Op *op, Values values);
    /* Before an op is erased; nested ops are reported first. */
    void (*erasing)(Listener *self, Op *op);
    Listener *next; /* The rewriter's. */
};

/* Start with `{.context = context}`. Copy the struct to save and restore the insertion point. */
struct Rewriter {
    Context *context;
    Block *block;      /* NULL builds detached ops. */
    Op *before;        /* NULL for the end of the block. */
    Location location; /* Given to new ops. */
    Listener *listener;
};

/* Listeners are popped in the reverse order of their pushes. */
void rewriter_push_listener(Rewriter *rw, Listener *listener);
void rewriter_pop_listener(Rewriter *rw);

/* ---- The insertion point. The first two also take the op's location. ---- */

void rewriter_before(Rewriter *rw, Op *op);
void rewriter_after(Rewriter *rw, Op *op);
void rewriter_at_start(Rewriter *rw, Block *block);
void rewriter_at_end(Rewriter *rw, Block *block);

/* ---- Building ---- */

typedef struct OpParts {
    Values operands;
    TypeList results;
    NamedAttrList attrs;
    const Attr *dictionary; /* More attributes, which `attrs` override. */
    IntList segments;       /* The size of each operand part, if the op needs them. */
    BlockList successors;
    size_t region_count; /* 0 for as many as the definition names. They start without blocks. */
} OpParts;

/* A `region_count` of none, whatever the definition names. */
#define NO_REGIONS SIZE_MAX

Op *build_from_info(Rewriter *rw, const OpInfo *info, OpParts parts);
Op *build_from_def(Rewriter *rw, const OpDef *def, OpParts parts);

/* build_op(rw, MEMREF_STORE, .operands = VALUES(value, memref)) */
#define build_op(rw, def, ...) build_from_def(rw, def, (OpParts){__VA_ARGS__})

/* For the common op with one result and no attributes. */
Value *build_value(Rewriter *rw, const OpDef *def, const Type *type, Values operands);

/* An op like `op` but for its results, which takes over its regions. Replace or erase `op` next. */
Op *rebuild_with_results(Rewriter *rw, Op *op, TypeList results);

/* Adds a block to `region`, before `before` or at the end, and moves the
 * insertion point into it. */
Block *build_block(Rewriter *rw, Region *region, Block *before, TypeList arguments);

/* ---- Cloning ----
 *
 * `mapping` takes old values to new ones. Cloning reads it for operands, and adds each value that
 * it copies. NULL is an empty mapping. */

static inline Value *mapped_value(const Map *mapping, Value *value)
{
    Value *mapped = map_get(mapping, value);
    return mapped ? mapped : value;
}

void map_values(Map *mapping, Values from, Values to);

Op *rewriter_clone(Rewriter *rw, const Op *op, Map *mapping);
/* Clones a block's ops, except its terminator, to the insertion point. */
void rewriter_clone_body(Rewriter *rw, const Block *block, Map *mapping);
/* The same with `arguments` for the block's own. Appends the values that its
 * terminator would get. */
void rewriter_instantiate_body(Rewriter *rw, const Block *block, Values arguments,
                               ValueVec *results);
/* Clones the blocks of `from` into `into`, before `before` or at the end. */
void rewriter_clone_region(Rewriter *rw, const Region *from, Region *into, Block *before,
                           Map *mapping);

/* ---- Changing ops. An insertion point at an op that leaves moves on to the next op. ---- */

/* Nothing outside the op may still use its results. */
void rewriter_erase_op(Rewriter *rw, Op *op);
/* Moves all uses of the results to `values`, and erases the op. */
void rewriter_replace_op(Rewriter *rw, Op *op, Values values);
void rewriter_replace_uses(Rewriter *rw, Value *from, Value *to);
/* Moves an op, attached or not, to the insertion point. */
void rewriter_move(Rewriter *rw, Op *op);
/* Removes an op from its block without erasing it. */
void rewriter_detach(Rewriter *rw, Op *op);

void rewriter_set_operand(Rewriter *rw, Op *op, size_t index, Value *value);
/* Replaces them all. If the op has operand segments, use rewriter_splice_operands(). */
void rewriter_set_operands(Rewriter *rw, Op *op, Values operands);
/* Replaces the operands under one name of the signature, and keeps the segments right. */
void rewriter_splice_operands(Rewriter *rw, Op *op, const char *name, Values operands);
void rewriter_set_successor(Rewriter *rw, Op *op, size_t index, Block *block);
/* NULL removes the attribute. */
void rewriter_set_attr(Rewriter *rw, Op *op, const char *name, const Attr *value);
void rewriter_set_type(Rewriter *rw, Value *value, const Type *type);

/* ---- Changing blocks ---- */

/* The argument takes the rewriter's location. */
Value *rewriter_insert_argument(Rewriter *rw, Block *block, size_t index, const Type *type);
Value *rewriter_add_argument(Rewriter *rw, Block *block, const Type *type);
/* The argument must be unused. */
void rewriter_erase_argument(Rewriter *rw, Block *block, size_t index);

/* Moves all ops of `block`, its terminator too, to the insertion point, replaces its arguments by
 * `arguments`, and erases it. */
void rewriter_inline_block(Rewriter *rw, Block *block, Values arguments);
/* Moves `first` and the ops after it, if it is not NULL, to a new block that follows `block`. */
Block *rewriter_split_block(Rewriter *rw, Block *block, Op *first);
/* A block that belongs to no region yet. */
Block *rewriter_create_block(Rewriter *rw);
/* Moves a block, attached or not, into `into`, before `before` or at the end. */
void rewriter_move_block(Rewriter *rw, Block *block, Region *into, Block *before);
/* Moves all blocks of `from` into `into`, before `before` or at the end. */
void rewriter_move_blocks(Rewriter *rw, Region *from, Region *into, Block *before);
/* Erases the block and its ops. Blocks that use each other may be erased one after another. */
void rewriter_erase_block(Rewriter *rw, Block *block);

#endif
