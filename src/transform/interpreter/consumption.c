/* Which ops consume which handles, as far as the schedule's text says. */
#include "transform/interpreter/structure.h"

bool transform_consumes(const Op *op, size_t operand, SymbolTables *tables)
{
    const TransformOp *transform = transform_interface(op);
    if (transform && transform->consumes)
        return transform->consumes(op, operand, tables);
    return transform && (op_operand_marks(op, operand) & MARK_CONSUMED);
}

bool argument_is_consumed(const Value *argument, SymbolTables *tables)
{
    FOR_EACH_USE (use, argument)
        if (use->op->block == value_block(argument) &&
            transform_consumes(use->op, use_index(use), tables))
            return true;
    return false;
}

/* `definer` is the op at which to report. */
static bool verify_one_consumer(const Op *definer, const Value *value, SymbolTables *tables)
{
    const Use *later = NULL;
    FOR_EACH_USE (use, value) {
        if (!transform_consumes(use->op, use_index(use), tables))
            continue;
        if (!later) {
            later = use;
            continue;
        }
        unsigned index = value->index;
        Diag *error =
            value->is_argument
                ? op_error(definer, "block argument #%u has more than one potential consumer",
                           index)
                : error_at(op_context(definer), definer->location,
                           "result #%u has more than one potential consumer", index);
        diag_note(error, op_place(use->op), "used here as operand #%zu", use_index(use));
        diag_note(error, op_place(later->op), "used here as operand #%zu", use_index(later));
        return false;
    }
    return true;
}

bool verify_single_consumers(const Op *op, SymbolTables *tables)
{
    const Block *body = op_body(op, 0);
    for (size_t i = 0; i < body->arguments.count; i++)
        if (!verify_one_consumer(op, block_argument(body, i), tables))
            return false;
    FOR_EACH_OP (child, body)
        for (size_t i = 0; i < child->result_count; i++)
            if (!verify_one_consumer(child, op_result(child, i), tables))
                return false;
    return true;
}
