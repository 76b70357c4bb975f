#include "dialect/reussir/exports.h"

#include "dialect/func/func.h"
#include "ir/function.h"
#include "ir/symbols.h"

/* ---- Types ---- */

static bool is_exportable_number(const Type *type)
{
    if (type->kind == TYPE_FLOAT)
        return type->format == FLOAT_F16 || type->format == FLOAT_BF16 ||
               type->format == FLOAT_F32 || type->format == FLOAT_F64;
    bool has_c_width =
        type->width == 8 || type->width == 16 || type->width == 32 || type->width == 64;
    return type_is_bool(type) ||
           (type->kind == TYPE_INTEGER && type->signedness != SIGNLESS && has_c_width);
}

static bool is_exportable(const Type *type)
{
    if (type->kind == TYPE_MEMREF)
        return type->shape.count != 0 && !type->layout && !type->memory_space &&
               is_exportable_number(type->element);
    for (size_t i = 0; type->kind == TYPE_TUPLE && i < type->members.count; i++) {
        if (!is_exportable(type->members.items[i]))
            return false;
    }
    return type->kind == TYPE_TUPLE || is_exportable_number(type);
}

/* As a record's member is written: without the box around it. */
static const Type *member_type(const Type *type)
{
    if (type->kind == TYPE_MEMREF)
        return array_type(type->shape, member_type(type->element));
    if (type->kind != TYPE_TUPLE)
        return type->kind == TYPE_INTEGER ? type_integer(type->context, type->width) : type;
    TypeVec members = {0};
    for (size_t i = 0; i < type->members.count; i++)
        vec_push(&members, member_type(type->members.items[i]));
    const Type *record =
        record_anonymous(type->context, (RecordBody){.storage = CAPABILITY_VALUE,
                                                     .members = LIST_OF(TypeList, members)});
    vec_free(&members);
    return record;
}

const Type *exported_value_type(const Type *type)
{
    bool is_unit = type->kind == TYPE_TUPLE && type->members.count == 0;
    return is_unit ? NULL : projected_type(member_type(type));
}

const Type *passed_number_type(const Type *number)
{
    return number->kind == TYPE_FLOAT && number->width < 32 ? type_float(number->context, FLOAT_F32)
                                                            : number;
}

/* ---- Parts ---- */

/* `whole` has the name and the place of a value of that type. */
static void add_parts(ExportParts *parts, const Type *type, ExportPart whole)
{
    Arena *arena = context_arena(type->context);
    whole.type = exported_value_type(type);
    if (type->kind != TYPE_TUPLE) {
        whole.number = type->kind == TYPE_MEMREF ? type->element : type;
        whole.shape = type->shape;
        parts->parameter_count += !whole.is_result;
        parts->has_unknown_result |= whole.is_result && count_dynamic(whole.shape) != 0;
        vec_push_in(arena, parts, whole);
        return;
    }
    for (size_t i = 0; i < type->members.count; i++) {
        ExportPart member = whole;
        member.name = arena_format(arena, "%s_%zu", whole.name, i);
        member.offset += member_offset(whole.type, i);
        add_parts(parts, type->members.items[i], member);
    }
}

ExportParts export_parts(const Op *export)
{
    const Type *signature = op_attr(export, "signature")->type;
    AttrList names = op_attr(export, "parameters")->elements;
    ExportParts parts = {0};
    for (size_t i = 0; i < names.count; i++)
        add_parts(&parts, signature->members.items[i],
                  (ExportPart){.name = names.items[i]->text.data, .parameter = i});
    add_parts(&parts, signature->results.items[0],
              (ExportPart){.name = "result", .is_result = true});
    return parts;
}

/* ---- Names ---- */

const char *export_symbol(Context *context, const char *name, ExportSymbol which,
                          bool has_unknown_result)
{
    if ((which == EXPORT_INTO || which == EXPORT_FREE) && !has_unknown_result)
        return NULL;
    const char *prefix = which == EXPORT_PACKED ? "__reussir_packed_" : "";
    const char *suffix = which == EXPORT_INTO ? "_into" : which == EXPORT_FREE ? "_free" : "";
    return context_intern(
        context, str(arena_format(context_arena(context), "%s%s%s", prefix, name, suffix)));
}

bool is_free_c_identifier(const char *name)
{
    static const char taken[] =
        "NULL alignas alignof and and_eq asm auto bitand bitor bool break case catch char class "
        "co_await co_return co_yield compl complex concept const const_cast consteval constexpr "
        "constinit continue decltype default delete do double dynamic_cast else enum errno "
        "explicit "
        "export extern false float for friend goto if inline int linux long main mutable namespace "
        "new noexcept not not_eq nullptr offsetof operator or or_eq private protected public "
        "register reinterpret_cast requires restrict return short signed sizeof static "
        "static_assert "
        "static_cast std struct switch template this thread_local throw true try typedef typeid "
        "typename typeof typeof_unqual union unix unsigned using virtual void volatile while xor "
        "xor_eq";
    Str text = str(name);
    for (size_t i = 0; i < text.length; i++) {
        if (!is_letter(name[i]) && (i == 0 || (name[i] != '_' && !is_digit(name[i]))))
            return false;
    }
    bool is_standard_type = str_ends_with(text, "_t") &&
                            (str_starts_with(text, "int") || str_starts_with(text, "uint") ||
                             str_in_words(text, "size_t ptrdiff_t wchar_t char8_t "
                                                "char16_t char32_t"));
    bool is_standard_macro = str_ends_with(text, "_MAX") || str_ends_with(text, "_MIN");
    return text.length != 0 && !str_in_words(text, taken) && !is_standard_type &&
           !is_standard_macro && !str_starts_with(text, "Reussir") &&
           !str_starts_with(text, "REUSSIR_");
}

/* ---- The module's list ---- */

/* NULL in a module without exports. */
static const Attr *external_arrays(const Op *op)
{
    const Op *module =
        op_may_exist(op_context(op), REUSSIR_EXPORT) ? symbol_table_around(op) : NULL;
    return module ? op_attr(module, EXTERNAL_ARRAYS_ATTR) : NULL;
}

bool module_has_exports(const Op *op)
{
    return external_arrays(op) != NULL;
}

bool array_may_be_external(const Op *op, const Type *array)
{
    const Attr *listed = external_arrays(op);
    for (size_t i = 0; listed && i < listed->elements.count; i++) {
        const Attr *element = listed->elements.items[i];
        if (element->kind == ATTR_TYPE && element->type == array)
            return true;
    }
    return false;
}

bool view_may_be_external(const Op *op)
{
    return op_is(op, REUSSIR_ARRAY_VIEW) &&
           array_may_be_external(op, op_operand(op, 0)->type->element);
}

static void append_external_array(Rewriter *rw, Op *module, const Type *array)
{
    AttrList listed = op_attr(module, EXTERNAL_ARRAYS_ATTR)->elements;
    AttrVec longer = {0};
    for (size_t i = 0; i < listed.count; i++)
        vec_push(&longer, listed.items[i]);
    vec_push(&longer, attr_type(array));
    rewriter_set_attr(rw, module, EXTERNAL_ARRAYS_ATTR,
                      attr_array(rw->context, LIST_OF(AttrList, longer)));
    vec_free(&longer);
}

void declare_external_arrays(Rewriter *rw, const Op *export)
{
    Op *module = op_parent(export);
    if (!module_has_exports(module))
        rewriter_set_attr(rw, module, EXTERNAL_ARRAYS_ATTR, attr_array(rw->context, (AttrList){0}));
    ExportParts parts = export_parts(export);
    for (size_t i = 0; i < parts.count; i++) {
        const Type *array = parts.items[i].type->element;
        if (parts.items[i].shape.count != 0 && !array_may_be_external(module, array))
            append_external_array(rw, module, array);
    }
}

/* ---- Verifying ---- */

bool reussir_verify_export(const Op *export)
{
    const Type *signature = op_attr(export, "signature")->type;
    if (!is_free_c_identifier(symbol_name(export)))
        return op_fail(export, "has a name that a C header cannot declare");
    if (signature->results.count != 1 ||
        signature->members.count != op_attr(export, "parameters")->elements.count)
        return op_fail(export, "needs a signature with one result, and a name for each input");
    Context *context = op_context(export);
    if (!is_exportable(type_tuple(context, signature->members)) ||
        !is_exportable(signature->results.items[0]))
        return op_fail(export, "can pass only numbers, dense memrefs of them, and tuples of these");
    ExportParts parts = export_parts(export);
    bool is_listed = module_has_exports(export);
    for (size_t i = 0; is_listed && i < parts.count; i++)
        is_listed = parts.items[i].shape.count == 0 ||
                    array_may_be_external(export, parts.items[i].type->element);
    return is_listed ||
           op_fail(export,
                   "needs its module to list its array types in '" EXTERNAL_ARRAYS_ATTR "'");
}

static bool stand_for(TypeList signature, TypeList types)
{
    size_t next = 0;
    for (size_t i = 0; i < signature.count; i++) {
        const Type *type = exported_value_type(signature.items[i]);
        if (type && (next == types.count || types.items[next] != type))
            return false;
        next += type != NULL;
    }
    return next == types.count;
}

bool reussir_verify_export_symbols(const Op *export, SymbolTables *tables)
{
    const Type *signature = op_attr(export, "signature")->type;
    const Op *target = symbol_resolve(tables, export, op_attr(export, "target"));
    if (!op_is(target, FUNC_FUNC) || function_is_declaration(target) ||
        !stand_for(signature->members, function_type(target)->members) ||
        !stand_for(signature->results, function_type(target)->results))
        return op_fail(export, "needs a 'func.func' with a body and with its signature");
    bool has_unknown_result = export_parts(export).has_unknown_result;
    for (ExportSymbol which = EXPORT_INTO; which < EXPORT_SYMBOL_COUNT; which++) {
        const char *name =
            export_symbol(op_context(export), symbol_name(export), which, has_unknown_result);
        if (name && symbol_lookup(tables, op_parent(export), name))
            return op_fail(export, "also defines '%s', which is taken", name);
    }
    return true;
}
