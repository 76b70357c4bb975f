/* The plan for one function: which of its tensors share a buffer, and which operands are copied.
 *
 * Ops are numbered in the order in which they run. Tensors that may share a buffer form an alias
 * set, which holds the positions of the writes to that buffer and the ranges in which its tensors
 * are live. To use an operand in place joins its set with those of its aliases. That is allowed if
 * no write then falls into a live range. */
#ifndef RRC_REWRITES_BUFFERIZE_PLAN_H
#define RRC_REWRITES_BUFFERIZE_PLAN_H

#include "rewrites/bufferize/bufferizable.h"
#include "support/intervals.h"

typedef struct Tensor Tensor;
typedef struct Operand Operand;
typedef VEC(Tensor *) TensorVec;

typedef struct AliasSet {
    struct AliasSet *joined; /* The set that has taken this one in, or NULL. */
    IntervalSet writes, ranges;
    bool is_read_only, escapes;
} AliasSet;

struct Tensor {
    Value *value;
    size_t start; /* The position of the first op that runs after it is defined. */
    BufferOrigin origin;
    VEC(Operand *) sources; /* The operands that it is an alias of. */
    bool is_defined;        /* Its elements matter. */
    bool is_read;
    /* The blocks of its region after which it may still be read, and where the last of them ends.
     */
    Map outlived_blocks;
    size_t last_branch;
    AliasSet set;
    /* Through a chain of equivalent operands, in place or not: the first tensor with the same
     * elements in the same order, and the first with them at the same subscripts too. */
    Tensor *same_order, *same_subscripts;

    /* The first tensor that is sure to have the very same buffer, once all is decided. */
    Tensor *equivalent;
    bool is_reshaped;
    bool is_copied; /* It is a view that is made in place, and then copied. */
    const Type *buffer_type;
};

struct Operand {
    Use *use;
    Tensor *tensor;
    unsigned role;
    TensorVec aliases;
    bool needs_elements; /* The op, or a later reader of an alias, depends on them. */
    bool is_in_place;
};

typedef struct PlanStep {
    Op *op;
    const Bufferizable *methods; /* NULL if it keeps its tensors, or has none. */
    bool is_dead;                /* It cannot be bufferized, but nothing needs it. */
    size_t last;                 /* The position of the last op inside it, or its own. */
    VEC(Operand) operands;       /* Those that are tensors. */
} PlanStep;

typedef struct Plan {
    Bufferizer *bufferizer;
    Op *root;
    Arena arena;
    VEC(PlanStep) steps; /* An op's position is also in its `scratch`, until it is rewritten. */
    IntVec postorder;    /* Positions, with each op after those inside it. */
    TensorVec tensors;   /* In the order of their definitions. */
    Map tensor_of_value;
} Plan;

static inline Tensor *tensor_of(const Plan *plan, const Value *value)
{
    return map_get(&plan->tensor_of_value, value);
}

static inline PlanStep *step_of(const Plan *plan, const Op *op)
{
    return &plan->steps.items[op->scratch];
}

Operand *operand_of(const Plan *plan, const Use *use);
/* Whether the elements that it brings have to be in the buffer that the op works on. */
bool operand_is_live(const Operand *operand);

/* Whether the op works on a new buffer in its place. */
bool operand_is_copied(const Operand *operand);

/* Whether an op that holds regions hands its operands to them, and so is done with those as soon as
 * it starts. */
bool op_hands_over(const Op *op);

/* The steps of planning, in order. Those that return false have reported an error. */

/* Numbers the ops inside `root`, apart from those in other isolated ops, and describes them. */
MUST_USE bool plan_survey(Plan *plan, Bufferizer *bufferizer, Op *root);
MUST_USE bool plan_in_place(Plan *plan);
void plan_copies_on_write(Plan *plan);
/* Finds the equivalent tensors, and copies what an iteration may not hand to the next. */
MUST_USE bool plan_loops(Plan *plan);
MUST_USE bool plan_types(Plan *plan);
void plan_free(Plan *plan);

/* ---- Alias sets ---- */

AliasSet *alias_set_of(Tensor *tensor);
void alias_sets_join(AliasSet *a, AliasSet *b);
/* Records in the operand's set when the op needs the buffer to stay as it is. */
void add_live_ranges(Plan *plan, const Operand *operand);
void add_write(Plan *plan, const Operand *operand);
bool write_conflicts(const Plan *plan, const Operand *write, const AliasSet *set);
bool sets_conflict(const Plan *plan, const AliasSet *a, const AliasSet *b);

/* The one source of a tensor, or NULL. */
Operand *only_source(const Tensor *tensor);
/* Whether an op without regions makes it from that source, which the op leaves as it is. */
bool tensor_is_view(const Tensor *tensor);
/* Whether an alias that has as many elements as the operand is sure to have them in its order. */
bool operand_keeps_order(const Operand *operand);

#endif
