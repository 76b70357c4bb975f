/* Rewrites that give a structured op other copies of its operands to work on: padded, cut into
 * tiles, or close together in memory. One that returns false or NULL has changed nothing, and has
 * said why. */
#ifndef RRC_REWRITES_LINALG_LAYOUT_LAYOUT_H
#define RRC_REWRITES_LINALG_LAYOUT_LAYOUT_H

#include "dialect/linalg/linalg.h"
#include "rewrites/loops/editor.h"

/* ---- Padding ---- */

/* How long a loop becomes, given its entry in `sizes`. */
typedef enum PadTarget {
    PAD_TO_CEILING,       /* The least multiple of it that the range is known never to exceed. */
    PAD_EACH_TO_MULTIPLE, /* The next multiple, which each operand finds from its own size. */
    PAD_TO_MULTIPLE,      /* The next multiple. */
    PAD_TO_SIZE,          /* Just that long. */
} PadTarget;

typedef struct PadOptions {
    PadTarget target;
    IntList sizes;          /* One for each loop. 0 leaves it as it is. */
    AttrList values;        /* For each operand: a number, poison, or NULL if it has none. */
    IntList nofold;         /* Not 0 for an operand that is always copied. May be short. */
    bool pads_all;          /* Even an operand that is large enough gets a tensor.pad. */
    const OpDef *copy_back; /* Puts each result into the old init. May be NULL. */
} PadOptions;

typedef struct PaddedOp {
    Op *op;
    OpVec pads, copies; /* The context owns them. */
} PaddedOp;

/* Replaces a structured op on tensors by slices of one on padded tensors. */
MUST_USE bool pad_structured(LoopEditor *editor, Op *op, PadOptions options, PaddedOp *padded);

/* The least multiple that is at least `size`. DYNAMIC stays as it is. */
int64_t round_size_up(int64_t size, int64_t multiple);
Mixed build_rounded_up(Rewriter *rw, Mixed size, int64_t multiple);

typedef struct HoistedPad {
    Op *pad;  /* The new one. */
    Op *nest; /* The outermost of the new loops around it, or else itself. */
} HoistedPad;

/* Pads the tiles of all iterations before `outer`, and stores them permuted by `transpose`, which
 * may be empty. With `replaces`, the pad gives way to its stored tile. A loop that carries what it
 * pads then carries the padded tensor. */
MUST_USE bool hoist_pad(LoopEditor *editor, Op *pad, Op *outer, IntList transpose, bool replaces,
                        HoistedPad *hoisted);

/* ---- Packing ---- */

/* Replaces a structured op on tensors by a linalg.generic on packed ones. Its loops are the old
 * ones in `order`, and then one within each tile. `tiles` has a size for each of the old loops, or
 * 0. Where `multiples` is not 0, one tile holds the whole loop, rounded up to that. */
Op *pack_structured(LoopEditor *editor, Op *op, IntList order, MixedList tiles, IntList multiples);

/* A packed op with the pack that makes one of its operands and, for an init, its unpack. */
typedef struct PackedOperand {
    Op *op, *pack, *unpack;
} PackedOperand;

/* Replaces the three by ops whose outer dimensions and tiles are permuted. An empty permutation
 * changes nothing. The op must be the pack's one user. A NULL `unpack` is looked for. */
MUST_USE bool transpose_packing(LoopEditor *editor, PackedOperand *packed, IntList outer,
                                IntList inner);

/* ---- Promotion ---- */

typedef struct PromoteOptions {
    IntList operands; /* Empty for all. */
    /* Not 0 for an operand that becomes its whole new buffer, with zeros after its elements. */
    IntList full;
    bool is_full_by_default; /* For the operands after those. */
    bool keeps_sizes;        /* Otherwise a buffer has constant sizes where it can. */
    bool is_on_stack;
    const Attr *memory_space;
    int64_t alignment; /* Or 0. */
} PromoteOptions;

/* Copies the subviews among a structured op's operands into new buffers, and its inits back. */
MUST_USE bool promote_subviews(LoopEditor *editor, Op *op, PromoteOptions options);
/* Gives the users of a ranked tensor a bufferization.alloc_tensor, with its elements if they need
 * those, and returns what they now use. */
Value *promote_tensor(Rewriter *rw, Value *tensor, const Attr *memory_space);

#endif
