/* What the driver tells an emitter about the code that it wants. */
#ifndef RRC_LOWER_CODEGEN_H
#define RRC_LOWER_CODEGEN_H

#include "support/base.h"

typedef enum OptLevel {
    OPT_DEFAULT,
    OPT_NONE,
    OPT_AGGRESSIVE,
    OPT_SIZE,
} OptLevel;

typedef enum Relocation {
    RELOCATION_DEFAULT,
    RELOCATION_PIC,
    RELOCATION_STATIC,
    RELOCATION_DYNAMIC_NO_PIC,
} Relocation;

typedef struct CodegenOptions {
    const char *source_name;
    OptLevel level;
    Relocation relocation;
    const char *triple, *cpu, *features; /* NULL for the host's. */
    bool line_tables;
    /* If not NULL, nothing outside uses any other symbol than these. Ends with NULL. */
    const char *const *only_exports;
} CodegenOptions;

#endif
