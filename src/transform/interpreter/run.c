/* One run of a schedule: its entry point is linked, bound to the payload, and interpreted. */
#include "transform/interpreter/state.h"

#include "ir/function.h"
#include "transform/interpreter/library.h"
#include "transform/interpreter/loop_outcome.h"

enum {
    MAX_NESTED_RUNS = 4,
};

static bool binding_fits(const Value *argument, HandleKind kind)
{
    static const char *const roles[] = {
        [HANDLE_NONE] = "an argument that is no handle",
        [HANDLE_OPS] = "top-level operation handle",
        [HANDLE_VALUES] = "the top-level value handle",
        [HANDLE_PARAMS] = "top-level parameter",
    };
    HandleKind wanted = handle_kind(argument->type);
    if (wanted != kind)
        error_at(argument->type->context, value_location(argument),
                 "wrong kind of value provided for %s", roles[wanted]);
    return wanted == kind;
}

EntityList *top_level_arguments(Interp *interp, const Op *container, const Block *body)
{
    const ScheduleRun *run = interp->run;
    size_t count = body->arguments.count;
    if (count == 0) {
        fail_definitely(interp, container, "the entry point needs an argument for the payload");
        return NULL;
    }
    if (count != run->binding_count + 1) {
        fail_definitely(interp, container,
                        "operation expects %zu extra value bindings, but %zu were provided to the "
                        "interpreter",
                        count - 1, run->binding_count);
        return NULL;
    }
    if (!binding_fits(block_argument(body, 0), HANDLE_OPS))
        return NULL;
    EntityList *arguments = ARENA_ARRAY(&interp->scratch, EntityList, count);
    Entity *payload = ARENA_NEW(&interp->scratch, Entity);
    payload->op = run->payload;
    arguments[0] = run->roots ? *run->roots : (EntityList){payload, 1};
    for (size_t i = 1; i < count; i++) {
        Binding binding = run->bindings[i - 1];
        if (binding.entities.count != 0 && !binding_fits(block_argument(body, i), binding.kind))
            return NULL;
        arguments[i] = binding.entities;
    }
    return arguments;
}

/* Merges the library in. Returns the entry point, which may have been a declaration until now. */
static const Op *link_entry_point(const ScheduleRun *run)
{
    if (!run->library || op_contains(run->library, run->entry) || !run->entry->block)
        return run->entry;
    Op *module = symbol_table_around(run->entry);
    Rewriter rw = {.context = op_context(run->entry)};
    if (!library_merge(module, rewriter_clone(&rw, run->library, NULL))) {
        op_fail_plain(run->payload, "failed to merge symbols");
        return NULL;
    }
    return op_is_erased(run->entry) ? find_named_sequence(module, symbol_name(run->entry))
                                    : run->entry;
}

static bool run_entry_point(Interp *interp, const Op *entry)
{
    if (function_is_declaration(entry))
        return op_fail(entry, "expects a single-block region");
    const Block *body = op_body(entry, 0);
    const EntityList *arguments = top_level_arguments(interp, entry, body);
    if (!arguments)
        return false;
    EntityList *yielded = NULL;
    Outcome outcome = run_body(interp, entry, body, arguments, BODY_PROPAGATES, &yielded);
    diag_sink_move(&interp->failure, context_sink(interp->context));
    return outcome == OUTCOME_SUCCESS;
}

static void interp_free(Interp *interp)
{
    host_states_free(interp);
    handles_free(interp);
    loop_editor_free(&interp->editor);
    analysis_free(&interp->analysis);
    diag_sink_clear(&interp->failure);
    map_free(&interp->warnings);
    vec_free(&interp->running);
    vec_free(&interp->untracked);
    arena_free(&interp->scratch);
    arena_free(&interp->arena);
}

bool schedule_apply(const ScheduleRun *run)
{
    Context *context = op_context(run->entry);
    ScheduleSettings *settings = schedule_settings(context);
    if (settings->depth == MAX_NESTED_RUNS)
        return op_fail_plain(run->entry, "schedules start each other more than %d deep",
                             MAX_NESTED_RUNS);
    const Op *entry = link_entry_point(run);
    if (!entry)
        return false;
    Interp interp = {
        .listener = tracking_listener(),
        .run = run,
        .context = context,
        .rw = {.context = context},
        .observer = run->observer ? run->observer : settings->observer,
        .clock = 1,
        .analysis = {.payload = run->payload},
    };
    interp.editor = loop_editor(&interp.rw, &interp.analysis, settings->checks);
    rewriter_push_listener(&interp.rw, &interp.listener);

    if (settings->depth++ == 0)
        settings->steps = settings->step_limit = 0;
    if (run->initialize_state)
        run->initialize_state(&interp, run->data);
    bool succeeded = run_entry_point(&interp, entry);
    review_parallel_loops(&interp);
    mask_remainders(&interp);
    succeeded &= add_run_time_tests(&interp, NULL) == OUTCOME_SUCCESS;
    succeeded = succeeded && (!run->export_state || run->export_state(&interp, run->data));
    settings->depth--;
    interp_free(&interp);
    return succeeded;
}
