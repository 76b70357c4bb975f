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
    return (Target){.triple = triple,
                    .cpu = "",
                    .features = "",
                    .architecture = architecture,
                    .vector_bits = 128,
                    .vector_registers = architecture == ARCHITECTURE_AARCH64 ? 32 : 16,
                    .cache_line_bytes = 64};
}

/* ---- Vector registers ---- */

typedef struct VectorExtension {
    const char *feature;
    const char *level; /* The first level of the psABI that requires it. */
    unsigned bits, registers;
} VectorExtension;

/* The largest first. */
static const VectorExtension x86_extensions[] = {
    {"avx512f", "x86-64-v4", 512, 32},
    {"avx", "x86-64-v3", 256, 16},
};

static void use_extension(Target *target, const VectorExtension *extension)
{
    target->vector_bits = extension->bits;
    target->vector_registers = extension->registers;
}

bool target_has_optional_vectors(const Target *target)
{
    return target->architecture == ARCHITECTURE_X86_64;
}

void target_choose_vectors(Target *target, FeatureTest has_feature, const void *data)
{
    for (size_t i = 0; target_has_optional_vectors(target) && i < COUNT_OF(x86_extensions); i++) {
        if (has_feature(data, x86_extensions[i].feature)) {
            use_extension(target, &x86_extensions[i]);
            return;
        }
    }
}

void target_choose_vectors_by_level(Target *target)
{
    for (size_t i = 0; i < COUNT_OF(x86_extensions); i++) {
        if (strcmp(target->cpu, x86_extensions[i].level) == 0)
            use_extension(target, &x86_extensions[i]);
    }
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
