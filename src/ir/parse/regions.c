/* Regions, blocks and their arguments. */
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
        const NameBinding *binding = parser_binding(parser, name.name);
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
