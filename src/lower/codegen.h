/* The options of code generation, and the interface of a back end. */
#ifndef RRC_LOWER_CODEGEN_H
#define RRC_LOWER_CODEGEN_H

#include "ir/symbols.h"
#include "target/target.h"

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

/* What the code will become. */
typedef enum Product {
    PRODUCT_OBJECT, /* Whatever the user links it into. */
    PRODUCT_SHARED_LIBRARY,
    PRODUCT_EXECUTABLE,
} Product;

typedef struct CodegenOptions {
    Product product;
    const char *source_name;
    OptLevel level;
    Relocation relocation;
    const char *triple, *cpu, *features; /* NULL for the host's. */
    bool line_tables;
    bool suits_valgrind; /* Then the host's features are cut to those that valgrind can run. */
    bool links_page_allocator; /* rrc itself links the output with the host's default runtime. */
    /* If not NULL, the interned names of the only symbols that other code may use. */
    const Map *only_exports;
} CodegenOptions;

static inline bool is_exported(const CodegenOptions *options, const Op *symbol)
{
    return !options->only_exports || map_has(options->only_exports, symbol_name(symbol));
}

/* Whether the code is for the very processor that rrc runs on. */
static inline bool is_for_host(const CodegenOptions *options)
{
    return options->cpu ? strcmp(options->cpu, "native") == 0 : !options->triple;
}

/* ---- Making machine code ---- */

typedef enum NativeForm {
    NATIVE_LLVM_IR,
    NATIVE_ASSEMBLY,
    NATIVE_OBJECT,
} NativeForm;

/* Give one of the two. */
typedef struct NativeInput {
    const Op *module;      /* Verified, and in the llvm dialect alone. */
    const Source *llvm_ir; /* In LLVM's own syntax. */
} NativeInput;

/* Each function returns false after reporting an error. */
typedef struct Backend {
    const char *name; /* Such as "LLVM 22.1.8". */
    /* Describes the machine that the options name. */
    bool (*detect_target)(Context *context, const CodegenOptions *options, Target *target);
    /* Unless the options name a triple, gives them that of the input, if it is not the host's. NULL
     * if the back end reads no LLVM IR. */
    bool (*adopt_triple)(Context *context, const Source *llvm_ir, CodegenOptions *options);
    /* Appends the result to `out`. */
    bool (*emit)(Context *context, NativeInput input, const CodegenOptions *options,
                 NativeForm form, Text *out);
} Backend;

/* Only the program rrc links these two, and hands the back end to the pipeline. They are defined in
 * src/lower/emit_llvm or, without LLVM, in src/tools/rrc/through_c.c. */

extern const Backend native_backend;
/* The command that links, unless the user names one. It may be several words. */
const char *native_c_compiler(void);

#endif
