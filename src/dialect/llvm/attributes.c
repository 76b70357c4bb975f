#include "dialect/llvm/attributes.h"

#include "dialect/llvm/llvm.h"
#include "ir/attr_names.h"
#include "ir/function.h"

/* ---- Arguments and results ---- */

#define POINTER_ARGUMENT (PARAMETER_OF_POINTER | PARAMETER_NOT_OF_RESULT)

static const ParameterAttr parameter_attrs[] = {
    {"llvm.align", ATTR_INTEGER, PARAMETER_OF_POINTER},
    {"llvm.alignstack", ATTR_INTEGER, POINTER_ARGUMENT | PARAMETER_UNSUPPORTED},
    {"llvm.allocalign", ATTR_UNIT, PARAMETER_OF_INTEGER | PARAMETER_NOT_OF_RESULT},
    {"llvm.allocptr", ATTR_UNIT, POINTER_ARGUMENT | PARAMETER_IGNORED},
    {"llvm.byref", ATTR_TYPE, POINTER_ARGUMENT | PARAMETER_IN_CONVENTION},
    {"llvm.byval", ATTR_TYPE, POINTER_ARGUMENT | PARAMETER_IN_CONVENTION},
    {"llvm.dereferenceable", ATTR_INTEGER, PARAMETER_OF_POINTER},
    {"llvm.dereferenceable_or_null", ATTR_INTEGER, PARAMETER_OF_POINTER},
    {"llvm.inalloca", ATTR_TYPE, POINTER_ARGUMENT | PARAMETER_UNSUPPORTED},
    {"llvm.inreg", ATTR_UNIT, PARAMETER_IN_CONVENTION},
    {"llvm.nest", ATTR_UNIT, POINTER_ARGUMENT | PARAMETER_IN_CONVENTION},
    {"llvm.noalias", ATTR_UNIT, PARAMETER_OF_POINTER},
    {"llvm.nocapture", ATTR_UNIT, POINTER_ARGUMENT | PARAMETER_IGNORED},
    {"llvm.nofree", ATTR_UNIT, POINTER_ARGUMENT},
    {"llvm.nonnull", ATTR_UNIT, PARAMETER_OF_POINTER},
    {"llvm.noundef", ATTR_UNIT, 0},
    {"llvm.preallocated", ATTR_TYPE, POINTER_ARGUMENT | PARAMETER_UNSUPPORTED},
    {"llvm.readnone", ATTR_UNIT, POINTER_ARGUMENT},
    {"llvm.readonly", ATTR_UNIT, POINTER_ARGUMENT},
    {"llvm.returned", ATTR_UNIT, PARAMETER_NOT_OF_RESULT | PARAMETER_IGNORED},
    {"llvm.signext", ATTR_UNIT, PARAMETER_OF_INTEGER | PARAMETER_IN_CONVENTION},
    {"llvm.sret", ATTR_TYPE, POINTER_ARGUMENT | PARAMETER_IN_CONVENTION},
    {"llvm.writeonly", ATTR_UNIT, POINTER_ARGUMENT},
    {"llvm.zeroext", ATTR_UNIT, PARAMETER_OF_INTEGER | PARAMETER_IN_CONVENTION},
    {0},
};

const ParameterAttr *llvm_parameter_attr(const char *name)
{
    const ParameterAttr *row = parameter_attrs;
    while (row->name && strcmp(row->name, name) != 0)
        row++;
    return row->name ? row : NULL;
}

static bool verify_parameter_attr(const Op *op, NamedAttr entry, const Type *type, bool is_result)
{
    const ParameterAttr *row = llvm_parameter_attr(entry.name);
    if (!row)
        return true;
    if (is_result && (row->flags & PARAMETER_NOT_OF_RESULT))
        return op_fail_plain(op, "\"%s\" is not a valid result attribute", row->name);
    if (entry.value->kind != row->kind)
        return op_fail_plain(op, "\"%s\" should be %s attribute", row->name,
                             row->kind == ATTR_UNIT   ? "a unit"
                             : row->kind == ATTR_TYPE ? "a type"
                                                      : "an integer");
    /* Any other type is yet to be converted. */
    if (!llvm_is_value_type(type))
        return true;
    if ((row->flags & PARAMETER_OF_POINTER) && !type_is(type, LLVM_POINTER_TYPE))
        return op_fail_plain(op, "\"%s\" attribute attached to non-pointer LLVM type", row->name);
    return !(row->flags & PARAMETER_OF_INTEGER) || type->kind == TYPE_INTEGER ||
           op_fail_plain(op, "\"%s\" attribute attached to non-integer LLVM type", row->name);
}

static bool verify_list(const Op *op, const Attr *dictionaries, TypeList types, bool is_result)
{
    if (dictionaries->elements.count != types.count)
        return op_fail(op, "expects one dictionary of attributes for each %s",
                       is_result ? "result" : "argument");
    for (size_t i = 0; i < types.count; i++) {
        NamedAttrList entries = dictionaries->elements.items[i]->entries;
        for (size_t j = 0; j < entries.count; j++) {
            if (!verify_parameter_attr(op, entries.items[j], types.items[i], is_result))
                return false;
        }
    }
    return true;
}

bool llvm_verify_parameter_attrs(const Op *op)
{
    const Attr *arguments = op_attr(op, "arg_attrs"), *results = op_attr(op, "res_attrs");
    if (!arguments && !results)
        return true;
    TypeList inputs, outputs;
    if (op_has_trait(op, FUNCTION_LIKE)) {
        inputs = function_type(op)->members;
        outputs = function_type(op)->results;
    } else {
        inputs = values_types(op_has_trait(op, CALL_LIKE) ? call_arguments(op) : op_operands(op));
        outputs = values_types(op_results(op));
    }
    return (!arguments || verify_list(op, arguments, inputs, false)) &&
           (!results || verify_list(op, results, outputs, true));
}

const Type *llvm_byval_type(const Op *op, size_t index)
{
    const Attr *attr = function_argument_attr(op, index, BYVAL_ATTR);
    return attr && attr->kind == ATTR_TYPE && llvm_is_value_type(attr->type) ? attr->type : NULL;
}

int64_t llvm_byval_alignment(const Op *op, size_t index)
{
    const Attr *stated = function_argument_attr(op, index, ALIGN_ATTR);
    bool is_stated = stated && stated->kind == ATTR_INTEGER && is_power_of_two(stated->bits);
    return MAX(is_stated ? attr_int(stated) : 1, llvm_alignment_of(llvm_byval_type(op, index)));
}

/* ---- What cannot be compiled ---- */

static bool is_supported_parameter(NamedAttr entry)
{
    const ParameterAttr *row = llvm_parameter_attr(entry.name);
    if (!row)
        return !str_starts_with(str(entry.name), "llvm.");
    return !(row->flags & PARAMETER_UNSUPPORTED) &&
           (entry.value->kind != ATTR_TYPE || llvm_is_value_type(entry.value->type));
}

static const char *unsupported_parameter(const Attr *dictionaries)
{
    for (size_t i = 0; i < dictionaries->elements.count; i++) {
        NamedAttrList entries = dictionaries->elements.items[i]->entries;
        for (size_t j = 0; j < entries.count; j++) {
            if (!is_supported_parameter(entries.items[j]))
                return entries.items[j].name;
        }
    }
    return NULL;
}

/* An item may also be a pair of a name and a value. */
static const char *unsupported_hint(const Attr *list)
{
    for (size_t i = 0; i < list->elements.count; i++) {
        const Attr *hint = list->elements.items[i];
        if (hint->kind != ATTR_STRING)
            return "passthrough";
        if (!str_in_words(hint->text, LLVM_FUNCTION_HINTS " " PURE_FUNCTION_HINT))
            return hint->text.data;
    }
    return NULL;
}

static bool is_supported(NamedAttr entry)
{
    Str name = str(entry.name);
    if (str_in_words(name, "denormal_fp_math denormal_fp_math_f32"))
        return str_in_words(entry.value->text, "ieee ieee,ieee");
    if (str_in_words(name, "addr_space func.varargs") && entry.value->kind == ATTR_INTEGER)
        return entry.value->bits == 0;
    if (str_is(name, "llvm.data_layout")) /* With narrow pointers. */
        return !entry.value->text.data || !strstr(entry.value->text.data, "-p:32");
    return !str_starts_with(name, "arm_") &&
           !str_in_words(name, "comdat garbageCollector inalloca instrument_function_entry "
                               "instrument_function_exit llvm.bareptr llvm.dependent_libraries "
                               "llvm.module_asm personality target_specific_attrs var_callee_type");
}

const char *llvm_unsupported_attr(const Op *op)
{
    const char *found = NULL;
    for (size_t i = 0; !found && i < op->attrs->entries.count; i++) {
        NamedAttr entry = op->attrs->entries.items[i];
        if (str_in_words(str(entry.name), "arg_attrs res_attrs"))
            found = unsupported_parameter(entry.value);
        else if (strcmp(entry.name, "passthrough") == 0)
            found = unsupported_hint(entry.value);
        else if (!is_supported(entry))
            found = entry.name;
    }
    return found;
}
