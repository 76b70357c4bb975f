/* What a trace holds, and the files that fill it in and write it out.
 *
 * A trace is a list of steps in the order in which they began. A step is either one transform op or
 * one run of a block of them, so the two kinds alternate down the nesting. Everything is copied out
 * of the IR when it is seen, and is never changed afterwards, so steps share what has not changed.
 */
#ifndef RRC_EXPLAIN_TRACE_H
#define RRC_EXPLAIN_TRACE_H

#include "explain/explain.h"
#include "explain/pictures.h"
#include "explain/views.h"
#include "transform/interpreter/interpreter.h"

typedef struct Step Step;

/* One op, value or parameter in a handle. */
typedef struct HandleItem {
    int64_t op; /* The op_number() of the op, or of the value's owner. 0 for a parameter. */
    const char *label;
    Place place;
} HandleItem;

/* A handle at one moment. A stale one keeps the items that it last held. */
typedef struct HandleState {
    const Value *value;
    const char *name;
    Place place;
    uint64_t hash;
    size_t count;
    VEC(HandleItem) items; /* The first few. */
    const char *why_stale; /* NULL if it is valid. */
    const char *relation;  /* To the handle that was consumed, such as "inside %i", or NULL. */
    const Step *spoiler;   /* The step that made it stale, if that is known. */
} HandleState;

typedef VEC(const HandleState *) HandleStates;

typedef struct Message {
    Severity severity;
    Place place;
    const char *text;
} Message;

/* The dependence analysis's verdict on one target of a loop transform. */
typedef struct Judgement {
    Verdict verdict;
    const char *text;
    HandleItem target;
} Judgement;

struct Step {
    const Op *op;      /* For a block, the op that runs it. */
    const Block *body; /* NULL unless it is the run of a block. */
    Step *parent;
    size_t index, depth;
    size_t number; /* Counts the ops, from 1. 0 for a block. */
    const char *title;
    Place place;
    uint32_t last_line;
    bool is_matching; /* It is a matcher, or stands in one. */
    size_t runs;      /* How many runs of its blocks this op has begun. */
    /* How often this op's matchers have failed, and how many of those runs are not shown. */
    size_t rejections, hidden_rejections;
    OpVec originals; /* For `transform.alternatives`, the ops that it copies. */

    HandleStates read, consumed, stale; /* An op's operands. */
    HandleStates invalidated;
    HandleStates given; /* An op's results, or a block's arguments. */
    HandleStates scope; /* After an op, or at the start of a block. */
    VEC(Judgement) judgements;
    VEC(Message) messages;
    size_t hidden_messages;

    Outcome outcome;
    const Step *catcher; /* The op that dropped its silenceable failure. */
    bool is_rolled_back;

    View before, after;
    Picture picture;
};

struct Trace {
    Observer observer; /* First, so that its hooks can find the rest. */
    Context *context;
    TraceForm form;
    const char *inline_entry; /* The symbol INLINE_TRANSFORM_ENTRY, interned. */
    Arena arena;

    VEC(Step *) steps;
    size_t hidden_steps; /* Those past the limit. */
    Step *open;          /* The innermost that has begun and not ended. */
    Step *last_ended;
    size_t seen_diagnostics;

    Map latest_states; /* From each handle to its latest HandleState. */
    Payload payload;
    Artist artist;
};

/* ---- handles.c ---- */

/* For a handle that has just been bound. */
const HandleState *handle_bound(Trace *trace, Interp *interp, const Value *handle);
/* For any handle in scope. If it has gone stale, that is added to the step that caused it. */
const HandleState *handle_now(Trace *trace, Interp *interp, const Value *handle);
/* Appends the payload ops that it holds, or that define the values that it holds. */
void handle_ops(Interp *interp, const Value *handle, OpVec *ops);

/* ---- text.c and page.c ---- */

void write_text(Trace *trace, Text *out);
void write_page(Trace *trace, Text *out);

#endif
