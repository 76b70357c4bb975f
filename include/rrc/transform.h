/* Running schedules, writing transform ops, and sharing state with them. */
#ifndef RRC_TRANSFORM_H
#define RRC_TRANSFORM_H

#include <rrc/rewrite.h>

#ifdef __cplusplus
extern "C" {
#endif

/* One run of a schedule. */
typedef struct RrcInterpreter RrcInterpreter;

/* One item of a handle. The handle's kind says which member is valid. */
typedef union RrcEntity {
    RrcOp *op;
    RrcValue *value;
    const RrcAttr *param;
} RrcEntity;

typedef enum RrcHandleKind {
    RRC_HANDLE_OPS,
    RRC_HANDLE_VALUES,
    RRC_HANDLE_PARAMS,
} RrcHandleKind;

typedef struct RrcHandle {
    RrcHandleKind kind;
    const RrcEntity *items;
    size_t count;
} RrcHandle;

/* ---- Running a schedule ---- */

typedef enum RrcChecks {
    RRC_CHECKS_ON,
    RRC_CHECKS_STRICT,
    RRC_CHECKS_OFF,
} RrcChecks;

/* As --schedule-checks. The default is RRC_CHECKS_ON. */
RRC_API void rrc_set_schedule_checks(RrcContext *context, RrcChecks checks);

/* Only `payload` is required. */
typedef struct RrcSchedule {
    RrcOp *payload;          /* Bound to the entry point's first argument. */
    RrcOp *library;          /* A module of named sequences, if the payload does not hold them. */
    const char *entry_point; /* By default "__transform_main". */
    const RrcHandle *arguments; /* For the entry point's other arguments. */
    size_t argument_count;

    /* `initialize` runs before any op, and may attach state. `finish` runs only if the schedule
     * succeeded, and may read that state. Its result is that of rrc_apply_schedule(). */
    void (*initialize)(RrcInterpreter *interpreter, void *data);
    bool (*finish)(RrcInterpreter *interpreter, void *data);
    void *data;
} RrcSchedule;

/* On failure the payload keeps the changes that were made until then. */
RRC_API bool rrc_apply_schedule(const RrcSchedule *schedule);

/* ---- Writing a transform op ---- */

typedef enum RrcOutcome {
    RRC_SUCCESS,
    RRC_SILENCEABLE, /* An enclosing op, such as `transform.alternatives`, may recover. */
    RRC_DEFINITE,    /* The schedule ends. */
} RrcOutcome;

/* The strings are copied. docs/library.md describes their notation. */
typedef struct RrcTransformOp {
    const char *name;     /* "transform.mine.mark" */
    const char *operands; /* "target: consumed op_handle, size: param" */
    const char *results;  /* "marked: op_handle" */
    const char *attrs;    /* "label: string, count: i64?" */
    const char *format;   /* NULL for `%a, %b {attrs} : (types) -> types`. */
    RrcOutcome (*apply)(RrcInterpreter *interpreter, const RrcOp *self, void *data);
    void *data;
} RrcTransformOp;

RRC_API bool rrc_register_transform_op(RrcContext *context, const RrcTransformOp *op);

/* These are for `apply`. */

/* The items of an operand, valid until `apply` returns. Past the last operand it is empty. */
RRC_API RrcHandle rrc_operand_handle(RrcInterpreter *interpreter, const RrcOp *self, size_t index);
/* Appends to a result, which starts empty. Returns false if the op has no such result. */
RRC_API bool rrc_add_to_result(RrcInterpreter *interpreter, const RrcOp *self, size_t index,
                               RrcEntity entity);
RRC_API RrcRewriter *rrc_interpreter_rewriter(RrcInterpreter *interpreter);
/* Reports a failure at `self`, and returns `outcome` for `apply` to return. */
RRC_API RrcOutcome rrc_fail(RrcInterpreter *interpreter, const RrcOp *self, RrcOutcome outcome,
                            const char *message);

/* ---- Host state ----
 *
 * The address of a kind is the key, so declare each kind `static const`. Any hook may be NULL. */

typedef struct RrcStateKind {
    const char *name; /* For messages. */

    /* Called before `op` is erased, if a single op replaces it. `erased` is called next. */
    void (*replaced)(void *state, RrcOp *op, RrcOp *replacement);
    void (*erased)(void *state, RrcOp *op);

    /* `transform.alternatives` tries each region on a copy of its scope. `attempt_begins` is called
     * first, then `copied` for every op. Before `attempt_ends`, `erased` is called for the
     * originals if the attempt is kept, and otherwise for the copies. Attempts nest. */
    void (*attempt_begins)(void *state);
    void (*copied)(void *state, RrcOp *original, RrcOp *copy);
    void (*attempt_ends)(void *state, bool is_kept);

    /* When the run ends, or when another state of this kind is attached. */
    void (*destroy)(void *state);
} RrcStateKind;

RRC_API void rrc_attach_state(RrcInterpreter *interpreter, const RrcStateKind *kind, void *state);
/* NULL if there is none. */
RRC_API void *rrc_find_state(RrcInterpreter *interpreter, const RrcStateKind *kind);
/* The same, but an absent state is reported at `self`, which should then return RRC_DEFINITE. */
RRC_API void *rrc_require_state(RrcInterpreter *interpreter, const RrcOp *self,
                                const RrcStateKind *kind);

#ifdef __cplusplus
}
#endif

#endif
