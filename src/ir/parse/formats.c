/* Reads an op by its format string: first all that is written, and then the types that are not. */
#include "ir/format.h"
#include "ir/parse/state.h"

/* What has been read for one part of the signature, or for all operands or all results. */
typedef struct FormatSlot {
    OperandNames names;
    TypeList types;
    bool has_types;
} FormatSlot;

typedef struct FormatParser {
    Parser *parser;
    OpDraft *draft;
    const Schema *schema;
    /* For operands and for results: one slot for each part, and a last one for all of them. */
    FormatSlot *slots[2];
} FormatParser;

static FormatSlot *slot_of(const FormatParser *reader, Selection selection)
{
    assert(selection.kind == PART_OPERAND || selection.kind == PART_RESULT);
    size_t count = reader->schema->parts[selection.kind].count;
    return &reader->slots[selection.kind][selection.part ? selection.part->position : count];
}

static Arity arity_of(Selection selection)
{
    return selection.part ? selection.part->arity : ARITY_MANY;
}

/* ---- Attributes ---- */

static bool parse_enum_attr(Parser *parser, const Part *part, const Attr **attr)
{
    const AttrConstraint *constraint = part->attr_constraint;
    uint64_t value;
    if (parser->token.kind == LEXEME_STRING && !constraint->enumeration->separator) {
        if (!accept_enum_case(parser, constraint->enumeration, &value))
            return parser_fail(parser, parser_location(parser),
                               "invalid %s attribute specification: %.*s", part->name,
                               STR_ARG(parser->token.text));
    } else if (constraint->enumeration->separator
                   ? !parse_enum(parser, constraint->enumeration, &value)
                   : !accept_enum_case(parser, constraint->enumeration, &value))
        return parser_fail(parser, parser_location(parser),
                           "expected string or keyword containing one of the following enum values "
                           "for attribute '%s' [%s]",
                           part->name, enum_keywords(parser, constraint->enumeration));
    *attr = attr_integer(constraint->type(parser->context), (int64_t)value);
    return true;
}

static bool parse_constrained_attr(Parser *parser, const Part *part, const Attr **attr)
{
    const AttrConstraint *constraint = part->attr_constraint;
    Context *context = parser->context;
    Location location = parser_location(parser);
    Str name;
    IntList values;
    if (constraint->enumeration)
        return parse_enum_attr(parser, part, attr);
    if (constraint->def)
        return parse_short_attr(parser, constraint->def, attr);
    switch (constraint->syntax) {
    case SYNTAX_UNIT:
        *attr = attr_unit(context);
        return true;
    case SYNTAX_SYMBOL_NAME:
        *attr = parse_symbol_name(parser, &name) ? attr_string(context, name) : NULL;
        return *attr != NULL;
    case SYNTAX_INT_ARRAY:
        *attr = parse_integer_list(parser, &values)
                    ? attr_int_array(context, constraint->type(context)->width, values)
                    : NULL;
        return *attr != NULL;
    default:
        break;
    }
    const Type *type = constraint->type                      ? constraint->type(context)
                       : constraint->syntax == SYNTAX_STRING ? type_none(context)
                                                             : NULL;
    Lexeme first = parser->token;
    return (parse_attr_of_type(parser, type, attr) &&
            (attr_has_kind_of(*attr, constraint) ||
             parser_fail(parser, location, "invalid kind of attribute specified"))) ||
           (constraint->syntax == SYNTAX_STRING && hint_at_string(parser, first));
}

static bool at_attr(Parser *parser, const AttrConstraint *constraint)
{
    static const char prefixes[] = {
        [SYNTAX_STRING] = '"', [SYNTAX_SYMBOL_NAME] = '@', [SYNTAX_SYMBOL] = '@',
        [SYNTAX_ARRAY] = '[',  [SYNTAX_DICTIONARY] = '{',  [SYNTAX_INT_ARRAY] = '[',
    };
    if (constraint->enumeration) {
        for (const EnumCase *item = constraint->enumeration->cases; item->keyword; item++) {
            if (parser_at(parser, item->keyword))
                return true;
        }
        return false;
    }
    if (constraint->def)
        return parser_at(parser, "<") || parser_at_prefix(parser, '#');
    if (prefixes[constraint->syntax])
        return parser_at_prefix(parser, prefixes[constraint->syntax]);
    return constraint->syntax == SYNTAX_TYPE ? parser_at_type(parser) : parser_at_attr(parser);
}

/* ---- Parts and types ---- */

static bool at_part(Parser *parser, Selection selection)
{
    if (selection.kind == PART_ATTR)
        return at_attr(parser, selection.part->attr_constraint);
    static const char prefixes[PART_KIND_COUNT] = {
        [PART_OPERAND] = '%', [PART_REGION] = '{', [PART_SUCCESSOR] = '^'};
    return parser_at_prefix(parser, prefixes[selection.kind]);
}

static bool parse_format_region(FormatParser *reader, const Part *part)
{
    OpDraft *draft = reader->draft;
    Region *region =
        part->arity == ARITY_MANY ? draft_add_region(draft) : draft->regions.items[part->position];
    if (!parse_region(reader->parser, region, NO_ARGUMENTS))
        return false;
    if (draft->info->def->terminator || (draft->info->traits & NO_TERMINATOR))
        draft_ensure_terminator(draft, region);
    return true;
}

static bool parse_one_item(FormatParser *reader, Selection selection)
{
    Parser *parser = reader->parser;
    const Attr *attr;
    OperandName name;
    switch (selection.kind) {
    case PART_ATTR:
        if (!parse_constrained_attr(parser, selection.part, &attr))
            return false;
        draft_add_attr(reader->draft, selection.part->name, attr);
        return true;
    case PART_REGION:
        return parse_format_region(reader, selection.part);
    case PART_SUCCESSOR:
        return parse_successor(parser, reader->draft);
    default:
        if (!parse_operand(parser, &name))
            return false;
        vec_push_in(&parser->scratch, &slot_of(reader, selection)->names, name);
        return true;
    }
}

static bool parse_part(FormatParser *reader, Selection selection)
{
    Arity arity = arity_of(selection);
    if (selection.kind != PART_ATTR && arity != ARITY_ONE && !at_part(reader->parser, selection))
        return true;
    do {
        if (!parse_one_item(reader, selection))
            return false;
    } while (arity == ARITY_MANY && accept_token(reader->parser, ","));
    return true;
}

static void set_types(FormatParser *reader, Selection selection, TypeList types)
{
    FormatSlot *slot = slot_of(reader, selection);
    slot->types = types;
    slot->has_types = true;
}

static bool parse_one_type(Parser *parser, const Element *element, const Type **type)
{
    const Part *part = element->subject.part;
    if (element->kind == ELEMENT_SHORT_TYPES)
        return parse_short_type(parser, part->type_constraint->def, type);
    /* A dialect's types share one kind, so the constraint itself tells them apart. */
    Location start = parser_location(parser);
    if (part && part->arity == ARITY_ONE && part->type_constraint->kind == TYPE_DIALECT)
        return parse_type(parser, type) &&
               (type_satisfies(*type, part->type_constraint) ||
                parser_fail(parser, start, "invalid kind of type specified"));
    if (part && part->arity == ARITY_ONE && part->type_constraint->kind != TYPE_NONE)
        return parse_type_of_kind(parser, part->type_constraint->kind, type);
    return parse_type(parser, type);
}

static bool parse_selected_types(FormatParser *reader, const Element *element)
{
    Parser *parser = reader->parser;
    Arity arity = arity_of(element->subject);
    bool is_absent =
        arity == ARITY_OPTIONAL && element->subject.kind == PART_OPERAND && !parser_at_type(parser);
    TypeVec types = {0};
    for (bool more = !is_absent; more; more = arity == ARITY_MANY && accept_token(parser, ",")) {
        const Type *type;
        if (!parse_one_type(parser, element, &type))
            return false;
        vec_push_in(&parser->scratch, &types, type);
    }
    set_types(reader, element->subject, LIST_OF(TypeList, types));
    return true;
}

static bool parse_functional_type(FormatParser *reader, const Element *element)
{
    const Type *type;
    if (!parse_type_of_kind(reader->parser, TYPE_FUNCTION, &type))
        return false;
    set_types(reader, element->subject, type->members);
    set_types(reader, element->results, type->results);
    return true;
}

/* ---- Elements ---- */

static bool at_element(Parser *parser, const Element *element)
{
    switch (element->kind) {
    case ELEMENT_LITERAL:
        return parser_at(parser, element->literal);
    case ELEMENT_PART:
        return at_part(parser, element->subject);
    case ELEMENT_GROUP:
        return at_element(parser, &element->members.items[0]);
    default:
        return parser_at_type(parser) || parser_at(parser, "<");
    }
}

static bool parse_elements(FormatParser *reader, Elements elements);

static bool parse_element(FormatParser *reader, const Element *element)
{
    Parser *parser = reader->parser;
    switch (element->kind) {
    case ELEMENT_LITERAL:
        return parse_token(parser, element->literal);
    case ELEMENT_PART:
        return parse_part(reader, element->subject);
    case ELEMENT_TYPES:
    case ELEMENT_SHORT_TYPES:
        return parse_selected_types(reader, element);
    case ELEMENT_FUNCTIONAL_TYPE:
        return parse_functional_type(reader, element);
    case ELEMENT_ATTR_DICT:
        return parse_attr_dict(parser, reader->draft);
    case ELEMENT_ATTR_DICT_WITH_KEYWORD:
        return parse_attr_dict_with_keyword(parser, reader->draft);
    default:
        return !at_element(parser, element) || parse_elements(reader, element->members);
    }
}

bool fail_on_repeated_clause(Parser *parser, Location op, const char *keyword)
{
    return parser_fail(
        parser, op, "`%s` clause can appear at most once in the expansion of the oilist directive",
        keyword);
}

static bool parse_clauses(FormatParser *reader, const Element *clauses, size_t count)
{
    for (uint64_t seen = 0;;) {
        size_t i = 0;
        while (i < count && !at_element(reader->parser, &clauses[i]))
            i++;
        if (i == count)
            return true;
        if (seen >> i & 1)
            return fail_on_repeated_clause(reader->parser, reader->draft->location,
                                           clauses[i].members.items[0].literal);
        seen |= (uint64_t)1 << i;
        if (!parse_elements(reader, clauses[i].members))
            return false;
    }
}

static bool parse_elements(FormatParser *reader, Elements elements)
{
    for (size_t i = 0; i < elements.count;) {
        size_t clauses = 0;
        while (i + clauses < elements.count && elements.items[i + clauses].is_clause)
            clauses++;
        if (clauses != 0 ? !parse_clauses(reader, &elements.items[i], clauses)
                         : !parse_element(reader, &elements.items[i]))
            return false;
        i += MAX(clauses, 1);
    }
    return true;
}

/* ---- Inferring types. Each of these gives NULL if it cannot tell. ---- */

static const Type *written_type(const FormatParser *reader, const Part *part)
{
    if (part->kind == PART_ATTR) {
        const Attr *attr = draft_attr(reader->draft, part->name);
        return attr ? attr->type : NULL;
    }
    const FormatSlot *slot = &reader->slots[part->kind][part->position];
    if (slot->types.count != 0)
        return slot->types.items[0];
    return part->type_constraint->only ? part->type_constraint->only(reader->parser->context)
                                       : NULL;
}

/* From a part that is known to have the same type. */
static const Type *shared_type(const FormatParser *reader, const Part *part)
{
    bool all_same = reader->draft->info->traits & SAME_TYPES;
    for (PartKind kind = PART_OPERAND; kind <= PART_RESULT; kind++) {
        const PartList *parts = &reader->schema->parts[kind];
        for (size_t i = 0; i < parts->count; i++) {
            const Part *other = &parts->items[i];
            bool is_same = all_same || (other->source == part && other->derivation == DERIVE_SAME);
            if (is_same && written_type(reader, other))
                return written_type(reader, other);
        }
    }
    return NULL;
}

static const Type *infer_type(const FormatParser *reader, const Part *part)
{
    const Type *type = written_type(reader, part);
    if (type || part->kind == PART_ATTR)
        return type;
    if (!part->source)
        return shared_type(reader, part);
    type = infer_type(reader, part->source);
    const TypeConstraint *constraint = part->source->type_constraint;
    if (type && part->derivation == DERIVE_MASK && !type_satisfies(type, constraint)) {
        parser_fail(reader->parser, reader->draft->location, "'%s' must be %s, but got '%s'",
                    part->source->name, constraint->description, type_text(type));
        return NULL;
    }
    return type ? part_derive_type(part, type) : NULL;
}

/* The types of a part if they were written as a list, be it its own or its source's. */
static const FormatSlot *typed_slot(const FormatParser *reader, const Part *part)
{
    const FormatSlot *slot = &reader->slots[part->kind][part->position];
    if (slot->has_types)
        return slot;
    bool follows_list = part->derivation == DERIVE_SAME && part->source->arity == ARITY_MANY;
    return follows_list ? typed_slot(reader, part->source) : NULL;
}

static bool fail_to_infer(const FormatParser *reader, const Part *part)
{
    return parser_fail(reader->parser, reader->draft->location, "cannot infer the type of '%s'",
                       part->name);
}

static bool resolve_results(const FormatParser *reader)
{
    const PartList *parts = &reader->schema->parts[PART_RESULT];
    const FormatSlot *all = &reader->slots[PART_RESULT][parts->count];
    draft_add_results(reader->draft, all->types);
    for (size_t i = 0; !all->has_types && i < parts->count; i++) {
        const Part *part = &parts->items[i];
        const FormatSlot *slot = typed_slot(reader, part);
        const Type *type = slot || part->arity != ARITY_ONE ? NULL : infer_type(reader, part);
        if (slot || type)
            draft_add_results(reader->draft, slot ? slot->types : TYPES(type));
        else if (part->arity == ARITY_ONE)
            return fail_to_infer(reader, part);
    }
    return true;
}

static bool resolve_part(const FormatParser *reader, const Part *part, OperandNames names)
{
    const FormatSlot *slot = typed_slot(reader, part);
    if (slot)
        return resolve_operands(reader->draft, names, slot->types);
    if (names.count == 0)
        return true;
    const Type *type = infer_type(reader, part);
    return type ? resolve_operands_as(reader->draft, names, type) : fail_to_infer(reader, part);
}

static bool resolve_all_operands(const FormatParser *reader)
{
    const PartList *parts = &reader->schema->parts[PART_OPERAND];
    FormatSlot *slots = reader->slots[PART_OPERAND], *all = &slots[parts->count];
    Arena *scratch = &reader->parser->scratch;
    if (all->names.count != 0 && !all->has_types)
        return resolve_part(reader, &parts->items[0], all->names);
    IntVec sizes = {0};
    for (size_t i = 0; i < parts->count; i++) {
        if (parts->flexible_count > 1)
            vec_push_in(scratch, &sizes, (int64_t)slots[i].names.count);
        for (size_t j = 0; all->has_types && j < slots[i].names.count; j++)
            vec_push_in(scratch, &all->names, slots[i].names.items[j]);
        if (!all->has_types && !resolve_part(reader, &parts->items[i], slots[i].names))
            return false;
    }
    if (sizes.count != 0)
        draft_set_segments(reader->draft, LIST_OF(IntList, sizes));
    return resolve_operands(reader->draft, all->names, all->types);
}

/* ---- Formats whose types may be left out ---- */

enum {
    MAX_UNTYPED_RESULTS = 1000, /* `%r:N` must not make a short text take any amount of memory. */
};

/* The types are all that follows the attribute dictionary. */
static size_t count_before_types(Elements elements)
{
    size_t count = 0;
    while (count + 1 < elements.count && elements.items[count].kind != ELEMENT_ATTR_DICT)
        count++;
    return count + 1;
}

static bool resolve_without_types(const FormatParser *reader)
{
    OperandNames operands = {0};
    for (size_t i = 0; i < reader->schema->parts[PART_OPERAND].count; i++) {
        OperandNames names = reader->slots[PART_OPERAND][i].names;
        for (size_t j = 0; j < names.count; j++)
            vec_push_in(&reader->parser->scratch, &operands, names.items[j]);
    }
    size_t repeats = MIN(MAX(reader->draft->named_results, 1), MAX_UNTYPED_RESULTS);
    return resolve_untyped(reader->draft, operands, repeats);
}

bool format_parse(Parser *parser, OpDraft *draft)
{
    const Schema *schema = draft->info->schema;
    FormatParser reader = {parser, draft, .schema = schema};
    for (PartKind kind = PART_OPERAND; kind <= PART_RESULT; kind++)
        reader.slots[kind] =
            ARENA_ARRAY(&parser->scratch, FormatSlot, schema->parts[kind].count + 1);
    const PartList *regions = &schema->parts[PART_REGION];
    while (draft->regions.count < regions->count - regions->flexible_count)
        draft_add_region(draft);
    Elements rest = schema->format->elements;
    if (draft->info->traits & OPTIONAL_TYPES) {
        size_t count = count_before_types(rest);
        if (!parse_elements(&reader, (Elements){.items = rest.items, .count = count}))
            return false;
        if (draft_omits_types(draft))
            return resolve_without_types(&reader);
        rest = (Elements){.items = rest.items + count, .count = rest.count - count};
    }
    return parse_elements(&reader, rest) && resolve_results(&reader) &&
           resolve_all_operands(&reader);
}
