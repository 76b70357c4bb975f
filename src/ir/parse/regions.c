/* Regions and blocks, and the parser's entry points. */
#include "ir/builtin.h"
#include "ir/parse/state.h"

/* ---- Arguments ---- */

bool parse_argument_trailer(Parser *parser, Argument *argument)
{
    return (!parser_at(parser, "{") || parse_attr(parser, &argument->attrs)) &&
           parse_trailing_location(parser, &argument->written_at);
}

bool parse_argument(Parser *parser, bool typed, Argument *argument)
{
    *argument = (Argument){0};
    if (!parser_at_prefix(parser, '%'))
        return parser_fail_expected(parser, "expected SSA operand");
    argument->name = (OperandName){parser->token.text, 0, parser_location(parser)};
    parser_advance(parser);
    if (parser_at_prefix(parser, '#'))
        return parser_fail_plain(parser, parser_location(parser),
                                 "result number not allowed in argument list");
    return typed ? parse_colon_type(parser, &argument->type) &&
                       parse_argument_trailer(parser, argument)
                 : parse_trailing_location(parser, &argument->written_at);
}

static bool define_argument(Parser *parser, Block *block, Argument argument)
{
    Rewriter rw = {.context = parser->context, .location = argument.name.location};
    Value *value = rewriter_add_argument(&rw, block, argument.type);
    parser_apply_location(parser, argument.written_at, &((BlockArgument *)value)->location);
    return parser_define_values(parser, argument.name, (Values){value, 1, sizeof(Value), true});
}

static bool define_entry_arguments(Parser *parser, Block *entry, Arguments arguments)
{
    for (size_t i = 0; i < arguments.count; i++) {
        OperandName name = arguments.items[i].name;
        const Binding *binding = parser_binding(parser, name.name);
        if (binding->values.count != 0 || binding->forward_uses)
            return parser_fail_with_note(
                parser, name.location,
                binding->forward_uses ? binding->forward_uses->name.location : binding->defined_at,
                "previously referenced here", "region entry argument '%.*s' is already in use",
                STR_ARG(name.name));
        if (!define_argument(parser, entry, arguments.items[i]))
            return false;
    }
    return true;
}

/* ---- Blocks ---- */

static bool parse_block_arguments(Parser *parser, Block *block)
{
    if (!accept_token(parser, "("))
        return true;
    for (bool more = !parser_at(parser, ")"); more; more = accept_token(parser, ",")) {
        Argument argument;
        if (!parse_argument(parser, false, &argument) ||
            !parse_token_in(parser, ":", "and type for SSA operand") ||
            !parse_type(parser, &argument.type) ||
            !parse_trailing_location(parser, &argument.written_at) ||
            !define_argument(parser, block, argument))
            return false;
    }
    return parse_token(parser, ")");
}

static bool parse_ops(Parser *parser, Block *block)
{
    while (!parser_at_prefix(parser, '^') && !parser_at(parser, "}")) {
        if (!parse_op(parser, block))
            return false;
    }
    return true;
}

static bool parse_labeled_block(Parser *parser, Region *region)
{
    Block *block = parser_named_block(parser);
    if (block->region)
        return parser_fail_plain(parser, parser_location(parser), "redefinition of block '%.*s'",
                                 STR_ARG(parser->token.text));
    rewriter_move_block(&(Rewriter){.context = parser->context}, block, region, NULL);
    parser_advance(parser);
    return parse_block_arguments(parser, block) &&
           parse_token_in(parser, ":", "after block name") && parse_ops(parser, block);
}

static bool parse_blocks(Parser *parser, Region *region, Arguments arguments)
{
    bool has_label = parser_at_prefix(parser, '^');
    if (has_label && arguments.count != 0)
        return parser_fail_plain(parser, parser_location(parser),
                                 "invalid block name in region with named arguments");
    if (!has_label && (arguments.count != 0 || !parser_at(parser, "}"))) {
        Block *entry = build_block(&(Rewriter){.context = parser->context}, region, NULL, NO_TYPES);
        if (!define_entry_arguments(parser, entry, arguments) || !parse_ops(parser, entry))
            return false;
    }
    while (!parser_at(parser, "}")) {
        if (!parse_labeled_block(parser, region))
            return false;
    }
    return true;
}

bool parse_region(Parser *parser, Region *region, Arguments arguments)
{
    if (!parse_token_in(parser, "{", "to begin a region") || !parser_enter(parser))
        return false;
    NameScope scope;
    parser_open_scope(parser, &scope);
    bool is_sound = parser_close_scope(parser, parse_blocks(parser, region, arguments));
    return parser_leave(parser, is_sound) && parse_token(parser, "}");
}

/* ---- Entry points ---- */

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
    hash_set_free(&parser->bindings);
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
    return parse_new_source(context, source_read(path, &problem), &problem);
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
