/* The versions of a Reussir array. `array::set` consumes an array and gives a new value, which is
 * the same box unless that is shared. So a `splat` and the loops that update it are one stage. */
#include "dialect/reussir/reussir.h"
#include "dialect/scf/scf.h"
#include "ir/interfaces/view.h"
#include "rewrites/stages/stage.h"

/* An update loop that may not run stands in an scf.if, whose else just yields the old version. */
static Value *skipped_version(const Op *op)
{
    bool is_entry_test = op_is(op, SCF_IF) && op->result_count == 1 &&
                         type_is_copy_on_write(op_result_type(op)) &&
                         if_else(op)->first == if_else(op)->last;
    return is_entry_test ? op_operand(if_else(op)->last, 0) : NULL;
}

Value *previous_version(const Op *op)
{
    if (op_is(op, REUSSIR_ARRAY_UNIQUE))
        return op_operand(op, 0);
    Value *skipped = skipped_version(op);
    const Value *updated = skipped ? op_operand(if_then(op)->last, 0) : NULL;
    while (updated && updated != skipped)
        updated = value_is_inside(updated, op) ? previous_version(value_op(updated)) : NULL;
    return updated ? skipped : NULL;
}

Value *first_version(const Value *buffer)
{
    Value *array = (Value *)viewed_value(buffer);
    for (Value *previous; (previous = previous_version(value_op(array)));)
        array = previous;
    return array;
}

/* Returns an scf.if like `test`, but without a result. */
static Op *drop_result(Rewriter *rw, Op *test)
{
    rewriter_before(rw, test);
    Op *plain = build_if(rw, NO_TYPES, op_operand(test, 0), false);
    plain->location = test->location;
    rewriter_in_body(rw, if_then(plain));
    while (if_then(test)->first != if_then(test)->last)
        rewriter_move(rw, if_then(test)->first);
    return plain;
}

void merge_versions(Rewriter *rw, PipelineStage *stage)
{
    for (size_t i = 0; i < stage->updates.count; i++) {
        Op *update = stage->updates.items[i];
        Op *plain = op_is(update, SCF_IF) ? drop_result(rw, update) : NULL;
        for (size_t k = 0; k < stage->nests.count; k++)
            if (stage->nests.items[k].op == update)
                stage->nests.items[k].op = plain;
        rewriter_replace_op(rw, update, VALUES(stage->array));
    }
}
