/* The command line of rrc. */
#ifndef RRC_TOOLS_RRC_OPTIONS_H
#define RRC_TOOLS_RRC_OPTIONS_H

#include "dialect/reussir/types.h"
#include "lower/codegen.h"
#include "rewrites/loops/verdict.h"
#include "tools/rrc/process.h"

/* In the order in which a program passes through them. */
typedef enum Stage {
    STAGE_SOURCE,
    STAGE_MLIR,
    STAGE_MLIR_KERNEL,
    STAGE_MLIR_SCHEDULED,
    STAGE_MLIR_LLVM,
    STAGE_C,
    STAGE_LLVM_IR,
    STAGE_ASSEMBLY,
    STAGE_OBJECT,
    STAGE_STATIC_LIBRARY,
    STAGE_DYNAMIC_LIBRARY,
    STAGE_EXECUTABLE,
} Stage;

typedef enum Command {
    COMMAND_BUILD,
    COMMAND_RUN,
    COMMAND_CHECK,
    COMMAND_TUNE,
    COMMAND_EXPLAIN,
    COMMAND_HELP,
    COMMAND_VERSION,
} Command;

typedef struct CompilerOptions {
    const char *program; /* How rrc itself was called. */
    Command command;
    const char *input, *output;
    Stage from, to;
    const char *package_name;
    Words scripts; /* Each as written, FILE or FILE@ANCHOR. */
    ScheduleChecks checks;
    bool ignore_schedules;
    double budget;  /* The seconds that `rrc tune` may take. */
    int64_t extent; /* What `check` and `tune` pass for each `?`. */
    ReussirSettings reussir;
    CodegenOptions codegen;

    const char *linker;
    Words link_arguments, link_libraries;
    bool system_allocator;

    const char *depfile;
    bool color;
    bool verify_each, print_after_all;

    Arena arena; /* Holds the vectors above. */
} CompilerOptions;

/* Returns false after printing what is wrong. Either way, the caller frees the arena. */
MUST_USE bool compiler_options_read(char **argv, CompilerOptions *options);
void compiler_options_help(Text *out);

/* Complains if writing `output`, which may be NULL, would destroy `input`. */
MUST_USE bool spares_file(const char *output, const char *input);

#endif
