/* The ops that name sets of vector patterns. */
#include "rewrites/vector/patterns/patterns.h"
#include "transform/extensions/structured/structured.h"

typedef struct BoundRule {
    const VectorRule *rule;
    const VectorOptions *options;
} BoundRule;

static bool apply_rule(Rewriter *rw, Op *op, const void *data)
{
    const BoundRule *bound = data;
    /* After one refusal the transform op fails anyway. */
    return !bound->options->editor->reasons && bound->rule->rewrite(rw, op, bound->options);
}

static void add_rules(Interp *interp, const Op *self, PatternSet *patterns)
{
    VectorOptions *options = ARENA_NEW(interp_arena(interp), VectorOptions);
    bool splits = op_def(self)->data == transfer_split_rules;
    *options = (VectorOptions){
        .editor = interp_editor(interp),
        .strategy =
            op_find_int_attr(self, splits ? "split_transfer_strategy" : "lowering_strategy"),
        .max_rank = op_find_int_attr(self, "max_transfer_rank"),
        .full_unroll = attr_is_true(op_find_attr(self, "full_unroll")),
        .uses_avx2 = attr_is_true(op_find_attr(self, "avx2_lowering_strategy")),
    };
    for (const VectorRule *rule = op_def(self)->data; rule->name; rule++) {
        BoundRule *bound = ARENA_NEW(interp_arena(interp), BoundRule);
        *bound = (BoundRule){rule, options};
        pattern_set_add_bound(patterns, rule->root, rule->name, apply_rule, bound);
    }
}

static void add_contract_formation(Interp *interp, const Op *self, PatternSet *patterns)
{
    (void)interp;
    (void)self;
    pattern_set_add(patterns, reduction_to_contract_patterns);
    pattern_set_add(patterns, vector_sink_patterns);
}

#define RULES(table) .data = (table), IMPLEMENTS(TRANSFORM(.add_patterns = add_rules))
#define RULE_SET(table) .format = "attr-dict", RULES(table)

#define OPS_FILE "transform/extensions/structured/vector_ops.def"
#include "ir/define_ops.h"

static const EnumCase contraction_strategies[] = {
    {"dot", CONTRACT_BY_DOT},
    {"llvmintr", CONTRACT_BY_INTRINSIC},
    {"outerproduct", CONTRACT_BY_OUTERPRODUCT},
    {"parallelarith", CONTRACT_BY_ARITHMETIC},
    {0},
};

static const EnumCase reduction_strategies[] = {
    {"innerparallel", REDUCE_ACROSS_ROWS}, {"innerreduction", REDUCE_ALONG_ROWS}, {0}};

static const EnumCase transpose_strategies[] = {
    {"eltwise", TRANSPOSE_BY_ELEMENTS},
    {"llvmintr", TRANSPOSE_BY_INTRINSIC},
    {"shuffle_1d", TRANSPOSE_BY_SHUFFLE},
    {"shuffle_16x16", TRANSPOSE_BY_16X16},
    {0},
};

static const EnumCase split_strategies[] = {
    {"none", SPLIT_NONE},
    {"vector-transfer", SPLIT_BY_TRANSFER},
    {"linalg-copy", SPLIT_BY_COPY},
    {"force-in-bounds", SPLIT_FORCE_IN_BOUNDS},
    {0},
};

#define STRATEGY(name, description, listed)                                  \
    {                                                                        \
        name, description, .type = type_i32, .enumeration = &(const EnumDef) \
        {                                                                    \
            .cases = (listed)                                                \
        }                                                                    \
    }

static const AttrConstraint constraints[] = {
    STRATEGY("contraction_strategy", "control the lowering of `vector.contract` operations.",
             contraction_strategies),
    STRATEGY("reduction_strategy", "control the lowering of `vector.multi_reduction`.",
             reduction_strategies),
    STRATEGY("transpose_strategy", "control the lowering of `vector.transpose` operations.",
             transpose_strategies),
    STRATEGY("split_strategy",
             "control the splitting of `vector.transfer` operations into in-bounds and "
             "out-of-bounds variants.",
             split_strategies),
    {0},
};

const Dialect vector_patterns_extension = {TRANSFORM_EXTENSION, .ops = ops,
                                           .attr_constraints = constraints};
