#include "dialect/ub/ub.h"

static const AttrDef poison_attr = {.name = "ub.poison"};

const Attr *attr_poison(Context *context)
{
    return attr_intern(context, (Attr){.kind = ATTR_DIALECT, .def = &poison_attr});
}

bool attr_is_poison(const Attr *attr)
{
    return attr != NULL && attr->def == &poison_attr;
}

Value *build_poison(Rewriter *rw, const Type *type)
{
    return build_value(rw, UB_POISON, type, NO_VALUES);
}

static Value *materialize(Rewriter *rw, const Attr *value, const Type *type)
{
    return attr_is_poison(value) ? build_poison(rw, type) : NULL;
}

#define OPS_FILE "dialect/ub/ops.def"
#include "ir/define_ops.h"

static const AttrConstraint attr_constraints[] = {
    {"poison", "PoisonAttrInterface instance", .holds = attr_is_poison},
    {0},
};

const Dialect ub_dialect = {
    .name = "ub",
    .ops = ops,
    .attrs = (const AttrDef *const[]){&poison_attr, NULL},
    .attr_constraints = attr_constraints,
    .materialize_constant = materialize,
};
