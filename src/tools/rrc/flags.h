/* The first half of reading rrc's command line: which flags there are, and what was written for
 * each. options.c then works out what that means. */
#ifndef RRC_TOOLS_RRC_FLAGS_H
#define RRC_TOOLS_RRC_FLAGS_H

#include "tools/rrc/options.h"

/* NULL for a flag that is absent. A switch that is present holds its own name. */
typedef struct WrittenFlags {
    Words inputs, scripts, link_arguments, link_libraries;
    const char *output, *emit, *from, *level;
    const char *checks, *ignore_schedules, *budget, *extent, *package_name, *package_root;
    const char *relocation, *triple, *cpu, *features, *debug;
    const char *linker, *allocator, *depfile, *color;
    const char *keep_member_order, *nullary_encoding, *reuse_across_call;
    const char *verify_each, *print_after_all, *help, *version;
    const char *lto, *codegen_units, *runtime_linkage, *ignored;
} WrittenFlags;

/* Returns false after printing what is wrong. The lists grow in `arena`. */
MUST_USE bool flags_read(char **arguments, Arena *arena, WrittenFlags *flags);

#endif
