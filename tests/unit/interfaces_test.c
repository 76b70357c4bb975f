/* The analyses on a dialect that they have never seen, and know only through its interfaces. */
#include "harness.h"

#include "analysis/dependence/reduction.h"
#include "dialect/arith/arith.h"
#include "ir/interfaces/loop.h"
#include "ir/interfaces/view.h"
#include "rewrites/loops/ordering.h"

/* ---- The dialect. No operand stands where those of memref and scf do. ---- */

static size_t position_of(const Op *op, const char *name)
{
    return part_span(schema_find(op->info->schema, PART_OPERAND, str(name)), op).start;
}

static ElementAccess describe_get(const Op *op)
{
    const Type *type = op_result_type(op);
    return (ElementAccess){.buffer_operand = position_of(op, "from"),
                           .operands = op_named_operands(op, "at"),
                           .map = op_attr(op, "map"),
                           .vector = type->kind == TYPE_VECTOR ? type : NULL,
                           .permutation = op_attr(op, "permutation"),
                           .mask = op_named_operand(op, "mask")};
}

static ElementAccess describe_put(const Op *op)
{
    return (ElementAccess){.buffer_operand = position_of(op, "into"),
                           .operands = op_named_operands(op, "at"),
                           .map = op_attr(op, "map")};
}

static ElementAccess describe_poke(const Op *op)
{
    return (ElementAccess){.buffer_operand = 0, .operands = op_named_operands(op, "indices")};
}

static int64_t flip_source(const Op *op, size_t result)
{
    return result == 1 ? (int64_t)position_of(op, "source") : -1;
}

static void flip_axes(const Op *op, ViewAxis *axes)
{
    axes[0] = (ViewAxis){mixed_value(op_named_operand(op, "shift")), mixed_int(1), 1};
    axes[1] = (ViewAxis){mixed_int(0), mixed_int(2), 0};
}

static LoopDimension repeat_dimension(const Op *loop, size_t index)
{
    ck_assert_uint_eq(index, 0);
    return (LoopDimension){.counter = block_argument(op_body(loop, 0), loop->result_count),
                           .lower = mixed_value(op_named_operand(loop, "lower")),
                           .upper = mixed_value(op_named_operand(loop, "upper")),
                           .step = mixed_value(op_named_operand(loop, "step"))};
}

static CarriedPositions repeat_carried(const Op *loop)
{
    return (CarriedPositions){{1, loop->result_count}, {0, loop->result_count}};
}

#define OP DEFINE_OP
#include "odd_ops.def"
#undef OP

static const OpDef *const odd_ops[] = {
#define OP LIST_OP
#include "odd_ops.def"
#undef OP
    NULL,
};

static const Dialect odd_dialect = {.name = "odd", .ops = odd_ops};
static const Implementation *const poke_access = MEMORY_ACCESS(.describe = describe_poke);

/* ---- Asking for a verdict ---- */

#define GRID "memref<64x64xf32>"
#define GET(at, buffer, attrs) \
    "%got = odd.get %i [" at "] " buffer ", %x " attrs " : " GRID ", f32 -> f32\n"
#define GET_LANES(mask, at, attrs) \
    "%got = odd.get " mask " %i [" at "] %a, %x " attrs " : " GRID ", f32 -> vector<4xf32>\n"
#define PUT(at, buffer, attrs) "odd.put [" at "] " buffer ", %x " attrs " : " GRID ", f32\n"
#define FLIP(shift) "%steps, %v = odd.flip " shift ", %a : " GRID " to " GRID "\n"
#define MAP(text) "{map = affine_map<" text ">}"
#define SPARSE MAP("(i) -> (1048576 * i, 0)")
#define DOWN_A_COLUMN "{permutation = affine_map<(r, c) -> (r)>}"

/* In the body, %i counts, and %p and %q are carried: they start as two fresh buffers. */
static Op *parse_loop(const char *step, const char *upper, const char *body, const char *yielded)
{
    Context *context = fixture_context();
    context_add_dialect(context, &odd_dialect);
    Op *module = parse_or_fail(arena_format(
        context_arena(context),
        "func.func @f(%%a: " GRID ", %%x: f32, %%m: vector<4xi1>, %%n: index) {\n"
        "  %%0 = arith.constant 0 : index\n  %%1 = arith.constant 1 : index\n"
        "  %%2 = arith.constant 2 : index\n  %%3 = arith.constant 3 : index\n"
        "  %%4 = arith.constant 4 : index\n  %%16 = arith.constant 16 : index\n"
        "  %%b = memref.alloc() : " GRID "\n  %%c = memref.alloc() : " GRID "\n"
        "  %%r:3 = \"odd.repeat\"(%s, %%b, %%c, %%x, %s, %%0) ({\n"
        "  ^body(%%p: " GRID ", %%q: " GRID ", %%sum: f32, %%i: index):\n"
        "    %%i1 = arith.addi %%i, %%1 : index\n    %%i3 = arith.addi %%i, %%3 : index\n"
        "    %s odd.next %s : " GRID ", " GRID ", f32\n"
        "  }) : (index, " GRID ", " GRID ", f32, index, index) -> (" GRID ", " GRID ", f32)\n"
        "  return\n}",
        step, upper, body, yielded));
    return find_only(module, ODD_REPEAT);
}

static bool is_later_iteration(const Reordering *self, Model *model, const Access *first,
                               const Access *second)
{
    (void)first;
    (void)second;
    return try_below(model, linear_constant(0), loop_distance(model, self->scopes[0]));
}

/* Whether an iteration depends on an earlier one, and if so on which. */
static const char *verdict_on(Op *loop)
{
    Analysis analysis = {.payload = loop};
    LoopEditor editor = loop_editor(fixture_rewriter(), &analysis, CHECKS_STRICT);
    Conflict conflict;
    bool depends = find_conflict(
        &editor, &(Reordering){.scopes = {loop, loop}, .swaps = is_later_iteration}, &conflict);
    loop_editor_free(&editor);
    analysis_free(&analysis);
    if (!depends)
        return "independent";
    if (!conflict.is_located || conflict.wrapping)
        return conflict.wrapping ? "may wrap" : "anywhere";
    return arena_format(context_arena(fixture_context()), "distance %s%lld",
                        conflict.distances[0].is_exact ? "" : "from ",
                        (long long)conflict.distances[0].least);
}

typedef struct LoopCase {
    const char *step, *upper, *body, *verdict;
} LoopCase;

static const LoopCase cases[] = {
    /* Subscripts. */
    {"%1", "%16", GET("%i, %0", "%a", "") PUT("%i, %0", "%a", ""), "independent"},
    {"%1", "%16", GET("%i, %0", "%a", "") PUT("%i3, %0", "%a", ""), "distance 3"},
    {"%1", "%16", GET("%i, %0", "%a", "") PUT("%i3, %1", "%a", ""), "independent"},
    {"%1", "%16", GET("%i, %0", "%b", "") PUT("%i3, %0", "%a", ""), "independent"},
    {"%1", "%16", PUT("%0, %0", "%a", ""), "distance from 1"},
    /* The loop's bounds and step. */
    {"%2", "%16", GET("%i, %0", "%a", "") PUT("%i3, %0", "%a", ""), "independent"},
    {"%1", "%3", GET("%i, %0", "%a", "") PUT("%i3, %0", "%a", ""), "independent"},
    {"%1", "%4", GET("%i, %0", "%a", "") PUT("%i3, %0", "%a", ""), "distance 3"},
    /* Maps. */
    {"%1", "%n",
     GET("%i", "%a", MAP("(i) -> (2 * i + 1, 0)")) PUT("%i", "%a", MAP("(i) -> (2 * i, 0)")),
     "independent"},
    {"%1", "%16", GET("%0, %i", "%a", MAP("(j)[i] -> (i + 2, j)")) PUT("%i, %0", "%a", ""),
     "distance 2"},
    {"%1", "%16", PUT("%i", "%a", MAP("(i) -> (i floordiv 2, 0)")), "distance 1"},
    /* Lanes. */
    {"%1", "%16", GET_LANES("", "%i, %0", "") PUT("%i, %3", "%a", ""), "independent"},
    {"%1", "%16", GET_LANES("", "%i, %0", "") PUT("%i1, %3", "%a", ""), "distance 1"},
    {"%1", "%16", GET_LANES("", "%i, %0", "") PUT("%i1, %4", "%a", ""), "independent"},
    {"%1", "%16", GET_LANES("", "%i, %0", DOWN_A_COLUMN) PUT("%i, %0", "%a", ""),
     "distance from 1"},
    {"%4", "%16", GET_LANES("", "%i, %0", DOWN_A_COLUMN) PUT("%i, %0", "%a", ""), "independent"},
    {"%1", "%16", GET_LANES("", "%i, %0", DOWN_A_COLUMN) PUT("%i, %1", "%a", ""), "independent"},
    /* An access that runs in every iteration would leave its buffer long before its subscript
     * wraps. A mask can switch it off until then. */
    {"%1", "%n", GET_LANES("", "%i", SPARSE) PUT("%i", "%a", SPARSE), "independent"},
    {"%1", "%n", GET_LANES("if %m : vector<4xi1>", "%i", SPARSE) PUT("%i", "%a", SPARSE),
     "may wrap"},
    /* Views. */
    {"%1", "%16", FLIP("%0") GET("%1, %i", "%v", "") PUT("%i, %2", "%a", ""), "independent"},
    {"%1", "%16", FLIP("%2") GET("%1, %i", "%v", "") PUT("%i, %2", "%a", ""), "distance 2"},
    {"%1", "%16", FLIP("%2") GET("%1, %i", "%v", "") PUT("%i, %1", "%a", ""), "independent"},
    {"%1", "%16", FLIP("%i") PUT("%0, %0", "%v", ""), "independent"},
    {"%1", "%16",
     "%v = odd.shuffle %a : " GRID "\n" GET("%i, %0", "%v", "") PUT("%i, %0", "%a", ""),
     "anywhere"},
    {"%1", "%16",
     "%v = odd.shuffle %b : " GRID "\n" GET("%i, %0", "%v", "") PUT("%i, %0", "%a", ""),
     "independent"},
    /* What an op does not describe, it touches all of. */
    {"%1", "%16", "odd.poke %a[%i, %0] : " GRID "\n", "anywhere"},
    {"%1", "%16", PUT("%i, %0", "reading %a : " GRID " %a", ""), "anywhere"},
    {"%1", "%16", PUT("%i, %0", "reading %b : " GRID " %a", ""), "independent"},
};

START_TEST(the_dependence_analysis_gives_the_right_verdict)
{
    LoopCase tried = cases[_i];
    Op *loop = parse_loop(tried.step, tried.upper, tried.body, "%p, %q, %sum");
    ck_assert_str_eq(verdict_on(loop), tried.verdict);
}
END_TEST

START_TEST(an_attached_interface_counts_as_the_op_s_own)
{
    Op *loop = parse_loop("%1", "%16", "odd.poke %a[%i, %0] : " GRID "\n", "%p, %q, %sum");
    op_attach_interface(fixture_context(), ODD_POKE, poke_access);
    ck_assert_str_eq(verdict_on(loop), "independent");
}
END_TEST

START_TEST(carried_buffers_overlap_only_if_the_loop_swaps_them)
{
    static const char body[] = GET("%i, %0", "%p", "") PUT("%i3, %0", "%q", "");
    ck_assert_str_eq(verdict_on(parse_loop("%1", "%16", body, "%p, %q, %sum")), "independent");
    ck_assert_str_eq(verdict_on(parse_loop("%1", "%16", body, "%q, %p, %sum")), "distance 3");
}
END_TEST

START_TEST(a_carried_sum_is_a_reduction_unless_the_body_sees_it)
{
    static const char sum[] = "%more = arith.addf %sum, %x : f32\n";
    static const char seen[] = "%more = arith.addf %sum, %x : f32\n"
                               "odd.put [%i, %0] %a, %more : " GRID ", f32\n";
    Ranges ranges = {0};
    Reduction reduction;
    ck_assert(find_reduction(&ranges, parse_loop("%1", "%n", sum, "%p, %q, %more"), 2, &reduction));
    ck_assert_ptr_eq(reduction.combiner, ARITH_ADDF);
    vec_free(&reduction.steps);
    ck_assert(
        !find_reduction(&ranges, parse_loop("%1", "%n", seen, "%p, %q, %more"), 2, &reduction));
    ranges_free(&ranges);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_dependence_analysis_gives_the_right_verdict, 0, COUNT_OF(cases));
    tcase_add_test(tests, an_attached_interface_counts_as_the_op_s_own);
    tcase_add_test(tests, carried_buffers_overlap_only_if_the_loop_swaps_them);
    tcase_add_test(tests, a_carried_sum_is_a_reduction_unless_the_body_sees_it);
}
