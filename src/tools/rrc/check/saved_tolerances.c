#include "tools/rrc/check/saved_tolerances.h"

#include "support/map.h"
#include "tools/output.h"

enum {
    PARTS = 3,
};

/* The numbers of each part follow. */
typedef struct SavedHeader {
    uint64_t loose_hash;
    size_t samples, counts[PARTS];
} SavedHeader;

/* A schedule may note an op several times, and in any order. */
static uint64_t hash_loose_ops(LooseOps loose)
{
    Map seen = {0};
    uint64_t sum = 0;
    for (size_t i = 0; i < loose.count; i++) {
        LooseOp op = loose.items[i];
        uint64_t hash = hash_bytes(op.flags, op.function, strlen(op.function));
        hash = hash_mix(hash_mix(hash, op.location.source), op.location.offset) | 1;
        sum += map_add(&seen, (const void *)(uintptr_t)hash) ? hash : 0;
    }
    map_free(&seen);
    return sum;
}

size_t load_tolerances(const char *path, LooseOps loose, Tolerances *tolerances)
{
    ToleranceVec *parts[PARTS] = {&tolerances->output, &tolerances->errors, &tolerances->record};
    Text saved = {0};
    SavedHeader header = {0};
    if (file_append_to(path, &saved) && saved.length >= sizeof header)
        memcpy(&header, saved.data, sizeof header);
    size_t count = header.counts[0] + header.counts[1] + header.counts[2];
    /* A candidate may have been stopped while it wrote. */
    if (header.loose_hash != hash_loose_ops(loose) ||
        saved.length != sizeof header + (count * sizeof(double)))
        header = (SavedHeader){0};
    for (size_t i = 0, at = sizeof header; i < PARTS; i++) {
        for (size_t k = 0; k < header.counts[i]; k++, at += sizeof(double)) {
            double tolerance;
            memcpy(&tolerance, saved.data + at, sizeof tolerance);
            vec_push(parts[i], tolerance);
        }
    }
    text_free(&saved);
    return header.samples;
}

void save_tolerances(const char *path, LooseOps loose, const Tolerances *tolerances, size_t samples)
{
    const ToleranceVec parts[PARTS] = {tolerances->output, tolerances->errors, tolerances->record};
    SavedHeader header = {
        hash_loose_ops(loose), samples, {parts[0].count, parts[1].count, parts[2].count}};
    Text saved = {0};
    text_append_str(&saved, (Str){(const char *)&header, sizeof header});
    for (size_t i = 0; i < PARTS; i++)
        if (parts[i].count != 0)
            text_append_str(&saved,
                            (Str){(const char *)parts[i].items, parts[i].count * sizeof(double)});
    /* If this fails, the next candidate measures them again. */
    MAYBE_UNUSED bool is_saved = file_overwrite(path, text_str(&saved));
    text_free(&saved);
}
