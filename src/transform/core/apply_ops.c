/* The core ops that change the payload in place. They consume nothing: handles follow instead. */
#include "ir/effects.h"
#include "ir/verifier.h"
#include "passes/canonicalize.h"
#include "passes/cse.h"
#include "passes/licm.h"
#include "transform/core/core.h"
#include "transform/interpreter/loop_outcome.h"

/* ---- Patterns ---- */

enum {
    MAX_CSE_ROUNDS = 50,
};

static bool verify_patterns(const Op *op)
{
    const Block *body = op_body(op, 0);
    for (const Op *child = body ? body->first : NULL; child; child = child->next) {
        const TransformOp *transform = transform_interface(child);
        if (transform && transform->add_patterns)
            continue;
        diag_note(op_error(op, "expected children ops to implement PatternDescriptorOpInterface"),
                  op_place(child), "op without interface");
        return false;
    }
    return true;
}

/* The pass's own spellings, with dashes, need quotes here. They are accepted too. */
static bool populate_as_asked(const Op *descriptor, PatternSet *patterns)
{
    const Attr *names = op_attr(descriptor, "filter_dialects");
    names = names ? names : op_attr(descriptor, "filter-dialects");
    const Attr *follow = op_attr(descriptor, "include_dependencies");
    follow = follow ? follow : op_attr(descriptor, "include-dependencies");
    return populate_canonicalization_by_name(
        patterns, op_context(descriptor), names ? names->elements : (AttrList){0},
        follow && (follow->kind != ATTR_INTEGER || attr_is_true(follow)), descriptor->location);
}

static bool verify_canonicalization(const Op *op)
{
    PatternSet patterns = {0};
    bool is_known = populate_as_asked(op, &patterns);
    pattern_set_free(&patterns);
    return is_known;
}

static void add_canonicalization(Interp *interp, const Op *self, PatternSet *patterns)
{
    (void)interp;
    populate_as_asked(self, patterns);
}

static Outcome rewrite_greedily(Interp *interp, const Op *self, Op *target,
                                const PatternSet *patterns)
{
    if (require_separate_payload(interp, self, target) != OUTCOME_SUCCESS)
        return OUTCOME_DEFINITE;
    Rewriter *rw = interp_rewriter(interp);
    GreedyOptions options = {.max_iterations = op_int_attr(self, "max_iterations"),
                             .max_rewrites = op_int_attr(self, "max_num_rewrites")};
    for (int round = 0; round < MAX_CSE_ROUNDS; round++) {
        if (!apply_patterns_greedily(rw, target, patterns, options, NULL))
            return fail_silenceably(interp, target, "greedy pattern application failed");
        if (!op_has_attr(self, "apply_cse") || !eliminate_common_subexpressions(rw, target))
            return OUTCOME_SUCCESS;
    }
    return fail_definitely(interp, self, "fixpoint iteration did not converge");
}

static Outcome apply_patterns(Interp *interp, const Op *self)
{
    PatternSet patterns = {0};
    const Block *body = op_body(self, 0);
    for (const Op *child = body ? body->first : NULL; child; child = child->next)
        transform_interface(child)->add_patterns(interp, child, &patterns);

    EntityList targets = interp_operand(interp, self, 0);
    Outcome worst = OUTCOME_SUCCESS;
    for (size_t i = 0; i < targets.count && worst != OUTCOME_DEFINITE; i++) {
        if (op_is_erased(targets.items[i].op))
            continue;
        Outcome outcome = rewrite_greedily(interp, self, targets.items[i].op, &patterns);
        if (outcome == OUTCOME_SUCCESS)
            outcome = conclude_patterns(interp, self, targets.items[i].op);
        loop_editor_reset(interp_editor(interp));
        worst = MAX(worst, outcome);
    }
    pattern_set_free(&patterns);
    return worst;
}

/* ---- Clean-ups ---- */

static Outcome apply_cse(Interp *interp, const Op *self, Op *target)
{
    Outcome outcome = require_separate_payload(interp, self, target);
    if (outcome == OUTCOME_SUCCESS)
        eliminate_common_subexpressions(interp_rewriter(interp), target);
    return outcome;
}

static Outcome apply_dce(Interp *interp, const Op *self, Op *target)
{
    if (require_separate_payload(interp, self, target) != OUTCOME_SUCCESS)
        return OUTCOME_DEFINITE;
    OpVec worklist = {0};
    op_collect(target, NULL, &worklist);
    while (worklist.count != 0) {
        Op *op = vec_pop(&worklist);
        if (op == target || op_is_erased(op) || !op_is_dead(op) || !op_contains(target, op))
            continue;
        FOR_EACH_NESTED_OP (inner, op)
            for (size_t i = 0; i < inner->operand_count; i++)
                if (value_op(op_operand(inner, i)))
                    vec_push(&worklist, value_op(op_operand(inner, i)));
        rewriter_erase_op(interp_rewriter(interp), op);
    }
    vec_free(&worklist);
    return OUTCOME_SUCCESS;
}

static Outcome apply_licm(Interp *interp, const Op *self, Op *target)
{
    if (!op_has_trait(target, LOOP_LIKE))
        return fail_on_wrong_op(interp, self, target);
    hoist_invariants(interp_rewriter(interp), target);
    return OUTCOME_SUCCESS;
}

/* ---- Attributes ---- */

/* All code relies on an op's inherent attributes, so setting one must leave the op valid. */
static Outcome annotate(Interp *interp, const Op *self, Op *target, const Attr *value)
{
    const char *name = op_string_attr(self, "name");
    const Attr *before = dictionary_get(target->attrs, name);
    bool is_inherent = schema_is_inherent(target->info->schema, name);
    if (name[0] == '\0')
        return fail_silenceably(interp, self, "an attribute needs a name");
    if (is_inherent && require_separate_payload(interp, self, target) != OUTCOME_SUCCESS)
        return OUTCOME_DEFINITE;

    Rewriter silent = {.context = interp_context(interp)};
    bool is_valid = true;
    if (is_inherent) {
        rewriter_set_attr(&silent, target, name, value);
        is_valid = verify(target);
        rewriter_set_attr(&silent, target, name, before);
    }
    if (!is_valid)
        return fail_definitely(interp, self, "'%s' cannot have %s = %s", op_name(target), name,
                               attr_text(value));
    rewriter_set_attr(interp_rewriter(interp), target, name, value);
    return OUTCOME_SUCCESS;
}

static Outcome apply_annotate(Interp *interp, const Op *self)
{
    EntityList targets = interp_operand(interp, self, 0);
    Entity unit = {.param = attr_unit(interp_context(interp))};
    EntityList params =
        self->operand_count > 1 ? interp_operand(interp, self, 1) : (EntityList){&unit, 1};
    if (params.count != 1 && params.count != targets.count)
        return fail_silenceably(interp, self,
                                "parameter and target have different payload lengths (%zu vs %zu)",
                                params.count, targets.count);
    Outcome outcome = OUTCOME_SUCCESS;
    for (size_t i = 0; i < targets.count && outcome == OUTCOME_SUCCESS; i++)
        outcome = annotate(interp, self, targets.items[i].op,
                           params.items[params.count == 1 ? 0 : i].param);
    return outcome;
}

static Outcome apply_verify(Interp *interp, const Op *self, Op *target)
{
    if (verify(target))
        return OUTCOME_SUCCESS;
    fail_definitely(interp, self, "failed to verify payload op");
    failure_note(interp, op_place(target), "payload op");
    return OUTCOME_DEFINITE;
}

#define OPS_FILE "transform/core/apply_ops.def"
#include "ir/define_ops.h"

const Dialect apply_extension = {TRANSFORM_EXTENSION, .ops = ops};
