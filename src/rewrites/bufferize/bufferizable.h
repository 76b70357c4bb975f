/* How an op on tensors takes part in bufferization: what it would do to the buffers of its
 * operands, and how it becomes an op on buffers. */
#ifndef RRC_REWRITES_BUFFERIZE_BUFFERIZABLE_H
#define RRC_REWRITES_BUFFERIZE_BUFFERIZABLE_H

#include "ir/symbols.h"
#include "rewrites/bufferize/bufferize.h"

/* The state of one run. */
typedef struct Bufferizer {
    Rewriter *rw;
    const BufferizeOptions *options;
    struct Plan *plan; /* Of the function at hand. */
    SymbolTables symbols;
    Arena arena;
    Map summaries; /* From a function to its CalleeSummary. */
    Map globals;   /* From a symbol table to a map from constants to their globals. */
    VEC(Map *) global_maps;
} Bufferizer;

/* What an op does to the buffer of one operand, if it works in place. The operand's aliases are the
 * results and block arguments that then share that buffer. */
typedef enum Role {
    ROLE_READS = 1 << 0,
    ROLE_WRITES = 1 << 1,
    ROLE_IN_PLACE = 1 << 2,   /* It cannot work on a copy. */
    ROLE_EQUIVALENT = 1 << 3, /* Each alias has all of the buffer's elements, in order. */
    ROLE_RESHAPES = 1 << 4,   /* But at other subscripts. */
    /* The op is done with one element of all such operands before it turns to the next. */
    ROLE_ELEMENTWISE = 1 << 5,
    ROLE_ESCAPES = 1 << 6, /* The buffer may be used at any later time. */
} Role;

/* What is special about the buffer of a result or a block argument. */
typedef struct BufferOrigin {
    bool is_undefined; /* Its elements do not matter. */
    bool is_read_only;
    bool is_foreign; /* It exists apart from the op that yields it. */
    Value *sibling;  /* An earlier result that may share it. */
} BufferOrigin;

typedef struct Bufferizable {
    /* Returns the role of a tensor operand, and appends its aliases. Without this function, each
     * has `role` and no alias. */
    unsigned (*describe)(Bufferizer *bufferizer, const Use *use, ValueVec *aliases);
    unsigned role;
    BufferOrigin (*origin)(Bufferizer *bufferizer, const Value *value); /* May be NULL. */

    /* The type of a result's buffer, from operand_buffer_type(); NULL after reporting an error.
     * An op that only hands its operands on has `receivers` instead, which appends the values that
     * one becomes. Those get a layout that fits all that they receive. */
    const Type *(*buffer_type)(Bufferizer *bufferizer, const Value *result);
    void (*receivers)(const Use *use, ValueVec *receivers);

    /* The insertion point is before the op, and an operand that is not used in place has been
     * replaced by its copy. Returns false after reporting an error. */
    bool (*rewrite)(Bufferizer *bufferizer, Op *op);
} Bufferizable;

DECLARE_INTERFACE(Bufferizable);
#define BUFFERIZABLE(...) IMPLEMENTATION(Bufferizable, __VA_ARGS__)

/* NULL for an op that keeps its tensors. */
const Bufferizable *bufferizable_of(const Bufferizer *bufferizer, const Op *op);
/* Whether the options leave the op's dialect to this run. */
bool is_to_be_bufferized(const Bufferizer *bufferizer, const Op *op);

bool signature_has_tensor(const Type *signature);
/* False for a function that copies on every write. */
bool is_to_be_analyzed(const Bufferizer *bufferizer, const Op *function);

/* ---- The implementations. Each table ends with a NULL op. ---- */

typedef struct BufferizableOp {
    const OpDef *def;
    const Implementation *implementation;
} BufferizableOp;

extern const BufferizableOp bufferizable_tensor_ops[], bufferizable_structured_ops[],
    bufferizable_boundary_ops[], bufferizable_flow_ops[], bufferizable_function_ops[];

/* These serve every op that has certain other interfaces. */
extern const Bufferizable bufferizable_linalg, bufferizable_region_flow, bufferizable_branch;

void attach_bufferizable(Context *context);

/* An iteration of an scf.forall sees its shared outputs as they were before the loop, but other
 * iterations write to their buffers. So where it looks beyond its own slice, this makes it use the
 * loop's init instead. */
void isolate_iterations(Rewriter *rw, Op *forall);

/* ---- For the implementations ---- */

/* The `describe` of an op whose one result views its first operand, which has the op's `role`. */
unsigned describe_view(Bufferizer *bufferizer, const Use *use, ValueVec *aliases);
/* The `buffer_type` of a result that is tied to an init. */
const Type *tied_buffer_type(Bufferizer *bufferizer, const Value *result);
/* The role of an init; and appends its result. */
unsigned describe_init(const Use *init, bool is_read, ValueVec *aliases);
/* The `rewrite` of an op that takes buffers as well as tensors, and has no results for inits that
 * are buffers. */
bool rewrite_on_buffers(Bufferizer *bufferizer, Op *op);

/* Whether two slices or transfers address the same box. Tiling computes an offset
 * anew for each op, so the values need not be the same, if they are computed alike. */
bool have_same_slice(const Op *a, const Op *b);

const Type *operand_buffer_type(Bufferizer *bufferizer, const Use *use);
const Type *planned_buffer_type(const Bufferizer *bufferizer, const Value *value);
/* The type of a buffer in the default memory space. The second reports an error, and returns NULL,
 * if there is no such space. */
const Type *buffer_type_for(const BufferizeOptions *options, const Type *tensor,
                            LayoutChoice layout);
const Type *default_buffer_type(Bufferizer *bufferizer, const Value *value, LayoutChoice layout);
/* The `buffer_type` of an op that allocates its result. */
const Type *new_buffer_type(Bufferizer *bufferizer, const Value *result);

/* The op before which to build what `op` needs: itself, or a parent that has room for no more. */
Op *insertion_anchor(Op *op);
/* The buffer of a tensor that is defined before the op at hand. */
Value *buffer_of(Bufferizer *bufferizer, Value *tensor);
/* Replaces each tensor operand by its buffer. */
void take_buffers(Bufferizer *bufferizer, Op *op);
/* The buffer of an operand as a `type`, cloned if its layout may not fit; NULL after reporting an
 * error. */
Value *buffer_as(Bufferizer *bufferizer, const Use *use, const Type *type);
/* Ends the body of a linalg.map with that of a tensor.generate or a tensor.pad. */
void move_body_into_map(Rewriter *rw, Block *body);
/* With the op that the options name. */
void copy_buffer(Bufferizer *bufferizer, Value *source, Value *target);
/* A dense buffer with the sizes of a ranked one, and perhaps its elements. */
Value *new_buffer_like(Bufferizer *bufferizer, Value *buffer, bool copies);
/* Replaces an op by a value for each result: for a tensor, its buffer. Returns true. */
bool replace_with_buffers(Bufferizer *bufferizer, Op *op, Values values);
/* Makes a result or a block argument a buffer, which its users get through a to_tensor. */
void retype_as_buffer(Bufferizer *bufferizer, Value *value, const Type *type);

#endif
