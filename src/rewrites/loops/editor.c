#include "rewrites/loops/editor.h"

#include "dialect/reussir/reussir.h"
#include "dialect/scf/bounds.h"
#include "dialect/ub/ub.h"

/* The budget is a constant plus a multiple of the payload's size. */
enum {
    BUDGET_OPS = 1000000,
    BUDGET_PER_OP = 32,
};

LoopEditor loop_editor(Rewriter *rw, Analysis *analysis, ScheduleChecks checks)
{
    return (LoopEditor){.rw = rw, .analysis = analysis, .checks = checks};
}

void forget_reasons(LoopEditor *editor)
{
    diag_sink_clear(&editor->sink);
    editor->reasons = NULL;
    editor->broken = (BrokenDependence){0};
}

void loop_editor_reset(LoopEditor *editor)
{
    forget_reasons(editor);
    editor->conditions.count = 0;
    editor->rounded.count = 0;
    fallbacks_settle(&editor->fallbacks);
}

void loop_editor_free(LoopEditor *editor)
{
    loop_editor_reset(editor);
    vec_free(&editor->conditions);
    vec_free(&editor->rounded);
    map_free(&editor->distinct);
    fallbacks_free(&editor->fallbacks);
}

bool refuse(LoopEditor *editor, const Op *at, const char *format, ...)
{
    if (!editor->reasons)
        editor->reasons = diag_error(&editor->sink, op_place(at), "refused");
    Diag *note = diag_note(editor->reasons, op_place(at), "%s", "");
    va_list arguments;
    va_start(arguments, format);
    text_format_list(&note->message, format, arguments);
    va_end(arguments);
    return false;
}

bool refuse_rounding(LoopEditor *editor, const Op *step)
{
    return refuse(editor, step,
                  "these floats would be combined in another order, which changes the rounding; "
                  "`fastmath<reassoc>` allows that");
}

bool accept_rounding(LoopEditor *editor, const Op *op, FastMath flag)
{
    if (op_fastmath(op) & flag)
        return true;
    if (editor->checks == CHECKS_STRICT)
        return refuse(editor, op,
                      "these floats would round differently, which strict checks allow only "
                      "under `fastmath<%s>`",
                      flag == FASTMATH_REASSOC ? "reassoc"
                      : flag == FASTMATH_NSZ   ? "nsz"
                                               : "contract");
    vec_push(&editor->rounded, (Op *)op);
    return true;
}

bool is_array_placeholder(const Value *value)
{
    return value_op_if(value, UB_POISON) && type_is(value->type, REUSSIR_ARRAY_TYPE);
}

bool require_counted_loop(LoopEditor *editor, const Op *loop)
{
    if (!op_is(loop, SCF_FOR))
        return refuse(editor, loop, "this is '%s', not 'scf.for'", op_name(loop));
    if (for_lower(loop)->type->width < 2 || for_lower(loop)->type->width > WIDE_INT_MAX_WIDTH)
        return refuse(editor, loop, "a loop cannot count in '%s'",
                      type_text(for_lower(loop)->type));
    return !for_never_advances(loop) ||
           refuse(editor, loop, "the step of this loop is not positive");
}

bool spend_on_copies(LoopEditor *editor, const Op *op, uint64_t copies)
{
    uint64_t size = op_count_nested(op);
    if (copies > (MAX(editor->growth, BUDGET_OPS) - editor->growth) / size && editor->budget == 0) {
        uint64_t payload = op_count_nested(editor->analysis->payload);
        editor->budget = BUDGET_OPS + (BUDGET_PER_OP * (payload - MIN(payload, editor->growth)));
    }
    uint64_t budget = MAX(editor->budget, BUDGET_OPS);
    uint64_t affordable = (budget - editor->growth) / size;
    if (copies > affordable)
        return refuse(editor, op,
                      "%llu more copies of these %llu ops would pass the schedule's budget of %llu "
                      "new ops, which has room for %llu",
                      (unsigned long long)copies, (unsigned long long)size,
                      (unsigned long long)budget, (unsigned long long)affordable);
    editor->growth += copies * size;
    return true;
}

const char *assumption_text(Assumption assumption)
{
    const Value *first = assumption.first.value;
    const Op *function = block_parent(value_block(first));
    Arena *arena = context_arena(op_context(function));
    if (assumption.second.kind == ORIGIN_GLOBAL)
        return arena_format(arena, "argument #%u of @%s and the global @%s", (unsigned)first->index,
                            symbol_name(function), assumption.second.global);
    return arena_format(arena, "arguments #%u and #%u of @%s", (unsigned)first->index,
                        (unsigned)assumption.second.value->index, symbol_name(function));
}
