/* transform.apply_conversion_patterns. It finds the rules in the registry, so they are the very
 * ones that rrc lowers with. */
#include "dialect/func/func.h"
#include "dialect/scf/scf.h"
#include "dialect/vector/vector.h"
#include "ir/builtin.h"
#include "passes/scf_to_cf.h"
#include "transform/core/core.h"
#include "transform/interpreter/loop_outcome.h"

#define OP DECLARE_OP
#include "transform/core/conversion_ops.def"
#undef OP

/* The `data` of an op that names patterns: its rules, or the dialect whose rules take it to llvm.
 * With neither, the op's attribute names the dialect. */
typedef struct PatternSource {
    const ConversionRules *rules;
    const Dialect *dialect;
} PatternSource;

static bool is_descriptor(const Op *op)
{
    return op->info->dialect == &conversion_extension && op_def(op)->data;
}

/* NULL if the dialect has none. */
static const ConversionRules *rules_of(const Op *op)
{
    const PatternSource *descriptor = op_def(op)->data;
    if (descriptor->rules)
        return descriptor->rules;
    const char *dialect =
        descriptor->dialect ? descriptor->dialect->name : op_string_attr(op, "dialect_name");
    return context_find(op_context(op), REGISTRY_LLVM_CONVERSIONS, str(dialect));
}

/* ---- Structural conversions: the op stays, and its types change ---- */

static bool convert_in_place(Conversion *conversion, Op *op, Values operands, const void *data)
{
    (void)data;
    Rewriter *rw = conversion->rw;
    rewriter_set_operands(rw, op, operands);
    for (size_t i = 0; i < op->region_count; i++) {
        if (op_body(op, i))
            convert_block_arguments(conversion, op_body(op, i));
    }
    rewriter_after(rw, op);
    for (size_t i = 0; i < op->result_count; i++)
        convert_value_in_place(conversion, op_result(op, i));
    return true;
}

static bool convert_terminator(Conversion *conversion, Op *op, Values operands, const void *data)
{
    bool parent_was_converted =
        !op_is(op_parent(op), SCF_INDEX_SWITCH) && !op_is(op_parent(op), SCF_EXECUTE_REGION);
    return !parent_was_converted || convert_in_place(conversion, op, operands, data);
}

static const ConversionRules structural_rules = {
    .patterns = (const ConversionPattern[]){{SCF_FOR, convert_in_place, NULL},
                                            {SCF_IF, convert_in_place, NULL},
                                            {SCF_WHILE, convert_in_place, NULL},
                                            {SCF_YIELD, convert_terminator, NULL},
                                            {SCF_CONDITION, convert_terminator, NULL},
                                            {0}},
};

/* ---- Verifying ---- */

static bool verify_dialect_name(const Op *op)
{
    const char *name = op_string_attr(op, "dialect_name");
    if (!context_find_dialect(op_context(op), str(name)))
        return op_fail(op, "unknown dialect or dialect not loaded: %s", name);
    return rules_of(op) || op_fail(op,
                                   "dialect does not implement ConvertToLLVMPatternInterface or "
                                   "extension was not loaded: %s",
                                   name);
}

static bool verify_type_converter(const Op *op)
{
    if (op->region_count > 2)
        return op_fail(op, "expected 1 or 2 regions");
    const Block *body = op->region_count == 2 ? op_body(op, 1) : NULL;
    if (op->region_count == 2 && (!body || !body->first || body->first != body->last))
        return op_fail(op, "expected exactly one op in default type converter region");
    if (!body || op_is(body->first, TRANSFORM_LLVM_TYPE_CONVERTER))
        return true;
    diag_note(op_error(op, "expected default converter child op to implement "
                           "TypeConverterBuilderOpInterface"),
              op_place(body->first), "op without interface");
    return false;
}

static bool verify_conversion(const Op *op)
{
    const Block *body = op_body(op, 0);
    for (const Op *child = body ? body->first : NULL; child; child = child->next) {
        if (is_descriptor(child))
            continue;
        diag_note(op_error(op, "expected pattern children ops to implement "
                               "ConversionPatternDescriptorOpInterface"),
                  op_place(child), "op without interface");
        return false;
    }
    return verify_type_converter(op);
}

/* ---- Applying ---- */

static bool consumes_target(const Op *self, size_t operand, SymbolTables *tables)
{
    (void)operand;
    (void)tables;
    return !op_has_attr(self, "preserve_handles");
}

static bool lists(const Op *self, const char *list, Str name)
{
    const Attr *names = op_attr(self, list);
    for (size_t i = 0; names && i < names->elements.count; i++) {
        if (str_equal(names->elements.items[i]->text, name))
            return true;
    }
    return false;
}

/* An op's own legality overrides that of its dialect. */
static Legality legality(const Op *op, const void *self)
{
    Str name = str(op_name(op)), rest = name, dialect = str_split(&rest, '.');
    if (lists(self, "illegal_ops", name))
        return LEGALITY_ILLEGAL;
    if (lists(self, "legal_ops", name) || op_is(op, BUILTIN_MODULE))
        return LEGALITY_LEGAL;
    return lists(self, "illegal_dialects", dialect) ? LEGALITY_ILLEGAL
           : lists(self, "legal_dialects", dialect) ? LEGALITY_LEGAL
                                                    : LEGALITY_UNKNOWN;
}

/* These would change how the code is called or what it computes, so they cannot be ignored. */
static Outcome refuse_options(Interp *interp, const Op *op)
{
    static const char *const names[] = {"index_bitwidth", "use_generic_functions",
                                        "use_bare_ptr_call_conv"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (op_has_attr(op, names[i]))
            return fail_definitely(interp, op, "only the default value of '%s' is supported",
                                   names[i]);
    }
    return OUTCOME_SUCCESS;
}

static void fill_plan(ConversionPlan *plan, const Op *self)
{
    RegistryList filed = context_list(op_context(self), REGISTRY_LLVM_CONVERSIONS);
    bool keeps_structure = false;
    for (size_t i = 0; i < filed.count; i++)
        vec_push(&plan->type_rules, filed.items[i].item);
    for (const Op *child = op_body(self, 0) ? op_body(self, 0)->first : NULL; child;
         child = child->next) {
        if (op_is(child, TRANSFORM_SCF_STRUCTURAL))
            keeps_structure = true;
        else
            vec_push(&plan->rules, rules_of(child));
    }
    /* Last, so that patterns which get rid of a loop come before those that keep it. */
    if (keeps_structure)
        vec_push(&plan->rules, &structural_rules);
}

static Outcome apply_conversion_to(Interp *interp, const Op *self, Op *target)
{
    bool has_patterns = op_body(self, 0) && op_body(self, 0)->first;
    if (has_patterns && self->region_count != 2)
        return fail_definitely(interp, self,
                               "pattern descriptor does not specify type converter and "
                               "apply_conversion_patterns op has no default type converter");
    if (require_separate_payload(interp, self, target) != OUTCOME_SUCCESS ||
        (has_patterns && refuse_options(interp, op_body(self, 1)->first) != OUTCOME_SUCCESS) ||
        add_run_time_tests(interp, target) != OUTCOME_SUCCESS)
        return OUTCOME_DEFINITE;
    ConversionPlan plan = {.legality = legality,
                           .legality_data = self,
                           .is_partial = op_has_attr(self, "partial_conversion")};
    fill_plan(&plan, self);
    bool succeeded = apply_conversion(interp_rewriter(interp), target, &plan);
    conversion_plan_free(&plan);
    if (succeeded)
        return OUTCOME_SUCCESS;
    /* There is no rollback, so no container may carry on as if nothing had happened. */
    fail_definitely(interp, self, "dialect conversion failed");
    failure_note(interp, op_place(target), "target op");
    return OUTCOME_DEFINITE;
}

#define OPS_FILE "transform/core/conversion_ops.def"
#include "ir/define_ops.h"

const Dialect conversion_extension = {TRANSFORM_EXTENSION, .ops = ops};
