/* The first half of reading rrc's command line: which flags there are, and what was written for
 * each. options.c then works out what that means. */
#ifndef RRC_TOOLS_RRC_FLAGS_H
#define RRC_TOOLS_RRC_FLAGS_H

#include "support/text.h"
#include "support/vec.h"

/* A flag that is absent leaves its field zero. */
typedef struct WrittenFlags {
    size_t plain_input_count; /* How many of the inputs stand before `--`. */
    Words inputs, scripts, link_arguments, link_libraries;
    const char *output, *emit, *from, *level;
    const char *checks, *budget, *extent, *package_name, *package_root;
    const char *relocation, *triple, *cpu, *features;
    const char *linker, *allocator, *depfile, *color, *nullary_encoding;
    const char *lto, *codegen_units, *runtime_linkage, *ignored_value;
    bool ignore_schedules, debug, keep_member_order, reuse_across_call;
    bool verify_each, print_after_all, help, version, ignored;
} WrittenFlags;

/* Returns false after printing what is wrong. The lists grow in `arena`. */
MUST_USE bool written_flags_read(char **arguments, Arena *arena, WrittenFlags *written);
void compiler_help(Text *out);

#endif
