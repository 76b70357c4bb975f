/* The parser's entry points: a module, an embedded region, one type or attribute. */
#include "ir/builtin.h"
#include "ir/parse/state.h"

static void parser_start(Parser *parser, Context *context, Source *source, uint32_t start,
                         uint32_t end)
{
    *parser = (Parser){context, source, source->text + end, .default_dialect = "builtin"};
    parser->identity = ((uint64_t)source->id << 32) | start;
    arena_allocate(&parser->scratch, 1); /* So that rewinding never frees the first chunk. */
    parser_resume_at(parser, source->text + start);
    parser->previous_end = NULL;
}

/* Makes the checks that need the whole text, and frees the parser. */
static bool parser_finish(Parser *parser, bool is_sound)
{
    is_sound = is_sound && !parser->has_failed &&
               (parser->token.kind == LEXEME_END ||
                parser_fail_plain(parser, parser_location(parser), "found trailing characters")) &&
               parser_check_forward_uses(parser) && parser_resolve_locations(parser);
    if (!is_sound)
        parser_fail_plain(parser, parser_location(parser), "invalid syntax");
    arena_free(&parser->scratch);
    arena_free(&parser->arena);
    text_free(&parser->buffer);
    map_free(&parser->distinct_attrs);
    map_free(&parser->declarations);
    hash_set_free(&parser->bindings);
    hash_set_free(&parser->waiting_uses);
    vec_free(&parser->definitions);
    vec_free(&parser->forward_uses);
    vec_free(&parser->deferred_locations);
    return is_sound;
}

static bool parse_top_level(Parser *parser, Block *body)
{
    NameScope scope;
    parser_open_scope(parser, &scope);
    bool is_sound = true;
    while (is_sound && parser->token.kind != LEXEME_END) {
        bool is_alias = parser_at_prefix(parser, '#') || parser_at_prefix(parser, '!');
        if (parser_at_file_metadata(parser))
            is_sound = parse_file_metadata(parser);
        else
            is_sound = is_alias ? parse_alias_definition(parser) : parse_op(parser, body);
    }
    return parser_close_scope(parser, is_sound);
}

Op *parse_module(Context *context, Source *source, uint32_t start, uint32_t end)
{
    const Attr *file = attr_intern(
        context, (Attr){ATTR_LOC_FILE, .text = str(source->name), .ints = INTS(0, 0, 0, 0)});
    Op *module =
        module_create(context, start == 0 ? location_from_attr(file) : location_in(source, start));
    Block *body = op_body(module, 0);
    Parser parser;
    parser_start(&parser, context, source, start, end);
    if (!parser_finish(&parser, parse_top_level(&parser, body)))
        return NULL;
    if (body->first != body->last || !op_is(body->first, BUILTIN_MODULE))
        return module;
    module = body->first;
    rewriter_detach(&(Rewriter){.context = context}, module);
    return module;
}

/* `source` is NULL if it could not be had, and `problem` then says why. */
static Op *parse_new_source(Context *context, Source *source, Text *problem)
{
    if (!source) {
        error_at(context, UNKNOWN_LOCATION, "%s", text_string(problem));
        text_free(problem);
        return NULL;
    }
    context_add_source(context, source);
    return parse_module(context, source, 0, source->length);
}

Op *parse_module_file(Context *context, const char *path)
{
    Text problem = {0};
    const FileSystem *files = context_settings(context)->files;
    return parse_new_source(context, source_read(files, path, &problem), &problem);
}

Op *parse_module_text(Context *context, const char *name, Str text)
{
    Text problem = {0};
    return parse_new_source(context, source_from_text(name, text, &problem), &problem);
}

bool parse_embedded_region(Op *op, size_t region, Source *source, uint32_t start, uint32_t end,
                           Arguments arguments)
{
    Parser parser;
    parser_start(&parser, op_context(op), source, start, end);
    parser.default_dialect = op_def(op)->default_dialect;
    parser.holder = op_name(op);
    return parser_finish(&parser, parse_region(&parser, op_region(op, region), arguments));
}

/* The text is no source of the context, so its errors have no location. */
static const Attr *parse_snippet(Context *context, Str text, bool is_type)
{
    Text copy = {0};
    text_append_str(&copy, text);
    Source source = {.text = text_release(&copy), .length = (uint32_t)text.length};
    Parser parser;
    parser_start(&parser, context, &source, 0, source.length);
    const Type *type = NULL;
    const Attr *attr = NULL;
    bool is_sound =
        parser_finish(&parser, is_type ? parse_type(&parser, &type) : parse_attr(&parser, &attr));
    free(source.text);
    return !is_sound ? NULL : is_type ? attr_type(type) : attr;
}

const Attr *parse_attr_text(Context *context, Str text)
{
    return parse_snippet(context, text, false);
}

const Type *parse_type_text(Context *context, Str text)
{
    const Attr *attr = parse_snippet(context, text, true);
    return attr ? attr->type : NULL;
}
