#include "ir/context_state.h"
#include "ir/print/state.h"

TypeVec *printer_open_types(Printer *printer)
{
    return &printer->open_types;
}

void print_types(Printer *printer, TypeList types)
{
    for (size_t i = 0; i < types.count; i++) {
        print_comma(printer, i);
        print_type(printer, types.items[i]);
    }
}

void print_value_types(Printer *printer, Values values)
{
    for (size_t i = 0; i < values.count; i++) {
        print_comma(printer, i);
        print_type(printer, values_at(values, i)->type);
    }
}

/* One type bare, and any other number in parentheses. */
static void print_result_types(Printer *printer, TypeList types)
{
    bool is_bare = types.count == 1 && types.items[0]->kind != TYPE_FUNCTION;
    print_text(printer, is_bare ? "" : "(");
    print_types(printer, types);
    print_text(printer, is_bare ? "" : ")");
}

void print_optional_arrow_types(Printer *printer, TypeList types)
{
    if (types.count == 0)
        return;
    print_text(printer, " -> ");
    print_result_types(printer, types);
}

void print_functional_type(Printer *printer, TypeList inputs, TypeList results)
{
    print_text(printer, "(");
    print_types(printer, inputs);
    print_text(printer, ") -> ");
    print_result_types(printer, results);
}

static void print_shaped(Printer *printer, const Type *type)
{
    bool is_tensor = type->kind == TYPE_TENSOR || type->kind == TYPE_UNRANKED_TENSOR;
    print_text(printer, type->kind == TYPE_VECTOR ? "vector<" : is_tensor ? "tensor<" : "memref<");
    if (type->kind >= TYPE_UNRANKED_TENSOR)
        print_text(printer, "*x");
    for (size_t i = 0; i < type->shape.count; i++) {
        bool is_scalable = i < 64 && ((type->flags >> i) & 1);
        if (is_scalable)
            print_text(printer, "[");
        print_extent(printer, type->shape.items[i]);
        print_text(printer, is_scalable ? "]x" : "x");
    }
    print_type(printer, type->element);
    if (type->layout) {
        print_text(printer, ", ");
        print_attr(printer, type->layout);
    }
    if (type->memory_space) {
        print_text(printer, ", ");
        print_attr_tersely(printer, type->memory_space);
    }
    print_text(printer, ">");
}

static void print_wrapped(Printer *printer, const char *opening, TypeList types)
{
    print_text(printer, opening);
    print_types(printer, types);
    print_text(printer, ">");
}

void print_short_type(Printer *printer, const Type *type)
{
    if (type->def && type->def->print)
        type->def->print(printer, type);
    else
        print_type(printer, type);
}

static void print_extended(Printer *printer, const Type *type)
{
    print_text(printer, "!");
    print_text(printer, type->def ? type->def->name : type->name);
    if (type->def && type->def->print)
        type->def->print(printer, type);
}

static void spell_type(Printer *printer, const Type *type)
{
    static const char *const integers[] = {[SIGNLESS] = "i", [SIGNED] = "si", [UNSIGNED] = "ui"};
    switch (type->kind) {
    case TYPE_NONE:
        print_text(printer, "none");
        break;
    case TYPE_INDEX:
        print_text(printer, "index");
        break;
    case TYPE_INTEGER:
        print_text(printer, integers[type->signedness]);
        print_int(printer, type->width);
        break;
    case TYPE_FLOAT:
        print_text(printer, float_name(type->format));
        break;
    case TYPE_COMPLEX:
        print_wrapped(printer, "complex<", TYPES(type->element));
        break;
    case TYPE_TUPLE:
        print_wrapped(printer, "tuple<", type->members);
        break;
    case TYPE_FUNCTION:
        print_functional_type(printer, type->members, type->results);
        break;
    case TYPE_DIALECT:
    case TYPE_OPAQUE:
        print_extended(printer, type);
        break;
    default:
        print_shaped(printer, type);
    }
}

/* Whether a type's text can be cached. An alias may change between attempts, and a recursive type
 * is abbreviated inside itself. */
static bool has_fixed_spelling(const Printer *printer, const Type *type)
{
    return printer->open_types.count == 0 && !type->context->has_aliased_attrs;
}

void print_type(Printer *printer, const Type *type)
{
    KnownType *known = &printer->known_types[hash_pointer(0, type) % KNOWN_TYPES];
    if (known->type == type && printer->open_types.count == 0) {
        text_append_str(printer->out, known->spelling);
        return;
    }
    size_t start = printer->out->length;
    spell_type(printer, type);
    if (!known->type && has_fixed_spelling(printer, type)) {
        Str spelling = str_drop(text_str(printer->out), start);
        *known = (KnownType){
            type, {arena_copy(&printer->arena, spelling.data, spelling.length), spelling.length}};
    }
}
