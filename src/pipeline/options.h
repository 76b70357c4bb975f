/* What a compilation is asked to do. */
#ifndef RRC_PIPELINE_OPTIONS_H
#define RRC_PIPELINE_OPTIONS_H

#include "dialect/reussir/types.h"
#include "lower/codegen.h"
#include "pipeline/client.h"
#include "rewrites/loops/verdict.h"

/* In the order in which a program passes through them. For the last three, the pipeline gives an
 * object that suits the purpose, and the client links it. */
typedef enum Stage {
    STAGE_SOURCE,
    STAGE_MLIR,
    STAGE_HEADER, /* This and the next describe the exports, and need no lowering. */
    STAGE_SIGNATURES,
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

/* Zero is the default for every field but `to`. */
typedef struct CompileOptions {
    Client client;
    /* Without one, the target is a generic machine, and STAGE_C is the last stage. */
    const Backend *backend;

    Stage from; /* STAGE_SOURCE, STAGE_MLIR or STAGE_LLVM_IR. */
    Stage to;
    const char *package_name; /* NULL for a single file. */
    Words scripts;            /* Each is FILE or FILE@ANCHOR. */
    ScheduleChecks checks;
    bool ignore_schedules;
    ReussirSettings reussir;
    CodegenOptions codegen;
    /* The executable will also hold code that is not the runtime's, which may call into it. */
    bool links_other_code;
    /* The client looks at the module between the steps, and may give it an entry point. So unused
     * functions stay until they have been scheduled, and erased ops stay readable. */
    bool is_inspected;

    bool color; /* In the diagnostics about Reussir source. */
    bool verify_each, print_after_all;
} CompileOptions;

/* Whether the product is a program that no code but its own and the runtime's goes into. */
static inline bool is_whole_program(const CompileOptions *options)
{
    return options->to == STAGE_EXECUTABLE && !options->links_other_code;
}

#endif
