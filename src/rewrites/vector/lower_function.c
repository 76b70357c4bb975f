/* Lowers all the vectors of a function: first checks that it can, then lowers each op before its
 * users, and at last erases the chains that joined the rows. */
#include "dialect/llvm/types.h"
#include "dialect/memref/memref.h"
#include "dialect/scf/scf.h"
#include "dialect/ub/ub.h"
#include "ir/effects.h"
#include "ir/function.h"
#include "passes/simplify_blocks.h"
#include "rewrites/vector/lowering.h"
#include "rewrites/vector/rows.h"

enum {
    MAX_ROWS = 1 << 14,
    MAX_ROW_OPERATIONS = 1 << 19, /* In a function. */
    LANES_PER_SHUFFLE = 4,        /* A rough figure, for a transpose. */
};

/* ---- Which ops need which lowering ---- */

typedef struct LoweringRule {
    const OpDef *def;
    VectorLowering *lower;
    bool is_native; /* It is compiled as it is on vectors of rank 1. */
} LoweringRule;

/* Any other vector.mask goes when the op in it is lowered. */
static bool lower_needless_mask(Rewriter *rw, Op *op)
{
    normalize_op(rw, op);
    return drop_empty_mask(rw, op);
}

static const LoweringRule rules[] = {
    {VECTOR_EXTRACT, lower_vector_extract, true},
    {VECTOR_INSERT, lower_vector_insert, true},
    {VECTOR_BROADCAST, lower_vector_broadcast, true},
    {VECTOR_SHUFFLE, lower_vector_shuffle, true},
    {VECTOR_FROM_ELEMENTS, lower_vector_from_elements, true},
    {VECTOR_BITCAST, lower_row_by_row, true},
    {VECTOR_CREATE_MASK, lower_vector_mask_creation, true},
    {VECTOR_CONSTANT_MASK, lower_vector_mask_creation, true},
    {VECTOR_REDUCTION, lower_masked_reduction, true},
    {VECTOR_PRINT, lower_vector_print, true},
    {VECTOR_LOAD, lower_vector_access, true},
    {VECTOR_STORE, lower_vector_access, true},
    {MEMREF_LOAD, lower_vector_access, true},
    {MEMREF_STORE, lower_vector_access, true},
    {VECTOR_MASKEDLOAD, lower_masked_access, true},
    {VECTOR_MASKEDSTORE, lower_masked_access, true},
    {VECTOR_EXPANDLOAD, lower_masked_access, true},
    {VECTOR_COMPRESSSTORE, lower_masked_access, true},
    {VECTOR_GATHER, lower_indexed_access, true},
    {VECTOR_SCATTER, lower_indexed_access, true},
    {ARITH_CONSTANT, lower_vector_constant, true},
    {VECTOR_TRANSFER_READ, lower_vector_transfer, false},
    {VECTOR_TRANSFER_WRITE, lower_vector_transfer, false},
    {VECTOR_TRANSPOSE, lower_vector_transpose, false},
    {VECTOR_SHAPE_CAST, lower_vector_shape_cast, false},
    {VECTOR_INTERLEAVE, lower_vector_interleave, false},
    {VECTOR_DEINTERLEAVE, lower_vector_deinterleave, false},
    {VECTOR_EXTRACT_STRIDED_SLICE, lower_vector_extract_slice, false},
    {VECTOR_INSERT_STRIDED_SLICE, lower_vector_insert_slice, false},
    {VECTOR_TO_ELEMENTS, lower_vector_to_elements, false},
    {VECTOR_MULTI_REDUCTION, lower_vector_multi_reduction, false},
    {VECTOR_SCAN, lower_vector_scan, false},
    {VECTOR_OUTERPRODUCT, lower_vector_outerproduct, false},
    {VECTOR_CONTRACT, lower_vector_contract, false},
    {VECTOR_MASK, lower_needless_mask, false},
};

static const LoweringRule *rule_for(const Op *op)
{
    for (size_t i = 0; i < COUNT_OF(rules); i++)
        if (op_is(op, rules[i].def))
            return &rules[i];
    return NULL;
}

typedef bool TypeTest(const Type *type);

static const Type *find_in_types(TypeList types, TypeTest *test);

static const Type *find_in_type(const Type *type, TypeTest *test)
{
    if (type->kind == TYPE_VECTOR)
        return test(type) ? type : NULL;
    if (type->kind != TYPE_FUNCTION)
        return NULL;
    const Type *found = find_in_types(type->members, test);
    return found ? found : find_in_types(type->results, test);
}

static const Type *find_in_types(TypeList types, TypeTest *test)
{
    const Type *found = NULL;
    for (size_t i = 0; !found && i < types.count; i++)
        found = find_in_type(types.items[i], test);
    return found;
}

static const Type *find_in_values(Values values, TypeTest *test)
{
    const Type *found = NULL;
    for (size_t i = 0; !found && i < values.count; i++)
        found = find_in_type(values_at(values, i)->type, test);
    return found;
}

/* A vector type that passes the test, among those of the values that the op defines. */
static const Type *find_defined(const Op *op, TypeTest *test)
{
    const Type *found = op_has_trait(op, FUNCTION_LIKE) ? find_in_type(function_type(op), test)
                                                        : find_in_values(op_results(op), test);
    for (size_t i = 0; i < op->region_count; i++)
        for (const Block *block = op_body(op, i); block && !found; block = block->next)
            found = find_in_values(block_arguments(block), test);
    return found;
}

static bool has_rows(const Type *vector)
{
    return vector_rank(vector) > 1;
}

static const Type *find_rows(const Op *op)
{
    const Type *found = find_defined(op, has_rows);
    return found ? found : find_in_values(op_operands(op), has_rows);
}

/* Whether it has no machine code even on vectors of rank 1. */
static bool is_compound(const Op *op)
{
    const LoweringRule *rule = op->info->dialect == &vector_dialect ? rule_for(op) : NULL;
    return rule && !rule->is_native;
}

/* ---- Limits ---- */

static const char *beyond_limit(const Type *type, int limit, const char *unit)
{
    return arena_format(context_arena(type->context), "the limit is %d %s", limit, unit);
}

static const char *why_not_lowered(const Type *vector)
{
    if (vector->flags != 0)
        return "scalable vectors are not supported";
    if (row_length(vector) > LLVM_LONGEST_VECTOR)
        return beyond_limit(vector, LLVM_LONGEST_VECTOR, "lanes in a row");
    if (lane_count(vector) > MAX_VECTOR_LANES)
        return beyond_limit(vector, MAX_VECTOR_LANES, "lanes in all");
    return row_count(vector) > MAX_ROWS ? beyond_limit(vector, MAX_ROWS, "rows") : NULL;
}

static bool is_refused(const Type *vector)
{
    return why_not_lowered(vector) != NULL;
}

static bool check_types(const Op *op)
{
    if (op_is(op, VECTOR_VSCALE))
        return op_fail(op, "cannot be compiled: scalable vectors are not supported");
    const Type *refused = find_defined(op, is_refused);
    return !refused || op_fail(op, "has the type '%s', which cannot be compiled: %s",
                               type_text(refused), why_not_lowered(refused));
}

static int64_t largest(Values values, int64_t (*measure)(const Type *vector))
{
    int64_t most = 0;
    for (size_t i = 0; i < values.count; i++)
        if (values_at(values, i)->type->kind == TYPE_VECTOR)
            most = MAX(most, measure(values_at(values, i)->type));
    return most;
}

static bool moves_single_lanes(const Op *op)
{
    if (!op_is_transfer(op))
        return is_compound(op) && !op_is(op, VECTOR_OUTERPRODUCT) && !op_is(op, VECTOR_MASK);
    Transfer transfer = op_transfer(op);
    return !transfer_is_minor_identity(&transfer) || transfer.base->type->kind != TYPE_MEMREF ||
           !memref_has_unit_stride(transfer.base->type);
}

/* About how many ops on rows the op becomes. */
static int64_t row_operations(const Op *op)
{
    if (op_is(op, VECTOR_CONTRACT)) {
        Dims bounds = contraction_bounds(op);
        const Type *acc = op_result_type(op);
        return lane_count(vector_of(&bounds, type_scalar(acc))) /
               row_length(acc->kind == TYPE_VECTOR ? acc : op_operand(op, 0)->type);
    }
    if (op_is(op, VECTOR_EXTRACT) && op->operand_count == 1)
        return largest(op_results(op), row_count);
    if (op_is(op, VECTOR_INSERT) && op->operand_count == 2 &&
        vector_rank(op_operand(op, 0)->type) <= 1)
        return 1;
    int64_t rows = MAX(largest(op_operands(op), row_count), largest(op_results(op), row_count));
    int64_t lanes = MAX(largest(op_operands(op), lane_count), largest(op_results(op), lane_count));
    return moves_single_lanes(op) ? MAX(rows, lanes / LANES_PER_SHUFFLE) : rows;
}

static bool is_any(const Type *vector)
{
    return vector != NULL;
}

/* Sets `is_needed` if there is anything to lower. */
static bool check_function(const Op *function, bool *is_needed)
{
    int64_t room = MAX_ROW_OPERATIONS;
    FOR_EACH_NESTED_OP (op, function) {
        if (op->info->dialect != &vector_dialect && !find_defined(op, is_any))
            continue;
        if (!check_types(op))
            return false;
        if (!find_rows(op) && !is_compound(op) && !op_is(op, VECTOR_TYPE_CAST))
            continue;
        if (op != function && op_has_trait(op_parent(op), GRAPH_REGIONS))
            return op_fail(op, "can be compiled only in the body of a function");
        *is_needed = true;
        room -= row_operations(op);
        if (room < 0)
            return op_fail(op,
                           "cannot be compiled: with it, the function's vectors unroll to more "
                           "than %d operations on rows; tile them into loops",
                           MAX_ROW_OPERATIONS);
    }
    return true;
}

/* ---- Lowering ---- */

typedef struct BuildLog {
    Listener listener;
    OpVec built; /* By the latest lowering. */
} BuildLog;

static void note_built(Listener *listener, Op *op)
{
    vec_push(&((BuildLog *)listener)->built, op);
}

static bool passes_values_on(const Op *op)
{
    return op->region_count != 0 || (op->info->traits & (TERMINATOR | CALL_LIKE)) ||
           (op->result_count == 1 && op_result_type(op)->kind == TYPE_FUNCTION);
}

static void lower_op(Rewriter *rw, Op *op)
{
    const LoweringRule *rule = rule_for(op);
    rewriter_before(rw, op);
    if (rule)
        rule->lower(rw, op);
    else if (!find_rows(op) || op_is(op, VECTOR_YIELD))
        return;
    else if (op_is(op, SCF_PARALLEL))
        grid_to_for(rw, op, NULL); /* Its scf.reduce needs one region for each value. */
    else if (passes_values_on(op))
        lower_vector_flow(rw, op);
    else if (op_has_trait(op, ELEMENTWISE))
        lower_row_by_row(rw, op);
}

/* What a lowering builds is lowered before the ops that follow it. */
static void lower_ops(Rewriter *rw, Op *root)
{
    BuildLog log = {.listener.inserted = note_built};
    OpVec pending = {0};
    FOR_EACH_NESTED_OP (op, root)
        vec_push(&log.built, op);
    rewriter_push_listener(rw, &log.listener);
    while (log.built.count + pending.count != 0) {
        while (log.built.count != 0) {
            Op *built = vec_pop(&log.built);
            vec_push(&pending, built);
        }
        Op *op = vec_pop(&pending);
        if (!op_is_erased(op))
            lower_op(rw, op);
    }
    rewriter_pop_listener(rw);
    vec_free(&pending);
    vec_free(&log.built);
}

/* Gives each row that is still extracted from a chain to its users. */
static void forward_rows(Rewriter *rw, Op *root)
{
    OpVec extracts = {0};
    op_collect(root, VECTOR_EXTRACT, &extracts);
    for (size_t i = 0; i < extracts.count; i++) {
        Op *op = extracts.items[i];
        Value *vector = op_operand(op, 0);
        if (!has_rows(vector->type))
            continue;
        IntList position = op_ints_attr(op, "static_position");
        rewriter_before(rw, op);
        Value *row = inserted_row(vector, position);
        replace_with(rw, op, row ? row : rows_within(rows_of(rw, vector), position).items[0]);
    }
    vec_free(&extracts);
}

static void erase_dead_vectors(Rewriter *rw, Op *root)
{
    OpVec ops = {0};
    op_collect(root, NULL, &ops);
    while (ops.count != 0) {
        Op *op = vec_pop(&ops);
        bool is_ours = op->info->dialect == &vector_dialect || op_is(op, UB_POISON);
        if (op_is_erased(op) || !is_ours || !op_is_dead(op))
            continue;
        for (size_t i = 0; i < op->operand_count; i++)
            if (value_op(op_operand(op, i)))
                vec_push(&ops, value_op(op_operand(op, i)));
        rewriter_erase_op(rw, op);
    }
    vec_free(&ops);
}

static bool check_lowered_vectors(const Op *root)
{
    FOR_EACH_OP_POSTORDER (op, root) {
        bool is_link =
            op_is(op, UB_POISON) || op_is(op, VECTOR_INSERT) || op_is(op, VECTOR_EXTRACT);
        if (op_is_transfer(op))
            return op_fail(op, "cannot be compiled: it needs a strided memref that holds the "
                               "vector's elements or, without a mask, its last dimensions");
        if (is_compound(op) || (!is_link && find_rows(op)))
            return op_fail(op, "cannot be lowered to vectors of rank 1");
    }
    return true;
}

static bool lower_function(Rewriter *rw, Op *function)
{
    bool is_needed = false;
    if (!check_function(function, &is_needed))
        return false;
    if (!is_needed)
        return true;
    /* In an unreachable block, a chain of inserts may be a cycle. */
    FOR_EACH_NESTED_OP (op, function)
        for (size_t i = 0; i < op->region_count; i++)
            if (op_region(op, i)->first != op_region(op, i)->last)
                erase_unreachable_blocks(rw, op_region(op, i));
    lower_ops(rw, function);
    if (!check_lowered_vectors(function))
        return false;
    forward_rows(rw, function);
    erase_dead_vectors(rw, function);
    return true;
}

bool lower_vectors(Rewriter *rw, Op *module)
{
    FOR_EACH_OP (op, op_body(module, 0))
        if (op_has_trait(op, FUNCTION_LIKE) && !lower_function(rw, op))
            return false;
    return true;
}
