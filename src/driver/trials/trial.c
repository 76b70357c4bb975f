#include "driver/trials/trial.h"

#include "analysis/names.h"
#include "dialect/func/func.h"
#include "dialect/reussir/reussir.h"
#include "driver/compiler/link.h"
#include "driver/compiler/process.h"
#include "driver/output.h"
#include "driver/trials/compare.h"
#include "driver/trials/harness.h"
#include "ir/function.h"
#include "ir/symbols.h"
#include "transform/interpreter.h"

#include <math.h>

enum {
    MOST_ARRAY_GIB = 4, /* Two records of the result, of eight bytes a number, come on top. */
    MOST_PROGRAM_RUNS = 5,
    /* A scheduled run is stopped after this many times the reference's time, and some seconds. */
    PATIENCE_FACTOR = 20,
    PATIENCE_SECONDS = 10,
};

static const double program_timing_seconds = 0.3;

/* ---- What to run ---- */

/* Only their symbols tell the instances of a generic function apart. */
static const char *source_name(const Op *function)
{
    const char *name = written_function_name(function), *symbol = symbol_name(function);
    if (name && str_starts_with(str(symbol), "_RI"))
        return arena_format(context_arena(op_context(function)), "%s (@%s)", name, symbol);
    return name ? name : symbol;
}

static void plan_function(Trial *trial, Op *function)
{
    const char *name = source_name(function);
    if (!harness_can_call(function)) {
        diag_warning(context_sink(op_context(function)), op_place(function),
                     "`%s` is not checked: it takes or returns more than scalars and their arrays",
                     name);
        return;
    }
    for (size_t set = 0; set < (harness_passes_integers(function) ? HARNESS_INPUT_SETS : 1); set++)
        vec_push(&trial->experiments, (Experiment){name, function_type(function),
                                                   trial->functions.count, .input_set = set});
    vec_push(&trial->functions, function);
}

static bool arrays_fit(const Op *function, int64_t extent)
{
    double bytes = harness_array_bytes(function, extent);
    if (bytes <= ldexp(MOST_ARRAY_GIB, 30))
        return true;
    return complain("`%s` cannot be checked: its arrays pass the limit of %d GiB; %s",
                    source_name(function), MOST_ARRAY_GIB,
                    bytes == harness_array_bytes(function, 0) ? "add a `#[main]` that calls it"
                                                              : "pass a smaller --extent");
}

bool trial_plan(Trial *trial, Compilation *compilation)
{
    *trial = (Trial){.compilation = compilation};
    if (compilation_has_entry_point(compilation)) {
        vec_push(&trial->experiments, (Experiment){.name = compilation->source->name});
        return true;
    }
    FOR_EACH_OP (op, op_body(compilation->module, 0)) {
        if (op_is(op, FUNC_FUNC) && op_has_attr(op, TRANSFORM_ANCHOR_ATTR) &&
            !function_is_declaration(op))
            plan_function(trial, op);
    }
    show_diagnostics(context_sink(compilation->context));
    if (trial->functions.count == 0)
        return complain("nothing to run: %s has no `#[main]`, and no `#[transform_anchor]` "
                        "function on scalars and arrays",
                        compilation->source->name);
    for (size_t i = 0; i < trial->functions.count; i++) {
        if (!arrays_fit(trial->functions.items[i], compilation->options->extent))
            return false;
    }
    trial->record_path = temporary_file(NULL, ".record");
    return trial->record_path || fail_to_write_temporary();
}

/* ---- Watching the schedules ---- */

typedef struct Watch {
    Observer observer;
    TuneChoices *choices;
    Candidate *candidate;
    Map loosened;        /* The symbols of the anchors in which floats may be reordered. */
    bool loosens_others; /* The same goes for some other code, which any anchor may have inlined. */
} Watch;

static bool reorders_floats(const Op *op)
{
    const char *annotation =
        strcmp(op_name(op), "transform.annotate") == 0 ? op_string_attr(op, "name") : "";
    return strcmp(op_name(op), "transform.rrc.fastmath") == 0 || op_has_attr(op, "reassociate") ||
           strcmp(annotation, "fastmath") == 0;
}

static void note_loosened(Watch *watch, Interp *interp, const Op *op)
{
    EntityVec targets = {0};
    if (op->operand_count == 0 || handle_kind(op_operand(op, 0)->type) != HANDLE_OPS ||
        interp_inspect(interp, op_operand(op, 0), &targets).consumer)
        targets.count = 0;
    for (size_t i = 0; i < targets.count; i++) {
        const Op *target = targets.items[i].op;
        const Op *function = op_is(target, FUNC_FUNC) ? target : op_enclosing(target, FUNC_FUNC);
        if (function && op_has_attr(function, TRANSFORM_ANCHOR_ATTR))
            map_add(&watch->loosened, symbol_name(function));
        else
            watch->loosens_others = true;
    }
    vec_free(&targets);
}

static void watch_op(Observer *observer, Interp *interp, const Op *op)
{
    Watch *watch = (Watch *)observer;
    watch->candidate->has_schedule = true;
    if (reorders_floats(op))
        note_loosened(watch, interp, op);
    if (watch->choices && !interp_find_state(interp, &tune_choices))
        interp_attach_state(interp, &tune_choices, watch->choices);
}

/* `function` is the scheduled one, or NULL for the whole program. A call may lead anywhere. */
static bool is_loosened(const Watch *watch, const Op *function)
{
    if (watch->loosens_others || (function && map_has(&watch->loosened, symbol_name(function))))
        return true;
    bool may_call = !function;
    for (const Op *op = function; op && !may_call; op = op_next_preorder(op, function))
        may_call = op_has_trait(op, CALL_LIKE) || op_is(op, REUSSIR_CLOSURE_EVAL);
    return may_call && watch->loosened.count != 0;
}

/* ---- Building ---- */

/* It comes after the schedules, which must not see its loops. They may have replaced a function. */
static bool add_harness(const Trial *trial, Compilation *compilation, const Watch *watch)
{
    SymbolTables tables = {0};
    OpVec functions = {0};
    bool are_there = true;
    for (size_t i = 0; are_there && i < trial->functions.count; i++) {
        const char *symbol = symbol_name(trial->functions.items[i]);
        Op *function = symbol_lookup(&tables, compilation->module, symbol);
        are_there = (op_is(function, FUNC_FUNC) &&
                     function_type(function) == function_type(trial->functions.items[i])) ||
                    complain("cannot call `%s`: the schedule has removed it or changed its type",
                             source_name(trial->functions.items[i]));
        vec_push(&functions, function);
        vec_push(&compilation->exports, symbol);
    }
    for (size_t i = 0; are_there && watch && i < MAX(functions.count, 1); i++)
        watch->candidate->reorders_floats[i] =
            is_loosened(watch, functions.count != 0 ? functions.items[i] : NULL);
    if (are_there && functions.count != 0)
        harness_add(compilation->module, functions, compilation->options->extent);
    symbol_tables_free(&tables);
    vec_free(&functions);
    return are_there;
}

/* Works on a copy of the module, so the trial's own stays as it was loaded. Without a watch, the
 * schedules are left out. */
static const char *build_program(const Trial *trial, Watch *watch)
{
    bool with_schedules = watch != NULL;
    CompilerOptions options = *trial->compilation->options;
    options.ignore_schedules = !with_schedules;
    Compilation copy = *trial->compilation;
    copy.options = &options;
    copy.module = rewriter_clone(&(Rewriter){.context = copy.context}, copy.module, NULL);
    copy.exports = (Words){0};
    copy.has_entry_script &= with_schedules;
    copy.has_kernel_script &= with_schedules;
    Text object = {0};
    bool is_compiled =
        compilation_lower(&copy, STAGE_MLIR_SCHEDULED) && add_harness(trial, &copy, watch) &&
        compilation_lower(&copy, STAGE_EXECUTABLE) && compilation_emit(&copy, &object, NULL);
    const char *program = is_compiled ? link_temporary_program(&options, text_str(&object)) : NULL;
    text_free(&object);
    vec_free(&copy.exports);
    return program;
}

bool trial_build(Trial *trial, TuneChoices *choices, Candidate *candidate)
{
    ScheduleSettings *settings = schedule_settings(trial->compilation->context);
    Watch watch = {{.before = watch_op}, .choices = choices, .candidate = candidate};
    Arena *arena = context_arena(trial->compilation->context);
    *candidate =
        (Candidate){.reorders_floats = ARENA_ARRAY(arena, bool, MAX(trial->functions.count, 1))};
    settings->observer = &watch.observer;
    candidate->program = build_program(trial, &watch);
    settings->observer = NULL;
    map_free(&watch.loosened);
    return candidate->program != NULL;
}

/* ---- Running ---- */

static void observation_free(Observation *observation)
{
    text_free(&observation->output);
    text_free(&observation->record);
}

/* The harness has timed the function, and that figure ends its record. */
static bool observe_function(const Trial *trial, const char *program, const Experiment *experiment,
                             double patience, Observation *seen)
{
    Text request = {0};
    text_format(&request, "%zu %zu %s", experiment->function, experiment->input_set,
                trial->record_path);
    setenv("REUSSIR_CHECK", text_string(&request), true);
    text_free(&request);
    if (!process_capture((const char *[]){program, NULL}, patience, &seen->output, &seen->status))
        return false;
    if (seen->status == 0 && file_append_to(trial->record_path, &seen->record) &&
        seen->record.length >= sizeof seen->seconds) {
        seen->record.length -= sizeof seen->seconds;
        memcpy(&seen->seconds, seen->record.data + seen->record.length, sizeof seen->seconds);
    }
    return true;
}

/* A short program runs a few times, and its fastest time counts. */
static bool observe_program(const char *program, double patience, Observation *seen)
{
    double start = process_children_seconds(), last = start;
    for (int run = 0; run < MOST_PROGRAM_RUNS && last - start < program_timing_seconds; run++) {
        seen->output.length = 0;
        if (!process_capture((const char *[]){program, NULL}, patience, &seen->output,
                             &seen->status))
            return false;
        double seconds = process_children_seconds() - last;
        seen->seconds = run == 0 ? seconds : MIN(seen->seconds, seconds);
        last += seconds;
        if (seen->status != 0)
            break;
    }
    return true;
}

static bool observe(const Trial *trial, const char *program, const Experiment *experiment,
                    double patience, Observation *seen)
{
    bool has_run = experiment->type ? observe_function(trial, program, experiment, patience, seen)
                                    : observe_program(program, patience, seen);
    uint64_t hash = hash_bytes(0, text_string(&seen->output), seen->output.length);
    seen->checksum =
        (uint32_t)(hash_bytes(hash, text_string(&seen->record), seen->record.length) >> 32);
    return has_run;
}

bool trial_run(const Trial *trial, const Candidate *candidate, const Experiment *experiment,
               Finding *finding)
{
    Observation seen = {0};
    double patience = (experiment->reference.seconds * PATIENCE_FACTOR) + PATIENCE_SECONDS;
    bool has_run = observe(trial, candidate->program, experiment, patience, &seen);
    *finding = (Finding){.status = seen.status, .seconds = seen.seconds, .checksum = seen.checksum};
    if (has_run)
        compare_observations(experiment, &seen, candidate->reorders_floats[experiment->function],
                             finding);
    observation_free(&seen);
    return has_run;
}

bool trial_run_reference(Trial *trial)
{
    const char *program = build_program(trial, NULL);
    double patience = MAX(trial->compilation->options->budget, PATIENCE_SECONDS);
    bool has_time = false;
    for (size_t i = 0; program && i < trial->experiments.count; i++) {
        Experiment *experiment = &trial->experiments.items[i];
        if (!observe(trial, program, experiment, patience, &experiment->reference))
            return false;
        if (experiment->reference.status == PROCESS_OVERTIME)
            return complain("`%s` cannot be checked: even as written it does not finish in %g s; "
                            "pass a larger --budget%s",
                            experiment->name, patience,
                            experiment->type ? ", or add a `#[main]` that calls it" : "");
        has_time &= experiment->input_set != 0;
        experiment->is_timed =
            !has_time && (experiment->reference.status == 0 || !experiment->type);
        has_time |= experiment->is_timed;
    }
    return program != NULL;
}

void trial_free(Trial *trial)
{
    for (size_t i = 0; i < trial->experiments.count; i++)
        observation_free(&trial->experiments.items[i].reference);
    vec_free(&trial->experiments);
    vec_free(&trial->functions);
}

bool complain_of_no_result(const Experiment *experiment)
{
    Text ending = {0};
    append_ending(&ending, experiment->reference.status);
    complain("`%s` cannot be checked: it %s on every seeded input, even as written; "
             "add a `#[main]` that calls it",
             experiment->name, text_string(&ending));
    text_free(&ending);
    return false;
}

void append_duration(Text *out, double seconds)
{
    static const char *const units[] = {"s", "ms", "us", "ns"};
    size_t unit = 0;
    for (; seconds < 1 && unit + 1 < COUNT_OF(units); unit++)
        seconds *= 1000;
    text_format(out, "%.*f %s", seconds >= 100 ? 0 : seconds >= 10 ? 1 : 2, seconds, units[unit]);
}
