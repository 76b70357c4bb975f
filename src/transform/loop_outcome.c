#include "transform/loop_outcome.h"

#include "transform/state.h"

LoopEditor *interp_editor(Interp *interp)
{
    return &interp->editor;
}

static void warn_of_assumption(Interp *interp, const Op *self, Assumption assumption)
{
    DiagSink sink = {0};
    Diag *warning = diag_warning(&sink, op_place(self),
                                 "this keeps the program's meaning only if %s do not overlap",
                                 assumption_text(assumption));
    diag_note(warning, value_place(assumption.first.value),
              "to state that they do not, mark this argument `llvm.noalias`, or pass both through "
              "`memref.distinct_objects`");
    warn_once(interp, &sink);
}

void announce_verdict(Interp *interp, const Op *self, const Op *target, Verdict verdict)
{
    Observer *observer = interp->observer;
    if (observer && observer->judged)
        observer->judged(observer, interp, self, target, verdict, interp->editor.broken);
}

Outcome conclude_rewrite(Interp *interp, const Op *self, const Op *target, bool applied,
                         const char *message)
{
    LoopEditor *editor = &interp->editor;
    const Diag *reasons = editor->reasons;
    Verdict verdict = !applied                         ? VERDICT_REFUSED
                      : editor->assumptions.count != 0 ? VERDICT_ASSUMED
                                                       : VERDICT_LEGAL;
    announce_verdict(interp, self, target, verdict);

    if (!applied)
        fail_silenceably(interp, self, "%s", message);
    for (size_t i = 0; !applied && reasons && i < reasons->notes.count; i++)
        failure_note(interp, reasons->notes.items[i]->place, "%s",
                     text_string(&reasons->notes.items[i]->message));
    for (size_t i = 0; applied && i < editor->assumptions.count; i++)
        warn_of_assumption(interp, self, editor->assumptions.items[i]);
    loop_editor_reset(editor);
    return applied ? OUTCOME_SUCCESS : OUTCOME_SILENCEABLE;
}

Outcome conclude_with(Interp *interp, const Op *self, const Op *target, Op *result,
                      const char *message)
{
    if (result)
        interp_add_op(interp, self, 0, result);
    return conclude_rewrite(interp, self, target, result != NULL, message);
}
