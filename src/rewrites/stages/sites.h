/* The plan of `compute_at`. A *site* is a run of ops in one block. Before it, a copy of the stage
 * computes the box of the array that those ops read. */
#ifndef RRC_REWRITES_STAGES_SITES_H
#define RRC_REWRITES_STAGES_SITES_H

#include "analysis/integers/symbolic.h"
#include "rewrites/stages/stage.h"

/* The subscripts from `begin` up to, but not including, `end`. Neither is negative. */
typedef struct Window {
    Linear begin, end;
} Window;

typedef struct Box {
    Symbolic symbolic;
    Window windows[MAX_STAGE_RANK];
} Box;

/* A window that only moves forward as a loop runs. An iteration computes what is new in it, and the
 * buffer wraps around in that dimension. */
typedef struct Sliding {
    Op *loop; /* NULL if the site does not slide. */
    size_t dimension;
    Linear previous_end; /* Of the window, one iteration earlier. */
    int64_t slots;       /* A power of two. */
    Box stored;          /* The other dimensions, for a whole run of the loop. */
} Sliding;

typedef struct ComputeSite {
    Op *first, *last;
    OpVec reads;
    Box computed;
    Sliding sliding;
    bool is_disjoint; /* Some loop moves the box so far that there is nothing to keep. */
} ComputeSite;

typedef VEC(ComputeSite) SiteVec;

/* Gives each read of the stage a site, and plans it. Free them whether or not it succeeds. */
MUST_USE bool plan_sites(LoopEditor *editor, const PipelineStage *stage, const Placement *placement,
                         SiteVec *sites, PlacedStage *placed);
void sites_free(SiteVec *sites);

/* Whether every nest can compute part of that dimension. */
bool stage_can_narrow(const PipelineStage *stage, size_t dimension);

#endif
