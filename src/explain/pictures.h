/* Iteration spaces: in what order the iterations of two nested loops run, before and after a step.
 *
 * An iteration is recognized by its *witness*, a load or store whose subscripts differ in each.
 * Rewrites keep its location, so the order is found by replaying the rewritten IR itself, whatever
 * was done to it. */
#ifndef RRC_EXPLAIN_PICTURES_H
#define RRC_EXPLAIN_PICTURES_H

#include "ir/op.h"
#include "rewrites/loops/verdict.h"
#include "support/map.h"

typedef struct Axis {
    const char *name; /* NULL if the loop has none. */
    Place place;
    uint64_t trips;
    size_t drawn; /* How many of the first iterations are drawn. */
    int64_t lower, step;
} Axis;

/* The iterations of a nest before any rewrite. Each is a cell, and they are numbered row by row. */
typedef struct Grid {
    Axis rows, columns;
    bool has_witness, witness_writes;
    Location witness;
    Map cells; /* From the hash of the witness's subscripts to the cell. */
} Grid;

/* For each cell, when it runs, from 1. The lanes of a vector run at the same time. */
typedef const uint32_t *Order;

typedef struct Picture {
    const Grid *grid; /* NULL if there is nothing to draw. */
    const Op *function;
    Order before;
    Order after; /* After a refusal, the order that was asked for, or NULL. */
    bool is_refusal;
    BrokenDependence broken; /* Its distance is in rows and columns. */
} Picture;

/* What all the pictures of a trace share. Start with `{.arena = ...}`. */
typedef struct Artist {
    Arena *arena;
    VEC(Grid *) grids;
    size_t replayed_ops;
    bool has_given_up; /* Some picture was too costly to draw. */
} Artist;

/* Before and after a rewrite of `loop`. */
void picture_begin(Artist *artist, Picture *picture, const Op *loop);
void picture_finish(Artist *artist, Picture *picture);
/* In between, when `transform` refuses `loop`. */
void picture_refusal(Artist *artist, Picture *picture, const Op *transform, const Op *loop,
                     BrokenDependence broken);
void artist_free(Artist *artist);

#endif
