/* Has an executable check, as it starts, that the processor can run it. */
#include "lower/llvm_emitter/translation.h"
