#include "transform/interpreter/loop_outcome.h"

#include "dialect/scf/scf.h"
#include "ir/attr_names.h"
#include "ir/interfaces/loop.h"
#include "rewrites/loops/parallel.h"
#include "rewrites/loops/privatize.h"
#include "rewrites/loops/scratch.h"
#include "rewrites/loops/vectorize/vectorize.h"
#include "rewrites/loops/versions.h"
#include "transform/interpreter/state.h"

LoopEditor *interp_editor(Interp *interp)
{
    return &interp->editor;
}

/* ---- Run-time tests ---- */

static void share_fallback(void *fallbacks, Op *function, Op *twin)
{
    if (op_has_trait(function, FUNCTION_LIKE))
        fallbacks_share(fallbacks, function, twin);
}

/* Attached as host state, the fallbacks follow their functions through `transform.alternatives`. */
static const StateKind fallback_state = {"run-time tests", .replaced = share_fallback,
                                         .copied = share_fallback};

static void require_conditions(Interp *interp)
{
    LoopEditor *editor = &interp->editor;
    for (size_t i = 0; i < editor->conditions.count; i++) {
        if (!editor->conditions.items[i].test)
            continue;
        interp_attach_state(interp, &fallback_state, &editor->fallbacks);
        fallbacks_require(&editor->fallbacks, editor->conditions.items[i]);
    }
}

Outcome add_run_time_tests(Interp *interp, const Op *root)
{
    bool succeeded = fallbacks_install(&interp->editor.fallbacks, &interp->rw, root);
    const Op *function = root ? op_enclosing_with_trait(root, FUNCTION_LIKE) : NULL;
    const Op *whole = function ? function : root ? root : interp_payload(interp);
    if (interp->editor.has_versions)
        versions_finish(&interp->rw, whole);
    if (interp->editor.has_scratch)
        place_scratch_buffers(&interp->rw, whole);
    return succeeded ? OUTCOME_SUCCESS : OUTCOME_DEFINITE;
}

/* ---- Parallel loops ---- */

static void warn_of_lost_threads(Interp *interp, const Op *loop)
{
    const Diag *reasons = interp->editor.reasons;
    DiagSink sink = {0};
    Diag *warning = diag_warning(&sink, op_place(loop),
                                 "this loop runs on one thread: after the rewrites that followed "
                                 "`transform.rrc.parallel`, its iterations are not provably "
                                 "independent");
    for (size_t i = 0; i < reasons->notes.count; i++)
        diag_note(warning, reasons->notes.items[i]->place, "%s",
                  text_string(&reasons->notes.items[i]->message));
    warn_once(interp, &sink);
}

static void review_parallel_loop(Interp *interp, Op *loop)
{
    if (loop_parallelize(&interp->editor, loop)) {
        require_conditions(interp);
    } else {
        warn_of_lost_threads(interp, loop);
        rewriter_set_attr(&interp->rw, loop, PARALLEL_ATTR, NULL);
    }
    loop_editor_reset(&interp->editor);
}

static void review_loop_over_copies(Interp *interp, Op *loop)
{
    if (interleave_copies(&interp->editor, loop))
        require_conditions(interp);
    loop_editor_reset(&interp->editor);
}

/* From the inside out, since a review may replace its loop. */
static void review_each(Interp *interp, const char *mark, void (*review)(Interp *interp, Op *loop))
{
    OpVec loops = {0};
    FOR_EACH_OP_POSTORDER (op, interp_payload(interp))
        if (op_is_counted_loop(op) && op_find_attr(op, mark) && !op_is_hidden(op))
            vec_push(&loops, op);
    for (size_t i = 0; i < loops.count; i++)
        review(interp, loops.items[i]);
    vec_free(&loops);
}

void review_parallel_loops(Interp *interp)
{
    loop_editor_reset(&interp->editor);
    analysis_forget_callees(&interp->analysis);
    review_each(interp, COPIES_ATTR, review_loop_over_copies);
    review_each(interp, PARALLEL_ATTR, review_parallel_loop);
    /* These are copies that run where a run-time test fails. */
    FOR_EACH_NESTED_OP (op, interp_payload(interp))
        if (op_is_marked_parallel(op) && op_is_hidden(op))
            make_sequential(&interp->rw, op);
}

/* ---- Remainders ---- */

void mask_remainders(Interp *interp)
{
    OpVec loops = {0};
    FOR_EACH_NESTED_OP (op, interp_payload(interp))
        if (op_is(op, SCF_FOR) && op_find_attr(op, REMAINDER_WIDTH_ATTR))
            vec_push(&loops, op);
    for (size_t i = 0; i < loops.count; i++) {
        loop_editor_reset(&interp->editor);
        if (op_is_erased(loops.items[i]))
            continue;
        if (op_is_hidden(loops.items[i]))
            rewriter_set_attr(&interp->rw, loops.items[i], REMAINDER_WIDTH_ATTR, NULL);
        else if (mask_remainder(&interp->editor, loops.items[i]))
            require_conditions(interp);
    }
    loop_editor_reset(&interp->editor);
    vec_free(&loops);
}

/* ---- Verdicts ---- */

static const char *conditions_text(Interp *interp)
{
    const char *text = "";
    for (size_t i = 0; i < interp->editor.conditions.count; i++) {
        const char *next = interp->editor.conditions.items[i].text;
        if (!strstr(text, next))
            text = arena_format(interp_arena(interp), "%s%s%s", text, i != 0 ? " and " : "", next);
    }
    return text;
}

void announce_verdict(Interp *interp, const Op *self, const Op *target, Verdict verdict)
{
    Observer *observer = interp->observer;
    if (observer && observer->judged)
        observer->judged(observer, interp, self, target, verdict, conditions_text(interp),
                         interp->editor.broken);
}

Outcome conclude_at(Interp *interp, const Op *self, const Op *target, bool applied, const Op *at,
                    const char *message)
{
    LoopEditor *editor = &interp->editor;
    const Diag *reasons = editor->reasons;
    Verdict verdict = !applied                        ? VERDICT_REFUSED
                      : editor->conditions.count != 0 ? VERDICT_TESTED
                      : editor->rounded.count != 0    ? VERDICT_ROUNDS
                                                      : VERDICT_LEGAL;
    announce_verdict(interp, self, target, verdict);

    if (!applied)
        fail_silenceably(interp, at, "%s", message);
    for (size_t i = 0; !applied && reasons && i < reasons->notes.count; i++)
        failure_note(interp, reasons->notes.items[i]->place, "%s",
                     text_string(&reasons->notes.items[i]->message));
    if (applied)
        require_conditions(interp);
    loop_editor_reset(editor);
    return applied ? OUTCOME_SUCCESS : OUTCOME_SILENCEABLE;
}

Outcome conclude_rewrite(Interp *interp, const Op *self, const Op *target, bool applied,
                         const char *message)
{
    return conclude_at(interp, self, target, applied, self, message);
}

Outcome conclude_with(Interp *interp, const Op *self, const Op *target, Op *result,
                      const char *message)
{
    if (result)
        interp_add_op(interp, self, 0, result);
    return conclude_rewrite(interp, self, target, result != NULL, message);
}

Outcome conclude_patterns(Interp *interp, const Op *self, const Op *target)
{
    const LoopEditor *editor = &interp->editor;
    if (!editor->reasons && editor->rounded.count == 0)
        return OUTCOME_SUCCESS;
    return conclude_rewrite(interp, self, target, !editor->reasons, "failed to apply a pattern");
}
