/* The table of the scf dialect, and how control flows through its ops. */
#include "dialect/arith/arith.h"
#include "dialect/cf/cf.h"
#include "dialect/scf/hooks.h"
#include "ir/region_flow.h"

static void for_targets(const Op *op, const Region *from, const Attr *selector,
                        FlowTargets *targets)
{
    (void)from;
    (void)selector;
    vec_push(targets, op_region(op, 0));
    vec_push(targets, NULL);
}

static void if_targets(const Op *op, const Region *from, const Attr *selector, FlowTargets *targets)
{
    if (from) {
        vec_push(targets, NULL);
        return;
    }
    if (!selector || attr_is_true(selector))
        vec_push(targets, op_region(op, 0));
    if (!attr_is_true(selector))
        vec_push(targets, if_else(op) ? op_region(op, 1) : NULL);
}

static void while_targets(const Op *op, const Region *from, const Attr *selector,
                          FlowTargets *targets)
{
    if (from != op_region(op, 0)) {
        vec_push(targets, op_region(op, 0));
        return;
    }
    if (!attr_is_true(selector))
        vec_push(targets, NULL);
    if (!selector || attr_is_true(selector))
        vec_push(targets, op_region(op, 1));
}

static void index_switch_targets(const Op *op, const Region *from, const Attr *selector,
                                 FlowTargets *targets)
{
    if (from || selector) {
        vec_push(targets, from ? NULL : index_switch_region(op, attr_int(selector)));
        return;
    }
    for (size_t i = 0; i < op->region_count; i++)
        vec_push(targets, op_region(op, i));
}

static const RegionFlow for_flow = {for_targets, FOR_CONTROL_OPERANDS, 1};
static const RegionFlow if_flow = {if_targets, 1, 0};
static const RegionFlow while_flow = {while_targets, 0, 0};
static const RegionFlow index_switch_flow = {index_switch_targets, 1, 0};

/* With any other step, the counter might jump over the largest integer and go on for ever. */
static bool for_terminates(const Op *op)
{
    return value_is_int(for_step(op), 1);
}

static bool is_ranked_tensor(const Type *type)
{
    return type->kind == TYPE_TENSOR;
}

/* No dialect of ours has a device to map to. */
static bool is_device_mapping(const Attr *attr)
{
    return attr->elements.count == 0;
}

static const TypeConstraint type_constraints[] = {
    {"ranked_tensor", "ranked tensor of any type values", .holds = is_ranked_tensor},
    {0},
};

static const AttrConstraint attr_constraints[] = {
    {"device_mapping", "Device Mapping array attribute", SYNTAX_ARRAY, .holds = is_device_mapping},
    {0},
};

#define OP DEFINE_OP
#include "dialect/scf/ops.def"
#undef OP

static const OpDef *const ops[] = {
#define OP LIST_OP
#include "dialect/scf/ops.def"
#undef OP
    NULL,
};

const Dialect scf_dialect = {
    .name = "scf",
    .dependencies = (const Dialect *const[]){&arith_dialect, &cf_dialect, NULL},
    .ops = ops,
    .type_constraints = type_constraints,
    .attr_constraints = attr_constraints,
    .op_patterns = (const Pattern *const[]){scf_flow_patterns, scf_branch_patterns,
                                            scf_loop_patterns, scf_while_patterns, NULL},
};
