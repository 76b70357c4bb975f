/* The table of the affine dialect, with its syntax and verifiers. */
#include "dialect/affine/hooks.h"
#include "dialect/arith/arith.h"
#include "ir/printer.h"

/* ---- affine.apply, affine.min and affine.max ---- */

static bool parse_application(Parser *parser, OpDraft *draft)
{
    const Type *index = type_index(parser_context(parser));
    const Attr *attr;
    OperandNames names = {0};
    Location start = parser_location(parser);
    if (!parse_attr(parser, &attr))
        return false;
    if (attr->kind != ATTR_AFFINE_MAP)
        return parser_fail(parser, start, "invalid kind of attribute specified");
    draft_add_attr(draft, "map", attr);
    AffineMap map = attr_map(attr);
    for (size_t i = 0; i < (draft->info->def == AFFINE_APPLY ? map.results.count : 1); i++)
        draft_add_results(draft, TYPES(index));

    if (!parse_operands_in(parser, "(", ")", &names))
        return false;
    size_t dim_count = names.count;
    if ((parser_at(parser, "[") && !parse_operands_in(parser, "[", "]", &names)) ||
        !resolve_operands_as(draft, names, index) || !parse_attr_dict(parser, draft))
        return false;

    if (draft->info->def == AFFINE_APPLY &&
        (map.dim_count != dim_count || map.symbol_count != names.count - dim_count))
        return parser_fail(parser, draft->location, "dimension or symbol index mismatch");
    return true;
}

static void print_application(Printer *printer, const Op *op)
{
    size_t dim_count = op_map(op).dim_count;
    print_text(printer, " ");
    print_attr(printer, op_attr(op, "map"));
    print_text(printer, "(");
    print_values(printer, values_slice(op_operands(op), 0, dim_count));
    print_text(printer, ")");
    if (op->operand_count > dim_count) {
        print_text(printer, "[");
        print_values(printer, values_drop(op_operands(op), dim_count));
        print_text(printer, "]");
    }
    print_attr_dict(printer, op, "map");
}

static bool verify_operand_count(const Op *op)
{
    return op->operand_count == op_map(op).dim_count + op_map(op).symbol_count ||
           op_fail(op, "operand count and affine map dimension and symbol count must match");
}

static bool verify_apply(const Op *op)
{
    return verify_operand_count(op) &&
           (op_map(op).results.count == 1 || op_fail(op, "mapping must produce one value"));
}

static bool verify_extremum(const Op *op)
{
    return verify_operand_count(op) &&
           (op_map(op).results.count != 0 || op_fail(op, "affine map expect at least one result"));
}

Value *build_affine(Rewriter *rw, const OpDef *def, AffineMap map, Values operands)
{
    Op *op = build_op(rw, def, .operands = operands, .results = TYPES(type_index(rw->context)),
                      .attrs = ATTRS({"map", attr_affine_map(rw->context, map)}));
    return op_result(op, 0);
}

/* ---- affine.delinearize_index ---- */

static bool parse_delinearize(Parser *parser, OpDraft *draft)
{
    OperandNames names = {0};
    OperandName linear;
    const Attr *basis;
    TypeList types;
    if (!parse_operand(parser, &linear))
        return false;
    vec_push_in(parser_arena(parser), &names, linear);
    if (!parse_token(parser, "into") || !parse_mixed_list(parser, "()", &names, &basis) ||
        !parse_attr_dict(parser, draft) || !parse_token(parser, ":") ||
        !parse_types(parser, &types))
        return false;
    draft_add_attr(draft, "static_basis", basis);
    draft_add_results(draft, types);
    return resolve_operands_as(draft, names, type_index(parser_context(parser)));
}

static void print_delinearize(Printer *printer, const Op *op)
{
    print_text(printer, " ");
    print_value(printer, op_operand(op, 0));
    print_text(printer, " into ");
    print_mixed_list(printer, "()", op_mixed_list(op, "static_basis", "dynamic_basis"));
    print_attr_dict(printer, op, "static_basis");
    print_text(printer, " : ");
    print_value_types(printer, op_results(op));
}

static bool verify_delinearize(const Op *op)
{
    IntList basis = op_ints_attr(op, "static_basis");
    if (op->result_count == 0 ||
        (op->result_count != basis.count && op->result_count != basis.count + 1))
        return op_fail(op,
                       "should return an index for each basis element and up to one extra index");
    if (count_dynamic(basis) != op->operand_count - 1)
        return op_fail(op, "mismatch between dynamic and static basis (kDynamic marker but no "
                           "corresponding dynamic "
                           "basis entry) -- this can only happen due to an incorrect fold/rewrite");
    for (size_t i = 0; i < basis.count; i++)
        if (basis.items[i] <= 0 && basis.items[i] != DYNAMIC)
            return op_fail(op, "no basis element may be statically non-positive");
    return true;
}

MixedList delinearize_inner_basis(const Op *op)
{
    MixedList basis = op_mixed_list(op, "static_basis", "dynamic_basis");
    return basis.count == op->result_count ? (MixedList){basis.items + 1, basis.count - 1} : basis;
}

Op *build_delinearize(Rewriter *rw, Value *linear, MixedList basis)
{
    ValueVec operands = {0};
    TypeVec types = {0};
    vec_push(&operands, linear);
    mixed_list_fold(rw->context, &basis, 1);
    const Attr *statics = mixed_list_split(rw->context, basis, &operands);
    while (types.count < basis.count)
        vec_push(&types, linear->type);
    Op *op =
        build_op(rw, AFFINE_DELINEARIZE_INDEX, .operands = VALUES_IN(operands),
                 .results = LIST_OF(TypeList, types), .attrs = ATTRS({"static_basis", statics}));
    vec_free(&operands);
    vec_free(&types);
    return op;
}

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

static bool has_safe_divisors(const Op *op)
{
    AffineExprList results = op_map(op).results;
    for (size_t i = 0; i < results.count; i++)
        if (divides_by_variable(results.items[i]))
            return false;
    return true;
}

static bool has_constant_basis(const Op *op)
{
    MixedList basis = delinearize_inner_basis(op);
    for (size_t i = 0; i < basis.count; i++)
        if (basis.items[i].value)
            return false;
    return true;
}

/* ---- The table ---- */

#define MAP_APPLICATION                                                                           \
    .results = "result: index", .attrs = "map: affine_map", .traits = NO_EFFECTS,                 \
    .is_speculatable = has_safe_divisors, .parse = parse_application, .print = print_application, \
    .fold = affine_fold_map

#define OPS_FILE "dialect/affine/ops.def"
#include "ir/define_ops.h"

const Dialect affine_dialect = {
    .name = "affine",
    .dependencies = (const Dialect *const[]){&arith_dialect, NULL},
    .ops = ops,
    .op_patterns = (const Pattern *const[]){affine_patterns, NULL},
    .materialize_constant = arith_materialize,
};
