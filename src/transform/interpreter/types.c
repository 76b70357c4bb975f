/* Handle types, and what each admits when a list is bound to it. */
#include "transform/interpreter/types.h"

#include "ir/parser.h"
#include "ir/printer.h"

DEFINE_INTERFACE(HandleType, 0);

static const TypeDef any_op_type, op_type, any_value_type, param_type;

HandleKind handle_kind(const Type *type)
{
    const HandleType *handle = TYPE_INTERFACE(type, HandleType);
    return handle ? handle->kind : HANDLE_NONE;
}

/* ---- !transform.op<"name"> ---- */

static const Type *parse_op_type(Parser *parser)
{
    Str name;
    if (!parse_token(parser, "<") || !parse_quoted_name(parser, &name) || !parse_token(parser, ">"))
        return NULL;
    return type_intern(parser_context(parser),
                       (Type){.kind = TYPE_DIALECT, .def = &op_type, .name = name.data});
}

static void print_op_type(Printer *printer, const Type *type)
{
    print_text(printer, "<");
    print_string(printer, str(type->name));
    print_text(printer, ">");
}

static bool admits_named_op(const Type *type, Entity entity, Location location)
{
    if (strcmp(op_name(entity.op), type->name) == 0)
        return true;
    Diag *error = error_at(type->context, location,
                           "incompatible payload operation name expected %s vs %s -> %s",
                           type->name, op_name(entity.op), op_in_message(entity.op));
    diag_note(error, op_place(entity.op), "payload operation");
    return false;
}

bool is_named_op_handle(const Type *type)
{
    return type_is(type, &op_type);
}

/* ---- Parameters ---- */

static const Type *parse_param_type(Parser *parser)
{
    Location location = parser_location(parser);
    const Type *element;
    if (!parse_token(parser, "<") || !parse_type(parser, &element) || !parse_token(parser, ">"))
        return NULL;
    if (element->kind != TYPE_INTEGER || element->width > 64) {
        parser_fail_plain(parser, location, "only supports integer types with width <=64");
        return NULL;
    }
    return type_intern(parser_context(parser),
                       (Type){.kind = TYPE_DIALECT, .def = &param_type, .element = element});
}

static void print_param_type(Printer *printer, const Type *type)
{
    print_text(printer, "<");
    print_type(printer, type->element);
    print_text(printer, ">");
}

static bool is_of_kind(const Attr *param, AttrKind kind, const char *wanted, Location location)
{
    if (param->kind != kind)
        error_at(param->context, location, "expected %s attribute, got %s", wanted,
                 attr_text(param));
    return param->kind == kind;
}

static bool admits_integer(const Type *type, Entity entity, Location location)
{
    if (!is_of_kind(entity.param, ATTR_INTEGER, "parameter to be an integer", location))
        return false;
    if (entity.param->type == type->element)
        return true;
    error_at(type->context, location,
             "expected the type of the parameter attribute ('%s') to match the parameter type "
             "('%s')",
             type_text(entity.param->type), type_text(type->element));
    return false;
}

static bool admits_type(const Type *type, Entity entity, Location location)
{
    (void)type;
    return is_of_kind(entity.param, ATTR_TYPE, "type", location);
}

static bool admits_affine_map(const Type *type, Entity entity, Location location)
{
    (void)type;
    return is_of_kind(entity.param, ATTR_AFFINE_MAP, "affine map", location);
}

/* ---- Tables ---- */

static const TypeDef any_op_type = {"transform.any_op", IMPLEMENTS(HANDLE_TYPE(HANDLE_OPS, NULL))};
static const TypeDef op_type = {"transform.op", parse_op_type, print_op_type,
                                IMPLEMENTS(HANDLE_TYPE(HANDLE_OPS, admits_named_op))};
static const TypeDef any_value_type = {"transform.any_value",
                                       IMPLEMENTS(HANDLE_TYPE(HANDLE_VALUES, NULL))};
static const TypeDef any_param_type = {"transform.any_param",
                                       IMPLEMENTS(HANDLE_TYPE(HANDLE_PARAMS, NULL))};
static const TypeDef param_type = {"transform.param", parse_param_type, print_param_type,
                                   IMPLEMENTS(HANDLE_TYPE(HANDLE_PARAMS, admits_integer))};
static const TypeDef type_param_type = {"transform.type",
                                        IMPLEMENTS(HANDLE_TYPE(HANDLE_PARAMS, admits_type))};
static const TypeDef affine_map_type = {"transform.affine_map",
                                        IMPLEMENTS(HANDLE_TYPE(HANDLE_PARAMS, admits_affine_map))};

const TypeDef *const transform_types[] = {
    &any_op_type, &op_type,         &any_value_type,  &any_param_type,
    &param_type,  &type_param_type, &affine_map_type, NULL,
};

static bool is_op_handle(const Type *type)
{
    return handle_kind(type) == HANDLE_OPS;
}

static bool is_value_handle(const Type *type)
{
    return handle_kind(type) == HANDLE_VALUES;
}

static bool is_param(const Type *type)
{
    return handle_kind(type) == HANDLE_PARAMS;
}

static bool is_payload_handle(const Type *type)
{
    return is_op_handle(type) || is_value_handle(type);
}

static bool is_handle(const Type *type)
{
    return handle_kind(type) != HANDLE_NONE;
}

const TypeConstraint transform_type_constraints[] = {
    {"op_handle", "TransformHandleTypeInterface instance", .holds = is_op_handle,
     .kind = TYPE_DIALECT, .widest = &any_op_type},
    {"value_handle", "TransformValueHandleTypeInterface instance", .holds = is_value_handle,
     .kind = TYPE_DIALECT, .widest = &any_value_type},
    {"param", "TransformParamTypeInterface instance", .holds = is_param, .kind = TYPE_DIALECT,
     .widest = &any_param_type},
    {"payload_handle", "any transform handle", .holds = is_payload_handle},
    {"handle", "any transform handle or parameter", .holds = is_handle},
    {0},
};

static bool holds_only(const Attr *attr, AttrKind kind)
{
    for (size_t i = 0; i < attr->elements.count; i++)
        if (attr->elements.items[i]->kind != kind)
            return false;
    return attr->kind == ATTR_ARRAY;
}

static bool holds_symbols(const Attr *attr)
{
    return holds_only(attr, ATTR_SYMBOL);
}

static bool holds_types(const Attr *attr)
{
    return holds_only(attr, ATTR_TYPE);
}

const EnumDef failure_modes = {
    .cases =
        (const EnumCase[]){{"propagate", FAILURES_PROPAGATE}, {"suppress", FAILURES_SUPPRESS}, {0}},
};

const AttrConstraint transform_attr_constraints[] = {
    {"failure_mode", "Silenceable error propagation policy", .type = type_i32,
     .enumeration = &failure_modes},
    {"symbol_array", "symbol ref array attribute", SYNTAX_ARRAY, .holds = holds_symbols},
    {"type_array", "type array attribute", SYNTAX_ARRAY, .holds = holds_types},
    {0},
};

const Type *type_any_op(Context *context)
{
    return type_intern(context, (Type){.kind = TYPE_DIALECT, .def = &any_op_type});
}

const Type *type_any_value(Context *context)
{
    return type_intern(context, (Type){.kind = TYPE_DIALECT, .def = &any_value_type});
}
