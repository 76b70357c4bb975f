/* The verifiers of the scf ops. */
#include "dialect/gpu/gpu.h"
#include "dialect/scf/hooks.h"
#include "dialect/tensor/tensor.h"
#include "ir/interfaces/region_flow.h"

static const char *type_at(Values values, size_t index)
{
    return type_text(values_at(values, index)->type);
}

/* ---- scf.for ---- */

bool scf_verify_for(const Op *op)
{
    return for_inits(op).count == op->result_count ||
           op_fail(op, "mismatch in number of loop-carried values and defined values");
}

static bool verify_same_type(const Op *op, size_t index, const char *first, Values a,
                             const char *second, Values b)
{
    return values_at(a, index)->type == values_at(b, index)->type ||
           op_fail(op, "%zu-th %s and %zu-th %s have different type: '%s' != '%s'", index, first,
                   index, second, type_at(a, index), type_at(b, index));
}

static bool verify_carried_values(const Op *op, Values inits, Values arguments, Values yielded)
{
    if (inits.count != arguments.count)
        return op_fail(op, "different number of inits and region iter_args: %u != %u", inits.count,
                       arguments.count);
    if (arguments.count != yielded.count)
        return op_fail(op, "different number of region iter_args and yielded values: %u != %u",
                       arguments.count, yielded.count);
    for (size_t i = 0; i < inits.count; i++)
        if (!verify_same_type(op, i, "init", inits, "region iter_arg", arguments) ||
            !verify_same_type(op, i, "region iter_arg", arguments, "yielded value", yielded))
            return false;
    return true;
}

bool scf_verify_for_body(const Op *op)
{
    if (for_body(op)->arguments.count == 0)
        return op_fail(op, "expected induction variable to be same type as bounds and step");
    if (for_yielded(op).count == 0 && op->result_count != 0)
        return verify_region_flow(op);
    if (!verify_carried_values(op, for_inits(op), for_iter_args(op), for_yielded(op)))
        return false;
    for (size_t i = 0; i < op->result_count; i++)
        if (!verify_same_type(op, i, "region iter_arg", for_iter_args(op), "loop result",
                              op_results(op)))
            return false;
    return for_induction(op)->type == for_lower(op)->type ||
           op_fail(op, "expected induction variable to be same type as bounds and step");
}

/* ---- The other ops that run regions in order ---- */

bool scf_verify_if(const Op *op)
{
    if (!verify_no_region_arguments(op))
        return false;
    return op->result_count == 0 || if_else(op) ||
           op_fail(op, "must have an else block if defining values");
}

static bool verify_terminator(const Op *op, const Block *block, const char *region,
                              const OpDef *def)
{
    if (op_is(block->last, def))
        return true;
    Diag *error = op_error(op, "expects the '%s' region to terminate with '%s'", region, def->name);
    if (block->last)
        diag_note(error, op_place(block->last), "terminator here");
    return false;
}

bool scf_verify_while(const Op *op)
{
    return verify_terminator(op, while_before(op), "before", SCF_CONDITION) &&
           verify_terminator(op, while_after(op), "after", SCF_YIELD);
}

static const char *case_name(const Op *op, size_t region)
{
    return region == 0
               ? "default region"
               : arena_format(context_arena(op_context(op)), "case region #%zu", region - 1);
}

static bool verify_case(const Op *op, size_t region)
{
    const Op *yield = op_body(op, region)->last;
    if (!op_is(yield, SCF_YIELD))
        return op_fail(op, "expected region to end with scf.yield, but got %s", op_name(yield));

    if (yield->operand_count != op->result_count) {
        diag_note(op_error(op, "expected each region to return %u values, but %s returns %u",
                           op->result_count, case_name(op, region), yield->operand_count),
                  op_place(yield), "see yield operation here");
        return false;
    }
    for (size_t i = 0; i < op->result_count; i++) {
        if (op_operand(yield, i)->type == op_result(op, i)->type)
            continue;
        diag_note(op_error(op, "expected result #%zu of each region to be '%s'", i,
                           type_at(op_results(op), i)),
                  op_place(yield), "%s returns '%s' here", case_name(op, region),
                  type_at(op_operands(yield), i));
        return false;
    }
    return true;
}

bool scf_verify_index_switch(const Op *op)
{
    IntList cases = op_ints_attr(op, "cases");
    if (cases.count + 1 != op->region_count)
        return op_fail(op, "has %u case regions but %zu case values", op->region_count - 1,
                       cases.count);

    Map seen = {0};
    size_t distinct = 0;
    while (distinct < cases.count &&
           map_add(&seen, attr_index(op_context(op), cases.items[distinct])))
        distinct++;
    map_free(&seen);
    if (distinct != cases.count)
        return op_fail(op, "has duplicate case value: %lld", (long long)cases.items[distinct]);

    for (size_t i = 0; i < op->region_count; i++)
        if (!verify_case(op, i))
            return false;
    return verify_no_region_arguments(op);
}

bool scf_verify_execute_region(const Op *op)
{
    if (!op_body(op, 0))
        return op_fail(op, "region needs to have at least one block");
    return op_body(op, 0)->arguments.count == 0 || op_fail(op, "region cannot have any arguments");
}

/* ---- scf.parallel ---- */

static bool verify_grid(const Op *op)
{
    Values steps = op_named_operands(op, "step");
    if (steps.count == 0)
        return op_fail(op, "needs at least one tuple element for lowerBound, upperBound and step");
    for (size_t i = 0; i < steps.count; i++) {
        int64_t step;
        if (value_constant_int(values_at(steps, i), &step) && step <= 0)
            return op_fail(op, "constant step operand must be positive");
    }

    Values inductions = block_arguments(op_body(op, 0));
    if (inductions.count != steps.count)
        return op_fail(
            op, "expects the same number of induction variables: %u as bound and step values: %u",
            inductions.count, steps.count);
    for (size_t i = 0; i < inductions.count; i++)
        if (values_at(inductions, i)->type->kind != TYPE_INDEX)
            return op_fail(op, "expects arguments for the induction variable to be of index type");
    if (op_named_operands(op, "lowerBound").count != steps.count ||
        op_named_operands(op, "upperBound").count != steps.count)
        return op_fail(op, "expects a lower and an upper bound for each step");
    return true;
}

bool scf_verify_parallel(const Op *op)
{
    const Op *reduce = op_body(op, 0)->last;
    if (!verify_grid(op))
        return false;
    if (!op_is(reduce, SCF_REDUCE))
        return op_fail(op, "expects body to terminate with 'scf.reduce'");

    Values inits = op_named_operands(op, "initVals");
    if (op->result_count != reduce->region_count)
        return op_fail(op,
                       "expects number of results: %u to be the same as number of reductions: %u",
                       op->result_count, reduce->region_count);
    if (op->result_count != inits.count)
        return op_fail(
            op, "expects number of results: %u to be the same as number of initial values: %u",
            op->result_count, inits.count);
    for (size_t i = 0; i < MIN(op->result_count, reduce->operand_count); i++) {
        if (op_operand(reduce, i)->type != op_result(op, i)->type)
            return op_fail(reduce,
                           "expects type of %zu-th reduction operand: '%s' to be the same as the "
                           "%zu-th result type: '%s'",
                           i, type_at(op_operands(reduce), i), i, type_at(op_results(op), i));
        if (!verify_same_type(op, i, "init", inits, "loop result", op_results(op)))
            return false;
    }
    return true;
}

bool scf_verify_reduce(const Op *op)
{
    if (op->region_count != op->operand_count)
        return op_fail(op,
                       "expects number of reduction regions: %u to be the same as number of "
                       "reduction operands: %u",
                       op->region_count, op->operand_count);
    for (size_t i = 0; i < op->region_count; i++) {
        const Type *type = op_operand(op, i)->type;
        const Block *block = op_body(op, i);
        if (!type_lists_equal(values_types(block_arguments(block)), TYPES(type, type)))
            return op_fail(
                op, "expected two block arguments with type '%s' in the %zu-th reduction region",
                type_text(type), i);
        if (!op_is(block->last, SCF_REDUCE_RETURN))
            return op_fail(op,
                           "reduction bodies must be terminated with an 'scf.reduce.return' op");
    }
    return true;
}

bool scf_verify_reduce_return(const Op *op)
{
    if (op->block->arguments.count == 0)
        return true; /* The verifier of scf.reduce reports this. */
    const Type *type = block_argument(op->block, 0)->type;
    return op_operand(op, 0)->type == type ||
           op_fail(op, "must have type '%s' (the type of the reduction inputs)", type_text(type));
}

/* ---- scf.forall ---- */

static bool verify_mapping(const Op *op)
{
    const Attr *mapping = op_attr(op, "mapping");
    if (!mapping || mapping->elements.count == 0)
        return true;
    size_t masks = 0;
    for (size_t i = 0; i < mapping->elements.count; i++)
        masks += attr_is_processor_mask(mapping->elements.items[i]);
    if (mapping->elements.count - masks != loop_rank(op))
        return op_fail(op, "mapping attribute size must match op rank");
    return masks <= 1 || op_fail(op, "\"mapping\" supports at most one device masking attribute");
}

bool scf_verify_forall(const Op *op)
{
    size_t rank = op_ints_attr(op, "staticLowerBound").count;
    Values outputs = op_named_operands(op, "outputs");
    Values arguments = block_arguments(op_body(op, 0));
    if (op->result_count != outputs.count)
        return op_fail(op, "produces %u results, but has only %u outputs", op->result_count,
                       outputs.count);
    if (arguments.count != rank + outputs.count)
        return op_fail(op, "region expects %zu arguments", rank);
    for (size_t i = 0; i < rank; i++)
        if (values_at(arguments, i)->type->kind != TYPE_INDEX)
            return op_fail(op, "expects %zu-th block argument to be an index", i);
    for (size_t i = 0; i < outputs.count; i++) {
        if (values_at(arguments, rank + i)->type != values_at(outputs, i)->type)
            return op_fail(
                op, "type mismatch between %zu-th output and corresponding block argument", i);
        if (!verify_same_type(op, i, "region iter_arg", outputs, "loop result", op_results(op)))
            return false;
    }
    return verify_mapping(op) &&
           verify_mixed_list(op, "lower bound", rank, "staticLowerBound", "dynamicLowerBound") &&
           verify_mixed_list(op, "upper bound", rank, "staticUpperBound", "dynamicUpperBound") &&
           verify_mixed_list(op, "step", rank, "staticStep", "dynamicStep");
}

bool scf_verify_in_parallel(const Op *op)
{
    FOR_EACH_OP (insertion, op_body(op, 0)) {
        if (!op_is(insertion, TENSOR_PARALLEL_INSERT_SLICE))
            return op_fail(op, "expected only ParallelCombiningOpInterface ops");
        /* One that lacks operands has not been verified yet, and will be refused then. */
        const Value *output = insertion->operand_count < 2 ? NULL : slice_whole(insertion);
        if (output && (!output->is_argument || value_block(output) != op->block ||
                       output->index < loop_rank(op_parent(op))))
            return op_fail(insertion, "may only insert into an output block argument");
    }
    return true;
}
