/* The names of values and blocks. A value's name is visible until its region ends, also in nested
 * regions, and none may shadow another: so each spelling needs just one NameBinding. */
#include "ir/parse/state.h"

static bool binding_matches(const void *item, const void *key)
{
    return str_equal(((const NameBinding *)item)->name, *(const Str *)key);
}

NameBinding *parser_binding(Parser *parser, Str name)
{
    uint64_t hash = hash_bytes(0, name.data, name.length);
    NameBinding *binding = hash_set_find(&parser->bindings, hash, binding_matches, &name);
    if (!binding) {
        binding = ARENA_NEW(&parser->arena, NameBinding);
        binding->name = name;
        binding->older = parser->latest_binding;
        parser->latest_binding = binding;
        hash_set_add(&parser->bindings, hash, binding);
    }
    return binding;
}

/* ---- Scopes and blocks ---- */

void parser_open_scope(Parser *parser, NameScope *scope)
{
    *scope = (NameScope){parser->scope, .first_definition = parser->definitions.count};
    parser->scope = scope;
}

bool parser_close_scope(Parser *parser, bool is_sound)
{
    NameScope *scope = parser->scope;
    for (size_t i = 0; is_sound && i < scope->mentions.count; i++) {
        BlockMention mention = scope->mentions.items[i];
        is_sound = mention.block->region ||
                   parser_fail_plain(parser, mention.location, "reference to an undefined block");
    }
    while (parser->definitions.count > scope->first_definition)
        vec_pop(&parser->definitions)->values = NO_VALUES;
    map_free(&scope->blocks);
    vec_free(&scope->mentions);
    parser->scope = scope->outer;
    return is_sound;
}

Block *parser_named_block(Parser *parser)
{
    const NameBinding *binding = parser_binding(parser, parser->token.text);
    Block *block = map_get(&parser->scope->blocks, binding);
    if (!block) {
        block = rewriter_create_block(&(Rewriter){.context = parser->context});
        map_put(&parser->scope->blocks, binding, block);
        vec_push(&parser->scope->mentions, (BlockMention){block, parser_location(parser)});
    }
    return block;
}

bool parse_successor(Parser *parser, OpDraft *draft)
{
    if (!parser_at_prefix(parser, '^'))
        return parser_fail_expected(parser, "expected block name");
    vec_push_in(&parser->scratch, &draft->successors, parser_named_block(parser));
    parser_advance(parser);
    return true;
}

bool parse_successor_and_operands(Parser *parser, OpDraft *draft, int64_t *count)
{
    OperandNames names = {0};
    TypeList types = {0};
    *count = 0;
    if (!parse_successor(parser, draft))
        return false;
    if (!accept_token(parser, "("))
        return true;
    if (!parse_operands(parser, &names) ||
        (names.count != 0 && !(parse_token(parser, ":") && parse_types(parser, &types))))
        return false;
    *count = (int64_t)names.count;
    return parse_token(parser, ")") && resolve_operands(draft, names, types);
}

/* ---- Definitions ---- */

static uint64_t hash_operand_name(OperandName name)
{
    return hash_bytes(name.number, name.name.data, name.name.length);
}

static bool forward_use_matches(const void *item, const void *key)
{
    const OperandName *a = &((const ForwardUse *)item)->name, *b = key;
    return a->number == b->number && str_equal(a->name, b->name);
}

static bool fill_forward_use(Parser *parser, ForwardUse *use, OperandName name, Value *value)
{
    if (use->placeholder->type != value->type)
        return parser_fail_with_note(parser, name.location, use->name.location,
                                     arena_format(&parser->scratch,
                                                  "previously used here with type '%s'",
                                                  type_text(use->placeholder->type)),
                                     "definition of SSA value '%.*s#%u' has type '%s'",
                                     STR_ARG(name.name), use->name.number, type_text(value->type));
    rewriter_replace_uses(&(Rewriter){.context = parser->context}, use->placeholder, value);
    use->placeholder = NULL;
    return true;
}

bool parser_define_values(Parser *parser, OperandName name, Values values)
{
    NameBinding *binding = parser_binding(parser, name.name);
    if (binding->values.count != 0)
        return parser_fail_with_note(parser, name.location, binding->defined_at,
                                     "previously defined here", "redefinition of SSA value '%.*s'",
                                     STR_ARG(name.name));
    binding->values = values;
    binding->defined_at = name.location;
    vec_push(&parser->definitions, binding);
    for (ForwardUse *use = binding->forward_uses; use; use = use->next) {
        hash_set_remove(&parser->waiting_uses, hash_operand_name(use->name), use);
        if (use->name.number < values.count &&
            !fill_forward_use(parser, use, name, values_at(values, use->name.number)))
            return false;
    }
    binding->forward_uses = NULL;
    return true;
}

/* The name of the outermost value in scope, if that is an argument; otherwise empty. */
static Str first_argument_in_scope(const Parser *parser)
{
    const NameBinding *first = parser->definitions.count ? parser->definitions.items[0] : NULL;
    return first && values_at(first->values, 0)->is_argument ? first->name : (Str){0};
}

static bool fail_undeclared(Parser *parser, OperandName name, Str first_argument)
{
    parser_fail_plain(parser, name.location, "use of undeclared SSA value name");
    return hint_at_value(parser, name.name, first_argument);
}

bool parser_check_forward_uses(Parser *parser)
{
    const ForwardUse *first = NULL;
    for (size_t i = 0; i < parser->forward_uses.count; i++) {
        const ForwardUse *use = parser->forward_uses.items[i];
        if (use->placeholder && (!first || use->name.location.offset < first->name.location.offset))
            first = use;
    }
    return !first || fail_undeclared(parser, first->name, first->first_argument);
}

/* ---- Uses ---- */

bool parse_operand(Parser *parser, OperandName *name)
{
    if (!parser_at_prefix(parser, '%'))
        return parser_fail_expected(parser, "expected SSA operand");
    *name = (OperandName){parser->token.text, 0, parser_location(parser)};
    parser_advance(parser);
    if (!parser_at_prefix(parser, '#'))
        return true;
    int64_t number;
    if (!str_to_int(str_drop(parser->token.text, 1), &number) || number > UINT32_MAX)
        return parser_fail_plain(parser, parser_location(parser),
                                 "invalid SSA value result number");
    name->number = (uint32_t)number;
    parser_advance(parser);
    return true;
}

bool parse_operands(Parser *parser, OperandNames *names)
{
    for (bool more = parser_at_prefix(parser, '%'); more; more = accept_token(parser, ",")) {
        OperandName name;
        if (!parse_operand(parser, &name))
            return false;
        vec_push_in(&parser->scratch, names, name);
    }
    return true;
}

bool parse_operands_in(Parser *parser, const char *open, const char *close, OperandNames *names)
{
    if (!parse_token_in(parser, open, "in operand list"))
        return false;
    if (!parser_at_prefix(parser, '%') && !parser_at(parser, close))
        return parser_fail_expected(parser, "expected SSA operand");
    return parse_operands(parser, names) && parse_token_in(parser, close, "in operand list");
}

static ForwardUse *forward_use(Parser *parser, NameBinding *binding, OperandName name,
                               const Type *type)
{
    uint64_t hash = hash_operand_name(name);
    ForwardUse *use = hash_set_find(&parser->waiting_uses, hash, forward_use_matches, &name);
    if (use)
        return use;
    /* After an error, ops are left that use the placeholder, so it must outlive the parser. */
    Value *placeholder = &ARENA_NEW(context_arena(parser->context), BlockArgument)->value;
    *placeholder =
        (Value){type, .index = 0, .is_named = false, .is_argument = true, .is_label = false};
    use = ARENA_NEW(&parser->arena, ForwardUse);
    *use = (ForwardUse){binding->forward_uses, name, placeholder, first_argument_in_scope(parser)};
    binding->forward_uses = use;
    vec_push(&parser->forward_uses, use);
    hash_set_add(&parser->waiting_uses, hash, use);
    return use;
}

bool resolve_operand(OpDraft *draft, OperandName name, const Type *type)
{
    Parser *parser = draft->parser;
    NameBinding *binding = parser_binding(parser, name.name);
    if (binding->values.count != 0 && name.number >= binding->values.count)
        return parser_fail_plain(parser, name.location, "reference to invalid result number");
    const ForwardUse *use = binding->values.count ? NULL : forward_use(parser, binding, name, type);
    Value *value = use ? use->placeholder : values_at(binding->values, name.number);
    if (value->type != type)
        return parser_fail_with_note(
            parser, name.location, use ? use->name.location : binding->defined_at, "prior use here",
            "use of value '%.*s' expects different type than prior uses: '%s' vs '%s'",
            STR_ARG(name.name), type_text(type), type_text(value->type));
    vec_push_in(&parser->scratch, &draft->operands, value);
    return true;
}

bool resolve_operands(OpDraft *draft, OperandNames names, TypeList types)
{
    if (names.count != types.count)
        return parser_fail(draft->parser, names.count ? names.items[0].location : draft->location,
                           "number of operands and types do not match: got %zu operands and %zu "
                           "types",
                           names.count, types.count);
    for (size_t i = 0; i < names.count; i++) {
        if (!resolve_operand(draft, names.items[i], types.items[i]))
            return false;
    }
    return true;
}

bool resolve_operands_as(OpDraft *draft, OperandNames names, const Type *type)
{
    for (size_t i = 0; i < names.count; i++) {
        if (!resolve_operand(draft, names.items[i], type))
            return false;
    }
    return true;
}

/* ---- Ops that leave out their types ---- */

bool draft_omits_types(const OpDraft *draft)
{
    return (draft->info->traits & OPTIONAL_TYPES) && !parser_at(draft->parser, ":") &&
           !parser_at(draft->parser, "->");
}

/* Without a type to go by, a use cannot come before its definition. */
static bool resolve_defined_operand(OpDraft *draft, OperandName name)
{
    Values values = parser_binding(draft->parser, name.name)->values;
    if (values.count == 0)
        return fail_undeclared(draft->parser, name, first_argument_in_scope(draft->parser));
    return resolve_operand(
        draft, name, name.number < values.count ? values_at(values, name.number)->type : NULL);
}

bool resolve_untyped(OpDraft *draft, OperandNames operands, size_t repeats)
{
    for (size_t i = 0; i < operands.count; i++) {
        if (!resolve_defined_operand(draft, operands.items[i]))
            return false;
    }
    const PartList *results = &draft->info->schema->parts[PART_RESULT];
    for (size_t i = 0; i < results->count; i++) {
        const Part *part = &results->items[i];
        const Type *type = type_intern(draft->parser->context,
                                       (Type){TYPE_DIALECT, .def = part->type_constraint->widest});
        for (size_t left = part->arity == ARITY_MANY ? repeats : 1; left != 0; left--)
            draft_add_results(draft, TYPES(type));
    }
    return true;
}
