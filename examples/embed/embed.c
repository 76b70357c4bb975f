/* A host that keeps a plan for each loop, and lets a schedule read and update it.
 *
 *     cc embed.c $(pkg-config --cflags --libs rrc) -o embed && ./embed
 *
 * The plans go in as host state, and the vector width as a parameter. A transform op of our own
 * marks each loop with the size of its blocks, and writes that size back into the plan. */
#include <rrc/rrc.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char program[] =
    "func.func @fill(%row: memref<64xf32>, %x: f32) {\n"
    "  %c0 = arith.constant 0 : index\n"
    "  %c1 = arith.constant 1 : index\n"
    "  %c64 = arith.constant 64 : index\n"
    "  scf.for %i = %c0 to %c64 step %c1 { memref.store %x, %row[%i] : memref<64xf32> }\n"
    "  scf.for %i = %c1 to %c64 step %c1 { memref.store %x, %row[%i] : memref<64xf32> }\n"
    "  return\n"
    "}\n";

static const char schedule[] =
    "module attributes {transform.with_named_sequence} {\n"
    "  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly},\n"
    "      %width: !transform.param<i64> {transform.readonly}) {\n"
    "    %loops = transform.structured.match ops{[\"scf.for\"]} in %root\n"
    "        : (!transform.any_op) -> !transform.any_op\n"
    "    transform.host.block %loops, %width : (!transform.any_op, !transform.param<i64>) -> ()\n"
    "    transform.yield\n"
    "  }\n"
    "}\n";

typedef struct Plan {
    RrcOp *loop; /* NULL once the loop is gone. */
    int64_t vectors_per_block;
    int64_t block_size; /* Filled in by the schedule. */
} Plan;

typedef struct Plans {
    Plan items[2];
    size_t count;
} Plans;

static Plan *plan_for(Plans *plans, const RrcOp *loop)
{
    for (size_t i = 0; i < plans->count; i++) {
        if (plans->items[i].loop == loop)
            return &plans->items[i];
    }
    return NULL;
}

/* ---- The state, which follows its loops as the schedule rewrites them ---- */

static void loop_replaced(void *plans, RrcOp *loop, RrcOp *replacement)
{
    Plan *plan = plan_for(plans, loop);
    if (plan)
        plan->loop = replacement;
}

static void loop_erased(void *plans, RrcOp *loop)
{
    loop_replaced(plans, loop, NULL);
}

static const RrcStateKind plans_kind = {
    .name = "loop plans", .replaced = loop_replaced, .erased = loop_erased};

static void attach_plans(RrcInterpreter *interpreter, void *plans)
{
    rrc_attach_state(interpreter, &plans_kind, plans);
}

static bool report_plans(RrcInterpreter *interpreter, void *data)
{
    (void)data;
    const Plans *plans = rrc_find_state(interpreter, &plans_kind);
    for (size_t i = 0; i < plans->count; i++)
        printf("loop %zu: blocks of %lld\n", i, (long long)plans->items[i].block_size);
    return true;
}

/* ---- The transform op ---- */

static RrcOutcome block_loops(RrcInterpreter *interpreter, const RrcOp *self, void *data)
{
    (void)data;
    Plans *plans = rrc_require_state(interpreter, self, &plans_kind);
    if (!plans)
        return RRC_DEFINITE;
    RrcHandle loops = rrc_operand_handle(interpreter, self, 0);
    RrcHandle widths = rrc_operand_handle(interpreter, self, 1);
    int64_t width;
    if (widths.count != 1 || !rrc_attr_as_int(widths.items[0].param, &width))
        return rrc_fail(interpreter, self, RRC_SILENCEABLE, "expected one integer as the width");

    for (size_t i = 0; i < loops.count; i++) {
        Plan *plan = plan_for(plans, loops.items[i].op);
        if (!plan)
            continue;
        plan->block_size = plan->vectors_per_block * width;
        if (!rrc_set_attr(rrc_interpreter_rewriter(interpreter), plan->loop, "host.block_size",
                          rrc_attr_int(rrc_op_context(self), plan->block_size)))
            return RRC_DEFINITE;
    }
    return RRC_SUCCESS;
}

/* ---- The host ---- */

static void show_diagnostic(const RrcDiagnostic *diagnostic, void *data)
{
    (void)data;
    fputs(diagnostic->rendered, stderr);
}

static bool plan_loop(RrcOp *op, void *data)
{
    Plans *plans = data;
    if (strcmp(rrc_op_name(op), "scf.for") == 0) {
        plans->items[plans->count] = (Plan){op, .vectors_per_block = plans->count == 0 ? 4 : 2};
        plans->count++;
    }
    return plans->count < sizeof plans->items / sizeof plans->items[0];
}

static bool run(RrcContext *context)
{
    RrcTransformOp block = {.name = "transform.host.block",
                            .operands = "loops: op_handle, width: param",
                            .apply = block_loops};
    if (!rrc_register_transform_op(context, &block))
        return false;
    RrcOp *payload = rrc_parse_string(context, "program.mlir", program);
    RrcOp *library = rrc_parse_string(context, "schedule.mlir", schedule);
    if (!payload || !library)
        return false;

    Plans plans = {0};
    rrc_walk(payload, plan_loop, &plans);
    RrcEntity width = {.param = rrc_attr_int(context, 8)};
    RrcSchedule job = {.payload = payload,
                       .library = library,
                       .arguments = &(RrcHandle){RRC_HANDLE_PARAMS, &width, 1},
                       .argument_count = 1,
                       .initialize = attach_plans,
                       .finish = report_plans,
                       .data = &plans};
    if (!rrc_apply_schedule(&job))
        return false;

    char *text = rrc_print(payload, 0);
    fputs(text, stdout);
    free(text);
    return true;
}

int main(void)
{
    RrcContext *context = rrc_context_create();
    rrc_on_diagnostic(context, show_diagnostic, NULL);
    bool succeeded = run(context);
    rrc_context_destroy(context);
    return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}
