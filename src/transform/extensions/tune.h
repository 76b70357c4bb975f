/* How a host, such as a search for the fastest schedule, makes the choices that a schedule leaves
 * open. It attaches a TuneChoices under `tune_choices`. */
#ifndef RRC_TRANSFORM_EXTENSIONS_TUNE_H
#define RRC_TRANSFORM_EXTENSIONS_TUNE_H

#include "transform/interpreter/transform_op.h"

#define OP DECLARE_OP
#include "transform/extensions/tune_ops.def"
#undef OP

/* Embed one as the first member of a larger struct. */
typedef struct TuneChoices TuneChoices;
struct TuneChoices {
    /* Asked about each op that has no selection of its own: for a knob the value, and for
     * alternatives the number of a region as an integer. NULL leaves the choice open. */
    const Attr *(*choose)(TuneChoices *self, const Op *op);
};

extern const StateKind tune_choices;

#endif
