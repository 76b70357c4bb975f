/* The ops that split a structured op, and that choose sizes for doing so. */
#include "dialect/affine/affine.h"
#include "dialect/linalg/linalg.h"
#include "rewrites/linalg/tiling/split.h"
#include "transform/extensions/structured/sizes.h"
#include "transform/extensions/structured/structured.h"
#include "transform/interpreter/syntax.h"

static Outcome check_dimension(Interp *interp, const Op *self, const Op *target)
{
    int64_t dimension = op_int_attr(self, "dimension");
    if ((uint64_t)dimension < OP_INTERFACE(target, Tiling)->loop_count(target))
        return OUTCOME_SUCCESS;
    return fail_at_target(interp, self, target,
                          arena_format(interp_arena(interp),
                                       "dimension %lld does not exist in target op",
                                       (long long)dimension));
}

/* ---- split ---- */

static bool parse_split(Parser *parser, OpDraft *draft)
{
    OperandNames operands = {0};
    int64_t point = DYNAMIC;
    const Type *types[2];
    if (!parse_one_operand(parser, &operands) || !parse_token(parser, "after") ||
        !(parser_at_prefix(parser, '%') ? parse_one_operand(parser, &operands)
                                        : parse_integer(parser, &point)) ||
        !parse_attr_dict(parser, draft) || !parse_colon_type(parser, &types[0]) ||
        (operands.count == 2 && !(parse_token(parser, ",") && parse_type(parser, &types[1]))))
        return false;
    draft_add_attr(draft, "static_chunk_sizes", attr_i64(parser_context(parser), point));
    draft_add_results(draft, TYPES(types[0]));
    return resolve_operands(draft, operands, (TypeList){types, operands.count});
}

static void print_split(Printer *printer, const Op *op)
{
    print_text(printer, " ");
    print_value(printer, op_operand(op, 0));
    print_text(printer, " after ");
    if (op->operand_count == 2)
        print_value(printer, op_operand(op, 1));
    else
        print_int(printer, op_int_attr(op, "static_chunk_sizes"));
    print_text(printer, " ");
    print_attr_dict(printer, op, "static_chunk_sizes");
    print_text(printer, " : ");
    print_value_types(printer, op_operands(op));
}

static bool verify_split(const Op *op)
{
    return (op_int_attr(op, "static_chunk_sizes") == DYNAMIC) == (op->operand_count == 2) ||
           op_fail(op, "expects either a dynamic or a static split point to be provided");
}

/* One for each target; or with `multiway`, any number. */
static Outcome resolve_points(Interp *interp, const Op *self, MixedList *points)
{
    size_t targets = interp_operand(interp, self, 0).count;
    if (self->operand_count == 1) {
        *points = mixed_list_filled(interp_context(interp), targets,
                                    op_int_attr(self, "static_chunk_sizes"));
        return OUTCOME_SUCCESS;
    }
    const Value *handle = op_operand(self, 1);
    EntityList held = interp_get(interp, handle);
    Mixed *items = ARENA_ARRAY(interp_arena(interp), Mixed, held.count);
    *points = (MixedList){items, held.count};
    for (size_t i = 0; i < held.count; i++)
        if (!entity_size(handle, held.items[i], &items[i]))
            return fail_silenceably(interp, self,
                                    "expected dynamic split point handle to point to a "
                                    "single-result index-typed op");
    if (held.count == targets || op_has_attr(self, "multiway"))
        return OUTCOME_SUCCESS;
    return fail_definitely(interp, self,
                           "expected the dynamic split point handle to point to as many operations "
                           "(%zu) as the target handle (%zu)",
                           held.count, targets);
}

static Outcome split_target(Interp *interp, const Op *self, Op *target, Mixed point,
                            SplitParts *parts)
{
    *parts = (SplitParts){0};
    if (!op_is_structured(target) || op_is_erased(target))
        return fail_at_target(interp, self, target, "only applies to structured ops");
    if (check_dimension(interp, self, target) != OUTCOME_SUCCESS)
        return OUTCOME_SILENCEABLE;
    bool applied = split_structured(interp_editor(interp), target,
                                    (size_t)op_int_attr(self, "dimension"), point, parts);
    if (applied)
        interp_add_op(interp, self, 0, parts->first);
    return conclude_rewrite(interp, self, target, applied, "failed to split");
}

static Outcome split_repeatedly(Interp *interp, const Op *self, Op *rest, MixedList lengths)
{
    for (size_t i = 0; i < lengths.count && rest; i++) {
        SplitParts parts;
        if (split_target(interp, self, rest, lengths.items[i], &parts) != OUTCOME_SUCCESS)
            return OUTCOME_SILENCEABLE;
        rest = parts.second;
    }
    if (rest)
        interp_add_op(interp, self, 0, rest);
    return OUTCOME_SUCCESS;
}

/* The result has all the first parts, and then all the second. */
static Outcome split_each(Interp *interp, const Op *self, EntityList targets, MixedList points)
{
    EntityVec seconds = {0};
    const Op *unsplit = NULL;
    for (size_t i = 0; i < targets.count; i++) {
        SplitParts parts;
        if (split_target(interp, self, targets.items[i].op, points.items[i], &parts) !=
            OUTCOME_SUCCESS)
            return OUTCOME_SILENCEABLE;
        if (parts.second)
            vec_push_in(interp_arena(interp), &seconds, (Entity){.op = parts.second});
        else if (!unsplit)
            unsplit = parts.first;
    }
    interp_add_all(interp, op_result(self, 0), LIST_OF(EntityList, seconds));
    if (!unsplit || seconds.count == 0)
        return OUTCOME_SUCCESS;
    fail_silenceably(interp, self,
                     "splitting does not produce the second part for a subset of targets");
    failure_note(interp, op_place(unsplit), "first target with no second part");
    return OUTCOME_SILENCEABLE;
}

static Outcome apply_split(Interp *interp, const Op *self)
{
    EntityList targets = interp_operand(interp, self, 0);
    bool is_multiway = op_has_attr(self, "multiway");
    if (is_multiway && targets.count != 1)
        return fail_silenceably(
            interp, self, "requires exactly one target when multiway split is enabled (got %zu)",
            targets.count);
    MixedList points;
    Outcome outcome = resolve_points(interp, self, &points);
    if (outcome != OUTCOME_SUCCESS)
        return outcome;
    return is_multiway ? split_repeatedly(interp, self, targets.items[0].op, points)
                       : split_each(interp, self, targets, points);
}

/* ---- Sizes. All results have one type, which is written once. ---- */

static bool parse_size_results(Parser *parser, OpDraft *draft)
{
    OperandNames operands = {0};
    const Type *type;
    if (!parse_one_operand(parser, &operands) || !parse_attr_dict(parser, draft) ||
        !parse_token(parser, ":"))
        return false;
    Location location = parser_location(parser);
    if (!parse_type_of_kind(parser, TYPE_FUNCTION, &type))
        return false;
    if (type->members.count != 1 || type->results.count != 1)
        return parser_fail(parser, location,
                           "expects a trailing functional type with one argument and one result");
    for (size_t i = 0; i < draft->info->schema->parts[PART_RESULT].count; i++)
        draft_add_results(draft, type->results);
    return resolve_operands(draft, operands, type->members);
}

static void print_size_results(Printer *printer, const Op *op)
{
    print_text(printer, " ");
    print_value(printer, op_operand(op, 0));
    print_attr_dict(printer, op, NULL);
    print_text(printer, " : ");
    print_functional_type(printer, TYPES(op_operand(op, 0)->type), TYPES(op_result_type(op)));
}

static bool verify_size_results(const Op *op)
{
    for (size_t i = 1; i < op->result_count; i++)
        if (op_result(op, i)->type != op_result_type(op))
            return op_fail(op, "expects all results type to be the same");
    return handle_kind(op_result_type(op)) != HANDLE_VALUES ||
           op_fail(op, "expects the results to be parameters or op handles");
}

static bool yields_params(const Op *self)
{
    return handle_kind(op_result_type(self)) == HANDLE_PARAMS;
}

/* Checks what both ops need, and builds the trip count of the loop before the target. */
static Outcome build_range(Interp *interp, const Op *self, Op *target, Mixed *range)
{
    const Tiling *tiling = OP_INTERFACE(target, Tiling);
    size_t loop = (size_t)op_int_attr(self, "dimension");
    const Attr *divisor = op_find_attr(self, "divisor");
    int64_t size = op_int_attr(self, "target_size"), unit = divisor ? attr_int(divisor) : 1;
    *range = mixed_int(0);
    if (check_dimension(interp, self, target) != OUTCOME_SUCCESS)
        return OUTCOME_SILENCEABLE;
    if (MIN(size, unit) < 1 || MAX(size, unit) > INT32_MAX)
        return fail_silenceably(interp, self, "expected sizes from 1 to %d", INT32_MAX);
    rewriter_before(interp_rewriter(interp), target);
    *range = yields_params(self)
                 ? mixed_int(tiling->static_range(target, loop))
                 : tiling->build_domain(interp_rewriter(interp), target).items[loop];
    if (!mixed_is(*range, DYNAMIC))
        return OUTCOME_SUCCESS;
    return fail_at_target(interp, self, target,
                          "cannot compute parametric tile sizes for dynamically shaped payload op");
}

static void add_size(Interp *interp, const Op *self, size_t result, Mixed size)
{
    Context *context = interp_context(interp);
    Entity entity;
    if (yields_params(self)) {
        const Type *type = op_result_type(self)->element;
        entity.param = attr_integer(type ? type : type_i64(context), size.constant);
    } else {
        /* Each size needs an op of its own, even one that is a constant. */
        AffineMap same = {0, 1, AFFINE_EXPRS(affine_symbol(context, 0))};
        entity.op = value_op(
            build_composed_affine(interp_rewriter(interp), AFFINE_APPLY, same, MIXED(size)));
    }
    interp_add(interp, op_result(self, result), entity);
}

static Outcome apply_multitile_sizes(Interp *interp, const Op *self, Op *target)
{
    Mixed range;
    int64_t divisor = op_int_attr(self, "divisor");
    if (!op_is_structured(target))
        return fail_on_wrong_op(interp, self, target);
    if (build_range(interp, self, target, &range) != OUTCOME_SUCCESS)
        return OUTCOME_SILENCEABLE;
    if (yields_params(self) && range.constant % divisor != 0)
        return fail_silenceably(interp, self, "failed to compute multi-size tiling sizes");
    TwoSizes sizes =
        build_two_sizes(interp_rewriter(interp), range, op_int_attr(self, "target_size"), divisor);
    add_size(interp, self, 0, sizes.low);
    add_size(interp, self, 1, sizes.high);
    add_size(interp, self, 2, sizes.split);
    return OUTCOME_SUCCESS;
}

static Outcome apply_continuous_tile_sizes(Interp *interp, const Op *self)
{
    EntityList targets = interp_operand(interp, self, 0);
    Mixed range;
    if (targets.count != 1)
        return fail_silenceably(interp, self, "requires exactly one target (got %zu)",
                                targets.count);
    if (!op_is_structured(targets.items[0].op))
        return fail_definitely(interp, self, "expected Linalg Op");
    if (build_range(interp, self, targets.items[0].op, &range) != OUTCOME_SUCCESS)
        return OUTCOME_SILENCEABLE;
    MixedVec sizes = {0}, chunks = {0};
    build_falling_sizes(interp_rewriter(interp), range, op_int_attr(self, "target_size"), &sizes,
                        &chunks);
    for (size_t i = 0; i < sizes.count; i++) {
        if (yields_params(self))
            add_size(interp, self, 0, sizes.items[i]);
        else
            interp_add_op(interp, self, 0,
                          value_op(build_mixed(interp_rewriter(interp), sizes.items[i])));
        add_size(interp, self, 1, chunks.items[i]);
    }
    vec_free(&sizes);
    vec_free(&chunks);
    return OUTCOME_SUCCESS;
}

#define SIZE_RESULTS                                                                          \
    .name_result = name_after_part, .parse = parse_size_results, .print = print_size_results, \
    .verify = verify_size_results

#define OPS_FILE "transform/extensions/structured/split_ops.def"
#include "ir/define_ops.h"

const Dialect split_extension = {TRANSFORM_EXTENSION, .ops = ops};
