/* What the driver tells an emitter about the code that it wants. */
#ifndef RRC_LOWER_CODEGEN_H
#define RRC_LOWER_CODEGEN_H

#include "ir/symbols.h"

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
    /* If not NULL, nothing outside uses any other symbol than those of these interned names. */
    const Map *only_exports;
} CodegenOptions;

static inline bool is_exported(const CodegenOptions *options, const Op *symbol)
{
    return !options->only_exports || map_has(options->only_exports, symbol_name(symbol));
}

/* The size of all vector registers together. */
enum {
    SSE_REGISTER_BITS = 16 * 128,
    AVX_REGISTER_BITS = 16 * 256,
    AVX_512_REGISTER_BITS = 32 * 512,
    NEON_REGISTER_BITS = 32 * 128,
};

/* ---- The back end that makes machine code. One of two is linked: src/lower/emit_llvm, or
 * without LLVM src/tools/rrc/through_c.c. ---- */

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

/* Appends the result to `out`. Returns false after reporting an error. */
MUST_USE bool emit_native(Context *context, NativeInput input, const CodegenOptions *options,
                          NativeForm form, Text *out);

/* Unless the options name a triple, gives them that of the input, if it is not the host's. Returns
 * false after reporting an error. */
MUST_USE bool native_adopt_triple(Context *context, const Source *llvm_ir, CodegenOptions *options);

/* The size of the target's vector registers together, as far as the back end can tell. Returns 0
 * after reporting that there is no such target. */
unsigned native_register_bits(Context *context, const CodegenOptions *options);

/* Such as "LLVM 22.1.8". */
const char *native_backend_name(void);
/* The command that links, unless the user names one. It may be several words. */
const char *native_c_compiler(void);

#endif
