#include "analysis/names.h"

#include "dialect/memref/memref.h"
#include "ir/attr_names.h"
#include "ir/context.h"
#include "ir/interfaces/loop.h"
#include "ir/interfaces/ownership.h"
#include "ir/symbols.h"

/* ---- Names that stand in the text ---- */

static bool is_name_character(char c)
{
    return is_letter(c) || is_digit(c) || c == '_' || c == '$' || c == '.' || c == '-';
}

/* These move *end back over what they accept. */
static bool accept_before(const char *text, size_t *end, char wanted)
{
    size_t at = *end;
    while (at > 0 && strchr(" \t\n", text[at - 1]))
        at--;
    if (at == 0 || text[at - 1] != wanted)
        return false;
    *end = at - 1;
    return true;
}

static Str word_before(const char *text, size_t *end)
{
    while (*end > 0 && strchr(" \t\n", text[*end - 1]))
        --*end;
    size_t last = *end;
    while (*end > 0 && is_name_character(text[*end - 1]))
        --*end;
    return (Str){text + *end, last - *end};
}

/* A rewrite hands an op's location on to the ops that it builds, which have other names. */
static bool spells_op(const char *text, const Op *op)
{
    text += text[0] == '"';
    size_t length = 0, full = strlen(op_name(op));
    while (is_name_character(text[length]))
        length++;
    return length != 0 && length <= full && memcmp(op_name(op) + full - length, text, length) == 0;
}

/* `%a`, or `%b:2`, which stands for that many results. */
typedef struct ResultGroup {
    Str name;
    int64_t count;
} ResultGroup;

static bool group_before(const char *text, size_t *end, char separator, ResultGroup *group)
{
    if (!accept_before(text, end, separator))
        return false;
    *group = (ResultGroup){word_before(text, end), 1};
    if (accept_before(text, end, ':') && str_to_int(group->name, &group->count))
        group->name = word_before(text, end);
    return accept_before(text, end, '%');
}

/* An op is located at its name, which follows `%a, %b:2 =`. Its last results may have no names. */
static const char *result_name(Arena *arena, const char *text, size_t end, const Value *result)
{
    if (!spells_op(text + end, value_op(result)))
        return NULL;
    VEC(ResultGroup) groups = {0};
    for (ResultGroup group; group_before(text, &end, groups.count == 0 ? '=' : ',', &group);)
        vec_push(&groups, group);
    const char *name = NULL;
    for (int64_t index = result->index; !name && groups.count != 0;) {
        ResultGroup group = vec_pop(&groups);
        if (index >= group.count)
            index -= group.count;
        else if (group.count == 1)
            name = arena_format(arena, "%%%.*s", STR_ARG(group.name));
        else
            name = arena_format(arena, "%%%.*s#%d", STR_ARG(group.name), (int)index);
    }
    vec_free(&groups);
    return name;
}

/* An argument is located at its name: `%a` in MLIR, and `a` before a colon in Reussir. */
static const char *argument_name(Arena *arena, const char *text)
{
    bool has_sigil = text[0] == '%';
    size_t length = has_sigil;
    while (is_name_character(text[length]))
        length++;
    const char *next = text + length + strspn(text + length, " \t");
    bool is_declared = length != 0 && next[0] == ':' && next[1] != ':';
    return has_sigil || is_declared ? arena_string(arena, text, length) : NULL;
}

/* The whole text that a location points into; NULL if that is not at hand. */
static const char *text_around(Context *context, Location location)
{
    return location.source != 0 ? source_text(context_source(context, location.source)) : NULL;
}

const char *written_name(const Value *value)
{
    Context *context = op_context(value_owner(value));
    Location location = value_location(value);
    const char *text = text_around(context, location);
    if (!text)
        return NULL;
    return value->is_argument ? argument_name(context_arena(context), text + location.offset)
                              : result_name(context_arena(context), text, location.offset, value);
}

/* ---- Values and loops ---- */

/* Whether it was a printer that called the value `name`. */
static bool is_made_up(const Value *value, const char *name)
{
    if (name[0] != '%')
        return false;
    Context *context = value->type->context;
    return is_digit(name[str_starts_with(str(name), "%arg") ? 4 : 1]) ||
           source_stores_names(context, context_source(context, value_location(value).source));
}

/* The name of the global that the value is, or else the one in the text. A literal has none. */
static const char *spelled_name(const Value *value)
{
    const Op *global = value_op_if(value, MEMREF_GET_GLOBAL);
    if (!global)
        return written_name(value);
    const char *symbol = attr_text(op_attr(global, "name"));
    return str_starts_with(str(symbol), "@" TABLE_PREFIX) ? NULL : symbol;
}

const ValueName *source_names(const Value *value)
{
    const char *spelled = value->is_named ? NULL : spelled_name(value);
    if (!spelled || is_made_up(value, spelled))
        return value_names(value);
    Context *context = value->type->context;
    Str text = str_drop(str(spelled), spelled[0] == '%' || spelled[0] == '@');
    ValueName name = {context_intern(context, text),
                      .location = spelled[0] == '@' ? UNKNOWN_LOCATION : value_location(value)};
    return arena_copy(context_arena(context), &name, sizeof name);
}

void distinct_names(const Value *value, ValueNameVec *names)
{
    Map seen = {0};
    for (const ValueName *name = source_names(value); name; name = name->next) {
        if (map_add(&seen, name->text))
            vec_push(names, name);
    }
    map_free(&seen);
}

/* An argument was declared before any variable that is bound to it. A result's latest name is the
 * caller's, rather than the one that it had in an inlined helper. */
const ValueName *main_name(const Value *value)
{
    const ValueName *name = source_names(value);
    while (name && name->next && value->is_argument)
        name = name->next;
    return name;
}

static void add_derived_name(Value *derived, const ValueName *name, const char *role)
{
    Arena *arena = context_arena(derived->type->context);
    if (name)
        value_add_name(derived, str(arena_format(arena, "%s.%s", name->text, role)),
                       name->location);
}

void name_after(Value *derived, const Value *origin, const char *role)
{
    add_derived_name(derived, main_name(origin), role);
}

void rename_after(Value *copy, const char *role)
{
    const ValueName *name = main_name(copy);
    value_clear_names(copy);
    add_derived_name(copy, name, role);
}

const char *loop_name(const Op *loop)
{
    const ValueName *name = loop_rank(loop) ? main_name(loop_dimension(loop, 0).counter) : NULL;
    return name ? name->text : NULL;
}

const ValueName *lowered_tensor_name(const Op *loop)
{
    Context *context = op_context(loop);
    const char *text = text_around(context, loop->location);
    size_t end = loop->location.offset;
    ResultGroup group;
    if (!text || strncmp(text + end, "linalg.", strlen("linalg.")) != 0 ||
        !group_before(text, &end, '=', &group) || is_digit(group.name.data[0]))
        return NULL;
    ValueName name = {context_intern(context, group.name), .location = loop->location};
    return arena_copy(context_arena(context), &name, sizeof name);
}

const char *carried_title(const Op *loop, size_t index)
{
    Arena *arena = context_arena(op_context(loop));
    const ValueName *name = main_name(loop_carried_value(loop, index).current);
    return name ? arena_format(arena, "`%s`", name->text)
                : arena_format(arena, "carried value #%zu", index);
}

/* ---- Buffers ---- */

bool value_is_returned(const Value *value)
{
    FOR_EACH_USE (use, value) {
        const Op *parent = op_has_trait(use->op, RETURN_LIKE) ? op_parent(use->op) : NULL;
        if (parent && op_has_trait(parent, FUNCTION_LIKE))
            return true;
        if (parent && !op_has_trait(parent, LOOP_LIKE) && use_index(use) < parent->result_count &&
            value_is_returned(op_result(parent, use_index(use))))
            return true;
    }
    return false;
}

const Value *array_behind(const Value *buffer)
{
    const Value *array = viewed_value(buffer);
    for (int depth = 0; depth < MAX_VIEW_DEPTH; depth++) {
        const Value *updated = value_op(array) ? op_consumes(value_op(array)) : NULL;
        if (!updated || array->is_named || value_is_returned(array))
            break;
        array = updated;
    }
    return array;
}

const char *buffer_name(const Value *buffer)
{
    const Value *array = array_behind(buffer);
    if (array->is_named)
        return main_name(array)->text;
    const char *spelled = spelled_name(array);
    if (value_is_returned(array) && (!spelled || is_made_up(array, spelled)))
        return RESULT_NAME;
    if (spelled)
        return spelled;
    Context *context = array->type->context;
    Place place = location_place(context, value_location(array));
    return arena_format(context_arena(context), "array@%u:%u", place.line, place.column);
}

/* ---- Functions ---- */

/* A function is located at its name. So are those that the compiler derives from it, and functions
 * in MLIR text are located at `func.func`, so the symbol has to agree. */
const char *written_function_name(const Op *function)
{
    const char *symbol = symbol_name(function);
    if (!symbol || !str_starts_with(str(symbol), "_R"))
        return NULL;
    Context *context = op_context(function);
    const char *text = text_around(context, function->location);
    if (!text)
        return NULL;
    text += function->location.offset;
    const char *name = context_intern(context, (Str){text, strcspn(text, "(</ \t\r\n")});
    /* Mangling keeps only ASCII as it is. */
    bool is_ascii = true;
    for (const char *c = name; *c; c++)
        is_ascii &= (unsigned char)*c < 0x80;
    return *name && (!is_ascii || strstr(symbol, name)) ? name : NULL;
}

const char *function_title(const Op *function)
{
    Arena *arena = context_arena(op_context(function));
    const char *symbol = symbol_name(function) ? symbol_name(function) : "";
    const char *name = written_function_name(function);
    if (!name)
        return arena_format(arena, "@%s", symbol);
    bool is_plain = strcmp(symbol, arena_format(arena, "_RC%zu%s", strlen(name), name)) == 0;
    return is_plain ? arena_format(arena, "fn %s", name)
                    : arena_format(arena, "fn %s (@%s)", name, symbol);
}
