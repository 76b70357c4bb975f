/* Running a schedule: a `transform.named_sequence` applied to payload IR. */
#ifndef RRC_TRANSFORM_INTERPRETER_INTERPRETER_H
#define RRC_TRANSFORM_INTERPRETER_INTERPRETER_H

#include "rewrites/loops/verdict.h"
#include "transform/interpreter/transform_op.h"

#define DEFAULT_ENTRY_POINT "__transform_main"

/* What holds for every schedule of one context. Zero is the default for each field. */
typedef struct ScheduleSettings {
    ScheduleChecks checks;
    /* Say more than MLIR does: warn of a loop op that gets an empty handle and of a matched op name
     * that does not exist, and tell how to settle an open choice. */
    bool extra_warnings;
    /* What `--transform-preload-library` has loaded, or NULL. */
    Op *library;
    /* Watches each run that names no observer of its own. */
    struct Observer *observer;
    /* How many runs are under way. A schedule can start another through a pass. */
    unsigned depth;
    /* How many transform ops those runs have applied, and how many they may. */
    uint64_t steps, step_limit;
} ScheduleSettings;

ScheduleSettings *schedule_settings(Context *context);

/* Reads "on", "strict" or "off". */
MUST_USE bool schedule_checks_parse(Str text, ScheduleChecks *checks);

/* Watches a run. Embed one as the first member of a larger struct; any hook may be NULL. */
typedef struct Observer Observer;
struct Observer {
    /* Around each transform op. Those of the ops nested in it, or that it calls, come in
     * between. In `before` the operands are not yet consumed, and in `after` the results are
     * bound. `failure` holds the errors of a silenceable failure; those of a definite one are in
     * the context's sink. */
    void (*before)(Observer *self, Interp *interp, const Op *op);
    void (*after)(Observer *self, Interp *interp, const Op *op, Outcome outcome,
                  const DiagSink *failure);
    /* Around each run of a block of transform ops, while its arguments are bound. */
    void (*entered)(Observer *self, Interp *interp, const Op *container, const Block *body,
                    bool is_matcher);
    void (*left)(Observer *self, Interp *interp, const Block *body, Outcome outcome);
    /* A loop rewrite was judged. For VERDICT_TESTED, `conditions` completes "legal if ...". */
    void (*judged)(Observer *self, Interp *interp, const Op *op, const Op *target, Verdict verdict,
                   const char *conditions, BrokenDependence broken);
    /* `container` drops a silenceable failure. */
    void (*silenced)(Observer *self, Interp *interp, const Op *container, const DiagSink *failure);
    /* A payload op has been inserted or modified, or is about to be erased. */
    void (*changed)(Observer *self, Op *op);
};

/* What one argument of the entry point is bound to. */
typedef struct Binding {
    HandleKind kind;
    EntityList entities;
} Binding;

/* Only the first two fields are required. */
typedef struct ScheduleRun {
    Op *entry;   /* A named sequence that has been verified. */
    Op *payload; /* The op that holds all that may be transformed. */
    /* A module of named sequences. Unless it holds `entry`, a copy of it is merged into the
     * module that does. */
    const Op *library;

    const EntityList *roots; /* The ops for the first argument, if not `payload` alone. */
    const Binding *bindings; /* For the other arguments. */
    size_t binding_count;

    /* A stale handle is then an error only if what it holds is gone. */
    bool skip_expensive_checks;

    /* The first runs before any op, and may attach state. The second runs only if the schedule
     * succeeded, and decides the run's result. */
    void (*initialize_state)(Interp *interp, void *data);
    bool (*export_state)(Interp *interp, void *data);
    void *data;

    Observer *observer;
    Listener *listener; /* Hears of every change to the payload. */
} ScheduleRun;

/* Returns false after reporting an error. The payload then holds whatever was done until then, and
 * the run-time tests that this needs. */
MUST_USE bool schedule_apply(const ScheduleRun *run);

/* ---- For observers ---- */

/* The handles in scope, oldest first. The caller frees the vector. */
void interp_live_handles(const Interp *interp, ValueVec *handles);

/* Why a handle has been invalidated. */
typedef struct Staleness {
    const Op *consumer; /* The transform op, or NULL if the handle is not stale. */
    size_t operand;     /* The operand that it consumed. */
    const Op *ancestor; /* The consumed payload op that is or held `entity`; may be NULL. */
    Entity entity;      /* The item that invalidates the handle; NULL if the handle is empty. */
} Staleness;

/* Appends what the handle holds now. This has no effect on the run. */
Staleness interp_inspect(Interp *interp, const Value *handle, EntityVec *entities);

#endif
