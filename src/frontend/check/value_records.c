/* A `[value]` record is stored inline, so it must not hold itself, nor be absurdly large. */
#include "frontend/check/program.h"

enum {
    MOST_INLINE_MEMBERS = 2000, /* LLVM takes quadratic time over a value's members. */
};

/* What a type holds without a pointer in between. */
typedef struct Bulk {
    size_t members; /* At every depth. Of an enum, those of its largest case. 0 while counting. */
    size_t height;
} Bulk;

typedef struct InlineWalk {
    Program *program;
    Record *culprit;
    const char *fault;
} InlineWalk;

static const char too_deep[] = "is part of a chain of more than 1000 value records";

static Bulk measure_inline(InlineWalk *walk, const Ty *ty, size_t depth);

static void measure_case(InlineWalk *walk, TyList fields, size_t depth, Bulk *whole)
{
    size_t members = 1;
    for (size_t i = 0; i < fields.count; i++) {
        Bulk field = measure_inline(walk, fields.items[i], depth + 1);
        members = MIN(members + field.members, MOST_INLINE_MEMBERS + 1);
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

static Bulk measure_inline(InlineWalk *walk, const Ty *ty, size_t depth)
{
    Program *program = walk->program;
    Bulk bulk = {1, 1};
    if (walk->culprit || (ty->kind != TY_TUPLE && !ty_is_stored(ty, STORAGE_VALUE)))
        return bulk;
    Bulk *known = map_get(&program->bulks, ty);
    if (known && known->members > 0)
        return *known;
    /* Arguments can only keep growing if the record holds another instance of itself. */
    if (known || ty_is_too_large(ty) ||
        (depth > MOST_TYPE_DEPTH && ty->depth > MOST_TYPE_ARGUMENT_DEPTH))
        blame(walk, ty, "contains itself");
    if (depth > MOST_TYPE_DEPTH)
        blame(walk, ty, too_deep);
    if (walk->culprit)
        return bulk;
    known = ARENA_NEW(&program->session.arena, Bulk);
    map_put(&program->bulks, ty, known);
    for (size_t tag = 0; tag < (ty->record ? ty->record->variants.count : 1); tag++)
        measure_case(walk, ty_case_fields(&program->types, ty, tag), depth, &bulk);
    if (bulk.members > MOST_INLINE_MEMBERS)
        blame(walk, ty, "is too large: it holds more than 2000 members");
    if (bulk.height > MOST_TYPE_DEPTH)
        blame(walk, ty, too_deep);
    return *known = bulk;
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
    map_free(&program->bulks);
    return false;
}
