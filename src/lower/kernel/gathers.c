/* Gathers that lie side by side.
 *
 * A vector whose lanes come from different rows is gathered with one load for each lane. If a few
 * such vectors read neighbouring columns, as they do after jamming or unrolling, then together they
 * read a block of memory. It takes fewer instructions to load that block by rows, and transpose it
 * in registers. */
#include "analysis/memory/accesses.h"
#include "dialect/memref/memref.h"
#include "dialect/vector/vector.h"
#include "lower/kernel/kernel.h"

enum {
    /* Shuffles within this many bits are cheap on every machine; wider ones often are not. */
    PIECE_BITS = 128,
    MAX_COLUMNS = PIECE_BITS / 8,
    FARTHEST_NEIGHBOUR = 64, /* In gathers. It keeps the search linear. */
};

static Op *lane_load(const Op *gather, size_t lane)
{
    return value_op_if(op_operand(gather, lane), MEMREF_LOAD);
}

/* ---- Finding a block ---- */

static bool is_gather(const Op *op)
{
    if (!op_is(op, VECTOR_FROM_ELEMENTS) || op_result(op, 0)->type->shape.count != 1 ||
        !is_power_of_two(op->operand_count))
        return false;
    for (size_t lane = 0; lane < op->operand_count; lane++) {
        const Op *load = lane_load(op, lane);
        if (!load || load->block != op->block || !value_has_one_use(op_result(load, 0)) ||
            access_buffer(load) != access_buffer(lane_load(op, 0)))
            return false;
    }
    const Type *type = access_buffer(lane_load(op, 0))->type;
    return !type->layout && type->shape.count != 0 && type->element->width >= 8 &&
           is_power_of_two(type->element->width);
}

/* Whether each lane of `other` lies that many columns after the same lane of `first`. Most
 * candidates fail in their first lane, so those share one model, which reads each value once. */
static bool is_shifted(Model *first_lanes, const Op *first, const Op *other, int64_t columns)
{
    bool holds = !op_is_erased(other) && op_result(other, 0)->type == op_result(first, 0)->type;
    for (size_t lane = 0; holds && lane < first->operand_count; lane++) {
        Model fresh = {.ranges = first_lanes->ranges}, *model = lane == 0 ? first_lanes : &fresh;
        int64_t distance;
        holds = columns_between(model, lane_load(first, lane), lane_load(other, lane), &distance) &&
                distance == columns;
        model_free(&fresh);
    }
    return holds;
}

/* All loads are about to happen at once. So from the first to the last, nothing may write their
 * buffer, and no guard may stand that a later one relies on. */
static bool can_load_together(Analysis *analysis, Op *const *gathers, size_t count)
{
    const Op *start = gathers[0];
    for (size_t i = 0; i < count; i++) {
        for (size_t lane = 0; lane < gathers[i]->operand_count; lane++) {
            if (op_is_before(lane_load(gathers[i], lane), start))
                start = lane_load(gathers[i], lane);
        }
    }
    AccessVec accesses = {0};
    for (const Op *op = start; op != gathers[count - 1]; op = op->next)
        collect_accesses(analysis, op, start, &accesses);
    Access read = {start, ACCESS_BUFFER,
                   .origins = origins_of(analysis, access_buffer(start), start)};
    bool holds = true;
    for (size_t i = 0; holds && i < accesses.count; i++)
        holds =
            accesses.items[i].kind != ACCESS_PANIC &&
            accesses_interfere(analysis, &read, &accesses.items[i], &(Assumption){0}) == ALIAS_NO;
    vec_free(&accesses);
    return holds;
}

/* Fills `columns` with the first candidate and its neighbours. Returns how many to merge. */
static size_t find_columns(Analysis *analysis, Op *const *candidates, size_t count, Op **columns)
{
    const Type *type = op_result(candidates[0], 0)->type;
    size_t most = MIN(PIECE_BITS / type->element->width, (size_t)type->shape.items[0]), found = 1;
    Model first_lanes = {.ranges = &analysis->ranges};
    columns[0] = candidates[0];
    for (size_t i = 1; found < most && i < MIN(count, FARTHEST_NEIGHBOUR); i++) {
        if (candidates[i]->block == columns[0]->block &&
            is_shifted(&first_lanes, columns[0], candidates[i], (int64_t)found))
            columns[found++] = candidates[i];
    }
    model_free(&first_lanes);
    while (!is_power_of_two(found))
        found--;
    return found > 1 && can_load_together(analysis, columns, found) ? found : 0;
}

/* ---- Transposing it ---- */

static Value *shuffle(Rewriter *rw, Value *first, Value *second, IntVec *mask)
{
    Value *picked = build_shuffle(rw, first, second, LIST_OF(IntList, *mask));
    vec_free(mask);
    return picked;
}

/* One piece of `size` columns from every `size`-th lane's row, from `lane` on, end to end. */
static Value *load_pieces(Rewriter *rw, const Op *gather, size_t lane, size_t pieces, size_t size)
{
    if (pieces == 1) {
        const Op *load = lane_load(gather, lane);
        return build_vector_load(rw, type_vector(INTS((int64_t)size), op_result(load, 0)->type),
                                 access_buffer(load), access_indices(load));
    }
    Value *low = load_pieces(rw, gather, lane, pieces / 2, size);
    Value *high = load_pieces(rw, gather, lane + (pieces / 2 * size), pieces / 2, size);
    IntVec mask = {0};
    while (mask.count < pieces * size)
        vec_push(&mask, (int64_t)mask.count);
    return shuffle(rw, low, high, &mask);
}

/* Within each piece, interleaves the lower or the upper halves of two vectors. */
static Value *zip(Rewriter *rw, Value *first, Value *second, size_t size, size_t half)
{
    size_t width = (size_t)first->type->shape.items[0];
    IntVec mask = {0};
    for (size_t lane = 0; lane < width; lane++) {
        size_t piece = lane - (lane % size), source = (half * size / 2) + (lane % size / 2);
        vec_push(&mask, (int64_t)((lane % 2 * width) + piece + source));
    }
    return shuffle(rw, first, second, &mask);
}

/* Zipping row i with row i + size/2, log2(size) times over, transposes a square. Here each vector
 * holds one row of several squares. */
static void merge_columns(Rewriter *rw, Op **columns, size_t size)
{
    Value *rows[MAX_COLUMNS], *zipped[MAX_COLUMNS];
    rewriter_before(rw, columns[0]);
    for (size_t i = 0; i < size; i++)
        rows[i] = load_pieces(rw, columns[0], i, columns[0]->operand_count / size, size);
    for (size_t done = 1; done < size; done *= 2) {
        for (size_t i = 0; i < size; i++)
            zipped[i] = zip(rw, rows[i / 2], rows[(i + size) / 2], size, i % 2);
        memcpy((void *)rows, (void *)zipped, size * sizeof *rows);
    }
    OpVec loads = {0};
    for (size_t i = 0; i < size; i++) {
        for (size_t lane = 0; lane < columns[i]->operand_count; lane++)
            vec_push(&loads, lane_load(columns[i], lane));
        rewriter_replace_op(rw, columns[i], VALUES(rows[i]));
    }
    for (size_t i = 0; i < loads.count; i++)
        rewriter_erase_op(rw, loads.items[i]);
    vec_free(&loads);
}

void merge_gathers(Rewriter *rw, Op *module)
{
    if (!op_may_exist(rw->context, VECTOR_FROM_ELEMENTS))
        return;
    OpVec gathers = {0};
    FOR_EACH_NESTED_OP (op, module) {
        if (is_gather(op))
            vec_push(&gathers, op);
    }
    Analysis analysis = {.payload = module};
    for (size_t i = 0; i < gathers.count; i++) {
        Op *columns[MAX_COLUMNS];
        size_t count = op_is_erased(gathers.items[i])
                           ? 0
                           : find_columns(&analysis, gathers.items + i, gathers.count - i, columns);
        if (count != 0)
            merge_columns(rw, columns, count);
    }
    analysis_free(&analysis);
    vec_free(&gathers);
}
