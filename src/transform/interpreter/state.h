/* The interpreter's own state, shared by its files and by the ops that run other ops. */
#ifndef RRC_TRANSFORM_INTERPRETER_STATE_H
#define RRC_TRANSFORM_INTERPRETER_STATE_H

#include "rewrites/loops/editor.h"
#include "transform/interpreter/dialect.h"
#include "transform/interpreter/interpreter.h"

/* One op's consumption of one payload entity. */
typedef struct Consumption {
    uint64_t time;
    const Op *consumer;
    size_t operand;
    const Op *ancestor;
    const Value *value; /* Set if the consumed handle held values. */
} Consumption;

/* The consumption and replacement of a payload op or value that some handle has held. */
typedef struct EntityHistory {
    const Consumption *consumption; /* The latest. */
    Entity replacement;
    uint64_t replaced_at;
} EntityHistory;

/* Handles are updated lazily. Each change to the payload is recorded in an EntityHistory with a
 * timestamp, and a handle catches up when it is next used. So a change costs the same however
 * many handles exist. */
typedef struct Handle {
    const Value *value;
    HandleKind kind;
    EntityVec items;
    uint64_t bound_at;   /* Only a consumption after this time invalidates it. */
    uint64_t checked_at; /* When it last caught up; 0 for never. */
    bool is_live;

    const Consumption *stale_by;
    Entity stale_entity;
    /* Even without the expensive checks: it was consumed, or its payload erased. */
    bool is_unusable;
} Handle;

typedef struct HostState {
    const StateKind *kind;
    void *state;
} HostState;

struct Interp {
    Listener listener; /* First, so that its hooks can find the rest. */
    const ScheduleRun *run;
    Context *context;
    Rewriter rw;
    Observer *observer;
    Arena arena;   /* Lasts for the run. */
    Arena scratch; /* Rewound after each op. */

    Map handles; /* From a value of the schedule. */
    VEC(Handle *) all_handles, live_handles;
    Map histories;
    bool holds_values;
    uint64_t clock;

    VEC(const Op *) running; /* Outermost first. */
    DiagSink failure;        /* The running op's silenceable errors. */
    Diag *last_error;
    Map warnings; /* The text of those that warn_once() has given. */
    /* Ops in handles that the running op has replaced, with no replacement that a
     * handle can follow. */
    OpVec untracked;

    VEC(HostState) states;
    Analysis analysis;
    LoopEditor editor;
};

/* ---- handles.c ---- */

/* Brings a handle into scope, empty. */
Handle *handle_open(Interp *interp, const Value *value);
void handle_clear(Interp *interp, const Value *value);
/* Ends the filling of a handle. Returns false after reporting an item that its type excludes. */
MUST_USE bool handle_seal(Interp *interp, const Value *value);
/* Ends the scope of every handle but the first `count`. */
void handles_close(Interp *interp, size_t count);
void handle_catch_up(Interp *interp, Handle *handle);
/* Returns false after reporting that `user` may not use the handle. */
MUST_USE bool handle_check(Interp *interp, const Op *user, const Value *value, bool strictly);
/* Invalidates an operand, and every handle into what it holds. */
void handle_consume(Interp *interp, const Op *consumer, size_t operand);
/* NULL if no handle has held it. */
EntityHistory *history_of(Interp *interp, const void *entity);
void handles_free(Interp *interp);

/* ---- tracking.c ---- */

Listener tracking_listener(void);
/* Makes handles and host state follow `op`, which is about to be erased, to `replacement`. */
void track_replacement(Interp *interp, Op *op, Op *replacement);
/* A silenceable failure if a handle that is still needed has lost one of the `untracked` ops. */
Outcome check_tracking(Interp *interp, const Op *op);
void host_states_free(Interp *interp);

/* ---- interpreter.c ---- */

typedef enum BodyMode {
    BODY_PROPAGATES, /* Stops at a silenceable failure. */
    BODY_SUPPRESSES, /* Drops it and goes on. */
    BODY_COLLECTS,   /* Goes on, and fails at the end. */
    BODY_STOPS,      /* Stops, drops the failure, and yields the handles that it has by then. */
    BODY_MATCHES,    /* Stops, and admits matchers only. */
} BodyMode;

/* Runs a block with one list for each of its arguments. If it reaches the end, *yielded is one list
 * for each operand of its terminator, which lasts until `container` has applied. */
Outcome run_body(Interp *interp, const Op *container, const Block *body,
                 const EntityList *arguments, BodyMode mode, EntityList **yielded);
/* The same, and appends what it yields to the results of `container`. */
Outcome run_body_for_results(Interp *interp, const Op *container, const Block *body,
                             const EntityList *arguments, BodyMode mode);
/* One list for each handle. */
EntityList *interp_get_all(Interp *interp, Values handles);

/* ---- run.c ---- */

/* The lists that the entry point got, if they suit `body`; otherwise NULL, after an error. */
EntityList *top_level_arguments(Interp *interp, const Op *container, const Block *body);

/* ---- failures.c ---- */

/* Whether `target` holds a running op, or is part of a named sequence. */
bool holds_schedule(const Interp *interp, const Op *target);
/* The copies of one loop fail for the same reason at the same location. Keeps one such error. */
void drop_repeated_failures(Interp *interp);
/* Drops the silenceable failure that `container` has met. */
void silence_failure(Interp *interp, const Op *container);

#endif
