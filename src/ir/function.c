#include "ir/function.h"

#include "ir/parser.h"
#include "ir/printer.h"
#include "ir/rewriter.h"
#include "ir/symbols.h"

const Type *function_type(const Op *function)
{
    return op_attr(function, "function_type")->type;
}

bool function_type_is_variadic(const Type *type)
{
    return type->flags != 0;
}

const Type *variadic_function_type(const Type *type)
{
    Type fields = *type;
    fields.flags = 1;
    return type_intern(type->context, fields);
}

bool function_is_declaration(const Op *function)
{
    return op_body(function, 0) == NULL;
}

Op *call_callee(SymbolTables *tables, const Op *call)
{
    const Attr *callee = op_find_attr(call, "callee");
    return callee && callee->kind == ATTR_SYMBOL ? symbol_resolve(tables, call, callee) : NULL;
}

Values call_arguments(const Op *call)
{
    return values_drop(op_operands(call), op_find_attr(call, "callee") ? 0 : 1);
}

static bool have_types(Values values, TypeList types)
{
    for (size_t i = 0; values.count == types.count && i < types.count; i++) {
        if (values_at(values, i)->type != types.items[i])
            return false;
    }
    return values.count == types.count;
}

bool call_matches(const Op *call, const Op *callee)
{
    const Type *type = function_type(callee);
    return have_types(call_arguments(call), type->members) &&
           have_types(op_results(call), type->results);
}

/* ---- Attributes of arguments and results ---- */

/* `array` is `arg_attrs` or `res_attrs`, or NULL. */
static const Attr *dictionary_at(const Attr *array, size_t index)
{
    return array && index < array->elements.count ? array->elements.items[index] : NULL;
}

/* The array is left out when all of its dictionaries would be empty. */
static const Attr *array_unless_empty(Context *context, AttrVec dictionaries)
{
    bool is_needed = false;
    for (size_t i = 0; i < dictionaries.count; i++) {
        if (!dictionaries.items[i])
            dictionaries.items[i] = attr_dictionary(context, (NamedAttrList){0});
        is_needed |= dictionaries.items[i]->entries.count != 0;
    }
    return is_needed ? attr_array(context, LIST_OF(AttrList, dictionaries)) : NULL;
}

const Attr *function_argument_attr(const Op *function, size_t index, const char *name)
{
    return dictionary_get(dictionary_at(op_attr(function, "arg_attrs"), index), name);
}

const Attr *function_result_attr(const Op *function, size_t index, const char *name)
{
    return dictionary_get(dictionary_at(op_attr(function, "res_attrs"), index), name);
}

void function_set_argument_attr(Rewriter *rw, Op *function, size_t index, const char *name,
                                const Attr *value)
{
    if (function_argument_attr(function, index, name) == value)
        return;
    AttrVec dictionaries = {0};
    size_t count = op_has_trait(function, CALL_LIKE) ? call_arguments(function).count
                                                     : function_type(function)->members.count;
    for (size_t i = 0; i < count; i++) {
        const Attr *old = dictionary_at(op_attr(function, "arg_attrs"), i);
        vec_push(&dictionaries, i != index ? old
                                : old      ? dictionary_with(old, name, value)
                                           : attr_dictionary(rw->context, ATTRS({name, value})));
    }
    rewriter_set_attr(rw, function, "arg_attrs", array_unless_empty(rw->context, dictionaries));
    vec_free(&dictionaries);
}

/* ---- Verifying ---- */

static bool verify_attr_array(const Op *function, const char *name, const char *noun, size_t count)
{
    const Attr *array = op_attr(function, name);
    if (array && array->elements.count != count)
        return op_fail(function,
                       "expects %s attribute array to have the same number of elements as the "
                       "number of function %ss, got %zu, but expected %zu",
                       noun, noun, array->elements.count, count);
    for (size_t i = 0; array && i < count; i++) {
        NamedAttrList entries = array->elements.items[i]->entries;
        for (size_t j = 0; j < entries.count; j++) {
            if (!strchr(entries.items[j].name, '.'))
                return op_fail(function, "%ss may only have dialect attributes", noun);
        }
    }
    return true;
}

static bool verify_argument_attrs(const Op *function)
{
    const Attr *array = op_attr(function, "arg_attrs");
    for (size_t i = 0; array && i < array->elements.count; i++) {
        NamedAttrList entries = array->elements.items[i]->entries;
        for (size_t j = 0; j < entries.count; j++) {
            const Dialect *dialect = context_dialect_of_attr(array->context, entries.items[j].name);
            if (dialect && dialect->verify_argument_attribute &&
                !dialect->verify_argument_attribute(function, entries.items[j]))
                return false;
        }
    }
    return true;
}

static bool verify_entry_block(const Op *function)
{
    TypeList inputs = function_type(function)->members;
    const Block *entry = op_body(function, 0);
    if (entry->arguments.count != inputs.count)
        return op_fail(function, "entry block must have %zu arguments to match function signature",
                       inputs.count);
    for (size_t i = 0; i < inputs.count; i++) {
        const Type *type = block_argument(entry, i)->type;
        if (type != inputs.items[i])
            return op_fail(function,
                           "type of entry block argument #%zu('%s') must match the type of the "
                           "corresponding argument in function signature('%s')",
                           i, type_text(type), type_text(inputs.items[i]));
    }
    return true;
}

bool function_verify(const Op *function)
{
    const Type *type = function_type(function);
    return verify_attr_array(function, "arg_attrs", "argument", type->members.count) &&
           verify_argument_attrs(function) &&
           verify_attr_array(function, "res_attrs", "result", type->results.count) &&
           (function_is_declaration(function) || verify_entry_block(function));
}

/* ---- Parsing ---- */

/* A declaration's argument, or a result: a type without a name. */
static bool parse_unnamed(Parser *parser, Argument *argument)
{
    *argument = (Argument){0};
    return parse_type(parser, &argument->type) && parse_argument_trailer(parser, argument);
}

static bool parse_arguments(Parser *parser, Arguments *arguments, bool *is_variadic)
{
    if (!parse_token(parser, "("))
        return false;
    if (accept_token(parser, ")"))
        return true;
    bool are_named = parser_at_prefix(parser, '%');
    do {
        Argument argument;
        if (is_variadic && accept_token(parser, "...")) {
            *is_variadic = true;
            break;
        }
        if (parser_at_prefix(parser, '%') != are_named)
            return parser_fail(parser, parser_location(parser), "%s",
                               are_named ? "expected SSA identifier"
                                         : "expected type instead of SSA identifier");
        if (!(are_named ? parse_argument(parser, true, &argument)
                        : parse_unnamed(parser, &argument)))
            return false;
        vec_push_in(parser_arena(parser), arguments, argument);
    } while (accept_token(parser, ","));
    return parse_token(parser, ")");
}

static bool parse_results(Parser *parser, Arguments *results)
{
    if (!accept_token(parser, "->"))
        return true;
    bool is_list = accept_token(parser, "(");
    if (is_list && accept_token(parser, ")"))
        return true;
    do {
        Argument result = {0};
        if (!(is_list ? parse_unnamed(parser, &result) : parse_type(parser, &result.type)))
            return false;
        vec_push_in(parser_arena(parser), results, result);
    } while (is_list && accept_token(parser, ","));
    return !is_list || parse_token(parser, ")");
}

/* Records the attributes of `list` under `name`, and returns its types. */
static TypeList split_arguments(OpDraft *draft, Arguments list, const char *name)
{
    TypeVec types = {0};
    AttrVec dictionaries = {0};
    for (size_t i = 0; i < list.count; i++) {
        vec_push_in(parser_arena(draft->parser), &types, list.items[i].type);
        vec_push_in(parser_arena(draft->parser), &dictionaries, list.items[i].attrs);
    }
    draft_add_attr(draft, name, array_unless_empty(parser_context(draft->parser), dictionaries));
    return LIST_OF(TypeList, types);
}

static bool parse_extra_attrs(Parser *parser, OpDraft *draft)
{
    Location location = parser_location(parser);
    size_t first = draft->attrs.count;
    if (!parse_attr_dict_with_keyword(parser, draft))
        return false;
    for (size_t i = first; i < draft->attrs.count; i++) {
        const char *name = draft->attrs.items[i].name;
        if (str_in_words(str(name), "sym_visibility sym_name function_type"))
            return parser_fail(parser, location,
                               "'%s' is an inferred attribute and should not be specified in the "
                               "explicit attribute dictionary",
                               name);
    }
    return true;
}

static bool parse_body(Parser *parser, OpDraft *draft, Arguments arguments)
{
    Region *body = draft_add_region(draft);
    Location location = parser_location(parser);
    if (!parser_at(parser, "{"))
        return true;
    bool are_named = arguments.count != 0 && arguments.items[0].name.name.length != 0;
    if (!parse_region(parser, body, are_named ? arguments : NO_ARGUMENTS))
        return false;
    if (body->first)
        draft_ensure_terminator(draft, body);
    return body->first || parser_fail(parser, location, "expected non-empty function body");
}

bool function_parse(Parser *parser, OpDraft *draft)
{
    return function_parse_variadic(parser, draft, NULL);
}

bool function_parse_variadic(Parser *parser, OpDraft *draft, bool *is_variadic)
{
    Context *context = parser_context(parser);
    Str word;
    if ((parser_at(parser, "public") || parser_at(parser, "private") ||
         parser_at(parser, "nested")) &&
        accept_keyword(parser, &word))
        draft_add_attr(draft, "sym_visibility", attr_string(context, word));

    Str name;
    Arguments arguments = {0}, results = {0};
    if (!parse_symbol_name(parser, &name) || !parse_arguments(parser, &arguments, is_variadic) ||
        !parse_results(parser, &results) || !parse_extra_attrs(parser, draft))
        return false;
    TypeList inputs = split_arguments(draft, arguments, "arg_attrs");
    TypeList outputs = split_arguments(draft, results, "res_attrs");
    draft_add_attr(draft, "sym_name", attr_string(context, name));
    draft_add_attr(draft, "function_type", attr_type(type_function(context, inputs, outputs)));
    return parse_body(parser, draft, arguments);
}

bool call_parse_signature(Parser *parser, OpDraft *draft, TypeList *inputs)
{
    Arguments arguments = {0}, results = {0};
    if (!parser_at(parser, "("))
        return parser_fail(parser, draft->location, "expected a trailing function type");
    if (!parse_arguments(parser, &arguments, NULL) ||
        !(parser_at(parser, "->") ? parse_results(parser, &results) : parse_token(parser, "->")))
        return false;
    *inputs = split_arguments(draft, arguments, "arg_attrs");
    draft_add_results(draft, split_arguments(draft, results, "res_attrs"));
    return true;
}

/* ---- Printing ---- */

/* `entry` supplies the names, and is NULL where there are none. */
static void print_typed_items(Printer *printer, TypeList types, const Attr *attrs,
                              const Block *entry)
{
    for (size_t i = 0; i < types.count; i++) {
        const Attr *dictionary = dictionary_at(attrs, i);
        print_text(printer, i == 0 ? "" : ", ");
        if (entry) {
            print_argument(printer, block_argument(entry, i), dictionary);
            continue;
        }
        print_type(printer, types.items[i]);
        if (dictionary && dictionary->entries.count != 0) {
            print_text(printer, " ");
            print_attr(printer, dictionary);
        }
    }
}

static void print_typed_list(Printer *printer, TypeList types, const Attr *attrs)
{
    print_text(printer, "(");
    print_typed_items(printer, types, attrs, NULL);
    print_text(printer, ")");
}

void function_print_signature(Printer *printer, const Op *function)
{
    const Type *type = function_type(function);
    const Attr *result_attrs = op_attr(function, "res_attrs");
    print_symbol_name(printer, op_attr(function, "sym_name")->text);
    print_text(printer, "(");
    print_typed_items(printer, type->members, op_attr(function, "arg_attrs"), op_body(function, 0));
    if (function_type_is_variadic(type))
        print_text(printer, type->members.count != 0 ? ", ..." : "...");
    print_text(printer, ")");
    if (result_attrs && type->results.count != 0) {
        print_text(printer, " -> ");
        print_typed_list(printer, type->results, result_attrs);
    } else {
        print_optional_arrow_types(printer, type->results);
    }
}

void function_print(Printer *printer, const Op *function)
{
    const char *visibility = op_string_attr(function, "sym_visibility");
    print_format(printer, " %s%s", visibility ? visibility : "", visibility ? " " : "");
    function_print_signature(printer, function);
    print_attr_dict_with_keyword(printer, function,
                                 "sym_name function_type sym_visibility arg_attrs res_attrs");
    if (!function_is_declaration(function)) {
        print_text(printer, " ");
        print_region(printer, op_region(function, 0), REGION_HIDE_ARGUMENTS);
    }
}

void call_print_signature(Printer *printer, const Op *call)
{
    TypeList results = values_types(op_results(call));
    const Attr *result_attrs = op_attr(call, "res_attrs");
    print_typed_list(printer, values_types(call_arguments(call)), op_attr(call, "arg_attrs"));
    if (result_attrs || results.count == 0) {
        print_text(printer, " -> ");
        print_typed_list(printer, results, result_attrs);
    } else {
        print_optional_arrow_types(printer, results);
    }
}
