/* The syntax of items. */
#include "frontend/syntax/syntax.h"

static Attribute read_attribute(Reader *reader)
{
    Attribute attribute = {.site = reader->next->site};
    reader_expect(reader, "#");
    reader_expect(reader, "[");
    attribute.name = read_name(reader);
    if (reader_accept(reader, "(")) {
        while (!reader->has_failed && !reader_accept(reader, ")")) {
            if (reader_accept(reader, ","))
                continue;
            SourceTokenKind kind = reader_at_kind(reader, TOKEN_STRING) ? TOKEN_STRING : TOKEN_NAME;
            const SourceToken *argument = reader_take(reader, kind, "a name, a string or `)`");
            READER_PUSH(reader, &attribute.arguments, const SourceToken *,
                        reader_keep(reader, argument));
            if (kind == TOKEN_NAME && reader_accept(reader, "="))
                reader_take(reader, TOKEN_STRING, "a string");
        }
    }
    reader_expect(reader, "]");
    attribute.site = reader_since(reader, attribute.site);
    return attribute;
}

static AttributeVec read_attributes(Reader *reader)
{
    AttributeVec attributes = {0};
    while (reader_at(reader, "#"))
        READER_PUSH(reader, &attributes, Attribute, read_attribute(reader));
    return attributes;
}

static PathVec read_bounds(Reader *reader)
{
    PathVec bounds = {0};
    if (!reader_accept(reader, ":"))
        return bounds;
    do
        READER_PUSH(reader, &bounds, Path, read_path(reader));
    while (reader_accept(reader, "+"));
    if (reader_at(reader, "<"))
        reader_refuse(reader, "a trait with type parameters");
    return bounds;
}

static Generic *read_generic(Reader *reader)
{
    Generic *generic = READER_NEW(reader, Generic);
    generic->is_extent = reader_at(reader, "const") && reader->next[1].kind == TOKEN_NAME;
    reader->next += generic->is_extent;
    generic->name = read_name(reader);
    if (!generic->is_extent)
        generic->written_bounds = read_bounds(reader);
    else if (reader_accept(reader, ":") && !reader_accept(reader, "i64"))
        reader_fail(reader, "`i64`, the type of every extent parameter");
    return generic;
}

static GenericVec read_generics(Reader *reader)
{
    GenericVec generics = {0};
    if (!reader_accept(reader, "<"))
        return generics;
    while (reader_in_list(reader, ">", generics.count))
        READER_PUSH(reader, &generics, Generic *, read_generic(reader));
    return generics;
}

/* Reads a `[{ ... }]` block, and returns its text from `{` to `}`. */
static Site read_raw(Reader *reader)
{
    Site raw = reader_take(reader, TOKEN_RAW, "`[{`")->site;
    return (Site){raw.source, raw.start + 1, raw.end - 1};
}

/* ---- Functions ---- */

static Function *read_signature(Reader *reader, AttributeVec attributes)
{
    Function *function = READER_NEW(reader, Function);
    function->attributes = attributes;
    function->module = reader->module;
    function->body_kind = BODY_NONE;
    function->is_regional = reader_accept(reader, "regional");
    reader_expect(reader, "fn");
    function->name = read_name(reader);
    function->generics = read_generics(reader);
    reader->variables.count = 0;
    reader_expect(reader, "(");
    while (reader_in_list(reader, ")", function->parameters.count)) {
        Local *parameter = READER_NEW(reader, Local);
        parameter->name = read_name(reader);
        reader_expect(reader, ":");
        parameter->annotation = read_type_or_flex(reader);
        READER_PUSH(reader, &function->parameters, Local *, parameter);
        reader_note_variable(reader, parameter);
    }
    if (reader_accept(reader, "->"))
        function->written_result = read_type_or_flex(reader);
    return function;
}

static Function *read_function(Reader *reader, AttributeVec attributes, bool is_public)
{
    Function *function = read_signature(reader, attributes);
    function->is_public = is_public;
    if (reader_at_kind(reader, TOKEN_RAW)) {
        function->body_kind = BODY_RAW;
        function->raw = read_raw(reader);
        reader_expect(reader, ";");
    } else if (!reader_accept(reader, ";")) {
        function->body_kind = BODY_BLOCK;
        function->body = read_block(reader);
    }
    return function;
}

/* ---- Records ---- */

static Record *read_record_head(Reader *reader)
{
    Record *record = READER_NEW(reader, Record);
    record->module = reader->module;
    if (read_marker(reader, "value"))
        record->storage = STORAGE_VALUE;
    else if (read_marker(reader, "regional"))
        record->storage = STORAGE_REGIONAL;
    else if (!read_marker(reader, "shared") && reader_accept(reader, "["))
        reader_fail(reader, "`value`, `shared` or `regional`");
    record->name = read_name(reader);
    record->generics = read_generics(reader);
    return record;
}

static Field read_field(Reader *reader, bool is_named)
{
    Field field = {.name.site = reader->next->site};
    field.is_public = !reader_sees(reader, 1, ":") && reader_accept(reader, "pub");
    if (is_named) {
        field.name = read_name(reader);
        reader_expect(reader, ":");
    }
    field.is_link = read_marker(reader, "field");
    field.written = read_type(reader);
    return field;
}

static Record *read_struct(Reader *reader)
{
    Record *record = read_record_head(reader);
    Variant only = {.name = record->name};
    if (reader_at(reader, ";"))
        reader_refuse(reader, "a struct without a body, which stands for a Rust type,");
    bool is_named = !reader_accept(reader, "(");
    if (is_named)
        reader_expect(reader, "{");
    while (reader_in_list(reader, is_named ? "}" : ")", only.fields.count))
        READER_PUSH(reader, &only.fields, Field, read_field(reader, is_named));
    if (!is_named)
        reader_accept(reader, ";");
    READER_PUSH(reader, &record->variants, Variant, only);
    return record;
}

static Record *read_enum(Reader *reader)
{
    Record *record = read_record_head(reader);
    record->is_enum = true;
    reader_expect(reader, "{");
    while (reader_in_list(reader, "}", record->variants.count)) {
        Variant variant = {.name = read_name(reader)};
        bool has_fields = reader_accept(reader, "(");
        while (has_fields && reader_in_list(reader, ")", variant.fields.count)) {
            Field field = {.is_public = true, .written = read_type(reader)};
            READER_PUSH(reader, &variant.fields, Field, field);
        }
        READER_PUSH(reader, &record->variants, Variant, variant);
    }
    return record;
}

/* ---- Traits and impls ---- */

static void refuse_associated_item(Reader *reader)
{
    if (reader_at(reader, "const"))
        reader_refuse(reader, "an associated constant");
    else if (reader_at(reader, "type"))
        reader_refuse(reader, "an associated type");
}

static TraitDecl *read_trait(Reader *reader)
{
    TraitDecl *trait = READER_NEW(reader, TraitDecl);
    trait->module = reader->module;
    trait->name = read_name(reader);
    if (reader_at(reader, "<"))
        reader_refuse(reader, "a trait with type parameters");
    trait->written_supertraits = read_bounds(reader);
    reader_expect(reader, "{");
    while (!reader->has_failed && !reader_accept(reader, "}")) {
        AttributeVec attributes = read_attributes(reader);
        refuse_associated_item(reader);
        Function *method = read_signature(reader, attributes);
        method->trait = trait;
        READER_PUSH(reader, &trait->methods, Function *, method);
        reader_expect(reader, ";");
    }
    return trait;
}

static Impl *read_impl(Reader *reader, Site start)
{
    Impl *impl = READER_NEW(reader, Impl);
    impl->module = reader->module;
    impl->generics = read_generics(reader);
    impl->written_target = read_type(reader);
    if (reader_accept(reader, "for")) {
        impl->written_trait = impl->written_target;
        impl->written_target = read_type(reader);
    }
    impl->site = reader_since(reader, start);
    reader_expect(reader, "{");
    while (!reader->has_failed && !reader_accept(reader, "}")) {
        AttributeVec attributes = read_attributes(reader);
        bool is_public = reader_accept(reader, "pub");
        refuse_associated_item(reader);
        Function *method = read_function(reader, attributes, is_public);
        method->impl = impl;
        READER_PUSH(reader, &impl->methods, Function *, method);
    }
    return impl;
}

/* ---- Items ---- */

static void read_import(Reader *reader, ModuleItem *item)
{
    item->kind = ITEM_IMPORT;
    item->path = read_path(reader);
    item->name = (Name){vec_last(&item->path.segments), item->path.site};
    if (reader_accept(reader, "as"))
        item->name = read_name(reader);
}

static void read_extern(Reader *reader, ModuleItem *item)
{
    const SourceToken *abi = reader_take(reader, TOKEN_STRING, "the name of an ABI in quotes");
    item->kind = reader_accept(reader, "trampoline") ? ITEM_TRAMPOLINE : ITEM_IGNORED;
    const char *known = item->kind == ITEM_TRAMPOLINE ? "C" : "rust";
    if (!reader->has_failed && !str_is(abi->text, known))
        site_error(reader->session, abi->site, "unsupported ABI %.*s; expected \"%s\"",
                   STR_ARG(site_text(abi->site)), known);
    if (item->kind == ITEM_IGNORED) {
        read_raw(reader);
        return;
    }
    const SourceToken *symbol = reader_take(reader, TOKEN_STRING, "the symbol's name in quotes");
    item->name = (Name){symbol->text.data, symbol->site};
    if (!reader->has_failed &&
        (symbol->text.length == 0 || strlen(symbol->text.data) != symbol->text.length))
        site_error(reader->session, symbol->site, "this is not a valid symbol");
    reader_expect(reader, "=");
    item->path = read_path(reader);
    if (reader_accept(reader, "<"))
        item->arguments = read_type_arguments(reader, false);
}

static Constant *read_constant(Reader *reader)
{
    Constant *constant = READER_NEW(reader, Constant);
    Function *function = constant->function = READER_NEW(reader, Function);
    function->module = reader->module;
    function->name = read_name(reader);
    if (!reader_accept(reader, ":"))
        reader_fail(reader, "the constant's type, as in `const N: i64 = 8;`");
    function->written_result = read_type(reader);
    reader_expect(reader, "=");
    function->body = read_enclosed(reader);
    return constant;
}

static TypeAlias *read_alias(Reader *reader)
{
    TypeAlias *alias = READER_NEW(reader, TypeAlias);
    alias->module = reader->module;
    alias->name = read_name(reader);
    alias->generics = read_generics(reader);
    reader_expect(reader, "=");
    alias->written = read_type(reader);
    return alias;
}

/* The items that end in a semicolon. */
static void read_declaration(Reader *reader, ModuleItem *item)
{
    if (reader_accept(reader, "mod")) {
        item->kind = ITEM_MODULE;
        item->name = read_name(reader);
    } else if (reader_accept(reader, "const")) {
        item->kind = ITEM_CONSTANT;
        item->constant = read_constant(reader);
    } else if (reader_accept(reader, "type")) {
        item->kind = ITEM_ALIAS;
        item->alias = read_alias(reader);
    } else if (reader_accept(reader, "import")) {
        read_import(reader, item);
    } else if (reader_accept(reader, "extern")) {
        read_extern(reader, item);
    } else if (reader_accept(reader, "transform")) {
        item->kind = ITEM_TRANSFORM;
        item->site = read_raw(reader);
    } else {
        reader_fail(reader, "an item such as `fn`, `struct` or `enum`");
    }
    reader_expect(reader, ";");
}

static ModuleItem *read_item(Reader *reader)
{
    ModuleItem *item = READER_NEW(reader, ModuleItem);
    item->module = reader->module;
    item->attributes = read_attributes(reader);
    item->site = reader->next->site;
    bool is_public = reader_accept(reader, "pub");
    if (is_public && (reader_at(reader, "impl") || reader_at(reader, "import")))
        site_error(reader->session, item->site, "`pub` is not allowed on an `%s`",
                   reader->next->text.data);
    if (reader_at(reader, "fn") || reader_at(reader, "regional")) {
        item->kind = ITEM_FUNCTION;
        item->function = read_function(reader, item->attributes, is_public);
    } else if (reader_accept(reader, "struct")) {
        item->kind = ITEM_RECORD;
        item->record = read_struct(reader);
    } else if (reader_accept(reader, "enum")) {
        item->kind = ITEM_RECORD;
        item->record = read_enum(reader);
    } else if (reader_accept(reader, "trait")) {
        item->kind = ITEM_TRAIT;
        item->trait = read_trait(reader);
    } else if (reader_accept(reader, "impl")) {
        item->kind = ITEM_IMPL;
        item->impl = read_impl(reader, item->site);
    } else {
        read_declaration(reader, item);
    }
    return item;
}

/* Moves on to the next word that starts both a line and an item. Braces cannot be trusted after an
 * error, but indentation usually can. */
static void recover(Reader *reader)
{
    reader->has_failed = reader->is_half_taken = false;
    reader->error = NULL;
    if (reader->next == reader->item_start)
        reader->next++;
    for (; reader->next->kind != TOKEN_END; reader->next++) {
        Site site = reader->next->site;
        if (site.source->text[site.start - 1] == '\n' &&
            str_in_words(
                site_text(site),
                "# pub fn regional struct enum trait impl const type mod import extern transform"))
            return;
    }
}

static void read_items(Session *session, Module *module, SourceTokenVec tokens)
{
    pair_angle_brackets(tokens);
    Reader reader = {.session = session, .module = module, .next = tokens.items};
    while (reader.next->kind != TOKEN_END) {
        reader.item_start = reader.next;
        ModuleItem *item = read_item(&reader);
        if (reader.has_failed)
            recover(&reader);
        else
            READER_PUSH(&reader, &module->items, ModuleItem *, item);
    }
}

void read_module(Session *session, Module *module)
{
    SourceTokenVec tokens = {0};
    if (lex_range(session, (Site){module->source, 0, module->source->length}, &tokens))
        read_items(session, module, tokens);
    vec_free(&tokens);
}
