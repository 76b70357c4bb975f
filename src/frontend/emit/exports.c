/* The `reussir.export` op of an `#[export]` function. */
#include "dialect/reussir/exports.h"

#include "frontend/emit/emitter.h"

/* Unlike lower_type(), this keeps units and signedness. */
static const Type *signature_type(Emitter *emitter, const Ty *ty)
{
    Context *context = emitter->context;
    if (ty->kind == TY_INTEGER)
        return type_intern(context, (Type){.kind = TYPE_INTEGER,
                                           .width = ty->width,
                                           .signedness = ty->is_signed ? SIGNED : UNSIGNED});
    if (ty->kind == TY_ARRAY)
        return type_memref(lower_type(emitter, ty)->element->shape,
                           signature_type(emitter, ty_inner(ty)), NULL, NULL);
    if (ty->kind != TY_TUPLE)
        return lower_type(emitter, ty);
    TypeVec members = {0};
    for (size_t i = 0; i < ty->arguments.count; i++) {
        const Type *member = signature_type(emitter, ty->arguments.items[i]);
        vec_push_in(emitter->arena, &members, member);
    }
    return type_tuple(context, LIST_OF(TypeList, members));
}

static size_t line_start(const char *text, size_t position)
{
    while (position > 0 && text[position - 1] != '\n')
        position--;
    return position;
}

static Str trimmed(const char *text, size_t start, size_t end)
{
    return str_trim((Str){text + start, end - start});
}

/* The `//` comment that stands on the lines right above the site, without its slashes. NULL if
 * there is none. */
static const Attr *comment_above(Context *context, Site site)
{
    const char *text = site.source->text;
    size_t end = line_start(text, site.start), start = end;
    while (start > 0 && str_starts_with(trimmed(text, line_start(text, start - 1), start), "//"))
        start = line_start(text, start - 1);
    Text comment = {0};
    for (Str rest = {text + start, end - start}; rest.length != 0;) {
        Str line = str_trim(str_split(&rest, '\n'));
        while (str_accept(&line, "/"))
            continue;
        str_accept(&line, " ");
        text_format(&comment, "%.*s\n", STR_ARG(line));
    }
    Str doc = str_trim(text_str(&comment));
    const Attr *attr = doc.length != 0 ? attr_string(context, doc) : NULL;
    text_free(&comment);
    return attr;
}

void emit_export(Emitter *emitter, Function *function)
{
    Context *context = emitter->context;
    TyList parameters = function_parameters(emitter->program, function, (TyList){0});
    const Type *inputs = signature_type(emitter, ty_tuple(&emitter->program->types, parameters));
    const Type *signature =
        type_function(context, inputs->members, TYPES(signature_type(emitter, function->result)));
    AttrVec names = {0};
    for (size_t i = 0; i < parameters.count; i++)
        vec_push_in(emitter->arena, &names,
                    attr_string(context, str(function->parameters.items[i]->name.text)));
    const char *target = instance_for(emitter->instances, function, (TyList){0})->symbol;
    const Op *export = build_op(
        &emitter->rw, REUSSIR_EXPORT,
        .attrs = ATTRS({"sym_name", attr_string(context, str(function->name.text))},
                       {"target", attr_symbol(context, str(target))},
                       {"parameters", attr_array(context, LIST_OF(AttrList, names))},
                       {"signature", attr_type(signature)},
                       {"doc", comment_above(context, function->attributes.items[0].site)}));
    declare_external_arrays(&emitter->rw, export);
}
