/* `const` items. One may be needed for an extent before any signature is resolved, so its value may
 * name nothing but other constants. */
#include "frontend/check/program.h"

static bool check_named_constant(Program *program, const Module *module, Path path)
{
    Constant *constant = resolve_path(program, module, path, SPACE_CONSTANT).constant;
    if (constant)
        return resolve_constant(program, constant, path.site)->kind != TY_ERROR;
    report_unresolved(program, module, path, SPACE_CONSTANT, "constant");
    return false;
}

static bool may_be_in_constant(const Expr *expr)
{
    switch (expr->kind) {
    case EXPR_INTEGER:
    case EXPR_FLOAT:
    case EXPR_CHAR:
    case EXPR_BOOL:
    case EXPR_NEGATE:
    case EXPR_NOT:
    case EXPR_BINARY:
    case EXPR_CAST:
        return true;
    case EXPR_IF:
        return expr->operands.count == 3;
    case EXPR_BLOCK:
        return expr->operands.count == 1;
    default:
        return false;
    }
}

/* Checks the kinds of expression in a constant's value, and resolves the constants that it names.
 */
static bool check_forms(Program *program, const Module *module, const Expr *expr)
{
    if (expr->kind == EXPR_REFERENCE && reference_is_plain(expr->reference))
        return check_named_constant(program, module, expr->reference->path);
    if (!may_be_in_constant(expr)) {
        Diag *diag = site_error(&program->session, expr->site, "this cannot be part of a constant");
        diag_note(diag, (Place){0},
                  "a constant is made of literals, other constants, operators, casts and `if`; for "
                  "anything else, write a function");
        return false;
    }
    for (size_t i = 0; i < expr->operands.count; i++) {
        if (!check_forms(program, module, expr->operands.items[i]))
            return false;
    }
    return true;
}

static bool check_constant_type(Program *program, const Function *function)
{
    const Ty *type = function->result;
    if (type->content & HOLDS_ERROR)
        return false;
    if (ty_is_primitive(type) && type->kind != TY_STR)
        return true;
    const char *text = ty_text(&program->types, type);
    Diag *diag = site_error(&program->session, function->written_result->site,
                            "a constant must be a number, a `bool` or a `char`, not `%s`", text);
    diag_note(diag, (Place){0}, "write a function: `fn %s() -> %s { .. }`", function->name.text,
              text);
    return false;
}

static bool compute_constant(Program *program, Constant *constant)
{
    Function *function = constant->function;
    size_t earlier_errors = program->session.error_count;
    function->result =
        resolve_type(program, (TypeScope){.module = function->module}, function->written_result);
    if (!check_constant_type(program, function) ||
        !check_forms(program, function->module, function->body))
        return false;
    check_body(program, function);
    bool is_typed = program->session.error_count == earlier_errors;
    for (size_t i = 0; is_typed && i < function->expressions.count; i++)
        is_typed = ty_is_primitive(function->expressions.items[i]->type);
    if (!is_typed)
        return false;
    const Expr *division = evaluate_expr(program, function->body, (TyList){0}, &constant->bits);
    if (division)
        site_error(&program->session, division->site, "division by zero in the constant `%s`",
                   function->name.text);
    return !division;
}

const Ty *resolve_constant(Program *program, Constant *constant, Site use)
{
    const Function *function = constant->function;
    if (constant->resolution == RESOLUTION_STARTED) {
        site_error(&program->session, use,
                   "constant `%s` is defined in terms of itself, in a cycle", function->name.text);
    } else if (constant->resolution == RESOLUTION_WAITING) {
        size_t levels = LEVELS_PER_ITEM + function->body->height;
        constant->resolution = RESOLUTION_STARTED;
        constant->type = program->types.error;
        if (enter_resolution(program, levels, use)) {
            if (compute_constant(program, constant))
                constant->type = function->result;
            program->resolution_depth -= levels;
        }
    }
    constant->resolution = RESOLUTION_DONE;
    return constant->type;
}
