#include "ir/constraints.h"
#include "ir/context_state.h"
#include "ir/format.h"
#include "ir/parser.h"

/* ---- Reading a definition ---- */

typedef struct RowReader {
    const OpInfo *info;
    Schema *schema;
} RowReader;

/* Definitions may come from a program that embeds us, so a bad one is reported
 * rather than asserted. */
static void reject(const RowReader *reader, const char *what, Str text)
{
    error_at(reader->info->context, UNKNOWN_LOCATION, "the definition of '%s' has %s: '%.*s'",
             reader->info->def->name, what, STR_ARG(text));
}

/* Takes the text up to the next comma that stands outside all brackets. */
static Str next_part_text(Str *rest)
{
    int depth = 0;
    size_t length = 0;
    for (; length < rest->length && (depth > 0 || rest->data[length] != ','); length++) {
        char c = rest->data[length];
        depth += (strchr("([{<", c) != NULL) - (strchr(")]}>", c) != NULL);
    }
    Str part = str_trim((Str){rest->data, length});
    *rest = str_trim(str_drop(*rest, MIN(length + 1, rest->length)));
    return part;
}

static Arity take_arity(Str *text)
{
    *text = str_trim(*text);
    Arity arity = str_ends_with(*text, "...") ? ARITY_MANY
                  : str_ends_with(*text, "?") ? ARITY_OPTIONAL
                                              : ARITY_ONE;
    text->length -= arity == ARITY_MANY ? 3 : arity == ARITY_OPTIONAL;
    *text = str_trim(*text);
    return arity;
}

static unsigned take_marks(Str *text)
{
    static const char *const words[] = {"read ", "written ", "freed ", "allocated ", "consumed "};
    for (unsigned i = 0; i < COUNT_OF(words); i++) {
        if (str_accept(text, words[i])) {
            *text = str_trim(*text);
            return (1U << i) | take_marks(text);
        }
    }
    return 0;
}

/* Either kind of constraint, from a dialect's own table. */
static const void *constraint_in(const Dialect *dialect, PartKind kind, Str name)
{
    if (kind == PART_ATTR) {
        for (const AttrConstraint *row = dialect->attr_constraints; row && row->name; row++) {
            if (str_is(name, row->name))
                return row;
        }
        return NULL;
    }
    for (const TypeConstraint *row = dialect->type_constraints; row && row->name; row++) {
        if (str_is(name, row->name))
            return row;
    }
    return NULL;
}

static const void *find_constraint(const RowReader *reader, PartKind kind, Str name)
{
    static const Dialect common = {.type_constraints = common_type_constraints,
                                   .attr_constraints = common_attr_constraints};
    const Dialect *dialect = reader->info->dialect;
    const void *found = constraint_in(dialect, kind, name);
    for (const Dialect *const *other = dialect->dependencies; !found && other && *other; other++)
        found = constraint_in(*other, kind, name);
    if (!found)
        found = constraint_in(&common, kind, name);
    if (!found)
        reject(reader, "an unknown constraint", name);
    return found ? found : constraint_in(&common, kind, str("any"));
}

/* The part itself is never optional: the `?` of `block?` belongs to the block. */
static Part read_region_or_successor(Context *context, Str text)
{
    bool repeats = str_ends_with(text, "...");
    text.length -= repeats ? strlen("...") : 0;
    Str name = str_trim(str_split(&text, ':')), limit = str_trim(text);
    return (Part){
        .name = context_intern(context, name),
        .arity = repeats ? ARITY_MANY : ARITY_ONE,
        .block_limit = str_is(limit, "block")    ? ONE_BLOCK
                       : str_is(limit, "block?") ? AT_MOST_ONE_BLOCK
                                                 : ANY_BLOCKS,
    };
}

static Part read_part(const RowReader *reader, PartKind kind, Str text)
{
    Context *context = reader->info->context;
    if (kind == PART_REGION || kind == PART_SUCCESSOR)
        return read_region_or_successor(context, text);

    Part part = {.name = context_intern(context, str_trim(str_split(&text, ':')))};
    Str constraint = str_split(&text, '=');
    part.arity = take_arity(&constraint);
    part.marks = take_marks(&constraint);
    if (kind != PART_ATTR) {
        part.type_constraint = find_constraint(reader, kind, constraint);
        return part;
    }
    part.attr_constraint = find_constraint(reader, kind, constraint);
    if (text.length != 0)
        part.default_value = parse_attr_text(context, str_trim(text));
    return part;
}

static void read_parts(const RowReader *reader, PartKind kind, const char *signature)
{
    Schema *schema = reader->schema;
    VEC(Part) parts = {0};
    for (Str rest = str(signature ? signature : ""); rest.length != 0;) {
        Part part = read_part(reader, kind, next_part_text(&rest));
        part.kind = kind;
        part.position = parts.count;
        schema->parts[kind].flexible_count += part.arity != ARITY_ONE;
        part.has_fixed_place = schema->parts[kind].flexible_count == 0;
        schema->marks |= part.marks;
        schema->has_defaults |= part.default_value != NULL;
        vec_push(&parts, part);
    }
    schema->parts[kind].items = KEEP_ITEMS(reader->info->context, parts);
    schema->parts[kind].count = parts.count;
    if (kind == PART_OPERAND)
        schema->has_segments =
            schema->parts[kind].flexible_count > 1 && !(reader->info->traits & EQUAL_SEGMENTS);
    vec_free(&parts);
}

static void read_derivation(const RowReader *reader, Part *part, Str source)
{
    part->derivation = str_starts_with(source, "element(") ? DERIVE_ELEMENT
                       : str_starts_with(source, "mask(")  ? DERIVE_MASK
                                                           : DERIVE_SAME;
    if (part->derivation != DERIVE_SAME) {
        str_split(&source, '(');
        source = str_split(&source, ')');
    }
    for (PartKind kind = PART_OPERAND; kind <= PART_ATTR && !part->source; kind++)
        part->source = schema_find(reader->schema, kind, source);
    if (!part->source) {
        reject(reader, "a type derived from an unknown part", source);
        part->derivation = DERIVE_NOTHING;
    }
}

/* A second reading, since a source may be declared after the part that derives from it. */
static void read_derivations(const RowReader *reader, PartKind kind, const char *signature)
{
    Str rest = str(signature ? signature : "");
    for (Part *part = reader->schema->parts[kind].items; rest.length != 0; part++) {
        Str source = next_part_text(&rest);
        str_split(&source, '=');
        if (source.length != 0)
            read_derivation(reader, part, str_trim(source));
    }
}

const Schema *schema_compile(const OpInfo *info)
{
    if (info->schema)
        return info->schema;
    const OpDef *def = info->def;
    RowReader reader = {info, ARENA_NEW(&info->context->arena, Schema)};
    read_parts(&reader, PART_OPERAND, def->operands);
    read_parts(&reader, PART_RESULT, def->results);
    read_parts(&reader, PART_ATTR, def->attrs);
    read_parts(&reader, PART_REGION, def->regions);
    read_parts(&reader, PART_SUCCESSOR, def->successors);
    read_derivations(&reader, PART_OPERAND, def->operands);
    read_derivations(&reader, PART_RESULT, def->results);
    if (def->format) {
        reader.schema->format = format_compile(info->context, reader.schema, def->format);
        if (!reader.schema->format)
            reject(&reader, "a malformed format", str(def->format));
    }
    ((OpInfo *)info)->schema = reader.schema;
    return reader.schema;
}

/* ---- Finding definitions ---- */

static const OpInfo *compiled(const OpInfo *info)
{
    if (info && !info->schema)
        schema_compile(info);
    return info;
}

const OpInfo *op_info_of(Context *context, const OpDef *def)
{
    return compiled(context_op_info(context, def));
}

bool op_may_exist(const Context *context, const OpDef *def)
{
    const OpInfo *info = map_get(&context->op_infos, def);
    return info && info->schema;
}

const OpInfo *op_info_find(Context *context, Str name)
{
    return compiled(context_find_op(context, name));
}

const OpInfo *op_info_unregistered(Context *context, Str name)
{
    const char *interned = context_intern(context, name);
    OpInfo *info = map_get(&context->unregistered_ops, interned);
    if (!info) {
        OpDef *def = ARENA_NEW(&context->arena, OpDef);
        def->name = interned;
        info = ARENA_NEW(&context->arena, OpInfo);
        *info = (OpInfo){.def = def, .context = context};
        map_put(&context->unregistered_ops, interned, info);
        map_put(&context->op_infos, def, info);
    }
    return compiled(info);
}

/* ---- Using a schema ---- */

const Part *schema_find(const Schema *schema, PartKind kind, Str name)
{
    const PartList *parts = &schema->parts[kind];
    for (size_t i = 0; i < parts->count; i++) {
        const char *candidate = parts->items[i].name;
        if (name.length != 0 && candidate[0] == name.data[0] &&
            strncmp(candidate, name.data, name.length) == 0 && candidate[name.length] == '\0')
            return &parts->items[i];
    }
    return NULL;
}

bool schema_is_inherent(const Schema *schema, const char *name)
{
    return schema_find(schema, PART_ATTR, str(name)) || strcmp(name, OPAQUE_PROPERTIES) == 0 ||
           (schema->has_segments && strcmp(name, OPERAND_SEGMENTS) == 0);
}

/* Where each segment starts. Worked out once, so that a switch finds any case in constant time. */
static const size_t *segment_starts(const Attr *sizes)
{
    Context *context = sizes->context;
    size_t *starts = map_get(&context->segment_starts, sizes);
    if (starts)
        return starts;
    starts = ARENA_ARRAY(&context->arena, size_t, sizes->ints.count);
    for (size_t i = 1; i < sizes->ints.count; i++)
        starts[i] = starts[i - 1] + (size_t)sizes->ints.items[i - 1];
    map_put(&context->segment_starts, sizes, starts);
    return starts;
}

Span segment_span(const Attr *sizes, size_t position)
{
    enum {
        FEW = 8, /* Adding up so many is quicker than a lookup. */
    };
    size_t start = position > FEW ? segment_starts(sizes)[position] : 0;
    for (size_t i = 0; position <= FEW && i < position; i++)
        start += (size_t)sizes->ints.items[i];
    return (Span){start, (size_t)sizes->ints.items[position]};
}

/* Without segments, the flexible parts share evenly what the fixed ones leave. */
Span part_span(const Part *part, const Op *op)
{
    const PartList *parts = &op->info->schema->parts[part->kind];
    if (part->has_fixed_place)
        return (Span){part->position, 1};
    if (op->info->schema->has_segments && part->kind == PART_OPERAND) {
        const Attr *sizes = dictionary_get(op->attrs, OPERAND_SEGMENTS);
        if (sizes && sizes->ints.count == parts->count)
            return segment_span(sizes, part->position);
    }
    size_t fixed_count = parts->count - parts->flexible_count;
    if (parts->flexible_count == 1 && part->position == fixed_count && part->arity != ARITY_ONE)
        return (Span){fixed_count, op_count_of(op, part->kind) - fixed_count};
    assert(parts->flexible_count != 0 && "or every part would have a fixed place");
    size_t share = (op_count_of(op, part->kind) - fixed_count) / parts->flexible_count;
    size_t start = 0;
    for (size_t i = 0; i < part->position; i++)
        start += parts->items[i].arity == ARITY_ONE ? 1 : share;
    return (Span){start, part->arity == ARITY_ONE ? 1 : share};
}

const Type *part_derive_type(const Part *part, const Type *source)
{
    switch (part->derivation) {
    case DERIVE_ELEMENT:
        return source->element ? source->element : source;
    case DERIVE_MASK:
        return type_with_scalar(source, type_integer(source->context, 1));
    default:
        return source;
    }
}
