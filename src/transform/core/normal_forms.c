#include "transform/core/normal_forms.h"

#include "analysis/integers/guards.h"
#include "ir/interfaces/loop.h"
#include "rewrites/loops/versions.h"
#include "transform/core/core.h"
#include "transform/interpreter/syntax.h"

DEFINE_INTERFACE(NormalForm, 0);

/* ---- The forms ---- */

static bool all_constant(MixedList list)
{
    int64_t constant;
    for (size_t i = 0; i < list.count; i++)
        if (!mixed_constant(list.items[i], &constant))
            return false;
    return true;
}

static const char *find_varying_bound(const Op *op)
{
    if (!op_has_trait(op, LOOP_LIKE))
        return NULL;
    if (!op_is_counted_loop(op))
        return "this loop is not counted";
    for (size_t i = 0; i < loop_rank(op); i++)
        if (has_mapped_bounds(loop_dimension(op, i)))
            return "a bound of this loop is an affine map";
    LoopBounds bounds = loop_bounds(op);
    return all_constant(bounds.lower) && all_constant(bounds.upper) && all_constant(bounds.step)
               ? NULL
               : "a bound or the step of this loop is known only at run time";
}

static const char *find_guard(const Op *op)
{
    return guard_of(op).condition ? "this guard is left" : NULL;
}

static const char *find_call(const Op *op)
{
    return op_has_trait(op, CALL_LIKE) ? "this call is left" : NULL;
}

#define NORMAL_FORM(form_name, test) \
    (&(const AttrDef){"transform." form_name, IMPLEMENTS(IMPLEMENTATION(NormalForm, test))})

static const AttrDef *const forms[] = {
    NORMAL_FORM("constant_loop_bounds", find_varying_bound),
    NORMAL_FORM("no_guards", find_guard),
    NORMAL_FORM("no_calls", find_call),
    NULL,
};

/* ---- Checking ---- */

static bool is_form_list(const Attr *list)
{
    for (size_t i = 0; i < list->elements.count; i++)
        if (!ATTR_INTERFACE(list->elements.items[i], NormalForm))
            return false;
    return list->kind == ATTR_ARRAY;
}

static const Attr *find_repeated(AttrList list)
{
    for (size_t i = 0; i < list.count; i++)
        for (size_t k = 0; k < i; k++)
            if (list.items[k] == list.items[i])
                return list.items[i];
    return NULL;
}

static bool check_forms(const Op *root, AttrList list, Location location)
{
    for (size_t i = 0; i < list.count; i++) {
        const NormalForm *form = ATTR_INTERFACE(list.items[i], NormalForm);
        FOR_EACH_NESTED_OP (op, root) {
            const char *violation = form->violation(op);
            if (!violation || op_is_hidden(op))
                continue;
            Diag *error = error_at(op_context(root), location, "'%s' is not in the normal form %s",
                                   op_name(root), attr_text(list.items[i]));
            diag_note(error, op_place(op), "%s", violation);
            return false;
        }
    }
    return true;
}

static bool verify_payload(const Op *op)
{
    AttrList list = op_attr(op, "normal_forms")->elements;
    const Attr *repeated = find_repeated(list);
    if (repeated)
        return op_fail(op, "lists the normal form %s twice", attr_text(repeated));
    return check_forms(op, list, op->location);
}

#define OPS_FILE "transform/core/normal_forms.def"
#include "ir/define_ops.h"

/* ---- !transform.normalized_op<#form, ...> ---- */

static const TypeDef normalized_op_type;

static const Type *parse_normalized(Parser *parser)
{
    Context *context = parser_context(parser);
    Location location = parser_location(parser);
    AttrVec list = {0};
    if (!parse_token(parser, "<"))
        return NULL;
    do {
        const Attr *form;
        if (!parse_attr(parser, &form))
            return NULL;
        vec_push_in(parser_arena(parser), &list, form);
    } while (accept_token(parser, ","));
    const Attr *array = attr_array(context, LIST_OF(AttrList, list));
    if (!is_form_list(array) || find_repeated(array->elements)) {
        parser_fail_plain(parser, location, "expected normal forms, each listed once");
        return NULL;
    }
    Type fields = {.kind = TYPE_DIALECT, .def = &normalized_op_type, .parameter = array};
    return parse_token(parser, ">") ? type_intern(context, fields) : NULL;
}

static void print_normalized(Printer *printer, const Type *type)
{
    AttrList list = type->parameter->elements;
    for (size_t i = 0; i < list.count; i++) {
        print_text(printer, i == 0 ? "<" : ", ");
        print_attr(printer, list.items[i]);
    }
    print_text(printer, ">");
}

static bool admits_normalized(const Type *type, Entity entity, Location location)
{
    return check_forms(entity.op, type->parameter->elements, location);
}

static const TypeDef normalized_op_type = {"transform.normalized_op", parse_normalized,
                                           print_normalized,
                                           IMPLEMENTS(HANDLE_TYPE(HANDLE_OPS, admits_normalized))};

static const TypeDef *const types[] = {&normalized_op_type, NULL};

static const AttrConstraint constraints[] = {
    {"normal_forms", "array of normal forms", SYNTAX_ARRAY, .holds = is_form_list},
    {0},
};

const Dialect normal_form_extension = {TRANSFORM_EXTENSION, .ops = ops, .types = types,
                                       .attrs = forms, .attr_constraints = constraints};
