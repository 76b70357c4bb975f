#include "rewrites/loops/trial.h"

#include "dialect/scf/scf.h"
#include "rewrites/loops/conditions.h"

Trial trial_begin(LoopEditor *editor, Op *loop)
{
    Rewriter *rw = editor->rw;
    Trial trial = {.editor = editor,
                   .original = loop,
                   .conditions = editor->conditions.count,
                   .growth = editor->growth,
                   .checks = editor->checks,
                   .is_nested = editor->is_on_trial};
    forget_reasons(editor);
    editor->is_on_trial = true;
    if (editor->checks == CHECKS_OFF)
        editor->checks = CHECKS_ON;
    rewriter_before(rw, loop);
    trial.holder = build_execute_region(rw, values_types(op_results(loop)));
    rewriter_at_start(rw, op_body(trial.holder, 0));
    trial.copy = rewriter_clone(rw, loop, NULL);
    if (!block_terminator(op_body(trial.holder, 0)))
        build_yield(rw, op_results(trial.copy));
    return trial;
}

/* The code as written is the original loop, so a test cannot stand further in than that. */
static bool move_tests_out(const Trial *trial)
{
    LoopEditor *editor = trial->editor;
    for (size_t i = trial->conditions; i < editor->conditions.count; i++) {
        Condition *condition = &editor->conditions.items[i];
        if (condition->test)
            continue;
        const Value *number = condition->subjects[0];
        if (op_is_erased(value_owner(number)) || value_is_inside(number, trial->holder))
            return refuse(editor, trial->original,
                          "a subscript here may wrap around 64 bits; rule that out with "
                          "`overflow<nsw>`, or compute it from narrower integers");
        condition->place = trial->original;
    }
    return true;
}

static void drop_dependence_tests(const Trial *trial)
{
    LoopEditor *editor = trial->editor;
    size_t kept = trial->conditions;
    for (size_t i = kept; i < editor->conditions.count; i++)
        if (editor->conditions.items[i].is_essential)
            editor->conditions.items[kept++] = editor->conditions.items[i];
    editor->conditions.count = kept;
}

bool trial_end(Trial *trial, bool has_succeeded)
{
    LoopEditor *editor = trial->editor;
    Rewriter *rw = editor->rw;
    editor->is_on_trial = trial->is_nested;
    editor->checks = trial->checks;
    if (editor->checks == CHECKS_OFF)
        drop_dependence_tests(trial);
    if (!has_succeeded || !move_tests_out(trial)) {
        rewriter_erase_op(rw, trial->holder);
        editor->conditions.count = trial->conditions;
        editor->growth = trial->growth;
        return false;
    }
    rewriter_detach(rw, trial->holder);
    keep_as_written(editor, trial->original, trial->original);
    rewriter_before(rw, trial->original);
    rewriter_move(rw, trial->holder);
    rewriter_replace_op(rw, trial->original, op_results(trial->holder));
    replace_op_with_block(rw, trial->holder, op_body(trial->holder, 0), NO_VALUES);
    return true;
}
