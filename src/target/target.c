#include "target/target.h"

/* ---- Architectures ---- */

static Architecture architecture_of(Str triple)
{
    static const struct {
        const char *prefix;
        Architecture architecture;
    } spellings[] = {
        {"x86_64", ARCHITECTURE_X86_64},   {"amd64", ARCHITECTURE_X86_64},
        {"aarch64", ARCHITECTURE_AARCH64}, {"arm64", ARCHITECTURE_AARCH64},
        {"powerpc", ARCHITECTURE_POWERPC}, {"ppc", ARCHITECTURE_POWERPC},
        {"riscv", ARCHITECTURE_RISCV},
    };
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        if (str_starts_with(triple, spellings[i].prefix))
            return spellings[i].architecture;
    }
    return ARCHITECTURE_OTHER;
}

Target target_for_triple(const char *triple)
{
    Architecture architecture = architecture_of(str(triple));
    bool has_fma = architecture != ARCHITECTURE_OTHER && architecture != ARCHITECTURE_X86_64;
    return (Target){.triple = triple,
                    .cpu = "",
                    .features = "",
                    .architecture = architecture,
                    .vector_bits = 128,
                    .vector_registers = architecture == ARCHITECTURE_AARCH64 ? 32 : 16,
                    .abilities = has_fma ? TARGET_FMA : 0,
                    .pair_dot_bits = architecture == ARCHITECTURE_X86_64 ? 128 : 0,
                    .cache_line_bytes = 64};
}

unsigned target_dot_bits(const Target *target, unsigned factor_bits, bool is_first_signed,
                         bool is_second_signed)
{
    if (factor_bits == 16)
        return is_first_signed && is_second_signed ? target->pair_dot_bits : 0;
    bool is_mixed = is_first_signed != is_second_signed;
    return factor_bits == 8 && is_mixed == target_has(target, TARGET_MIXED_DOT)
               ? target->byte_dot_bits
               : 0;
}

/* ---- Vector registers ---- */

typedef struct VectorExtension {
    Architecture architecture;
    const char *feature, *second_feature; /* The second may be NULL. */
    int level; /* The first level of the x86-64 psABI that requires it, or 0. */
    /* What it adds to a Target. */
    unsigned bits, registers, abilities, byte_dot_bits, pair_dot_bits;
} VectorExtension;

static const VectorExtension extensions[] = {
    {ARCHITECTURE_X86_64, "avx", .level = 3, .bits = 256, .abilities = TARGET_MASKED_WORDS},
    {ARCHITECTURE_X86_64, "avx2", .level = 3, .pair_dot_bits = 256},
    {ARCHITECTURE_X86_64, "fma", .level = 3, .abilities = TARGET_FMA},
    {ARCHITECTURE_X86_64, "avx512f", .level = 4, .bits = 512, .registers = 32,
     .abilities = TARGET_SCALE},
    {ARCHITECTURE_X86_64, "avx512bw", .level = 4, .abilities = TARGET_MASKED_BYTES,
     .pair_dot_bits = 512},
    {ARCHITECTURE_X86_64, "avxvnni", .abilities = TARGET_MIXED_DOT, .byte_dot_bits = 256},
    {ARCHITECTURE_X86_64, "avx512vnni", "avx512vl", .abilities = TARGET_MIXED_DOT,
     .byte_dot_bits = 512},
    {ARCHITECTURE_AARCH64, "dotprod", .byte_dot_bits = 128},
};

static void use_extension(Target *target, const VectorExtension *extension)
{
    target->vector_bits = MAX(target->vector_bits, extension->bits);
    target->vector_registers = MAX(target->vector_registers, extension->registers);
    target->abilities |= extension->abilities;
    target->byte_dot_bits = MAX(target->byte_dot_bits, extension->byte_dot_bits);
    target->pair_dot_bits = MAX(target->pair_dot_bits, extension->pair_dot_bits);
}

bool target_has_optional_vectors(const Target *target)
{
    return target->architecture == ARCHITECTURE_X86_64 ||
           target->architecture == ARCHITECTURE_AARCH64;
}

void target_choose_vectors(Target *target, FeatureTest has_feature, const void *data)
{
    for (size_t i = 0; i < COUNT_OF(extensions); i++) {
        const char *second = extensions[i].second_feature;
        if (extensions[i].architecture == target->architecture &&
            has_feature(data, extensions[i].feature) && (!second || has_feature(data, second)))
            use_extension(target, &extensions[i]);
    }
}

void target_choose_vectors_by_level(Target *target)
{
    int level = strcmp(target->cpu, "x86-64-v4") == 0   ? 4
                : strcmp(target->cpu, "x86-64-v3") == 0 ? 3
                                                        : 0;
    for (size_t i = 0; i < COUNT_OF(extensions); i++) {
        if (extensions[i].level != 0 && extensions[i].level <= level)
            use_extension(target, &extensions[i]);
    }
}

void target_limit_to_c(Target *target)
{
    target->abilities &= target->is_host ? 0 : TARGET_FMA;
    target->byte_dot_bits = target->pair_dot_bits = 0;
}

/* ---- The target of a context ---- */

#define REGISTRY_TARGET "target"

typedef struct TargetSlot {
    Target target;
    TargetDetector detect; /* NULL once it has succeeded. */
    const void *data;
} TargetSlot;

static TargetSlot *slot_of(Context *context)
{
    TargetSlot *slot = (TargetSlot *)context_find(context, REGISTRY_TARGET, str(REGISTRY_TARGET));
    if (!slot) {
        slot = ARENA_NEW(context_arena(context), TargetSlot);
        slot->target = target_for_triple("");
        context_register(context, REGISTRY_TARGET, REGISTRY_TARGET, slot);
    }
    return slot;
}

void context_set_target_detector(Context *context, TargetDetector detect, const void *data)
{
    *slot_of(context) = (TargetSlot){target_for_triple(""), detect, data};
}

const Target *context_target(Context *context)
{
    TargetSlot *slot = slot_of(context);
    if (slot->detect && !slot->detect(context, slot->data, &slot->target))
        return NULL;
    slot->detect = NULL;
    return &slot->target;
}

int64_t context_cache_line_bytes(Context *context)
{
    return slot_of(context)->target.cache_line_bytes;
}
