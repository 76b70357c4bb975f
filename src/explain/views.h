/* Snapshots of the payload. Only the functions that a schedule touches are watched, and each is
 * printed again only once it has changed. */
#ifndef RRC_EXPLAIN_VIEWS_H
#define RRC_EXPLAIN_VIEWS_H

#include "ir/op.h"
#include "support/map.h"

/* A line belongs to an op, so that two snapshots are compared by what their ops are, and not by
 * value names, which shift. */
typedef struct Line {
    int64_t op;
    int64_t version; /* Differs once the op's operands, types or attributes do. */
    Place place;
    const char *text;
} Line;

typedef struct Listing {
    VEC(Line) lines;
    size_t hidden; /* Lines left out; for IR that was not printed at all, its ops. */
} Listing;

typedef struct Snapshot {
    size_t number; /* Its position in the payload's list. */
    Listing loops, ir;
} Snapshot;

/* A function of the payload. */
typedef struct Unit {
    const char *name;
    OpVec stand_ins; /* The op, then the copies that `transform.alternatives` is working on. */
    const Snapshot *initial; /* NULL if the schedule made it. */
    const Snapshot *latest;  /* NULL once it is erased. */
    bool has_changed;
} Unit;

/* The latest snapshots of the units from `first` on, as far as they were being watched. */
typedef struct View {
    size_t first, count;
    const Snapshot *const *snapshots;
} View;

/* Start with `{.arena = ..., .wants_ir = ...}`. */
typedef struct Payload {
    Arena *arena;
    bool wants_ir;
    Map numbers;  /* Of ops. A copy has its original's. */
    Map versions; /* From a hash. */
    VEC(Unit *) units;
    Map unit_of;   /* From an op's number. */
    Map unwatched; /* Functions that there was no room for. */
    OpVec created;
    VEC(const Snapshot *) snapshots;
    size_t printed_lines;
    View view;
    bool is_view_current;
} Payload;

/* From 1. */
int64_t op_number(Payload *payload, const Op *op);
/* The outermost function that is or holds the op; NULL if none does. */
Op *function_around(const Op *op);

/* Forgets which functions were watched, as the passes between two schedules change them unseen. */
void payload_restart(Payload *payload);
/* Watches the function around `op`, or all those in it. Less room is spent on what `op` only names
 * than on what it `may_change`. */
void payload_watch(Payload *payload, const Op *op, bool may_change);
void payload_note_copy(Payload *payload, const Op *original, Op *copy);
void payload_note_change(Payload *payload, Op *op);
View payload_view(Payload *payload);
/* What the unit looked like in that view; NULL if it did not exist. */
const Snapshot *snapshot_in(const Payload *payload, View view, size_t unit);
void payload_free(Payload *payload);

/* For a number that is to be a key in a Map. It is never dereferenced. */
static inline const void *key_for(uint64_t number)
{
    return (const void *)(uintptr_t)((number << 1) | 1);
}

#endif
