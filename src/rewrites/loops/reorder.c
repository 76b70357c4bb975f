/* Tiling and interchange of any nest. Each tries the ways that bands.h offers, from the one that
 * leaves the simplest code to the most general. */
#include "analysis/memory/hazards.h"
#include "dialect/scf/scf.h"
#include "rewrites/loops/bands.h"
#include "rewrites/loops/nest.h"
#include "rewrites/loops/scalars.h"
#include "rewrites/loops/scheduling.h"
#include "rewrites/loops/statements.h"
#include "rewrites/loops/trial.h"

/* A tiling or an interchange, and the loops that it has given so far. */
typedef struct Request {
    LoopEditor *editor;
    IntList numbers;
    bool may_use_output, aligns_inward;
    OpVec tiles[MAX_BAND], points[MAX_BAND];
} Request;

typedef bool Attempt(Request *request, Op *loop);

static void forget_loops(Request *request)
{
    for (size_t i = 0; i < MAX_BAND; i++) {
        vec_free(&request->tiles[i]);
        vec_free(&request->points[i]);
    }
}

static bool try_on_copy(Request *request, Op *loop, Attempt *attempt, bool may_use_output)
{
    forget_loops(request);
    request->may_use_output = may_use_output;
    Trial trial = trial_begin(request->editor, loop);
    return trial_end(&trial, attempt(request, trial.copy));
}

/* With the checks off, the last resort is to make the rewrite whatever the dependences. */
static bool try_unchecked(Request *request, Op *loop, Attempt *attempt)
{
    if (request->editor->checks != CHECKS_OFF)
        return false;
    forget_loops(request);
    Trial trial = trial_begin(request->editor, loop);
    request->editor->checks = CHECKS_OFF;
    return trial_end(&trial, attempt(request, trial.copy));
}

/* Partial sums are best kept in the output, unless several sums would then share an element. */
static bool try_either_home(Request *request, Op *loop, Attempt *attempt)
{
    return try_on_copy(request, loop, attempt, true) || try_on_copy(request, loop, attempt, false);
}

static void append_ops(OpVec *to, const OpVec *from)
{
    for (size_t i = 0; i < from->count; i++)
        vec_push(to, from->items[i]);
}

/* Appends the request's loops to the caller's. It finds the point loops that are further in. */
static void hand_over(Request *request, size_t depth, OpVec *tiles, OpVec *points)
{
    for (size_t i = 0; i < depth; i++) {
        for (size_t k = 0; i >= request->numbers.count && k < request->points[i - 1].count; k++)
            collect_inner_loops(request->points[i - 1].items[k], &request->points[i]);
        append_ops(&points[i], &request->points[i]);
        if (tiles)
            append_ops(&tiles[i], &request->tiles[i]);
    }
}

static bool require_band(LoopEditor *editor, const Op *loop, size_t depth)
{
    if (depth == 0 || depth > MAX_BAND)
        return refuse(editor, loop, "a band has from 1 to %d loops", MAX_BAND);
    return require_counted_loop(editor, loop) &&
           (nest_depth(loop) >= depth ||
            refuse(editor, loop, "the band needs %zu loops, but this nest is only %zu deep", depth,
                   nest_depth(loop)));
}

/* ---- Making nests perfect ---- */

/* Gives each chain of `depth` loops from `loop` inward a nest of its own, and appends those. */
static bool separate_nests(Request *request, Op *root, Op *loop, size_t depth, OpVec *nests)
{
    if (depth == 1) {
        vec_push(nests, loop);
        return true;
    }
    LoopEditor *editor = request->editor;
    OpVec inners = {0}, parts = {0};
    FOR_EACH_OP (op, for_body(loop))
        if (op_is(op, SCF_FOR) && nest_depth(op) >= depth - 1)
            vec_push(&inners, op);
    bool is_done =
        inners.count != 0 || refuse(editor, loop, "the loops in this one run under a condition");
    for (size_t i = 0; i < inners.count && is_done; i++) {
        Op *inner = inners.items[i];
        if (inner->result_count != 0 && !passes_carried_values(loop, inner))
            inner = spill_carried_values(editor, root, inner, request->may_use_output);
        if (inner)
            sink_loads(editor, inner);
        is_done = inner && separate_nests(request, root, inner, depth - 1, &parts);
    }
    parts.count = 0;
    is_done = is_done && distribute_around_nests(editor, root, loop, depth - 1, &parts);
    for (size_t i = 0; i < parts.count; i++) {
        if (nest_depth(parts.items[i]) < depth)
            continue;
        /* A part starts by loading the values that it takes from the others. */
        for (Op *inner = parts.items[i]; (inner = sole_inner_loop(inner));)
            if (nest_depth(parts.items[i]) - nest_depth(inner) < depth)
                sink_loads(editor, inner);
        vec_push(nests, parts.items[i]);
    }
    vec_free(&inners);
    vec_free(&parts);
    return is_done;
}

/* ---- Tiling ---- */

static bool tile_separately(Request *request, Op *loop, IntList sizes)
{
    OpVec nests = {0};
    bool is_done = separate_nests(request, loop, loop, sizes.count, &nests);
    for (size_t i = 0; i < nests.count && is_done; i++)
        is_done = tile_perfect_band(request->editor, nests.items[i], sizes, request->tiles,
                                    request->points);
    vec_free(&nests);
    return is_done;
}

/* The outer loops, as far as they are perfectly nested, are tiled first. What the others need to
 * keep in memory then takes the room of one tile only. */
static bool tile_by_distributing(Request *request, Op *loop)
{
    IntList sizes = request->numbers;
    size_t outer = sizes.count - 1;
    while (outer > 1 && !is_perfect_band(request->editor, loop, outer))
        outer--;
    forget_reasons(request->editor);
    if (!tile_perfect_band(request->editor, loop, (IntList){sizes.items, outer}, request->tiles,
                           request->points))
        return false;
    int64_t rest[MAX_BAND] = {0};
    for (size_t i = outer; i < sizes.count; i++)
        rest[i] = sizes.items[i];
    OpVec copies = {0};
    append_ops(&copies, &request->points[0]);
    for (size_t i = 0; i < outer; i++)
        request->points[i].count = 0;
    bool is_done = true;
    for (size_t i = 0; i < copies.count && is_done; i++)
        is_done = tile_separately(request, copies.items[i], (IntList){rest, sizes.count});
    vec_free(&copies);
    return is_done;
}

static bool tile_in_place(Request *request, Op *loop, bool is_in_time)
{
    LoopEditor *editor = request->editor;
    int64_t sizes[MAX_BAND] = {0}, period = 1;
    Embedding embedding = {is_in_time, request->aligns_inward,
                           !find_hazard(editor->analysis, loop, loop)};
    if (loop->result_count != 0 || allocates_in_each_step(loop))
        loop = rotate_buffers(editor, loop, &period);
    for (size_t i = 0; i < request->numbers.count; i++)
        sizes[i] = request->numbers.items[i];
    sizes[0] = sizes[0] == 0 ? 0 : ((sizes[0] - 1) / period) + 1;
    return loop && tile_by_clamping(editor, loop, (IntList){sizes, request->numbers.count},
                                    embedding, request->tiles, request->points);
}

static bool tile_as_it_stands(Request *request, Op *loop)
{
    return tile_in_place(request, loop, false);
}

static bool carries_number(const Op *loop)
{
    for (size_t i = 0; i < loop->result_count; i++)
        if (type_is_number(op_result(loop, i)->type))
            return true;
    return false;
}

/* A number that the steps carry, such as the time itself, is computed for all of them beforehand.
 */
static bool tile_in_time(Request *request, Op *loop)
{
    if (!carries_number(loop))
        return tile_in_place(request, loop, true);
    OpVec parts = {0};
    bool is_done = distribute_around_nests(request->editor, loop, loop, 1, &parts);
    for (size_t i = 0; i < parts.count && is_done; i++)
        if (nest_depth(parts.items[i]) >= request->numbers.count)
            is_done = tile_in_place(request, parts.items[i], true);
    vec_free(&parts);
    return is_done;
}

static bool try_clamping(Request *request, Op *loop, bool aligns_inward)
{
    request->aligns_inward = aligns_inward;
    return try_on_copy(request, loop, tile_as_it_stands, true) ||
           try_on_copy(request, loop, tile_in_time, true);
}

static bool tile_any_band(Request *request, Op *loop)
{
    LoopEditor *editor = request->editor;
    IntList *sizes = &request->numbers;
    while (!is_perfect_band(editor, loop, sizes->count)) {
        forget_reasons(editor);
        if (sizes->items[sizes->count - 1] != 0)
            return try_either_home(request, loop, tile_by_distributing) ||
                   try_clamping(request, loop, false) ||
                   (nest_depth(loop) > 2 && try_clamping(request, loop, true)) ||
                   try_unchecked(request, loop, tile_in_time);
        sizes->count--;
    }
    return tile_perfect_band(editor, loop, *sizes, request->tiles, request->points);
}

bool loop_tile(LoopEditor *editor, Op *loop, IntList sizes, OpVec *tiles, OpVec *points)
{
    Request request = {.editor = editor, .numbers = sizes};
    bool is_done = require_band(editor, loop, sizes.count) && tile_any_band(&request, loop);
    if (is_done)
        hand_over(&request, sizes.count, tiles, points);
    forget_loops(&request);
    return is_done;
}

/* ---- Interchange ---- */

static bool permute_by_distributing(Request *request, Op *loop)
{
    LoopEditor *editor = request->editor;
    IntList order = request->numbers;
    OpVec nests = {0};
    bool is_done = separate_nests(request, loop, loop, order.count, &nests);
    for (size_t i = 0; i < nests.count && is_done; i++) {
        bool is_perfect = is_perfect_band(editor, nests.items[i], order.count);
        forget_reasons(editor);
        is_done = (is_perfect ? permute_perfect_band : permute_sloped_band)(editor, nests.items[i],
                                                                            order, request->points);
    }
    vec_free(&nests);
    return is_done;
}

/* The one loop in `loop` that is the outermost of `depth`; NULL if there is none, or several. */
static Op *sole_inner_nest(const Op *loop, size_t depth)
{
    OpVec inners = {0};
    collect_inner_loops(loop, &inners);
    Op *found = NULL;
    size_t count = 0;
    for (size_t i = 0; i < inners.count; i++)
        if (nest_depth(inners.items[i]) >= depth && count++ == 0)
            found = inners.items[i];
    vec_free(&inners);
    return count == 1 ? found : NULL;
}

bool loop_interchange(LoopEditor *editor, Op *loop, IntList order, OpVec *loops)
{
    if (!require_band(editor, loop, order.count))
        return false;
    if (is_perfect_band(editor, loop, order.count))
        return permute_perfect_band(editor, loop, order, loops);
    forget_reasons(editor);

    /* The loops that keep their places, at either end of the band, can stay as they are. */
    Op *inner = order.items[0] == 0 ? sole_inner_nest(loop, order.count - 1) : NULL;
    if (inner) {
        int64_t rest[MAX_BAND];
        for (size_t i = 1; i < order.count; i++)
            rest[i - 1] = order.items[i] - 1;
        if (!loop_interchange(editor, inner, (IntList){rest, order.count - 1}, loops + 1))
            return false;
        vec_push(loops, loop);
        return true;
    }
    Request request = {.editor = editor, .numbers = order};
    size_t *depth = &request.numbers.count;
    while (*depth > 1 && order.items[*depth - 1] == (int64_t)*depth - 1)
        --*depth;
    bool is_done = try_either_home(&request, loop, permute_by_distributing) ||
                   try_unchecked(&request, loop, permute_by_distributing);
    if (is_done)
        hand_over(&request, order.count, NULL, loops);
    forget_loops(&request);
    return is_done;
}
