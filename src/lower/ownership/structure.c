/* The dialect's ops with regions become those of scf. */
#include "lower/ownership/passes.h"

/* Moves a region of a dispatch into `into`, a block of an scf op. `argument` may be NULL. */
static void move_case(Rewriter *rw, Block *from, Block *into, Value *argument)
{
    if (block_terminator(into))
        rewriter_erase_op(rw, into->last);
    rewriter_at_end(rw, into);
    rewriter_inline_block(rw, from, values_of(&argument, argument != NULL));
    Op *yield = into->last;
    rewriter_before(rw, yield);
    build_yield(rw, op_operands(yield));
    rewriter_erase_op(rw, yield);
    if (argument)
        erase_if_unused(rw, argument);
}

/* A region of `scf.index_switch` has one case, so the largest set becomes the default, and any
 * other set of several is copied. */
static void lower_record_dispatch(Rewriter *rw, Op *op)
{
    AttrList sets = op_attr(op, "tagSets")->elements;
    size_t fallback = 0;
    IntVec cases = {0};
    for (size_t i = 0; i < sets.count; i++)
        fallback = sets.items[i]->ints.count >= sets.items[fallback]->ints.count ? i : fallback;
    for (size_t i = 0; i < sets.count; i++) {
        for (size_t j = 0; i != fallback && j < sets.items[i]->ints.count; j++)
            vec_push(&cases, sets.items[i]->ints.items[j]);
    }
    Value *variant = op_operand(op, 0);
    Op *branch = build_index_switch(rw, values_types(op_results(op)), build_tag(rw, variant),
                                    LIST_OF(IntList, cases));
    for (size_t i = 0, next = 1; i < sets.count; i++) {
        IntList tags = sets.items[i]->ints;
        size_t copies = i == fallback ? 1 : tags.count;
        for (size_t j = 0; j < copies; j++) {
            Block *into = op_body(branch, i == fallback ? 0 : next++);
            if (j + 1 < copies)
                rewriter_clone_region(rw, op_region(op, i), op_region(branch, next - 1), NULL,
                                      NULL);
            Block *from = j + 1 < copies ? into->next : op_body(op, i);
            rewriter_at_start(rw, into);
            Value *payload =
                tags.count == 1 ? build_coerce(rw, variant, (size_t)tags.items[0]) : NULL;
            if (payload)
                rewriter_set_type(rw, payload, block_argument(from, 0)->type);
            move_case(rw, from, into, payload);
        }
    }
    replace_keeping_attrs(rw, op, branch);
    vec_free(&cases);
}

static void lower_nullable_dispatch(Rewriter *rw, Op *op)
{
    Value *nullable = op_operand(op, 0);
    Op *branch = build_if(rw, values_types(op_results(op)), build_is_present(rw, nullable), true);
    rewriter_at_start(rw, if_then(branch));
    move_case(rw, op_body(op, 0), if_then(branch), build_unwrap(rw, nullable));
    move_case(rw, op_body(op, 1), if_else(branch), NULL);
    replace_keeping_attrs(rw, op, branch);
}

/* Puts the body before `op`, and returns what it yielded, if anything. */
static Value *inline_body(Rewriter *rw, Op *op, Value *argument)
{
    rewriter_inline_block(rw, op_body(op, 0), VALUES(argument));
    Op *yield = op->previous;
    Value *yielded = yield->operand_count > 0 ? op_operand(yield, 0) : NULL;
    rewriter_erase_op(rw, yield);
    return yielded;
}

static void lower_unique_view(Rewriter *rw, Op *op)
{
    Value *array = build_value(rw, REUSSIR_ARRAY_UNIQUE, op_operand(op, 0)->type, op_operands(op));
    Value *yielded = inline_body(rw, op, build_array_view(rw, array));
    rewriter_replace_op(rw, op, values_of(yielded ? &yielded : &array, op->result_count));
}

static void lower_region(Rewriter *rw, Op *op)
{
    Value *region = build_value(rw, REUSSIR_REGION_CREATE, region_type(rw->context), NO_VALUES);
    Value *result = inline_body(rw, op, region);
    if (result && frozen_type(result->type) != result->type)
        result = build_value(rw, REUSSIR_RC_FREEZE, frozen_type(result->type), VALUES(result));
    build_op(rw, REUSSIR_REGION_CLEANUP, .operands = VALUES(region));
    rewriter_replace_op(rw, op, values_of(&result, op->result_count));
}

static bool lower_structure(PassRun *run)
{
    rewrite_each(run->rw, run->root, REUSSIR_RECORD_DISPATCH, lower_record_dispatch);
    rewrite_each(run->rw, run->root, REUSSIR_NULLABLE_DISPATCH, lower_nullable_dispatch);
    rewrite_each(run->rw, run->root, REUSSIR_ARRAY_WITH_UNIQUE_VIEW, lower_unique_view);
    rewrite_each(run->rw, run->root, REUSSIR_REGION_RUN, lower_region);
    return true;
}

const Pass lower_structure_pass = {
    .name = "reussir-lower-structure",
    .summary = "Turns dispatches into scf branches, and flattens unique views and regions.",
    .run = lower_structure,
};
