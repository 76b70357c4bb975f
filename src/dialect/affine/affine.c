/* The table of the affine dialect. */
#include "dialect/affine/hooks.h"
#include "dialect/arith/arith.h"
#include "dialect/ub/ub.h"

/* ---- Running early. MLIR holds these ops pure, but a divisor may be 0 where the program would not
 * have divided. ---- */

static bool divides_by_variable(const AffineExpr *expr)
{
    if (!expr->left)
        return false;
    bool divides = expr->kind != AFFINE_ADD && expr->kind != AFFINE_MUL;
    return (divides && expr->right->kind != AFFINE_CONSTANT) || divides_by_variable(expr->left) ||
           divides_by_variable(expr->right);
}

static bool has_variable_divisor(const Attr *attr)
{
    for (size_t i = 0; i < attr->expressions.count; i++)
        if (divides_by_variable(attr->expressions.items[i]))
            return true;
    return false;
}

bool affine_may_divide_by_zero(const Op *op)
{
    if (op_is(op, AFFINE_DELINEARIZE_INDEX)) {
        MixedList basis = inner_basis(op);
        for (size_t i = 0; i < basis.count; i++)
            if (basis.items[i].value)
                return true;
    }
    for (size_t i = 0; i < op->attrs->entries.count; i++)
        if (has_variable_divisor(op->attrs->entries.items[i].value))
            return true;
    return false;
}

static bool has_safe_divisors(const Op *op)
{
    return !affine_may_divide_by_zero(op);
}

/* With any other step, the counter might jump over the largest index and go on for ever. */
static bool for_terminates(const Op *op)
{
    return op_int_attr(op, "step") == 1 && has_safe_divisors(op);
}

/* ---- Constraints ---- */

static bool is_set(const Attr *attr)
{
    return attr->kind == ATTR_AFFINE_SET;
}

static bool is_flag(const Attr *attr)
{
    return attr->kind == ATTR_UNIT || (attr->kind == ATTR_INTEGER && type_is_bool(attr->type));
}

static bool is_i32_elements(const Attr *attr)
{
    return attr->kind == ATTR_DENSE && attr->type->element == type_i32(attr->context);
}

static bool holds_atomic_kinds(const Attr *attr)
{
    for (size_t i = 0; i < attr->elements.count; i++) {
        const Attr *kind = attr->elements.items[i];
        if (kind->kind != ATTR_INTEGER || kind->type != type_i64(attr->context) ||
            (uint64_t)attr_int(kind) > ATOMIC_XORI)
            return false;
    }
    return true;
}

static const AttrConstraint attr_constraints[] = {
    {"integer_set", "IntegerSet attribute", .holds = is_set},
    {"flag", "unit attribute", .holds = is_flag},
    {"i32_elements", "32-bit signless integer elements attribute", .holds = is_i32_elements},
    {"reductions", "Reduction ops", SYNTAX_ARRAY, .holds = holds_atomic_kinds},
    {0},
};

static bool has_lanes(const Type *type)
{
    return type->kind == TYPE_VECTOR && type->shape.count != 0;
}

static const TypeConstraint type_constraints[] = {
    {"lanes", "vector of any type values", .holds = has_lanes},
    {0},
};

/* ---- The table ---- */

#define MAP_APPLICATION                                                           \
    .results = "result: index", .attrs = "map: affine_map", .traits = NO_EFFECTS, \
    .is_speculatable = has_safe_divisors, .parse = affine_parse_application,      \
    .print = affine_print_application, .fold = affine_fold_map

#define MAPPED_ACCESS                                                                       \
    .attrs = "map: affine_map", .parse = affine_parse_access, .print = affine_print_access, \
    .verify = affine_verify_access, IMPLEMENTS(MEMORY_ACCESS(.describe = affine_describe_access))

#define OPS_FILE "dialect/affine/ops.def"
#include "ir/define_ops.h"

const Dialect affine_dialect = {
    .name = "affine",
    .dependencies = (const Dialect *const[]){&arith_dialect, &ub_dialect, NULL},
    .ops = ops,
    .type_constraints = type_constraints,
    .attr_constraints = attr_constraints,
    .op_patterns = (const Pattern *const[]){affine_patterns, affine_index_patterns,
                                            affine_flow_patterns, NULL},
    .materialize_constant = arith_materialize,
};
