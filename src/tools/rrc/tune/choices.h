/* The choices that a program's schedules leave open, and the source text with selections filled in.
 */
#ifndef RRC_TOOLS_RRC_TUNE_CHOICES_H
#define RRC_TOOLS_RRC_TUNE_CHOICES_H

#include "pipeline/compilation.h"

/* A `transform.tune.knob` or `transform.tune.alternatives` without a selection. */
typedef struct Choice {
    const Op *op;
    const char *name;
    AttrList options; /* For alternatives, the numbers of the regions. */
} Choice;

typedef struct Choices {
    VEC(Choice) all; /* In the order of the text. */
    Source *source;  /* The one file that holds them. */
} Choices;

/* Returns false after printing why there is nothing to tune. The context owns the result. */
MUST_USE bool choices_find(const Compilation *compilation, Choices *choices);

/* A selection has the position of one option for each choice. */
void append_selection(Text *out, const Choices *choices, const size_t *selection);
void append_source_with_selection(Text *out, const Choices *choices, const size_t *selection);

#endif
