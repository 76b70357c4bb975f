/* Which code may run again, elsewhere, or not at all. */
#include "dialect/memref/memref.h"
#include "dialect/reussir/reussir.h"
#include "dialect/scf/scf.h"
#include "ir/effects.h"
#include "ir/interfaces/panic.h"
#include "rewrites/stages/stage.h"

/* ---- Calls ---- */

static bool keeps_to_boxes(const Op *op)
{
    if (!op_accesses_elements(op))
        return op->info->dialect == &reussir_dialect && !op_is(op, REUSSIR_CLOSURE_EVAL);
    const Value *array = viewed_value(access_buffer(op));
    return type_is_reussir(array->type) || constant_contents(array);
}

static bool callee_keeps_to_boxes(Analysis *analysis, const Op *call, Map *seen, bool *may_panic)
{
    const Op *callee = analysis_callee(analysis, call);
    if (!callee || !map_add(seen, callee))
        return callee != NULL;
    FOR_EACH_NESTED_OP (op, callee) {
        if (op_has_trait(op, CALL_LIKE)) {
            if (!callee_keeps_to_boxes(analysis, op, seen, may_panic))
                return false;
        } else if (op_may_panic(op)) {
            *may_panic = true;
        } else if (op != callee && op_own_effects(op) != 0 && !keeps_to_boxes(op)) {
            return false;
        }
    }
    return true;
}

static bool is_plain_data(const Type *type)
{
    if (type_is_copy_on_write(type))
        return is_plain_data(projected_type(type->element->element));
    return type_is_number(type) || (type_is_compound(type) && type_is_trivial(type));
}

bool call_only_computes(Analysis *analysis, const Op *call, bool *may_panic)
{
    for (size_t i = 0; i < call->operand_count; i++)
        if (!is_plain_data(op_operand(call, i)->type))
            return false;
    Map seen = {0};
    bool holds = callee_keeps_to_boxes(analysis, call, &seen, may_panic);
    map_free(&seen);
    return holds;
}

/* ---- Loaded values ---- */

static bool flows_only_into(const Value *value, const Value *array, Map *seen)
{
    if (!map_add(seen, value))
        return true;
    FOR_EACH_USE (use, value) {
        const Op *user = use->op, *parent = op_parent(user);
        size_t index = use_index(use);
        bool holds = op_is_pure(user) && user->region_count == 0 && !op_has_trait(user, TERMINATOR);
        for (size_t i = 0; i < user->result_count && holds; i++)
            holds = flows_only_into(op_result(user, i), array, seen);
        if (op_is(user, MEMREF_STORE))
            holds = index == 0 && first_version(access_buffer(user)) == array;
        else if (op_is(user, SCF_YIELD) && op_is(parent, SCF_IF))
            holds = flows_only_into(op_result(parent, index), array, seen);
        if (!holds)
            return false;
    }
    return true;
}

bool only_feeds_stores(const Op *load, const Value *array)
{
    Map seen = {0};
    bool holds = flows_only_into(op_result(load, 0), array, &seen);
    map_free(&seen);
    return holds;
}
