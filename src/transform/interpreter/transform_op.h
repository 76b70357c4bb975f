/* How to write a transform op.
 *
 * A transform op is an ordinary op, in a dialect that extends "transform", that implements the
 * interface TransformOp:
 *
 *     OP(TRANSFORM_LOOP_UNROLL, "transform.loop.unroll",
 *        .operands  = "target: consumed op_handle",
 *        .attrs     = "factor: positive_i64",
 *        .format    = "$target attr-dict : type($target)",
 *        IMPLEMENTS(TRANSFORM(.apply_each = apply_unroll)))
 *
 *     const Dialect loop_extension = {TRANSFORM_EXTENSION, .ops = ops};
 *
 * Its operands and results are handles, and the constraints for them are `op_handle`,
 * `value_handle`, `param`, `payload_handle` (ops or values) and `handle` (any of the three).
 *
 * Before the op applies, the interpreter checks that no operand is stale, invalidates whatever the
 * op consumes, and empties its results. The op reads its operands, changes the payload through
 * interp_rewriter(), and appends to its results. The interpreter then checks their types. */
#ifndef RRC_TRANSFORM_INTERPRETER_TRANSFORM_OP_H
#define RRC_TRANSFORM_INTERPRETER_TRANSFORM_OP_H

#include "passes/greedy.h"

typedef struct Interp Interp;

typedef enum Outcome {
    OUTCOME_SUCCESS,
    OUTCOME_SILENCEABLE, /* A container may drop the failure and go on. */
    OUTCOME_DEFINITE,    /* The schedule ends. */
} Outcome;

/* ---- Handles ---- */

typedef enum HandleKind {
    HANDLE_NONE, /* Not a type of the Transform dialect. */
    HANDLE_OPS,
    HANDLE_VALUES,
    HANDLE_PARAMS,
} HandleKind;

HandleKind handle_kind(const Type *type);

/* One item of a handle. The handle's kind says which. */
typedef union Entity {
    Op *op;
    Value *value;
    const Attr *param;
} Entity;

typedef struct EntityList {
    const Entity *items;
    size_t count;
} EntityList;

typedef VEC(Entity) EntityVec;

/* What a handle holds now, in order. The list lasts until the op has applied. It may still hold ops
 * that were erased meanwhile, so test op_is_erased(). */
EntityList interp_get(Interp *interp, const Value *handle);

static inline EntityList interp_operand(Interp *interp, const Op *self, size_t index)
{
    return interp_get(interp, op_operand(self, index));
}

/* These append to one of the op's own results. */
void interp_add(Interp *interp, const Value *result, Entity entity);
void interp_add_all(Interp *interp, const Value *result, EntityList entities);

static inline void interp_add_op(Interp *interp, const Op *self, size_t result, Op *op)
{
    interp_add(interp, op_result(self, result), (Entity){.op = op});
}

/* ---- The interface ---- */

typedef enum TransformFlag {
    /* Changes no payload, and may stand in a matcher. */
    TRANSFORM_MATCHER = 1 << 0,
    /* Fails if it replaces an op in a live handle, and the handle cannot follow the replacement. */
    TRANSFORM_REPORTS_TRACKING = 1 << 1,
    /* Copes with a consumed handle that lists something twice. */
    TRANSFORM_ALLOWS_REPEATS = 1 << 2,
    /* Rewrites the loops in operand 0, so an empty handle is most likely a mistake. */
    TRANSFORM_LOOP_REWRITE = 1 << 3,
    /* What `apply` has added to its results stays, even if it then fails silenceably. */
    TRANSFORM_KEEPS_RESULTS = 1 << 4,
    /* For `apply_each`: an empty handle is a silenceable failure. */
    TRANSFORM_NEEDS_TARGET = 1 << 5,
} TransformFlag;

typedef struct TransformOp {
    /* Give one of these three. */
    Outcome (*apply)(Interp *interp, const Op *self);
    /* Called for each op in operand 0. After a silenceable failure the others still get a turn. */
    Outcome (*apply_each)(Interp *interp, const Op *self, Op *target);
    /* For an op that stands inside `transform.apply_patterns`. */
    void (*add_patterns)(Interp *interp, const Op *self, PatternSet *patterns);

    unsigned flags;
    /* For an op that only sometimes consumes an operand; otherwise the mark `consumed` decides. */
    bool (*consumes)(const Op *self, size_t operand, SymbolTables *tables);
} TransformOp;

DECLARE_INTERFACE(TransformOp);
#define TRANSFORM(...) IMPLEMENTATION(TransformOp, __VA_ARGS__)

/* The fields of an op that only names a table of patterns. */
#define PATTERN_SET(table) \
    .format = "attr-dict", .data = (table), IMPLEMENTS(TRANSFORM(.add_patterns = add_pattern_table))

void add_pattern_table(Interp *interp, const Op *self, PatternSet *patterns);

/* The first fields of an extension's Dialect. Add it with context_add_dialect(). */
#define TRANSFORM_EXTENSION \
    .name = "transform", .is_extension = true, .dependencies = transform_dependencies

extern const Dialect *const transform_dependencies[];

/* NULL for an op that has no such interface. */
static inline const TransformOp *transform_interface(const Op *op)
{
    return OP_INTERFACE(op, TransformOp);
}

bool transform_consumes(const Op *op, size_t operand, SymbolTables *tables);

/* ---- Failing ---- */

/* Each returns its outcome. A silenceable failure's error is held back until it is clear that no
 * container drops it. */
PRINTF_LIKE(3, 4) Outcome fail_silenceably(Interp *interp, const Op *at, const char *format, ...);
PRINTF_LIKE(3, 4) Outcome fail_definitely(Interp *interp, const Op *at, const char *format, ...);
/* Adds a note to the failure just reported. */
PRINTF_LIKE(3, 4) void failure_note(Interp *interp, Place place, const char *format, ...);
/* The silenceable failure for a target of a kind that the op does not apply to. */
Outcome fail_on_wrong_op(Interp *interp, const Op *self, const Op *target);
/* The one for an operand that is empty but must not be. */
Outcome fail_on_empty_handle(Interp *interp, const Op *self, size_t operand);
/* A definite failure if `target` holds the running op, which must not be rewritten under itself. */
Outcome require_separate_payload(Interp *interp, const Op *self, const Op *target);

/* Moves warnings to the context's sink, but for those that this run has given already. */
void warn_once(Interp *interp, DiagSink *warnings);

/* As MLIR shows them inside a message. The context owns the strings. */
const char *op_in_message(const Op *op);
const char *handle_in_message(const Value *handle);
Place value_place(const Value *value);

/* ---- What else an op may need ---- */

Context *interp_context(const Interp *interp);
/* Make every change through this, so that handles and host state follow. */
Rewriter *interp_rewriter(Interp *interp);
/* The same for code that has a rewriter of its own, such as a pass. */
Listener *interp_listener(Interp *interp);
Op *interp_payload(const Interp *interp);
/* Kept current as the rewriter adds and renames symbols. */
SymbolTables *interp_symbols(Interp *interp);
/* Writes to where the context sends what schedules print. */
void interp_write(Interp *interp, Str text);
/* Memory that lasts until the op has applied. */
Arena *interp_arena(Interp *interp);

/* ---- Host state ----
 *
 * Whoever runs a schedule may attach data for its own ops to find. The address of a kind is the
 * key, so each kind has at most one state. Any hook may be NULL. */
typedef struct StateKind {
    const char *name; /* For messages. */

    /* Before `op` is erased, if one op replaces it. `erased` is called next. */
    void (*replaced)(void *state, Op *op, Op *replacement);
    void (*erased)(void *state, Op *op);

    /* `transform.alternatives` tries each region on a copy of its scope. The attempt begins, and
     * every op is reported with its copy. When it ends, either the copies or the originals have
     * been reported as erased. Attempts nest. */
    void (*attempt_begins)(void *state);
    void (*copied)(void *state, Op *original, Op *copy);
    void (*attempt_ends)(void *state, bool is_kept);

    /* When the run ends, or when another state of this kind is attached. */
    void (*destroy)(void *state);
} StateKind;

void interp_attach_state(Interp *interp, const StateKind *kind, void *state);
/* NULL if absent. */
void *interp_find_state(const Interp *interp, const StateKind *kind);
/* The same, but an absent state is a definite failure of `self`, which the op then returns. */
void *interp_require_state(Interp *interp, const Op *self, const StateKind *kind);

#endif
