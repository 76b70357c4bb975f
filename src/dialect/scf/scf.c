/* The table of the scf dialect. */
#include "dialect/arith/arith.h"
#include "dialect/cf/cf.h"
#include "dialect/gpu/gpu.h"
#include "dialect/scf/hooks.h"
#include "ir/interfaces/destination.h"

/* With any other step, the counter might jump over the largest integer and go on for ever. */
static bool for_terminates(const Op *op)
{
    return value_is_int(for_step(op), 1);
}

static bool is_device_mapping(const Attr *attr)
{
    for (size_t i = 0; i < attr->elements.count; i++)
        if (!attr_maps_dimension(attr->elements.items[i]) &&
            !attr_is_processor_mask(attr->elements.items[i]))
            return false;
    return true;
}

static const AttrConstraint attr_constraints[] = {
    {"device_mapping", "Device Mapping array attribute", SYNTAX_ARRAY, .holds = is_device_mapping},
    {0},
};

#define OPS_FILE "dialect/scf/ops.def"
#include "ir/define_ops.h"

const Dialect scf_dialect = {
    .name = "scf",
    .dependencies = (const Dialect *const[]){&arith_dialect, &cf_dialect, NULL},
    .ops = ops,
    .attr_constraints = attr_constraints,
    .op_patterns =
        (const Pattern *const[]){scf_flow_patterns, scf_branch_patterns, scf_loop_patterns,
                                 scf_while_patterns, scf_tensor_patterns, NULL},
};
