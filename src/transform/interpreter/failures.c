/* How an op fails, and the failures that several ops have in common. */
#include "transform/interpreter/state.h"

#include "ir/printer.h"

Outcome fail_silenceably(Interp *interp, const Op *at, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    interp->last_error =
        diag_report(&interp->failure, SEVERITY_ERROR, op_place(at), format, arguments);
    va_end(arguments);
    return OUTCOME_SILENCEABLE;
}

Outcome fail_definitely(Interp *interp, const Op *at, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    interp->last_error =
        diag_report(context_sink(interp->context), SEVERITY_ERROR, op_place(at), format, arguments);
    va_end(arguments);
    return OUTCOME_DEFINITE;
}

void failure_note(Interp *interp, Place place, const char *format, ...)
{
    Text message = {0};
    va_list arguments;
    va_start(arguments, format);
    text_format_list(&message, format, arguments);
    va_end(arguments);
    if (interp->last_error)
        diag_note(interp->last_error, place, "%s", text_string(&message));
    text_free(&message);
}

Outcome fail_on_wrong_op(Interp *interp, const Op *self, const Op *target)
{
    fail_silenceably(interp, self, "transform applied to the wrong op kind");
    failure_note(interp, op_place(target), "when applied to this op");
    return OUTCOME_SILENCEABLE;
}

Outcome fail_on_empty_handle(Interp *interp, const Op *self, size_t operand)
{
    fail_silenceably(interp, self, "'%s' got an empty handle", op_name(self));
    failure_note(interp, value_place(op_operand(self, operand)), "the handle comes from here");
    return OUTCOME_SILENCEABLE;
}

/* Empties `from`. `seen` holds the interned text of what has been moved. */
static void move_unseen(Context *context, DiagSink *from, DiagSink *into, Map *seen)
{
    DiagSink repeats = {0};
    Text text = {0};
    for (size_t i = 0; i < from->diags.count; i++) {
        text.length = 0;
        diag_render_plain(from->diags.items[i], &text);
        DiagSink *sink = map_add(seen, context_intern(context, text_str(&text))) ? into : &repeats;
        vec_push(&sink->diags, from->diags.items[i]);
    }
    vec_free(&from->diags);
    diag_sink_clear(&repeats);
    text_free(&text);
}

void drop_repeated_failures(Interp *interp)
{
    if (interp->failure.diags.count < 2)
        return;
    DiagSink all = interp->failure;
    Map seen = {0};
    interp->failure = (DiagSink){0};
    interp->last_error = NULL;
    move_unseen(interp->context, &all, &interp->failure, &seen);
    map_free(&seen);
}

void warn_once(Interp *interp, DiagSink *warnings)
{
    move_unseen(interp->context, warnings, context_sink(interp->context), &interp->warnings);
}

void silence_failure(Interp *interp, const Op *container)
{
    if (interp->observer && interp->observer->silenced)
        interp->observer->silenced(interp->observer, interp, container, &interp->failure);
    diag_sink_clear(&interp->failure);
    interp->last_error = NULL;
}

bool holds_schedule(const Interp *interp, const Op *target)
{
    for (size_t i = 0; i < interp->running.count; i++)
        if (op_contains(target, interp->running.items[i]))
            return true;
    return op_is(target, TRANSFORM_NAMED_SEQUENCE) ||
           op_enclosing(target, TRANSFORM_NAMED_SEQUENCE);
}

Outcome require_separate_payload(Interp *interp, const Op *self, const Op *target)
{
    if (!holds_schedule(interp, target))
        return OUTCOME_SUCCESS;
    fail_definitely(interp, self, "cannot apply transform to itself (or one of its ancestors)");
    failure_note(interp, op_place(target), "target payload op");
    return OUTCOME_DEFINITE;
}

const char *op_in_message(const Op *op)
{
    const char *text = op_text(op, PRINT_GENERIC | PRINT_LOCAL_SCOPE);
    return strchr(text, '\n') ? arena_format(context_arena(op_context(op)), "\n%s", text) : text;
}

const char *handle_in_message(const Value *handle)
{
    if (!handle->is_argument)
        return op_in_message(value_op(handle));
    return arena_format(context_arena(handle->type->context),
                        "<block argument> of type '%s' at index: %u", type_text(handle->type),
                        (unsigned)handle->index);
}

Place value_place(const Value *value)
{
    return location_place(value->type->context, value_location(value));
}
