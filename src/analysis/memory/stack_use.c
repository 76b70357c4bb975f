#include "analysis/memory/stack_use.h"

#include "dialect/memref/memref.h"

enum {
    COMPOSITE_BYTES = 128, /* An estimate for an element that is not a number. */
};

int64_t buffer_bytes(const Type *type)
{
    int64_t bytes = type_element_count(type), lanes = 1;
    if (type->element->kind == TYPE_VECTOR)
        lanes = type_element_count(type->element);
    int64_t width = type_scalar(type->element)->width;
    bool is_known =
        bytes != DYNAMIC && checked_multiply(bytes, lanes, &bytes) &&
        checked_multiply(bytes, width != 0 ? ceil_divide(width, 8) : COMPOSITE_BYTES, &bytes);
    return is_known ? bytes : INT64_MAX;
}

static double frame_bytes(const Op *function)
{
    double bytes = 0;
    FOR_EACH_NESTED_OP (op, function)
        if (op_is(op, MEMREF_ALLOCA) && op->operand_count == 0)
            bytes += (double)buffer_bytes(op_result_type(op));
    return bytes;
}

static void list_callees(Analysis *analysis, const Op *function, OpVec *found)
{
    FOR_EACH_NESTED_OP (op, function)
        if (op_has_trait(op, CALL_LIKE))
            vec_push(found, analysis_callee(analysis, op));
}

static void list_callers(Analysis *analysis, const Op *function, OpVec *found)
{
    const OpVec *users = analysis_references(analysis, symbol_name(function));
    for (size_t i = 0; i < users->count; i++)
        if (!op_is_erased(users->items[i]))
            vec_push(found, op_enclosing_with_trait(users->items[i], FUNCTION_LIKE));
}

/* Without the function's own frame. `list` may append NULL. */
static double reachable_bytes(Analysis *analysis, const Op *function,
                              void (*list)(Analysis *, const Op *, OpVec *))
{
    OpVec worklist = {0};
    Map seen = {0};
    double bytes = 0;
    map_add(&seen, function);
    list(analysis, function, &worklist);
    while (worklist.count != 0) {
        const Op *other = vec_pop(&worklist);
        if (other && map_add(&seen, other)) {
            bytes += frame_bytes(other);
            list(analysis, other, &worklist);
        }
    }
    vec_free(&worklist);
    map_free(&seen);
    return bytes;
}

double stack_bytes_through(Analysis *analysis, const Op *function)
{
    return reachable_bytes(analysis, function, list_callers) + frame_bytes(function) +
           reachable_bytes(analysis, function, list_callees);
}
