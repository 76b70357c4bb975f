/* The ops that tile. */
#include "transform/extensions/structured/tiling_ops.h"

#include "dialect/affine/affine.h"
#include "dialect/linalg/linalg.h"
#include "dialect/memref/memref.h"
#include "dialect/scf/scf.h"
#include "dialect/tensor/tensor.h"
#include "transform/interpreter/dialect.h"
#include "transform/interpreter/syntax.h"

const Dialect *const tiling_dependencies[] = {&transform_dialect, &scf_dialect, &linalg_dialect,
                                              NULL};

static void free_extents(void *extents)
{
    map_free(extents);
    free(extents);
}

Map *tiled_extents(Interp *interp)
{
    static const StateKind kind = {"the sizes of tiled tensors", .destroy = free_extents};
    if (!interp_find_state(interp, &kind))
        interp_attach_state(interp, &kind, xcalloc(1, sizeof(Map)));
    return interp_find_state(interp, &kind);
}

void add_tiled_loops(Interp *interp, const Op *self, TiledLoops tiled)
{
    interp_add_op(interp, self, 0, tiled.op);
    for (size_t i = 0; i < tiled.loops.count && 1 + i < self->result_count; i++)
        interp_add_op(interp, self, 1 + i, tiled.loops.items[i]);
}

static Outcome tile_target(Interp *interp, const Op *self, Op *target, TilingOptions options)
{
    TiledLoops tiled;
    options.extents = tiled_extents(interp);
    bool applied = tile_op(interp_editor(interp), target, options, &tiled);
    if (applied)
        add_tiled_loops(interp, self, tiled);
    return conclude_rewrite(interp, self, target, applied, "failed to tile");
}

size_t count_tiled_loops(IntList sizes)
{
    size_t count = 0;
    for (size_t i = 0; i < sizes.count; i++)
        count += sizes.items[i] != 0;
    return count;
}

/* ---- Clauses ---- */

typedef struct ClauseDraft {
    bool is_given;
    OperandNames dynamics, packed;
} ClauseDraft;

static bool parse_clause(Parser *parser, OpDraft *draft, SizeClause clause, ClauseDraft *read)
{
    if (read->is_given)
        return fail_on_repeated_clause(parser, draft->location, clause.keyword);
    read->is_given = true;
    if (clause.packed && accept_token(parser, "*"))
        return parse_token(parser, "(") && parse_one_operand(parser, &read->packed) &&
               parse_token(parser, ")");
    return parse_sizes(parser, draft, &read->dynamics, clause.statics);
}

static void append_segment(Parser *parser, OperandNames part, OperandNames *all, IntVec *segments)
{
    for (size_t i = 0; i < part.count; i++)
        vec_push_in(parser_arena(parser), all, part.items[i]);
    vec_push_in(parser_arena(parser), segments, (int64_t)part.count);
}

bool parse_size_clauses(Parser *parser, OpDraft *draft, const SizeClause clauses[2],
                        OperandNames *operands)
{
    OperandNames target = {0};
    ClauseDraft read[2] = {0};
    if (!parse_one_operand(parser, &target))
        return false;
    for (;;) {
        size_t i = parser_at(parser, clauses[0].keyword) ? 0 : 1;
        if (!accept_token(parser, clauses[i].keyword))
            break;
        if (!parse_clause(parser, draft, clauses[i], &read[i]))
            return false;
    }
    IntVec segments = {0};
    append_segment(parser, target, operands, &segments);
    for (size_t i = 0; i < 2; i++)
        append_segment(parser, read[i].dynamics, operands, &segments);
    for (size_t i = 0; i < 2 && clauses[i].packed; i++)
        append_segment(parser, read[i].packed, operands, &segments);
    draft_set_segments(draft, LIST_OF(IntList, segments));
    return true;
}

static const Value *packed_handle(const Op *op, SizeClause clause)
{
    return clause.packed ? op_named_operand(op, clause.packed) : NULL;
}

static MixedList listed_sizes(const Op *op, SizeClause clause)
{
    return op_has_attr(op, clause.statics) ? op_mixed_list(op, clause.statics, clause.dynamics)
                                           : (MixedList){0};
}

static bool has_clause(const Op *op, SizeClause clause)
{
    return packed_handle(op, clause) || op_ints_attr(op, clause.statics).count != 0;
}

void print_size_clauses(Printer *printer, const Op *op, const SizeClause clauses[2])
{
    print_text(printer, " ");
    print_value(printer, op_operand(op, 0));
    for (size_t i = 0; i < 2; i++) {
        if (!has_clause(op, clauses[i]))
            continue;
        print_text(printer, " ");
        print_text(printer, clauses[i].keyword);
        print_text(printer, " ");
        if (!packed_handle(op, clauses[i])) {
            print_mixed_list(printer, "[]", listed_sizes(op, clauses[i]));
            continue;
        }
        print_text(printer, "*(");
        print_value(printer, packed_handle(op, clauses[i]));
        print_text(printer, ")");
    }
}

bool verify_size_clause(const Op *op, SizeClause clause)
{
    IntList statics = op_ints_attr(op, clause.statics);
    if (statics.count != 0 && packed_handle(op, clause))
        return op_fail(op, "%s and %s are mutually exclusive", clause.keyword, clause.packed);
    size_t given = op_named_operands(op, clause.dynamics).count;
    return given == count_dynamic(statics) ||
           op_fail(op, "expected %zu dynamic %s values", count_dynamic(statics), clause.keyword);
}

Outcome resolve_size_clause(Interp *interp, const Op *self, SizeClause clause, MixedList *sizes)
{
    const Value *packed = packed_handle(self, clause);
    return packed ? resolve_packed_sizes(interp, self, packed, sizes)
                  : resolve_sizes(interp, self, listed_sizes(self, clause), sizes);
}

/* ---- tile_using_for ---- */

static const SizeClause for_sizes = {"tile_sizes", "static_sizes", "dynamic_sizes", NULL};

static bool parse_tile_using_for(Parser *parser, OpDraft *draft)
{
    OperandNames operands = {0};
    IntList order;
    if (!parse_one_operand(parser, &operands) || !parse_token(parser, "tile_sizes") ||
        !parse_scalable_sizes(parser, draft, &operands, "static_sizes", "scalable_sizes"))
        return false;
    if (accept_token(parser, "interchange")) {
        if (!parse_token(parser, "=") || !parse_integer_list(parser, &order))
            return false;
        draft_add_attr(draft, "interchange", attr_int_array(parser_context(parser), 64, order));
    }
    return parse_functional_tail(parser, draft, operands);
}

static void print_tile_using_for(Printer *printer, const Op *op)
{
    print_text(printer, " ");
    print_value(printer, op_operand(op, 0));
    print_text(printer, " tile_sizes ");
    print_scalable_sizes(printer, listed_sizes(op, for_sizes), op_ints_attr(op, "scalable_sizes"));
    if (op_ints_attr(op, "interchange").count != 0) {
        print_text(printer, " interchange = ");
        print_integer_list(printer, op_ints_attr(op, "interchange"));
    }
    print_functional_tail(printer, op, "static_sizes scalable_sizes interchange");
}

static bool verify_tile_using_for(const Op *op)
{
    IntList sizes = op_ints_attr(op, "static_sizes"), scalable = op_ints_attr(op, "scalable_sizes");
    if (sizes.count != scalable.count)
        return op_fail(op, "expected same number of sizes (%zu) and scalable sizes (%zu)",
                       sizes.count, scalable.count);
    if (count_tiled_loops(sizes) != op->result_count - 1)
        return op_fail(op,
                       "expected number of loops to tile (%zu) to match number of `loops` results "
                       "(%u)",
                       count_tiled_loops(sizes), op->result_count - 1);
    return verify_size_clause(op, for_sizes);
}

/* Each handle has a size for each target. */
static Outcome check_size_handle(Interp *interp, const Op *self, const Value *handle)
{
    size_t targets = interp_operand(interp, self, 0).count;
    EntityList held = interp_get(interp, handle);
    bool is_param = handle_kind(handle->type) == HANDLE_PARAMS;
    Mixed size;
    size_t valid = 0;
    while (valid < held.count && entity_size(handle, held.items[valid], &size))
        valid++;
    if (held.count != targets)
        fail_silenceably(interp, self, "expected as many %s (%zu) as target ops (%zu)",
                         is_param ? "parameter values" : "dynamic size-producing operations",
                         held.count, targets);
    else if (valid != held.count)
        fail_silenceably(
            interp, self,
            is_param ? "expected the parameter to be associated with an integer attribute"
                     : "expected sizes to be produced by ops with a single index-type result");
    else
        return OUTCOME_SUCCESS;
    failure_note(interp, value_place(handle), "for this %s", is_param ? "parameter" : "handle");
    return OUTCOME_SILENCEABLE;
}

static Outcome tile_nth_target(Interp *interp, const Op *self, size_t position, Op *target)
{
    const Tiling *tiling = OP_INTERFACE(target, Tiling);
    MixedList listed = listed_sizes(self, for_sizes);
    if (!tiling)
        return fail_at_target(interp, self, target,
                              "only ops implementing TilingInterface are supported");
    if (listed.count > tiling->loop_count(target))
        return fail_at_target(
            interp, self, target,
            arena_format(interp_arena(interp),
                         "too many tiles provided, expected at most %zu found %zu",
                         tiling->loop_count(target), listed.count));
    Mixed *sizes = arena_copy(interp_arena(interp), listed.items, listed.count * sizeof *sizes);
    for (size_t i = 0; i < listed.count; i++) {
        const Value *handle = listed.items[i].value;
        if (handle && !entity_size(handle, interp_get(interp, handle).items[position], &sizes[i]))
            return fail_at_target(interp, self, target, "a size for this op has been erased");
    }
    return tile_target(interp, self, target,
                       (TilingOptions){.sizes = {sizes, listed.count},
                                       .scalable = op_ints_attr(self, "scalable_sizes"),
                                       .order = op_ints_attr(self, "interchange")});
}

static Outcome apply_tile_using_for(Interp *interp, const Op *self)
{
    EntityList targets = interp_operand(interp, self, 0);
    Outcome outcome = OUTCOME_SUCCESS;
    for (size_t i = 1; i < self->operand_count && outcome == OUTCOME_SUCCESS; i++)
        outcome = check_size_handle(interp, self, op_operand(self, i));
    for (size_t i = 0; i < targets.count && outcome == OUTCOME_SUCCESS; i++)
        if (!op_is_erased(targets.items[i].op))
            outcome = tile_nth_target(interp, self, i, targets.items[i].op);
    return outcome;
}

/* ---- tile_using_forall ---- */

static const SizeClause forall_clauses[] = {
    {"num_threads", "static_num_threads", "num_threads", "packed_num_threads"},
    {"tile_sizes", "static_tile_sizes", "tile_sizes", "packed_tile_sizes"},
};

static bool parse_tile_using_forall(Parser *parser, OpDraft *draft)
{
    OperandNames operands = {0};
    const Attr *mapping = NULL;
    if (!parse_size_clauses(parser, draft, forall_clauses, &operands))
        return false;
    if (accept_token(parser, "(") && !(parse_token(parser, "mapping") && parse_token(parser, "=") &&
                                       parse_attr(parser, &mapping) && parse_token(parser, ")")))
        return false;
    draft_add_attr(draft, "mapping", mapping);
    return parse_functional_tail(parser, draft, operands);
}

static void print_tile_using_forall(Printer *printer, const Op *op)
{
    print_size_clauses(printer, op, forall_clauses);
    if (op_has_attr(op, "mapping")) {
        print_text(printer, "(mapping = ");
        print_attr(printer, op_attr(op, "mapping"));
        print_text(printer, ")");
    }
    print_functional_tail(printer, op, "static_num_threads static_tile_sizes mapping");
}

static bool verify_tile_using_forall(const Op *op)
{
    return verify_size_clause(op, forall_clauses[0]) && verify_size_clause(op, forall_clauses[1]) &&
           (has_clause(op, forall_clauses[0]) || has_clause(op, forall_clauses[1]) ||
            op_fail(op, "either (packed_)num_threads or (packed_)tile_sizes must be specified"));
}

static Outcome apply_tile_using_forall(Interp *interp, const Op *self)
{
    bool counts_threads = has_clause(self, forall_clauses[0]);
    TilingOptions options = {.kind = counts_threads ? TILE_WITH_THREADS : TILE_WITH_FORALL,
                             .mapping = op_attr(self, "mapping")};
    Outcome outcome =
        resolve_size_clause(interp, self, forall_clauses[counts_threads ? 0 : 1], &options.sizes);
    EntityList targets = interp_operand(interp, self, 0);
    for (size_t i = 0; i < targets.count && outcome == OUTCOME_SUCCESS; i++) {
        Op *target = targets.items[i].op;
        if (op_is_erased(target))
            continue;
        outcome =
            OP_INTERFACE(target, Tiling)
                ? tile_target(interp, self, target, options)
                : fail_at_target(interp, self, target, "only TilingInterface ops are supported");
    }
    return outcome;
}

/* ---- The rest ---- */

static Outcome apply_scalarize(Interp *interp, const Op *self, Op *target)
{
    if (!op_is_structured(target))
        return fail_on_wrong_op(interp, self, target);
    size_t count = structured_loop_count(target);
    Mixed *sizes = ARENA_ARRAY(interp_arena(interp), Mixed, count);
    for (size_t i = 0; i < count; i++)
        sizes[i] = mixed_int(structured_static_range(target, i) == DYNAMIC);
    return tile_target(interp, self, target, (TilingOptions){.sizes = {sizes, count}});
}

static bool is_built_by_tiling(const OpDef *def)
{
    static const OpDef *const built[] = {
        AFFINE_APPLY, AFFINE_FOR,           AFFINE_MIN,
        AFFINE_MAX,   MEMREF_SUBVIEW,       MEMREF_VIEW,
        SCF_FOR,      SCF_PARALLEL,         TENSOR_CAST,
        TENSOR_EMPTY, TENSOR_EXTRACT_SLICE, TENSOR_INSERT_SLICE,
        TENSOR_PAD,
    };
    for (size_t i = 0; i < COUNT_OF(built); i++)
        if (def == built[i])
            return true;
    return false;
}

static void add_tiling_canonicalization(Interp *interp, const Op *self, PatternSet *patterns)
{
    static const Dialect *const dialects[] = {&affine_dialect, &memref_dialect, &scf_dialect,
                                              &tensor_dialect, &linalg_dialect};
    (void)interp, (void)self;
    pattern_set_add(patterns, linalg_dialect.dialect_patterns);
    for (size_t i = 0; i < COUNT_OF(dialects); i++)
        for (const Pattern *const *table = dialects[i]->op_patterns; *table; table++)
            for (const Pattern *pattern = *table; pattern->name; pattern++)
                if (dialects[i] == &linalg_dialect
                        ? pattern->root != LINALG_PACK && pattern->root != LINALG_UNPACK
                        : is_built_by_tiling(pattern->root))
                    pattern_set_add_one(patterns, *pattern);
}

#define OPS_FILE "transform/extensions/structured/tiling_ops.def"
#include "ir/define_ops.h"

const Dialect tiling_extension = {TILING_EXTENSION, .ops = ops};
