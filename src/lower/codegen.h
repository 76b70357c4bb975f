/* What the driver tells an emitter about the code that it wants. */
#ifndef RRC_LOWER_CODEGEN_H
#define RRC_LOWER_CODEGEN_H

#include "ir/op.h"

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
    bool suits_valgrind; /* Then the host's features are cut to those that valgrind can run. */
    bool links_page_allocator; /* rrc itself links the output with the host's default runtime. */
    /* If not NULL, nothing outside uses any other symbol than these. Ends with NULL. */
    const char *const *only_exports;
} CodegenOptions;

static inline bool is_exported(const CodegenOptions *options, const char *name)
{
    for (const char *const *export = options->only_exports; export && *export; export ++) {
        if (strcmp(*export, name) == 0)
            return true;
    }
    return !options->only_exports;
}

/* The size of all vector registers together. `features` is a list such as "+avx,-avx512f". */
static inline unsigned register_bits_of(const char *triple, const char *cpu, const char *features)
{
    enum {
        SSE = 16 * 128,
        AVX = 16 * 256,
        AVX_512 = 32 * 512,
        NEON = 32 * 128
    };
    if (str_starts_with(str(triple), "aarch64") || str_starts_with(str(triple), "arm64"))
        return NEON;
    unsigned bits = strcmp(cpu, "x86-64-v4") == 0   ? AVX_512
                    : strcmp(cpu, "x86-64-v3") == 0 ? AVX
                                                    : SSE;
    for (Str rest = str(features); rest.length != 0;) {
        Str feature = str_split(&rest, ',');
        bits = str_is(feature, "+avx512f")           ? AVX_512
               : str_in_words(feature, "+avx +avx2") ? MAX(bits, AVX)
               : str_is(feature, "-avx512f")         ? MIN(bits, AVX)
                                                     : bits;
    }
    return bits;
}

/* ---- The back end that makes machine code. One of two is linked: src/lower/llvm_emitter, or
 * without LLVM src/driver/compiler/through_c.c. ---- */

typedef enum NativeForm {
    NATIVE_LLVM_IR,
    NATIVE_ASSEMBLY,
    NATIVE_OBJECT,
} NativeForm;

/* Give one of the two. */
typedef struct NativeInput {
    const Op *module;      /* Verified, and as the descent leaves it. */
    const Source *llvm_ir; /* In LLVM's own syntax. */
} NativeInput;

/* Appends the result to `out`. Returns false after reporting an error. */
MUST_USE bool emit_native(Context *context, NativeInput input, const CodegenOptions *options,
                          NativeForm form, Text *out);

/* The size of the target's vector registers together, as far as the back end can tell. */
unsigned native_register_bits(Context *context, const CodegenOptions *options);

/* Such as "LLVM 22.1.8". */
const char *native_backend_name(void);
/* The command that links, unless the user names one. It may be several words. */
const char *native_c_compiler(void);

#endif
