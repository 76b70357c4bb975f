#include "dialect/llvm/types.h"

#include "ir/function.h"
#include "ir/parser.h"
#include "ir/printer.h"

const Type *llvm_pointer_type(Context *context)
{
    return type_intern(context, (Type){TYPE_DIALECT, .def = LLVM_POINTER_TYPE});
}

const Type *llvm_struct_type(Context *context, TypeList members)
{
    return type_intern(context, (Type){TYPE_DIALECT, .members = members, .def = LLVM_STRUCT_TYPE});
}

static const Type *packed_struct_type(Context *context, TypeList members)
{
    return type_intern(
        context, (Type){TYPE_DIALECT, .members = members, .flags = 1, .def = LLVM_STRUCT_TYPE});
}

const Type *llvm_array_type(const Type *element, int64_t length)
{
    return type_intern(element->context, (Type){TYPE_DIALECT, .element = element,
                                                .shape = INTS(length), .def = LLVM_ARRAY_TYPE});
}

const Type *llvm_function_type(Context *context, TypeList inputs, TypeList results)
{
    assert(results.count <= 1);
    return type_intern(context, (Type){TYPE_DIALECT, .members = inputs, .results = results,
                                       .def = LLVM_FUNCTION_TYPE});
}

static bool is_aggregate(const Type *type)
{
    return type_is(type, LLVM_STRUCT_TYPE) || type_is(type, LLVM_ARRAY_TYPE);
}

bool llvm_is_value_type(const Type *type)
{
    if (type->kind == TYPE_VECTOR)
        return type->shape.count == 1 && type->shape.items[0] <= LLVM_LONGEST_VECTOR &&
               type->flags == 0 && !type->element->def && llvm_is_value_type(type->element);
    if (type->kind == TYPE_INTEGER)
        return type_is_signless(type) && type->width != 0 && type->width <= LLVM_WIDEST_INTEGER;
    if (type->kind == TYPE_FLOAT)
        return float_is_native(type->format);
    return type_is(type, LLVM_POINTER_TYPE) || is_aggregate(type);
}

const Type *llvm_member_type(const Type *aggregate, int64_t index)
{
    if (type_is(aggregate, LLVM_ARRAY_TYPE))
        return index >= 0 && index < aggregate->shape.items[0] ? aggregate->element : NULL;
    return type_is(aggregate, LLVM_STRUCT_TYPE) && (uint64_t)index < aggregate->members.count
               ? aggregate->members.items[index]
               : NULL;
}

/* ---- Layout ---- */

static int64_t bytes_for(int64_t bits)
{
    int64_t bytes = 1;
    while (bytes < ceil_divide(bits, 8))
        bytes *= 2;
    return bytes;
}

int64_t llvm_alignment_of(const Type *type)
{
    if (type_is(type, LLVM_ARRAY_TYPE))
        return llvm_alignment_of(type->element);
    if (type->kind == TYPE_INTEGER)
        return MIN(bytes_for(type->width), 16);
    if (!type_is(type, LLVM_STRUCT_TYPE))
        return llvm_size_of(type);
    int64_t alignment = 1;
    for (size_t i = 0; !type->flags && i < type->members.count; i++) {
        int64_t member = llvm_alignment_of(type->members.items[i]);
        alignment = MAX(alignment, member);
    }
    return alignment;
}

static int64_t struct_size(const Type *type)
{
    int64_t size = 0;
    for (size_t i = 0; i < type->members.count; i++) {
        const Type *member = type->members.items[i];
        int64_t member_size = llvm_size_of(member);
        size = (int64_t)align_up((uint64_t)size,
                                 type->flags ? 1 : (uint64_t)llvm_alignment_of(member));
        if (size < 0 || member_size == DYNAMIC || !checked_add(size, member_size, &size))
            return DYNAMIC;
    }
    return (int64_t)align_up((uint64_t)size, (uint64_t)llvm_alignment_of(type));
}

int64_t llvm_size_of(const Type *type)
{
    int64_t size;
    if (type_is(type, LLVM_STRUCT_TYPE))
        return struct_size(type);
    if (type_is(type, LLVM_ARRAY_TYPE)) {
        size = llvm_size_of(type->element);
        return size != DYNAMIC && checked_multiply(size, type->shape.items[0], &size) ? size
                                                                                      : DYNAMIC;
    }
    if (type->kind == TYPE_VECTOR)
        return bytes_for(
            checked_multiply(type->shape.items[0], type->element->width, &size) ? size : INT64_MAX);
    if (type->kind == TYPE_INTEGER)
        return (int64_t)align_up((type->width + 7) / 8, (uint64_t)llvm_alignment_of(type));
    return type->kind == TYPE_FLOAT ? type->width / 8 : INDEX_WIDTH / 8;
}

/* ---- Syntax. Inside one of these types, another drops its `!llvm.`. ---- */

static const Type *parse_pointer(Parser *parser)
{
    Location location = parser_location(parser);
    int64_t space = 0;
    if (accept_token(parser, "<") && !(parse_integer(parser, &space) && parse_token(parser, ">")))
        return NULL;
    if (space < 0 || space > UINT32_MAX) {
        parser_fail(parser, location, "integer value too large");
        return NULL;
    }
    return type_intern(parser_context(parser),
                       (Type){TYPE_DIALECT, .flags = (uint64_t)space, .def = LLVM_POINTER_TYPE});
}

static void print_pointer(Printer *printer, const Type *type)
{
    if (type->flags != 0)
        print_format(printer, "<%llu>", (unsigned long long)type->flags);
}

static bool parse_member(Parser *parser, const Type **type)
{
    Location location = parser_location(parser);
    if (accept_token(parser, "ptr")) {
        *type = parse_pointer(parser);
        return *type != NULL;
    }
    const TypeDef *def = accept_token(parser, "struct")  ? LLVM_STRUCT_TYPE
                         : accept_token(parser, "array") ? LLVM_ARRAY_TYPE
                                                         : NULL;
    return (def ? parse_short_type(parser, def, type) : parse_type(parser, type)) &&
           (llvm_is_value_type(*type) ||
            parser_fail(parser, location, "invalid LLVM member type: '%s'", type_text(*type)));
}

/* The list may end in `...` unless `is_variadic` is NULL. */
static bool parse_members(Parser *parser, TypeList *members, bool *is_variadic)
{
    TypeVec items = {0};
    if (!parse_token(parser, "("))
        return false;
    for (bool more = !parser_at(parser, ")"); more; more = accept_token(parser, ",")) {
        const Type *member;
        if (is_variadic && accept_token(parser, "...")) {
            *is_variadic = true;
            break;
        }
        if (!parse_member(parser, &member))
            return false;
        vec_push_in(parser_arena(parser), &items, member);
    }
    *members = LIST_OF(TypeList, items);
    return parse_token(parser, ")");
}

static void print_member(Printer *printer, const Type *type)
{
    if (!type->def) {
        print_type(printer, type);
        return;
    }
    print_text(printer, type->def->name + strlen("llvm."));
    if (type->def->print)
        type->def->print(printer, type);
}

static void print_members(Printer *printer, const Type *type)
{
    TypeList members = type->members;
    print_text(printer, "(");
    for (size_t i = 0; i < members.count; i++) {
        print_text(printer, i == 0 ? "" : ", ");
        print_member(printer, members.items[i]);
    }
    if (type_is(type, LLVM_FUNCTION_TYPE) && function_type_is_variadic(type))
        print_text(printer, members.count != 0 ? ", ..." : "...");
    print_text(printer, ")>");
}

static const Type *parse_struct(Parser *parser)
{
    TypeList members;
    if (!parse_token(parser, "<"))
        return NULL;
    bool is_packed = accept_token(parser, "packed");
    if (!parse_members(parser, &members, NULL) || !parse_token(parser, ">"))
        return NULL;
    return (is_packed ? packed_struct_type : llvm_struct_type)(parser_context(parser), members);
}

static void print_struct(Printer *printer, const Type *type)
{
    print_text(printer, type->flags ? "<packed " : "<");
    print_members(printer, type);
}

static const Type *parse_array(Parser *parser)
{
    Location location = parser_location(parser);
    IntList shape;
    const Type *element;
    bool is_sound = parse_token(parser, "<") && parse_dimensions(parser, false, &shape) &&
                    (shape.count == 1 || parser_fail(parser, location, "expected ? x <type>")) &&
                    parse_member(parser, &element) && parse_token(parser, ">");
    return is_sound ? llvm_array_type(element, shape.items[0]) : NULL;
}

static void print_array(Printer *printer, const Type *type)
{
    print_format(printer, "<%lld x ", (long long)type->shape.items[0]);
    print_member(printer, type->element);
    print_text(printer, ">");
}

static const Type *parse_function(Parser *parser)
{
    const Type *result = NULL;
    TypeList inputs;
    bool is_variadic = false;
    bool is_sound = parse_token(parser, "<") &&
                    (accept_token(parser, "void") || parse_member(parser, &result)) &&
                    parse_members(parser, &inputs, &is_variadic) && parse_token(parser, ">");
    if (!is_sound)
        return NULL;
    const Type *type =
        llvm_function_type(parser_context(parser), inputs, (TypeList){&result, result != NULL});
    return is_variadic ? variadic_function_type(type) : type;
}

static void print_function(Printer *printer, const Type *type)
{
    print_text(printer, type->results.count ? "<" : "<void");
    if (type->results.count != 0)
        print_member(printer, type->results.items[0]);
    print_text(printer, " ");
    print_members(printer, type);
}

const TypeDef LLVM_POINTER_TYPE[1] = {{"llvm.ptr", parse_pointer, .print = print_pointer}};
const TypeDef LLVM_STRUCT_TYPE[1] = {{"llvm.struct", parse_struct, .print = print_struct}};
const TypeDef LLVM_ARRAY_TYPE[1] = {{"llvm.array", parse_array, .print = print_array}};
const TypeDef LLVM_FUNCTION_TYPE[1] = {{"llvm.func", parse_function, .print = print_function}};
