/* Lesson 8: a host with one transform op of its own, which turns `x * 2` into `x + x`.
 *
 * usage: own-op FILE ENTRY_POINT */
#include <rrc/rrc.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool is_doubling(const RrcOp *op)
{
    if (strcmp(rrc_op_name(op), "arith.muli") != 0)
        return false;
    const RrcOp *factor = rrc_value_op(rrc_op_operand(op, 1));
    int64_t value;
    return factor && strcmp(rrc_op_name(factor), "arith.constant") == 0 &&
           rrc_attr_as_int(rrc_op_attr(factor, "value"), &value) && value == 2;
}

/* Returns the sum, or NULL after an error. */
static RrcOp *replace_by_sum(RrcRewriter *rewriter, RrcOp *product)
{
    RrcValue *x = rrc_op_operand(product, 0);
    RrcOpParts parts = {.name = "arith.addi",
                        .operands = (RrcValue *[]){x, x},
                        .operand_count = 2,
                        .result_types = (const RrcType *[]){rrc_value_type(x)},
                        .result_count = 1};
    RrcOp *sum = rrc_build_op(rewriter, product, &parts);
    RrcValue *result = sum ? rrc_op_result(sum, 0) : NULL;
    return sum && rrc_replace_op(rewriter, product, &result, 1) ? sum : NULL;
}

static RrcOutcome apply(RrcInterpreter *interpreter, const RrcOp *self, void *data)
{
    (void)data;
    RrcHandle products = rrc_operand_handle(interpreter, self, 0);
    for (size_t i = 0; i < products.count; i++) {
        if (!is_doubling(products.items[i].op))
            return rrc_fail(interpreter, self, RRC_SILENCEABLE, "expected a product with 2");
    }
    for (size_t i = 0; i < products.count; i++) {
        RrcOp *sum = replace_by_sum(rrc_interpreter_rewriter(interpreter), products.items[i].op);
        if (!sum)
            return RRC_DEFINITE;
        rrc_add_to_result(interpreter, self, 0, (RrcEntity){.op = sum});
    }
    return RRC_SUCCESS;
}

static const RrcTransformOp double_by_adding = {
    .name = "transform.learn.double_by_adding",
    .operands = "products: consumed op_handle",
    .results = "sums: op_handle",
    .apply = apply,
};

static void show_diagnostic(const RrcDiagnostic *diagnostic, void *data)
{
    (void)data;
    fputs(diagnostic->rendered, stderr);
}

static void show_output(const char *text, size_t length, void *data)
{
    (void)data;
    fwrite(text, 1, length, stdout);
}

static bool run(RrcContext *context, const char *path, const char *entry_point)
{
    rrc_on_diagnostic(context, show_diagnostic, NULL);
    rrc_on_output(context, show_output, NULL);
    if (!rrc_register_transform_op(context, &double_by_adding))
        return false;
    RrcOp *module = rrc_parse_file(context, path);
    RrcSchedule job = {.payload = module, .entry_point = entry_point};
    return module && rrc_apply_schedule(&job);
}

int main(int argc, char **argv)
{
    if (argc != 3) {
        fputs("usage: own-op FILE ENTRY_POINT\n", stderr);
        return EXIT_FAILURE;
    }
    RrcContext *context = rrc_context_create();
    bool succeeded = run(context, argv[1], argv[2]);
    rrc_context_destroy(context);
    return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}
