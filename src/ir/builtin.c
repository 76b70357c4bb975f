#include "ir/builtin.h"

/* An attribute without a dialect prefix would have to be one of the module's own. */
static bool verify_module(const Op *op)
{
    for (size_t i = 0; i < op->attrs->entries.count; i++) {
        const char *name = op->attrs->entries.items[i].name;
        if (!strchr(name, '.') && !schema_is_inherent(op->info->schema, name))
            return op_fail(
                op, "can only contain attributes with dialect-prefixed names, found: '%s'", name);
    }
    return op_body(op, 0)->arguments.count == 0 || op_fail(op, "region should have no arguments");
}

static bool verify_cast(const Op *op)
{
    return op->result_count != 0 || op_fail(op, "expected at least one result for cast operation");
}

static bool fold_to_values_of_same_types(const Op *op, Values values, Folded *results)
{
    if (!type_lists_equal(values_types(values), values_types(op_results(op))))
        return false;
    for (size_t i = 0; i < values.count; i++)
        results[i].value = values_at(values, i);
    return true;
}

/* A cast that changes nothing, or that undoes another. */
static bool fold_cast(const Op *op, const Attr *const *constants, Folded *results)
{
    (void)constants;
    if (fold_to_values_of_same_types(op, op_operands(op), results))
        return true;
    const Op *source = op->operand_count ? value_op_if(op_operand(op, 0), BUILTIN_CAST) : NULL;
    return source && values_equal(op_results(source), op_operands(op)) &&
           fold_to_values_of_same_types(op, op_operands(source), results);
}

#define OPS_FILE "ir/builtin.def"
#include "ir/define_ops.h"

const Dialect builtin_dialect = {.name = "builtin", .ops = ops};

Op *module_create(Context *context, Location location)
{
    Rewriter rw = {.context = context, .location = location};
    Op *module = build_op(&rw, BUILTIN_MODULE, .region_count = 1);
    build_block(&rw, op_region(module, 0), NULL, NO_TYPES);
    return module;
}
