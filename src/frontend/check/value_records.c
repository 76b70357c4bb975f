/* A `[value]` record is stored inline, so it must not contain itself, and its size is limited. */
#include "frontend/check/program.h"

enum {
    MAX_INLINE_MEMBERS = 2000, /* LLVM takes quadratic time over a value's members. */
};

/* How much a type stores inline, that is, not behind a pointer. */
typedef struct InlineSize {
    size_t members; /* At every depth. Of an enum, those of its largest case. 0 while counting. */
    size_t height;
} InlineSize;

typedef struct InlineWalk {
    Program *program;
    Record *culprit;
    const char *fault;
} InlineWalk;

static const char too_deep[] = "is part of a chain of more than 1000 value records";

static InlineSize measure_inline(InlineWalk *walk, const Ty *ty, size_t depth);

static void measure_case(InlineWalk *walk, TyList fields, size_t depth, InlineSize *whole)
{
    size_t members = 1;
    for (size_t i = 0; i < fields.count; i++) {
        InlineSize field = measure_inline(walk, fields.items[i], depth + 1);
        members = MIN(members + field.members, MAX_INLINE_MEMBERS + 1);
        whole->height = MAX(whole->height, field.height + 1);
    }
    whole->members = MAX(whole->members, members);
}

static void blame(InlineWalk *walk, const Ty *ty, const char *fault)
{
    if (walk->culprit || !ty->record)
        return;
    walk->culprit = ty->record;
    walk->fault = fault;
}

static InlineSize measure_inline(InlineWalk *walk, const Ty *ty, size_t depth)
{
    Program *program = walk->program;
    InlineSize size = {1, 1};
    if (walk->culprit || (ty->kind != TY_TUPLE && !ty_is_stored(ty, STORAGE_VALUE)))
        return size;
    InlineSize *known = map_get(&program->inline_sizes, ty);
    if (known && known->members > 0)
        return *known;
    /* Arguments can only keep growing if the record holds another instance of itself. */
    if (known || ty_is_too_large(ty) ||
        (depth > MAX_TYPE_DEPTH && ty->depth > MAX_TYPE_ARGUMENT_DEPTH))
        blame(walk, ty, "contains itself");
    if (depth > MAX_TYPE_DEPTH)
        blame(walk, ty, too_deep);
    if (walk->culprit)
        return size;
    known = ARENA_NEW(&program->session.arena, InlineSize);
    map_put(&program->inline_sizes, ty, known);
    for (size_t tag = 0; tag < (ty->record ? ty->record->variants.count : 1); tag++)
        measure_case(walk, ty_case_fields(&program->types, ty, tag), depth, &size);
    if (size.members > MAX_INLINE_MEMBERS)
        blame(walk, ty, "is too large: it holds more than 2000 members");
    if (size.height > MAX_TYPE_DEPTH)
        blame(walk, ty, too_deep);
    return *known = size;
}

bool check_finite(Program *program, const Ty *record)
{
    InlineWalk walk = {.program = program};
    if (!session_is_full(&program->session))
        measure_inline(&walk, record, 0);
    if (!walk.culprit)
        return !session_is_full(&program->session);
    Diag *diag = site_error(&program->session, walk.culprit->name.site, "value record `%s` %s",
                            walk.culprit->name.text, walk.fault);
    diag_note(diag, (Place){0}, "without `[value]` it is held by a pointer");
    walk.culprit->storage = STORAGE_SHARED; /* So that it is reported once. */
    map_free(&program->inline_sizes);
    return false;
}
