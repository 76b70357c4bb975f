/* What the stage rewrites share: finding a stage, and taking it from its place. */
#ifndef RRC_REWRITES_STAGES_STAGE_H
#define RRC_REWRITES_STAGES_STAGE_H

#include "analysis/memory/accesses.h"
#include "rewrites/stages/stages.h"

enum {
    MAX_STAGE_RANK = 8,
};

typedef struct StageNest {
    Op *op;
    OpVec accesses; /* To the stage's array. */
    /* For each dimension, the loop whose counter is the subscript of all those accesses, and whose
     * iterations share nothing else; or NULL. Any range of its iterations may run alone. */
    Op *loops[MAX_STAGE_RANK];
    bool may_panic;
} StageNest;

typedef struct PipelineStage {
    Value *array;  /* The box, or the result of the allocation. */
    Value *buffer; /* One of the memrefs that view it. */
    const char *name;
    OpVec updates;        /* The ops that give its later versions. */
    VEC(StageNest) nests; /* In one block, in order. */
    OpVec reads;          /* The accesses after them, in order. */
    OpVec consumers;      /* The ops of that block that have those reads in their regions. */
    Op *last;             /* The op of that block that holds the last read. */

    AccessVec inputs;  /* What the nests read from elsewhere. */
    OpVec deferred;    /* The releases and frees that must wait for the last read. */
    ValueVec retained; /* The other boxes that must be kept alive until then. */
} PipelineStage;

static inline size_t stage_rank(const PipelineStage *stage)
{
    return stage->buffer->type->shape.count;
}

static inline Block *stage_block(const PipelineStage *stage)
{
    return stage->nests.items[0].op->block;
}

/* Call stage_free() whether or not it succeeds. */
MUST_USE bool find_stage(LoopEditor *editor, Op *nest, PipelineStage *stage);
void stage_free(PipelineStage *stage);
/* What to do about a nest that lacks a filling loop. */
const char *filling_advice(const StageNest *nest);
/* Refuses unless the first nest stores, in every iteration and once, each element that is read. */
MUST_USE bool require_filled(LoopEditor *editor, const PipelineStage *stage);

/* Refuses unless the nests would compute the same anywhere up to the last read. */
MUST_USE bool require_stable_inputs(LoopEditor *editor, PipelineStage *stage);
/* The first change. It leaves nests without guards, and inputs that live until the last read. */
void detach_stage(LoopEditor *editor, PipelineStage *stage);
/* The last change, once nothing accesses the array. Erases it, and tidies the consumers. */
void finish_stage(Rewriter *rw, const PipelineStage *stage);

/* ---- versions.c ---- */

/* The array of which the op gives an updated version; or NULL, also if the op is. */
Value *previous_version(const Op *op);
/* The array that the buffer views, as it was before any update. */
Value *first_version(const Value *buffer);
/* Makes the array stand for all its versions. */
void merge_versions(Rewriter *rw, PipelineStage *stage);

/* ---- repeating.c ---- */

/* Whether the call takes only numbers and arrays of them, and does nothing but compute its results,
 * release those arrays and panic. Sets `may_panic` if it may. */
bool call_only_computes(Analysis *analysis, const Op *call, bool *may_panic);
/* Whether what is loaded decides nothing but values that are stored into `array`. */
bool only_feeds_stores(const Op *load, const Value *array);

#endif
