/* Resolves written extents. Their arithmetic is exact, whatever the types of the constants in it:
 * it never wraps, and check_well_formed() reports a result that does not fit. */
#include "frontend/check/program.h"

static const Ty *resolve_value(Program *program, TypeScope scope, const Expr *value);

static const Ty *fail_not_an_extent(Program *program, Site site)
{
    Diag *diag = site_error(&program->session, site, "this cannot be an extent");
    diag_note(diag, (Place){0},
              "an extent is made of integers, integer constants, extent parameters and arithmetic");
    return program->types.error;
}

static const Ty *integer_extent(Program *program, uint64_t size, bool is_negative, Site site)
{
    if (size <= INT64_MAX)
        return ty_number(&program->types, is_negative ? -(int64_t)size : (int64_t)size);
    site_error(&program->session, site, "array is too large: this extent overflows `i64`");
    return program->types.error;
}

static const Ty *typed_extent(Program *program, const Ty *type, uint64_t bits, Site site)
{
    bool is_negative = type->is_signed && (int64_t)bits < 0;
    return integer_extent(program, is_negative ? 0 - bits : bits, is_negative, site);
}

static const Ty *resolve_constant_name(Program *program, const Module *module, Path path)
{
    Constant *constant = resolve_path(program, module, path, SPACE_CONSTANT).constant;
    if (!constant) {
        Diag *diag = report_unresolved(program, module, path, SPACE_CONSTANT, "constant");
        if (diag && diag->notes.count == 0)
            diag_note(diag, (Place){0},
                      "an extent is a number, a `const`, a parameter such as `fn f<const N>`, or "
                      "`?` if it is known only at run time");
        return program->types.error;
    }
    const Ty *type = resolve_constant(program, constant, path.site);
    if (type->kind == TY_INTEGER)
        return typed_extent(program, type, constant->bits, path.site);
    if (type->kind != TY_ERROR)
        site_error(&program->session, path.site, "an extent must be an integer, but `%s` is `%s`",
                   path_text(program, path), ty_text(&program->types, type));
    return program->types.error;
}

static const Ty *resolve_name(Program *program, TypeScope scope, Path path)
{
    const char *name = path.segments.count == 1 ? path.segments.items[0] : NULL;
    if (name && scope.locals && map_get(scope.locals, name)) {
        Diag *diag = site_error(&program->session, path.site,
                                "`%s` is a variable, but an extent must be a constant", name);
        diag_note(diag, (Place){0},
                  "write `?`, and pass the size: `array::tabulate<[f64; ?]>(%s as u64, ..)`", name);
        return program->types.error;
    }
    const Generic *generic = name ? find_generic(scope, name) : NULL;
    if (generic && generic->is_extent)
        return generic->type;
    if (!generic && !(name && ty_primitive(&program->types, name)))
        return resolve_constant_name(program, scope.module, path);
    Diag *diag =
        site_error(&program->session, path.site, "expected an extent, but `%s` is a type", name);
    if (generic)
        diag_note(diag, site_place(generic->name.site), "an extent parameter is `const %s`", name);
    return program->types.error;
}

/* A parameter's value is not known yet, so it may only be cast to a type that is sure to hold it.
 */
static const Ty *resolve_cast(Program *program, TypeScope scope, const Expr *cast)
{
    const Ty *extent = resolve_value(program, scope, cast->operands.items[0]);
    const Ty *type = resolve_type(program, scope, cast->annotation);
    if (extent->kind == TY_ERROR || type->kind == TY_ERROR)
        return program->types.error;
    if (type->kind == TY_INTEGER && extent->kind == TY_NUMBER)
        return typed_extent(program, type, wrap_integer(type, (uint64_t)extent->number),
                            cast->site);
    return type == program->types.i64 ? extent : fail_not_an_extent(program, cast->site);
}

static const Ty *resolve_by_kind(Program *program, TypeScope scope, const Expr *value)
{
    TyTable *types = &program->types;
    Expr *const *operands = value->operands.items;
    if (value->kind == EXPR_INTEGER)
        return integer_extent(program,
                              value->literal->overflows ? UINT64_MAX : value->literal->value,
                              value->is_negative, value->site);
    if (value->kind == EXPR_REFERENCE && reference_is_plain(value->reference))
        return resolve_name(program, scope, value->reference->path);
    if (value->kind == EXPR_BLOCK && value->operands.count == 1)
        return resolve_value(program, scope, operands[0]);
    if (value->kind == EXPR_CAST)
        return resolve_cast(program, scope, value);
    if (value->kind == EXPR_NEGATE)
        return ty_arithmetic(types, OPERATOR_SUBTRACT, ty_number(types, 0),
                             resolve_value(program, scope, operands[0]));
    if (value->kind != EXPR_BINARY || value->operator > OPERATOR_SHIFT_RIGHT)
        return fail_not_an_extent(program, value->site);
    const Ty *left = resolve_value(program, scope, operands[0]);
    return ty_arithmetic(types, value->operator, left, resolve_value(program, scope, operands[1]));
}

static const Ty *resolve_value(Program *program, TypeScope scope, const Expr *value)
{
    if (!enter_resolution(program, 1, value->site))
        return program->types.error;
    const Ty *extent = resolve_by_kind(program, scope, value);
    program->resolution_depth--;
    return extent;
}

const Ty *resolve_extent(Program *program, TypeScope scope, const TypeExpr *written)
{
    if (written->kind == WRITTEN_DYNAMIC)
        return ty_number(&program->types, DYNAMIC);
    if (written->kind == WRITTEN_HOLE)
        return ty_fresh(&program->types);
    if (written->kind == WRITTEN_EXTENT)
        return resolve_value(program, scope, written->value);
    if (written->kind == WRITTEN_NAME && written->arguments.count == 0)
        return resolve_name(program, scope, written->path);
    return fail_not_an_extent(program, written->site);
}
