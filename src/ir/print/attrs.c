#include "ir/parse/lexer.h"
#include "ir/print/state.h"

/* ---- Small pieces ---- */

void print_extent(Printer *printer, int64_t extent)
{
    if (extent == DYNAMIC)
        print_text(printer, "?");
    else
        print_int(printer, extent);
}

void print_integer_list(Printer *printer, IntList values)
{
    print_text(printer, "[");
    for (size_t i = 0; i < values.count; i++) {
        print_comma(printer, i);
        print_int(printer, values.items[i]);
    }
    print_text(printer, "]");
}

void print_string(Printer *printer, Str text)
{
    print_text(printer, "\"");
    for (size_t i = 0; i < text.length; i++) {
        unsigned char c = (unsigned char)text.data[i];
        if (c == '\\')
            print_text(printer, "\\\\");
        else if (c < ' ' || c > '~' || c == '"')
            print_format(printer, "\\%02X", c);
        else
            text_append_char(printer->out, (char)c);
    }
    print_text(printer, "\"");
}

static void print_name(Printer *printer, Str name)
{
    if (is_bare_identifier(name))
        text_append_str(printer->out, name);
    else
        print_string(printer, name);
}

void print_symbol_name(Printer *printer, Str name)
{
    print_text(printer, "@");
    print_name(printer, name);
}

/* Prints the cases that `*bits` includes, either the single bits or the groups, and clears them. */
static void print_flags(Printer *printer, const EnumDef *enumeration, bool groups, uint64_t *bits)
{
    for (const EnumCase *item = enumeration->cases; item->keyword; item++) {
        if (item->value == 0 || is_power_of_two(item->value) == groups ||
            (*bits & item->value) != item->value)
            continue;
        *bits &= ~item->value;
        print_text(printer, item->keyword);
        print_text(printer, *bits != 0 ? enumeration->separator : "");
    }
}

void print_enum(Printer *printer, const EnumDef *enumeration, uint64_t value)
{
    const char *keyword = enum_keyword(enumeration, value);
    if (keyword && strchr(keyword, '-')) {
        print_string(printer, str(keyword));
    } else if (keyword) {
        print_text(printer, keyword);
    } else if (enumeration->separator) {
        print_flags(printer, enumeration, true, &value);
        print_flags(printer, enumeration, false, &value);
    }
}

void print_named_attr(Printer *printer, NamedAttr entry)
{
    print_name(printer, str(entry.name));
    if (entry.value->kind != ATTR_UNIT) {
        print_text(printer, " = ");
        print_attr(printer, entry.value);
    }
}

/* ---- Locations ---- */

static void print_location_body(Printer *printer, const Attr *location);

static void print_inner_location(Printer *printer, const char *before, const Attr *location)
{
    print_text(printer, before);
    if (!print_alias(printer, location))
        print_location_body(printer, location);
}

static void print_file_range(Printer *printer, const Attr *location)
{
    const int64_t *range = location->ints.items;
    print_string(printer, location->text);
    print_format(printer, ":%u:%u", (unsigned)range[0], (unsigned)range[1]);
    if (range[2] != range[0])
        print_format(printer, " to %u:%u", (unsigned)range[2], (unsigned)range[3]);
    else if (range[3] != range[1])
        print_format(printer, " to :%u", (unsigned)range[3]);
}

static void print_fused(Printer *printer, const Attr *location)
{
    print_text(printer, "fused");
    if (location->entries.count != 0) {
        print_text(printer, "<");
        print_attr(printer, location->entries.items[0].value);
        print_text(printer, ">");
    }
    for (size_t i = 0; i < location->elements.count; i++)
        print_inner_location(printer, i == 0 ? "[" : ", ", location->elements.items[i]);
    print_text(printer, "]");
}

static void print_location_body(Printer *printer, const Attr *location)
{
    const Attr *const *children = location->elements.items;
    switch (location->kind) {
    case ATTR_LOC_FILE:
        print_file_range(printer, location);
        break;
    case ATTR_LOC_NAME:
        print_string(printer, location->text);
        if (children[0]->kind != ATTR_LOC_UNKNOWN) {
            print_inner_location(printer, "(", children[0]);
            print_text(printer, ")");
        }
        break;
    case ATTR_LOC_CALLSITE:
        print_inner_location(printer, "callsite(", children[0]);
        print_inner_location(printer, " at ", children[1]);
        print_text(printer, ")");
        break;
    case ATTR_LOC_FUSED:
        print_fused(printer, location);
        break;
    default:
        print_text(printer, "unknown");
    }
}

/* ---- The other kinds ---- */

static void print_array(Printer *printer, AttrList elements)
{
    print_text(printer, "[");
    for (size_t i = 0; i < elements.count; i++) {
        print_comma(printer, i);
        print_attr_tersely(printer, elements.items[i]);
    }
    print_text(printer, "]");
}

static void print_dictionary(Printer *printer, NamedAttrList entries)
{
    print_text(printer, "{");
    for (size_t i = 0; i < entries.count; i++) {
        print_comma(printer, i);
        print_named_attr(printer, entries.items[i]);
    }
    print_text(printer, "}");
}

static void print_symbol(Printer *printer, const Attr *symbol)
{
    print_symbol_name(printer, symbol->text);
    for (size_t i = 0; i < symbol->elements.count; i++) {
        print_text(printer, "::");
        print_symbol_name(printer, symbol->elements.items[i]->text);
    }
}

static void print_strided(Printer *printer, const Attr *layout)
{
    print_text(printer, "strided<[");
    for (size_t i = 0; i < layout->ints.count; i++) {
        print_comma(printer, i);
        print_extent(printer, layout->ints.items[i]);
    }
    print_text(printer, "]");
    if (layout->bits != 0) {
        print_text(printer, ", offset: ");
        print_extent(printer, (int64_t)layout->bits);
    }
    print_text(printer, ">");
}

int64_t printer_distinct_number(Printer *printer, const Attr *distinct)
{
    Map *numbers = &printer->distinct_numbers;
    if (!map_has(numbers, distinct))
        map_put_int(numbers, distinct, (int64_t)numbers->count);
    return map_get_int(numbers, distinct);
}

static void print_distinct(Printer *printer, const Attr *distinct)
{
    print_format(printer, "distinct[%lld]<", (long long)printer_distinct_number(printer, distinct));
    if (distinct->elements.items[0]->kind != ATTR_UNIT)
        print_attr(printer, distinct->elements.items[0]);
    print_text(printer, ">");
}

static void print_resource(Printer *printer, const Attr *resource)
{
    print_text(printer, "dense_resource<");
    print_name(printer, resource->text);
    print_text(printer, ">");
    if (attr_resource(resource))
        vec_push(&printer->resources, resource);
}

void print_file_metadata(Printer *printer)
{
    Map printed = {0};
    for (size_t i = 0; i < printer->resources.count; i++) {
        const Attr *resource = printer->resources.items[i];
        if (!map_add(&printed, resource->text.data))
            continue;
        print_text(printer,
                   i == 0 ? "\n{-#\n  dialect_resources: {\n    builtin: {\n      " : ",\n      ");
        print_name(printer, resource->text);
        print_format(printer, ": \"0x%s\"", attr_resource(resource)->text.data);
    }
    if (printed.count != 0)
        print_text(printer, "\n    }\n  }\n#-}\n");
    map_free(&printed);
}

static void print_dialect_body(Printer *printer, const Attr *attr)
{
    if (attr->def->print) {
        attr->def->print(printer, attr);
    } else if (attr->def->enumeration) {
        print_text(printer, "<");
        print_enum(printer, attr->def->enumeration, attr->bits);
        print_text(printer, ">");
    }
}

void print_short_attr(Printer *printer, const Attr *attr)
{
    if (attr->def && (attr->def->print || attr->def->enumeration))
        print_dialect_body(printer, attr);
    else
        print_attr(printer, attr);
}

static void print_untyped(Printer *printer, const Attr *attr)
{
    switch (attr->kind) {
    case ATTR_UNIT:
        print_text(printer, "unit");
        break;
    case ATTR_INTEGER:
    case ATTR_FLOAT:
        print_number(printer, attr);
        break;
    case ATTR_STRING:
        print_string(printer, attr->text);
        break;
    case ATTR_TYPE:
        print_type(printer, attr->type);
        break;
    case ATTR_SYMBOL:
        print_symbol(printer, attr);
        break;
    case ATTR_ARRAY:
        print_array(printer, attr->elements);
        break;
    case ATTR_DICTIONARY:
        print_dictionary(printer, attr->entries);
        break;
    case ATTR_DENSE_ARRAY:
        print_dense_array(printer, attr);
        break;
    case ATTR_DENSE:
        print_dense(printer, attr);
        break;
    case ATTR_SPARSE:
        print_sparse(printer, attr);
        break;
    case ATTR_RESOURCE:
        print_resource(printer, attr);
        break;
    case ATTR_DISTINCT:
        print_distinct(printer, attr);
        break;
    case ATTR_AFFINE_SET:
        print_affine_set(printer, attr);
        break;
    case ATTR_AFFINE_MAP:
        print_affine_map(printer, attr_map(attr));
        break;
    case ATTR_STRIDED:
        print_strided(printer, attr);
        break;
    case ATTR_DIALECT:
        print_format(printer, "#%s", attr->def->name);
        print_dialect_body(printer, attr);
        break;
    case ATTR_OPAQUE:
        print_format(printer, "#%s", attr->text.data);
        break;
    default:
        print_text(printer, "loc(");
        print_location_body(printer, attr);
        print_text(printer, ")");
    }
}

static void print_type_suffix(Printer *printer, const Attr *attr)
{
    bool is_part_of_syntax =
        attr->kind == ATTR_TYPE || attr->kind == ATTR_DENSE_ARRAY || attr->kind == ATTR_DIALECT;
    if (attr->type && !is_part_of_syntax &&
        !(attr->kind == ATTR_INTEGER && type_is_bool(attr->type))) {
        print_text(printer, " : ");
        print_type(printer, attr->type);
    }
}

void print_attr_in_full(Printer *printer, const Attr *attr)
{
    print_untyped(printer, attr);
    print_type_suffix(printer, attr);
}

void print_attr(Printer *printer, const Attr *attr)
{
    if (!print_alias(printer, attr))
        print_attr_in_full(printer, attr);
}

void print_attr_without_type(Printer *printer, const Attr *attr)
{
    if (!print_alias(printer, attr))
        print_untyped(printer, attr);
}

void print_attr_tersely(Printer *printer, const Attr *attr)
{
    bool is_f64 = attr->kind == ATTR_FLOAT && attr->type->format == FLOAT_F64;
    bool is_i64 = attr->kind == ATTR_INTEGER && attr->type == type_integer(attr->context, 64);
    if (!is_f64 && !is_i64)
        print_attr(printer, attr);
    else if (!print_number(printer, attr))
        print_type_suffix(printer, attr);
}
