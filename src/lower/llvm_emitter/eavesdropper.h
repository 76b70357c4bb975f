/* Catching what LLVM writes straight to standard error, past its own diagnostic handlers. */
#ifndef RRC_LOWER_LLVM_EMITTER_EAVESDROPPER_H
#define RRC_LOWER_LLVM_EMITTER_EAVESDROPPER_H

#include "support/text.h"

#include <stdio.h>

/* A zeroed one hears nothing, and neither does one that found no temporary file. */
typedef struct Eavesdropper {
    FILE *copy;
    int original; /* Where standard error went before. */
} Eavesdropper;

Eavesdropper eavesdropper_start(void);
/* Appends what was written since the start, none of which has been shown. */
void eavesdropper_stop(Eavesdropper eavesdropper, Text *heard);

#endif
