/* Says which parts of a vectorized loop still take one lane at a time, and why. */
#include "analysis/names.h"
#include "dialect/math/math.h"
#include "dialect/scf/scf.h"
#include "ir/attr_names.h"
#include "ir/effects.h"
#include "ir/interfaces/memory_access.h"
#include "ir/interfaces/panic.h"
#include "rewrites/loops/vectorize/vectorizer.h"
#include "target/target.h"

#define FORMAT(op, ...) arena_format(context_arena(op_context(op)), __VA_ARGS__)

/* Without its dialect. */
static const char *short_name(const Op *op)
{
    const char *dot = strchr(op_name(op), '.');
    return dot ? dot + 1 : op_name(op);
}

static bool target_has_fma(const Op *op)
{
    const Target *target = context_target(op_context(op));
    return target && target_has(target, TARGET_FMA);
}

static const char *library_reason(const Op *op)
{
    bool has_expansion =
        math_has_expansion(op) &&
        (type_scalar(op_result_type(op))->format != FLOAT_F64 || target_has_fma(op));
    if (has_expansion && math_is_expanded(op))
        return NULL;
    return FORMAT(op, "`%s` is a call of the C library%s", short_name(op),
                  has_expansion ? "; the flag `afn` allows a vector form" : "");
}

/* For an op that has become a vector op, but that the back end must take apart again. */
static const char *elementwise_reason(const Op *op)
{
    if (math_calls_library(op) || op_is(op, ARITH_REMF) ||
        (op_is(op, MATH_FMA) && !target_has_fma(op)))
        return library_reason(op);
    if (op_is(op, MATH_FPOWI) || op_is(op, MATH_IPOWI))
        return FORMAT(op, "`%s` is a loop over the bits of its exponent", short_name(op));
    if (!op_is_speculatable(op) && op->operand_count == 2 && op_result_type(op)->width > 32 &&
        !value_constant(op_operand(op, 1)))
        return "vector instructions divide 64-bit integers only by a constant";
    return NULL;
}

/* The ops that take a record apart or put it together cost nothing. */
static bool only_moves_members(const Op *op)
{
    bool has_record = op->result_count != 0 && op_result_type(op)->kind == TYPE_DIALECT;
    has_record |= op->operand_count != 0 && op_operand(op, 0)->type->kind == TYPE_DIALECT;
    return has_record && op->region_count == 0 && op_can_be_hoisted(op);
}

/* NULL if there is nothing to say. */
static const char *scalar_reason(const Lanes *lanes, const Op *op)
{
    Treatment treatment = treatment_of(lanes, op);
    if (treatment == RUN_AS_VECTOR && op_has_trait(op, ELEMENTWISE))
        return elementwise_reason(op);
    if (treatment != RUN_PER_LANE || op_may_panic(op) || map_has(&lanes->pinned, op))
        return map_get(&lanes->pinned, op);
    if (op_has_trait(op, CALL_LIKE))
        return "it calls a function that is not inlined";
    if (op_accesses_elements(op) || op_is_access_hint(op) || only_moves_members(op))
        return NULL;
    return FORMAT(op, "'%s' has no vector form", op_name(op));
}

/* Adds a line for the outline, unless the loop has it already. */
static void list_on_loop(Rewriter *rw, Op *loop, const char *line)
{
    const Attr *listed = op_find_attr(loop, SCALAR_PARTS_ATTR);
    Text text = {0};
    if (listed && listed->kind == ATTR_STRING)
        text_append_str(&text, listed->text);
    if (!strstr(text_string(&text), line))
        text_format(&text, "%s%s", text.length != 0 ? "\n" : "", line);
    rewriter_set_attr(rw, loop, SCALAR_PARTS_ATTR, attr_string(rw->context, text_str(&text)));
    text_free(&text);
}

/* An access at subscripts that follow no pattern. Those with a stride may yet become shuffles. */
static bool is_scattered(const Lanes *lanes, const Op *op)
{
    if (treatment_of(lanes, op) != RUN_PER_LANE || !op_accesses_elements(op))
        return false;
    Values indices = access_indices(op);
    for (size_t i = 0; i < indices.count; i++)
        if (lane_stride(lanes, values_at(indices, i)) == IRREGULAR)
            return !is_usually_contiguous(&(Vectorizer){.lanes = lanes}, op);
    return false;
}

void report_scalar_parts(const Lanes *lanes, Op *loop, DiagSink *remarks)
{
    Rewriter *rw = lanes->editor->rw;
    FOR_EACH_NESTED_OP (op, lanes->loop) {
        if (is_scattered(lanes, op))
            list_on_loop(rw, loop,
                         FORMAT(op, "line %u %s one element at a time", op_place(op).line,
                                op->result_count != 0 ? "gathers" : "scatters"));
        const char *reason = has_treatment(lanes, op) ? scalar_reason(lanes, op) : NULL;
        if (!reason)
            continue;
        const char *what = op_has_trait(op, LOOP_LIKE) ? "this loop"
                           : op_is(op, SCF_IF)         ? "this conditional"
                                                       : "this";
        if (remarks)
            diag_remark(remarks, op_place(op), "%s runs lane by lane: %s", what, reason);
        list_on_loop(rw, loop,
                     FORMAT(op, "line %u runs lane by lane: %s", op_place(op).line, reason));
    }
}

void report_scalar_loop(Rewriter *rw, Op *loop, const char *reason, DiagSink *remarks)
{
    if (remarks)
        diag_remark(remarks, op_place(loop), "this loop stays scalar: %s", reason);
    list_on_loop(rw, loop, FORMAT(loop, "stays scalar: %s", reason));
}
