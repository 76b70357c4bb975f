/* The ops that pad the operands of structured ops, and that hoist the pads. */
#include "dialect/arith/constants.h"
#include "dialect/bufferization/bufferization.h"
#include "dialect/scf/scf.h"
#include "dialect/tensor/tensor.h"
#include "dialect/ub/ub.h"
#include "ir/permutation.h"
#include "ir/shapes.h"
#include "rewrites/linalg/layout/extra_iterations.h"
#include "rewrites/linalg/layout/layout.h"
#include "transform/extensions/structured/tiling_ops.h"
#include "transform/interpreter/dialect.h"
#include "transform/interpreter/syntax.h"

/* ---- Syntax: `%target keyword [4, %size] flag` ---- */

static const SizeClause multiples_clause = {"pad_to_multiple_of", "static_pad_to_multiple_of",
                                            "pad_to_multiple_of", NULL};
static const SizeClause sizes_clause = {"padding_sizes", "static_padding_sizes", "padding_sizes",
                                        NULL};

static bool parse_options(Parser *parser, OpDraft *draft, OperandNames operands, SizeClause clause,
                          const char *flag)
{
    if (accept_token(parser, clause.keyword) &&
        !parse_sizes(parser, draft, &operands, clause.statics))
        return false;
    if (accept_token(parser, flag))
        draft_add_attr(draft, flag, attr_unit(parser_context(parser)));
    return parse_functional_tail(parser, draft, operands);
}

static void print_options(Printer *printer, const Op *op, SizeClause clause, const char *flag)
{
    if (op_ints_attr(op, clause.statics).count != 0) {
        print_text(printer, " ");
        print_text(printer, clause.keyword);
        print_text(printer, " ");
        print_mixed_list(printer, "[]", op_mixed_list(op, clause.statics, clause.dynamics));
    }
    if (op_has_attr(op, flag)) {
        print_text(printer, " ");
        print_text(printer, flag);
    }
}

static bool parse_pad(Parser *parser, OpDraft *draft)
{
    OperandNames operands = {0};
    return parse_one_operand(parser, &operands) &&
           parse_options(parser, draft, operands, multiples_clause, "use_prescribed_tensor_shapes");
}

static void print_pad(Printer *printer, const Op *op)
{
    print_source(printer, op);
    print_options(printer, op, multiples_clause, "use_prescribed_tensor_shapes");
    print_functional_tail(printer, op, "static_pad_to_multiple_of use_prescribed_tensor_shapes");
}

static bool parse_pad_loops(Parser *parser, OpDraft *draft)
{
    OperandNames operands = {0};
    return parse_one_operand(parser, &operands) && parse_token(parser, "to") &&
           parse_options(parser, draft, operands, sizes_clause, "pad_to_multiple_of");
}

static void print_pad_loops(Printer *printer, const Op *op)
{
    print_source(printer, op);
    print_text(printer, " to");
    print_options(printer, op, sizes_clause, "pad_to_multiple_of");
    print_functional_tail(printer, op, "static_padding_sizes pad_to_multiple_of");
}

/* ---- Checks ---- */

static const OpDef *copy_back_of(const Op *self)
{
    const char *name = op_string_attr(self, "copy_back_op");
    return strcmp(name, BUFFERIZATION_MATERIALIZE->name) == 0 ? BUFFERIZATION_MATERIALIZE
           : strcmp(name, LINALG_COPY->name) == 0             ? LINALG_COPY
                                                              : NULL;
}

static bool verify_pad(const Op *op)
{
    const Attr *flags = op_attr(op, "nofold_flags"), *loops = op_attr(op, "padding_dimensions");
    const Attr *transposes = op_attr(op, "transpose_paddings");
    size_t multiples = op_ints_attr(op, multiples_clause.statics).count;
    for (size_t i = 0; i < flags->elements.count; i++)
        if ((uint64_t)attr_int(flags->elements.items[i]) > 1)
            return op_fail(op, "expects nofold_flags to contain booleans (0/1), found %s",
                           attr_text(flags));
    for (size_t i = 0; i < loops->elements.count; i++)
        if (attr_int(loops->elements.items[i]) < 0)
            return op_fail(op, "expects padding_dimensions to contain positive integers, found %s",
                           attr_text(loops));
    if (multiples != 0 && multiples != loops->elements.count)
        return op_fail(op, "expects as many multiples as padding_dimensions");
    for (size_t i = 0; i < transposes->elements.count; i++)
        if (!is_permutation(listed_ints(transposes->elements.items[i])))
            return op_fail(op, "expects transpose_paddings to be a permutation, found %s",
                           attr_text(transposes->elements.items[i]));
    if (!copy_back_of(op) && strcmp(op_string_attr(op, "copy_back_op"), "none") != 0)
        return op_fail(op, "invalid copy_back_op");
    return verify_size_clause(op, multiples_clause);
}

static bool verify_pad_loops(const Op *op)
{
    return verify_size_clause(op, sizes_clause);
}

/* ---- Padding ---- */

/* A string stands for the number that it spells. NULL if it spells none of that type. */
static const Attr *parse_padding(const Attr *string, const Type *type)
{
    Context *context = type->context;
    DiagSink ignored = {0};
    DiagSink *sink = context_redirect_sink(context, &ignored);
    const char *typed =
        arena_format(context_arena(context), "%s : %s", string->text.data, type_text(type));
    const Attr *value = parse_attr_text(context, str(typed));
    if (!value)
        value = parse_attr_text(context, string->text);
    context_redirect_sink(context, sink);
    diag_sink_clear(&ignored);
    return value && value->type == type && value->kind != ATTR_STRING ? value : NULL;
}

static Outcome resolve_padding(Interp *interp, const Op *self, const Op *target, const Type *type,
                               const Attr **value)
{
    const Attr *given = *value;
    bool is_string = given->kind == ATTR_STRING;
    if (is_string)
        *value = parse_padding(given, type);
    if (attr_is_poison(given) || (*value && (*value)->type == type && zero_attr(type) &&
                                  (is_string || given->kind == zero_attr(type)->kind)))
        return OUTCOME_SUCCESS;
    if (!is_string && (!given->type || given->kind == ATTR_TYPE))
        return fail_definitely(interp, self,
                               "'%s' op expects padding values to be typed attributes or poison",
                               op_name(self));
    fail_definitely(interp, self, "'%s' op expects a padding %s '%s', got %s", op_name(self),
                    is_string ? "that parses to" : "value of type", type_text(type),
                    attr_text(given));
    failure_note(interp, op_place(target), "when applied to this op");
    return OUTCOME_DEFINITE;
}

/* Without any, each operand is padded with zeros. */
static Outcome resolve_values(Interp *interp, const Op *self, const Op *target, AttrList *values)
{
    AttrList given = op_attr(self, "padding_values")->elements;
    const Attr **items = ARENA_ARRAY(interp_arena(interp), const Attr *, target->operand_count);
    *values = given.count == 0 ? zero_padding(target) : (AttrList){items, target->operand_count};
    Outcome outcome = OUTCOME_SUCCESS;
    for (size_t i = 0; i < MIN(given.count, values->count) && outcome == OUTCOME_SUCCESS; i++) {
        items[i] = given.items[i];
        outcome = resolve_padding(interp, self, target, type_scalar(op_operand(target, i)->type),
                                  &items[i]);
    }
    return outcome;
}

/* `loops` says which loop each size is for. Those that the target lacks are ignored. */
static Outcome pad_target(Interp *interp, const Op *self, Op *target, PadOptions options,
                          IntList loops)
{
    if (!op_is_structured(target))
        return fail_at_target(interp, self, target,
                              !options.pads_all ? "expected LinalgOp target"
                              : OP_INTERFACE(target, Tiling)
                                  ? "only IndexingMapOpInterface ops supported atm"
                                  : "expected TilingInterface target");
    Outcome outcome = resolve_values(interp, self, target, &options.values);
    if (outcome != OUTCOME_SUCCESS)
        return outcome;
    size_t count = structured_loop_count(target);
    int64_t *sizes = ARENA_ARRAY(interp_arena(interp), int64_t, count);
    for (size_t i = 0; i < loops.count; i++)
        if ((size_t)loops.items[i] < count)
            sizes[loops.items[i]] = i < options.sizes.count ? options.sizes.items[i] : 1;
    options.sizes = (IntList){sizes, count};
    PaddedOp padded = {0};
    bool applied = pad_structured(interp_editor(interp), target, options, &padded);
    for (size_t i = 0; i < padded.pads.count; i++)
        interp_add_op(interp, self, 1, padded.pads.items[i]);
    for (size_t i = 0; i < padded.copies.count; i++)
        interp_add_op(interp, self, 2, padded.copies.items[i]);
    return conclude_with(interp, self, target, applied ? padded.op : NULL, "failed to pad op");
}

static Outcome resolve_constants(Interp *interp, const Op *self, SizeClause clause, int64_t least,
                                 IntList *constants)
{
    MixedList sizes = {0};
    Outcome outcome = resolve_size_clause(interp, self, clause, &sizes);
    if (outcome == OUTCOME_SUCCESS)
        outcome = require_constant_sizes(interp, self, sizes, constants);
    return outcome == OUTCOME_SUCCESS ? require_sizes_from(interp, self, sizes, least) : outcome;
}

static Outcome pad_targets(Interp *interp, const Op *self, PadOptions options, IntList loops)
{
    EntityList targets = interp_operand(interp, self, 0);
    Outcome outcome = OUTCOME_SUCCESS;
    for (size_t i = 0; i < targets.count && outcome == OUTCOME_SUCCESS; i++)
        outcome = pad_target(interp, self, targets.items[i].op, options, loops);
    return outcome;
}

static Outcome apply_pad(Interp *interp, const Op *self)
{
    PadOptions options = {
        op_has_attr(self, "use_prescribed_tensor_shapes") ? PAD_EACH_TO_MULTIPLE : PAD_TO_CEILING,
        .nofold = listed_ints(op_attr(self, "nofold_flags")),
        .copy_back = copy_back_of(self),
    };
    Outcome outcome = resolve_constants(interp, self, multiples_clause, 1, &options.sizes);
    if (outcome != OUTCOME_SUCCESS)
        return outcome;
    return pad_targets(interp, self, options, listed_ints(op_attr(self, "padding_dimensions")));
}

static Outcome apply_pad_loops(Interp *interp, const Op *self)
{
    PadOptions options = {op_has_attr(self, "pad_to_multiple_of") ? PAD_TO_MULTIPLE : PAD_TO_SIZE,
                          .pads_all = true};
    Outcome outcome = resolve_constants(interp, self, sizes_clause, 0, &options.sizes);
    if (outcome != OUTCOME_SUCCESS)
        return outcome;
    return pad_targets(interp, self, options,
                       identity_permutation(interp_context(interp), options.sizes.count));
}

/* ---- Hoisting ---- */

static bool verify_hoist(const Op *op)
{
    IntList transpose = op_ints_attr(op, "transpose");
    if (is_permutation(transpose))
        return true;
    const char *text = attr_text(op_attr(op, "transpose")) + strlen("array<i64: ");
    return op_fail(op, "expects transpose to be a permutation, found %.*s", (int)strlen(text) - 1,
                   text);
}

static Outcome apply_hoist(Interp *interp, const Op *self, Op *target)
{
    if (!op_is(target, TENSOR_PAD))
        return fail_on_wrong_op(interp, self, target);
    LoopEditor *editor = interp_editor(interp);
    Op *outer = target;
    for (int64_t i = op_int_attr(self, "num_loops"); i > 0 && op_is(op_parent(outer), SCF_FOR); i--)
        outer = op_parent(outer);
    HoistedPad hoisted = {0};
    bool applied =
        outer == target
            ? refuse(editor, target, "there is no `scf.for` directly around this to hoist it from")
            : hoist_pad(editor, target, outer, op_ints_attr(self, "transpose"), true, &hoisted);
    return conclude_with(interp, self, target, applied ? hoisted.pad : NULL,
                         failed_to_apply(interp, self));
}

static Outcome apply_packing_nest(Interp *interp, const Op *self)
{
    EntityList pads = interp_operand(interp, self, 0), loops = interp_operand(interp, self, 1);
    if (pads.count != 1 || loops.count != 1)
        return fail_definitely(interp, self,
                               "requires exactly one target and one loop handle (got %zu and %zu)",
                               pads.count, loops.count);
    Op *pad = pads.items[0].op, *loop = loops.items[0].op;
    if (!op_is(pad, TENSOR_PAD) || !op_is(loop, SCF_FOR))
        return fail_definitely(interp, self, "requires exactly 2 non-null handles");
    HoistedPad hoisted = {0};
    bool applied = hoist_pad(interp_editor(interp), pad, loop, op_ints_attr(self, "transpose"),
                             false, &hoisted);
    return conclude_with(interp, self, pad, applied ? hoisted.nest : NULL,
                         "could not build packing loop nest");
}

#define OPS_FILE "transform/extensions/structured/padding_ops.def"
#include "ir/define_ops.h"

const Dialect padding_extension = {TRANSFORM_EXTENSION, .ops = ops};
