/* The table of definitions, and the meaning of paths. */
#include "frontend/check/intrinsics.h"
#include "frontend/check/program.h"
#include "frontend/syntax/syntax.h"

enum {
    MAX_IMPORT_STEPS = 100,
};

static const char unsupported_names[] =
    "Simd Ptr ConstPtr Nat Int Tensor Future Token DevArray Cell RefCell Atomic Mutex FlatLock "
    "RwLock Arc Sync i128 u128 float8";

/* The families of intrinsics that need no import. */
static const char preimported[] = "array math";

const char *program_name(Program *program, const char *text)
{
    return context_intern(program->session.context, str(text));
}

static uint64_t hash_definition(const Definition *key)
{
    return hash_pointer(hash_pointer(key->space, key->owner), key->name.text);
}

static bool definitions_match(const void *item, const void *key)
{
    const Definition *a = item;
    const Definition *b = key;
    return a->owner == b->owner && a->space == b->space && a->name.text == b->name.text;
}

static const Definition *find_definition(const Program *program, const Definition *key)
{
    return hash_set_find(&program->definitions, hash_definition(key), definitions_match, key);
}

bool define_name(Program *program, const void *owner, Space space, Name name, void *item)
{
    Definition key = {owner, space, name, item};
    const Definition *earlier = find_definition(program, &key);
    if (earlier) {
        report_duplicate(&program->session, name.text, name.site, earlier->name.site);
        return false;
    }
    Definition *definition = arena_copy(&program->session.arena, &key, sizeof key);
    hash_set_add(&program->definitions, hash_definition(&key), definition);
    PROGRAM_PUSH(program, &program->definition_order, definition);
    return true;
}

void *find_name(const Program *program, const void *owner, Space space, const char *name)
{
    const Definition *found =
        find_definition(program, &(Definition){owner, space, {.text = name}, NULL});
    return found ? found->item : NULL;
}

void suggest_name(const Program *program, const void *owner, Space space, Suggestion *suggestion)
{
    if (session_is_full(&program->session))
        return;
    for (size_t i = 0; i < program->definition_order.count; i++) {
        const Definition *definition = program->definition_order.items[i];
        if (definition->space == space && (!owner || definition->owner == owner) &&
            !str_is(suggestion->word, definition->name.text))
            suggestion_consider(suggestion, definition->name.text);
    }
}

/* ---- Paths ---- */

typedef struct Segments {
    const char *const *items;
    size_t count;
} Segments;

static Segments segments_after(Segments segments, size_t count)
{
    return (Segments){segments.items + count, segments.count - count};
}

static bool segments_start_with(Segments segments, const char *name)
{
    return segments.count > 0 && strcmp(segments.items[0], name) == 0;
}

static const char *join_segments(Program *program, Segments segments)
{
    Text text = {0};
    for (size_t i = 0; i < segments.count; i++)
        text_format(&text, i > 0 ? "::%s" : "%s", segments.items[i]);
    const char *joined = program_name(program, text_string(&text));
    text_free(&text);
    return joined;
}

const char *path_text(Program *program, Path path)
{
    return join_segments(program, LIST_OF(Segments, path.segments));
}

/* Replaces an imported first segment until none is left. No import is used twice, which ends
 * cycles and lets `import list::list;` mean what it says. Empty if the chain is too long. */
static Segments expand_imports(Program *program, const Module *module, Segments segments)
{
    Map used = {0};
    for (const ModuleItem *import;
         (import = find_name(program, module, SPACE_IMPORT, segments.items[0])) &&
         map_add(&used, import);) {
        if (used.count > MAX_IMPORT_STEPS) {
            segments.count = 0;
            break;
        }
        NameVec expanded = {0};
        for (size_t i = 0; i < import->path.segments.count; i++)
            PROGRAM_PUSH(program, &expanded, import->path.segments.items[i]);
        for (size_t i = 1; i < segments.count; i++)
            PROGRAM_PUSH(program, &expanded, segments.items[i]);
        segments = LIST_OF(Segments, expanded);
    }
    map_free(&used);
    return segments;
}

static PathMeaning find_type(Program *program, const Module *module, const char *name)
{
    Record *record = find_name(program, module, SPACE_RECORD, name);
    TypeAlias *alias = record ? NULL : find_name(program, module, SPACE_ALIAS, name);
    if (alias)
        record = resolve_alias(program, alias)->record;
    return (PathMeaning){.kind = record  ? MEANS_RECORD
                                 : alias ? MEANS_ALIAS
                                         : MEANS_NOTHING,
                         .record = record,
                         .alias = alias};
}

static PathMeaning find_item(Program *program, const Module *module, const char *name, Space space)
{
    if (space == SPACE_RECORD || space == SPACE_VARIANT)
        return find_type(program, module, name);
    void *item = find_name(program, module, space, name);
    if (!item)
        return (PathMeaning){0};
    if (space == SPACE_MODULE)
        return (PathMeaning){.kind = MEANS_MODULE};
    if (space == SPACE_TRAIT)
        return (PathMeaning){.kind = MEANS_TRAIT, .trait = item};
    if (space == SPACE_CONSTANT)
        return (PathMeaning){.kind = MEANS_CONSTANT, .constant = item};
    return (PathMeaning){.kind = MEANS_FUNCTION, .function = item};
}

static PathMeaning find_nullable_case(const char *name)
{
    if (!str_in_words(str(name), "Null NonNull"))
        return (PathMeaning){0};
    return (PathMeaning){.kind = MEANS_NULLABLE_CASE,
                         .tag = strcmp(name, "Null") == 0 ? TAG_NULL : TAG_NON_NULL};
}

PathMeaning find_case(const Program *program, TyKind kind, Record *record, const char *name)
{
    if (kind == TY_NULLABLE)
        return find_nullable_case(name);
    const Variant *variant = record ? find_name(program, record, SPACE_VARIANT, name) : NULL;
    if (!variant)
        return (PathMeaning){0};
    return (PathMeaning){
        .kind = MEANS_VARIANT, .record = record, .tag = (size_t)(variant - record->variants.items)};
}

/* `owner::name`, where the owner is a type or a trait. */
static PathMeaning find_member(Program *program, const Module *module, const char *owner,
                               const char *name, Space space)
{
    if (space != SPACE_VARIANT && space != SPACE_FUNCTION)
        return (PathMeaning){0};
    PathMeaning type = find_type(program, module, owner);
    PathMeaning variant =
        find_case(program, type.alias ? type.alias->type->kind : TY_RECORD, type.record, name);
    if (space == SPACE_VARIANT) {
        variant.alias = type.alias;
        return variant;
    }
    const TraitDecl *trait = find_name(program, module, SPACE_TRAIT, owner);
    Function *method = trait ? find_name(program, trait, SPACE_FUNCTION, name) : NULL;
    bool is_own = type.record && find_name(program, type.record, SPACE_FUNCTION, name);
    if (is_own || (type.kind && !method && !variant.kind))
        return (PathMeaning){
            .kind = MEANS_METHOD, .record = type.record, .alias = type.alias, .name = name};
    return (PathMeaning){.kind = method ? MEANS_FUNCTION : MEANS_NOTHING, .function = method};
}

static PathMeaning find_below(Program *program, const Module *module, Segments segments,
                              Space space)
{
    if (!module || segments.count == 0)
        return (PathMeaning){.kind =
                                 module && space == SPACE_MODULE ? MEANS_MODULE : MEANS_NOTHING};
    if (segments.count == 1)
        return find_item(program, module, segments.items[0], space);
    const Module *child = find_name(program, module, SPACE_MODULE, segments.items[0]);
    PathMeaning meaning = find_below(program, child, segments_after(segments, 1), space);
    if (!meaning.kind && segments.count == 2)
        return find_member(program, module, segments.items[0], segments.items[1], space);
    return meaning;
}

static PathMeaning find_nullable(Segments segments, Space space)
{
    if (!segments_start_with(segments, "Nullable") || segments.count > 2)
        return (PathMeaning){0};
    if (segments.count == 1)
        return (PathMeaning){.kind = space == SPACE_RECORD ? MEANS_NULLABLE : MEANS_NOTHING};
    return space == SPACE_VARIANT ? find_nullable_case(segments.items[1]) : (PathMeaning){0};
}

static PathMeaning unsupported(Program *program, Segments segments)
{
    return (PathMeaning){.kind = MEANS_UNSUPPORTED, .name = join_segments(program, segments)};
}

const CoreIntrinsic *find_intrinsic(const char *family, const char *name)
{
    for (const CoreIntrinsic *intrinsic = intrinsics; intrinsic->family; intrinsic++) {
        if (strcmp(intrinsic->name, name) == 0 && strcmp(intrinsic->family, family) == 0)
            return intrinsic;
    }
    return NULL;
}

/* `rest` is the part of `whole` that is below `core::intrinsic`. */
static PathMeaning find_in_intrinsics(Program *program, Segments whole, Segments rest, Space space)
{
    if (rest.count <= 1)
        return (PathMeaning){.kind = space == SPACE_MODULE ? MEANS_MODULE : MEANS_NOTHING};
    if (segments_start_with(rest, "nullable"))
        return find_nullable(segments_after(rest, 1), space);
    const CoreIntrinsic *intrinsic = rest.count == 2 && space == SPACE_FUNCTION
                                         ? find_intrinsic(rest.items[0], rest.items[1])
                                         : NULL;
    if (intrinsic)
        return (PathMeaning){.kind = MEANS_INTRINSIC, .intrinsic = intrinsic};
    return strcmp(rest.items[1], "unsafe_data_ptr") == 0 ? unsupported(program, whole)
                                                         : (PathMeaning){0};
}

static PathMeaning find_in_core(Program *program, Segments whole, Space space)
{
    Segments rest = segments_after(whole, 1);
    if (rest.count > 0 && !segments_start_with(rest, "intrinsic"))
        return unsupported(program, whole);
    rest = segments_after(rest, rest.count > 0);
    if (rest.count > 0 && !str_in_words(str(rest.items[0]), "array math str panic nullable"))
        return unsupported(program, whole);
    return find_in_intrinsics(program, whole, rest, space);
}

static PathMeaning find_builtin(Program *program, Segments segments, Space space)
{
    if (str_in_words(str(segments.items[0]), preimported))
        return find_in_intrinsics(program, segments, segments, space);
    PathMeaning meaning = find_below(program, program->core, segments, space);
    return meaning.kind ? meaning : find_nullable(segments, space);
}

static PathMeaning find_relative(Program *program, const Module *module, Segments segments,
                                 Space space)
{
    PathMeaning meaning = {0};
    if (segments.count > 1 && segments.items[0] == program->package_name)
        meaning = find_below(program, program->root, segments_after(segments, 1), space);
    if (!meaning.kind)
        meaning = find_below(program, module, segments, space);
    if (!meaning.kind && (segments.count > 1 || space == SPACE_MODULE))
        meaning = find_below(program, program->root, segments, space);
    if (meaning.kind || find_name(program, module, SPACE_RECORD, segments.items[0]))
        return meaning;
    meaning = find_builtin(program, segments, space);
    if (!meaning.kind && str_in_words(str(segments.items[0]), unsupported_names) &&
        !find_name(program, program->root, SPACE_RECORD, segments.items[0]))
        return unsupported(program, (Segments){segments.items, 1});
    return meaning;
}

PathMeaning resolve_path(Program *program, const Module *module, Path path, Space space)
{
    Segments segments = expand_imports(program, module, LIST_OF(Segments, path.segments));
    if (segments.count == 0)
        return (PathMeaning){.kind = MEANS_UNSUPPORTED, .name = "a chain of more than 100 imports"};
    if (segments.count == 1 && space != SPACE_MODULE)
        return find_relative(program, module, segments, space);
    if (segments_start_with(segments, "core"))
        return find_in_core(program, segments, space);
    if (segments_start_with(segments, "std"))
        return unsupported(program, segments);
    if (segments_start_with(segments, "root"))
        return find_below(program, program->root, segments_after(segments, 1), space);
    if (!segments_start_with(segments, "super"))
        return find_relative(program, module, segments, space);
    for (; module && segments_start_with(segments, "super"); segments = segments_after(segments, 1))
        module = module->parent;
    return find_below(program, module, segments, space);
}

/* ---- Explaining a failure ---- */

static void note_intrinsic(Diag *diag, Segments segments, Suggestion *suggestion)
{
    const char *last = vec_last(&segments);
    for (const CoreIntrinsic *intrinsic = intrinsics; intrinsic->family; intrinsic++) {
        if (segments.count > 1 &&
            strcmp(segments.items[segments.count - 2], intrinsic->family) != 0)
            continue;
        if (strcmp(intrinsic->name, last) == 0) {
            if (segments.count == 1 && str_in_words(str(intrinsic->family), preimported))
                diag_note(diag, (Place){0}, "write `%s::%s`", intrinsic->family, last);
            else
                diag_note(diag, (Place){0}, "`%s::%s` needs `import core::intrinsic::%s;`",
                          intrinsic->family, last, intrinsic->family);
            return;
        }
        if (segments.count > 1)
            suggestion_consider(suggestion, intrinsic->name);
    }
}

bool note_namesake(Program *program, Diag *diag, const char *name, Space space)
{
    for (size_t i = 0; i < program->definition_order.count; i++) {
        const Definition *definition = program->definition_order.items[i];
        bool fits = definition->space == space ||
                    (definition->space == SPACE_ALIAS && space == SPACE_RECORD);
        if (fits && definition->name.text == name) {
            diag_note(diag, site_place(definition->name.site),
                      "this `%s` has another path; write that, or import it", name);
            return true;
        }
    }
    return false;
}

Diag *report_unresolved(Program *program, const Module *module, Path path, Space space,
                        const char *what)
{
    PathMeaning meaning = resolve_path(program, module, path, space);
    if (meaning.kind == MEANS_UNSUPPORTED) {
        refuse_feature(&program->session, path.site, meaning.name);
        return NULL;
    }
    Diag *diag =
        site_error(&program->session, path.site, "unknown %s `%s`", what, path_text(program, path));
    const char *last = vec_last(&path.segments);
    if (space == SPACE_FUNCTION && resolve_path(program, module, path, SPACE_VARIANT).kind) {
        diag_note(diag, (Place){0}, "a constructor takes its fields in braces: `%s{..}`",
                  path_text(program, path));
        return diag;
    }
    if (session_is_full(&program->session) || note_namesake(program, diag, last, space))
        return diag;
    if (path.segments.count == 1 || is_primitive_name(path.segments.items[0]))
        note_hint(diag, hint_for_name(path.segments.items[0]));
    Suggestion suggestion = {.word = str(last)};
    suggest_name(program, NULL, space, &suggestion);
    if (space == SPACE_VARIANT)
        suggest_name(program, NULL, SPACE_RECORD, &suggestion);
    if (space == SPACE_VARIANT || space == SPACE_RECORD)
        suggest_name(program, NULL, SPACE_ALIAS, &suggestion);
    if (space == SPACE_FUNCTION)
        note_intrinsic(diag, LIST_OF(Segments, path.segments), &suggestion);
    if (diag->notes.count == 0)
        note_suggestion(diag, suggestion);
    return diag;
}
