/* The machine that code is compiled for. Whatever depends on it asks the context for this one
 * value.
 *
 * This folder holds only facts about architectures. What takes the host's operating system or LLVM
 * to find out is filled in by a back end, through a TargetDetector. */
#ifndef RRC_TARGET_TARGET_H
#define RRC_TARGET_TARGET_H

#include "ir/context.h"

typedef enum Architecture {
    ARCHITECTURE_OTHER,
    ARCHITECTURE_X86_64,
    ARCHITECTURE_AARCH64,
    ARCHITECTURE_RISCV,
    ARCHITECTURE_POWERPC,
} Architecture;

/* What Linux distributions assume of every RISC-V processor. */
#define RISCV_BASE_FEATURES "+m,+a,+f,+d,+c,+zicsr,+zifencei"

enum {
    CACHE_LEVELS = 3,
};

/* What only some processors have instructions for. */
typedef enum TargetAbility {
    TARGET_FMA = 1 << 0,
    TARGET_MASKED_WORDS = 1 << 1, /* Masked loads and stores of 32-bit and 64-bit lanes. */
    TARGET_MASKED_BYTES = 1 << 2, /* Those of any lanes, at about the cost of plain ones. */
    /* Its dot product of bytes takes an unsigned and a signed factor, and not two of one kind. */
    TARGET_MIXED_DOT = 1 << 3,
    TARGET_SCALE = 1 << 4, /* Multiplies each of 16 f32 lanes by any power of two. */
} TargetAbility;

typedef struct Target {
    /* In LLVM's spelling. Each is empty, not NULL, if nothing is known. */
    const char *triple, *cpu, *features;
    Architecture architecture;
    bool is_host; /* The very processor that rrc runs on. */

    unsigned vector_bits;      /* The width of one vector register. */
    unsigned vector_registers; /* How many there are. */
    unsigned abilities;        /* A set of TargetAbility. */
    /* The widest vector of 32-bit sums to which one instruction adds four products of bytes; and
     * two products of signed 16-bit integers. 0 if there is no such instruction. */
    unsigned byte_dot_bits, pair_dot_bits;

    int64_t cache_line_bytes;
    int64_t cache_bytes[CACHE_LEVELS]; /* The data caches, from L1 outward; 0 if unknown. */
    unsigned cores;                    /* 0 if unknown. */
} Target;

static inline bool target_has(const Target *target, TargetAbility ability)
{
    return (target->abilities & ability) != 0;
}

/* The one of those widths that applies to factors of that size and those signs, or 0. */
unsigned target_dot_bits(const Target *target, unsigned factor_bits, bool is_first_signed,
                         bool is_second_signed);

/* What every processor of a normalized triple has. An empty triple gives a generic machine. */
Target target_for_triple(const char *triple);

/* Whether the processor has a feature, such as "avx", or one that implies it. */
typedef bool (*FeatureTest)(const void *data, const char *feature);

/* Whether the vector instructions of the architecture differ from one processor to the next. */
bool target_has_optional_vectors(const Target *target);
/* Gives the target the largest vector registers that its processor has, and its abilities. */
void target_choose_vectors(Target *target, FeatureTest has_feature, const void *data);
/* The same for `target->cpu`, if that is a level of the x86-64 psABI, such as "x86-64-v3". */
void target_choose_vectors_by_level(Target *target);
/* Leaves what the C back end can use. C has no masks and no dot products, and its `fma` is a call
 * unless the C compiler is told of the processor. */
void target_limit_to_c(Target *target);

/* ---- The target of a context ---- */

/* Replaces `target`. Returns false after reporting that there is no such machine. */
typedef bool (*TargetDetector)(Context *context, const void *data, Target *target);

/* Detection may take milliseconds, so it waits for the first call of context_target(). */
void context_set_target_detector(Context *context, TargetDetector detect, const void *data);
/* A generic machine if there is no detector. Returns NULL after reporting an error. */
const Target *context_target(Context *context);
/* The target's `cache_line_bytes`. No detector changes that, so this neither runs one nor fails. */
int64_t context_cache_line_bytes(Context *context);

#endif
