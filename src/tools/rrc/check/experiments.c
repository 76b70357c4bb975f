#include "tools/rrc/check/experiments.h"

#include "analysis/names.h"
#include "dialect/func/func.h"
#include "dialect/reussir/reussir.h"
#include "dialect/scf/scf.h"
#include "ir/function.h"
#include "ir/symbols.h"
#include "tools/output.h"
#include "tools/rrc/check/compare.h"
#include "tools/rrc/check/harness.h"
#include "tools/rrc/check/saved_tolerances.h"
#include "tools/rrc/link.h"
#include "tools/rrc/process.h"
#include "transform/interpreter/interpreter.h"
#include "transform/interpreter/loop_outcome.h"

#include <math.h>
#include <signal.h>
#include <stdio.h>

enum {
    MAX_ARRAY_GIB = 4, /* Two records of the result, of eight bytes a number, come on top. */
    MAX_PROGRAM_RUNS = 5,
    /* A scheduled run is stopped after this many times the reference's time, and some seconds. */
    PATIENCE_FACTOR = 20,
    PATIENCE_SECONDS = 10,
    MAX_PERTURBED_RUNS = 12,
    PERTURBED_SLOWDOWN = 50,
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

static void plan_function(ScheduleCheck *check, Op *function)
{
    const char *name = source_name(function);
    if (!harness_can_call(function)) {
        diag_warning(
            context_sink(op_context(function)), op_place(function),
            "`%s` is not checked: it takes or returns more than scalars, their records and arrays",
            name);
        return;
    }
    for (size_t set = 0; set < (harness_passes_integers(function) ? HARNESS_INPUT_SETS : 1); set++)
        vec_push(&check->experiments, (Experiment){name, function_type(function),
                                                   check->functions.count, .input_set = set});
    vec_push(&check->functions, function);
}

static bool is_anchor(const Op *function)
{
    return op_has_attr(function, TRANSFORM_ANCHOR_ATTR);
}

/* Returns whether the module has any such function. */
static bool plan_functions(ScheduleCheck *check, bool (*is_wanted)(const Op *function))
{
    bool has_any = false;
    FOR_EACH_OP (op, op_body(check->compilation->module, 0)) {
        if (op_is(op, FUNC_FUNC) && !function_is_declaration(op) && is_wanted(op)) {
            plan_function(check, op);
            has_any = true;
        }
    }
    return has_any;
}

static bool is_main(const Op *function)
{
    return strcmp(symbol_name(function), "main") == 0;
}

/* An exit status would show only eight bits of the result. A main() with arguments is C's. */
static bool is_main_with_result(const Op *function)
{
    const Type *type = function_type(function);
    return is_main(function) && type->members.count == 0 && type->results.count != 0 &&
           harness_can_call(function);
}

static bool arrays_fit(const Op *function, int64_t extent)
{
    double bytes = harness_array_bytes(function, extent);
    if (bytes <= ldexp(MAX_ARRAY_GIB, 30))
        return true;
    return complain("`%s` cannot be checked: its arrays pass the limit of %d GiB; %s",
                    source_name(function), MAX_ARRAY_GIB,
                    bytes == harness_array_bytes(function, 0) ? "add a `fn main()` that calls it"
                                                              : "pass a smaller --extent");
}

bool check_plan(ScheduleCheck *check, const CommandLine *line, Compilation *compilation)
{
    *check = (ScheduleCheck){.line = line,
                             .compilation = compilation,
                             .record_path = temporary_file(NULL, ".record"),
                             .errors_path = temporary_file(NULL, ".errors")};
    if (!check->record_path || !check->errors_path)
        return fail_to_write_temporary();
    bool is_source = line->compile.from == STAGE_SOURCE;
    bool is_planned =
        !is_source && compilation->module && plan_functions(check, is_main_with_result);
    if (!is_planned && compilation_has_entry_point(compilation)) {
        vec_push(&check->experiments, (Experiment){.name = compilation->source->name});
        return true;
    }
    if (!is_planned && !plan_functions(check, is_anchor) && !is_source &&
        !plan_functions(check, symbol_is_public))
        plan_functions(check, symbol_is_private);
    compilation_report(compilation);
    if (check->functions.count == 0)
        return complain("nothing to run: %s has no %s function on scalars and arrays",
                        compilation->source->name,
                        is_source ? "`fn main()`, and no `#[transform_anchor]`"
                                  : "`@main`, and no");
    for (size_t i = 0; i < check->functions.count; i++) {
        if (!arrays_fit(check->functions.items[i], line->extent))
            return false;
    }
    return true;
}

/* ---- Watching the schedules ---- */

typedef struct ScheduleWatch {
    Observer observer;
    TuneChoices *choices;
    Candidate *candidate;
    Op *written; /* The module before the schedules. */
} ScheduleWatch;

/* The vector ops that `op` makes carry no fast-math flag, so the loop's reductions are noted before
 * it is rewritten. */
static void note_reassociation(ScheduleWatch *watch, Interp *interp, const Op *op)
{
    EntityVec targets = {0};
    if (op->operand_count == 0 || handle_kind(op_operand(op, 0)->type) != HANDLE_OPS ||
        interp_inspect(interp, op_operand(op, 0), &targets).consumer)
        targets.count = 0;
    for (size_t i = 0; i < targets.count; i++) {
        if (op_is(targets.items[i].op, SCF_FOR))
            note_reductions(&watch->candidate->loose, targets.items[i].op);
    }
    vec_free(&targets);
}

static void watch_op(Observer *observer, Interp *interp, const Op *op)
{
    ScheduleWatch *watch = (ScheduleWatch *)observer;
    watch->candidate->has_schedule = true;
    if (op_find_attr(op, "reassociate"))
        note_reassociation(watch, interp, op);
    if (watch->choices && !interp_find_state(interp, &tune_choices))
        interp_attach_state(interp, &tune_choices, watch->choices);
}

static void watch_verdict(Observer *observer, Interp *interp, const Op *op, const Op *target,
                          Verdict verdict, const char *conditions, BrokenDependence broken)
{
    (void)op, (void)target, (void)conditions, (void)broken;
    ScheduleWatch *watch = (ScheduleWatch *)observer;
    OpVec rounded = interp_editor(interp)->rounded;
    if (verdict != VERDICT_REFUSED && rounded.count != 0)
        note_structured(&watch->candidate->loose, watch->written, rounded);
}

/* ---- Building ---- */

/* The harness is added after the schedules, which must not see its loops. They may have replaced
 * a function, so each is looked up again. */
static bool add_harness(const ScheduleCheck *check, Compilation *compilation)
{
    SymbolTables tables = {0};
    Callees functions = {0};
    bool are_there = true;
    for (size_t i = 0; are_there && i < check->functions.count; i++) {
        const char *symbol = symbol_name(check->functions.items[i]);
        Callee callee = {symbol_lookup(&tables, compilation->module, symbol),
                         function_type(check->functions.items[i])};
        are_there = (op_is(callee.function, FUNC_FUNC) && harness_can_still_call(callee)) ||
                    complain("cannot call `%s`: the schedule has removed it or changed its type",
                             source_name(check->functions.items[i]));
        /* The program starts in the runtime's main(). */
        if (are_there && is_main(callee.function)) {
            symbol = symbol_fresh_name(&tables, compilation->module, symbol);
            symbol_rename(&(Rewriter){.context = compilation->context}, callee.function, symbol);
        }
        vec_push(&functions, callee);
        vec_push_in(context_arena(compilation->context), &compilation->exports, symbol);
    }
    if (are_there && functions.count != 0)
        harness_add(compilation->module, functions, check->line->extent);
    symbol_tables_free(&tables);
    vec_free(&functions);
    return are_there;
}

static bool add_probes(const ScheduleCheck *check, Compilation *compilation, ScheduleWatch *watch,
                       LooseOps loose)
{
    if (watch)
        note_fast_math(&watch->candidate->loose, compilation->module);
    if (loose.count != 0)
        perturb_loose_ops(compilation->module, loose);
    mark_printed_floats(compilation->module);
    return add_harness(check, compilation);
}

/* A private function may be erased, may overwrite its tensors, and may lose results. */
static void make_functions_public(const ScheduleCheck *check, Op *module)
{
    Rewriter rw = {.context = op_context(module)};
    SymbolTables tables = {0};
    for (size_t i = 0; i < check->functions.count; i++)
        rewriter_set_attr(&rw,
                          symbol_lookup(&tables, module, symbol_name(check->functions.items[i])),
                          "sym_visibility", NULL);
    symbol_tables_free(&tables);
}

/* Works on a copy of the module, so the check's own stays as it was loaded. Without a watch, the
 * schedules are left out. The ops in `perturbed` get errors added. */
static const char *build_program(const ScheduleCheck *check, ScheduleWatch *watch,
                                 LooseOps perturbed)
{
    CompileOptions options = check->line->compile;
    options.ignore_schedules = !watch;
    Compilation copy = compilation_fork(check->compilation, &options);
    if (options.from != STAGE_SOURCE)
        make_functions_public(check, copy.module);
    Text object = {0};
    bool is_compiled = compilation_lower(&copy, STAGE_MLIR_SCHEDULED) &&
                       add_probes(check, &copy, watch, perturbed) &&
                       compilation_lower(&copy, STAGE_EXECUTABLE) &&
                       compilation_emit(&copy, &object);
    const char *program =
        is_compiled ? link_temporary_program(check->line, text_str(&object)) : NULL;
    text_free(&object);
    return program;
}

bool check_build(ScheduleCheck *check, TuneChoices *choices, Candidate *candidate)
{
    ScheduleSettings *settings = schedule_settings(check->compilation->context);
    ScheduleWatch watch = {{.before = watch_op, .judged = watch_verdict},
                           choices,
                           candidate,
                           check->compilation->module};
    *candidate = (Candidate){0};
    settings->observer = &watch.observer;
    candidate->program = build_program(check, &watch, (LooseOps){0});
    settings->observer = NULL;
    return candidate->program != NULL;
}

/* ---- Running ---- */

static void observation_free(Observation *observation)
{
    text_free(&observation->output);
    text_free(&observation->errors);
    text_free(&observation->record);
}

static bool run_once(const ScheduleCheck *check, const char *program, double patience,
                     Observation *seen)
{
    seen->output.length = seen->errors.length = 0;
    return process_capture((const char *[]){program, NULL}, patience, &seen->output,
                           check->errors_path, &seen->status) &&
           (file_append_to(check->errors_path, &seen->errors) ||
            complain("cannot read what the program wrote to standard error"));
}

/* The harness has timed the function, and that figure ends its record. */
static bool observe_function(const ScheduleCheck *check, const char *program,
                             const Experiment *experiment, double patience, Observation *seen)
{
    Text request = {0};
    text_format(&request, "%zu %zu %s", experiment->function, experiment->input_set,
                check->record_path);
    setenv("REUSSIR_CHECK", text_string(&request), true);
    text_free(&request);
    if (!run_once(check, program, patience, seen))
        return false;
    if (seen->status == 0 && file_append_to(check->record_path, &seen->record) &&
        seen->record.length >= sizeof seen->seconds) {
        seen->record.length -= sizeof seen->seconds;
        memcpy(&seen->seconds, seen->record.data + seen->record.length, sizeof seen->seconds);
    }
    return true;
}

/* A short program runs a few times, and its fastest time counts. */
static bool observe_program(const ScheduleCheck *check, const char *program, double patience,
                            Observation *seen)
{
    double start = process_children_seconds(), last = start;
    for (int run = 0; run < MAX_PROGRAM_RUNS && last - start < program_timing_seconds; run++) {
        if (!run_once(check, program, patience, seen))
            return false;
        double seconds = process_children_seconds() - last;
        seen->seconds = run == 0 ? seconds : MIN(seen->seconds, seconds);
        last += seconds;
        if (seen->status != 0)
            break;
    }
    return true;
}

static bool observe(const ScheduleCheck *check, const char *program, const Experiment *experiment,
                    double patience, Observation *seen)
{
    bool has_run = experiment->type ? observe_function(check, program, experiment, patience, seen)
                                    : observe_program(check, program, patience, seen);
    uint64_t hash = hash_bytes(0, text_string(&seen->output), seen->output.length);
    hash = hash_bytes(hash, text_string(&seen->errors),
                      is_crash(seen->status) ? 0 : seen->errors.length);
    seen->checksum =
        (uint32_t)(hash_bytes(hash, text_string(&seen->record), seen->record.length) >> 32);
    return has_run;
}

static double patience_for(const Experiment *experiment, double slowdown)
{
    return (experiment->reference.seconds * slowdown * PATIENCE_FACTOR) + PATIENCE_SECONDS;
}

/* Runs the perturbed reference once more. A loop that waits for its floats to settle may never end
 * there, and then no further run is tried. */
static bool take_sample(const ScheduleCheck *check, Candidate *candidate,
                        const Experiment *experiment, size_t *sample, Tolerances *tolerances)
{
    if (!candidate->perturbed)
        candidate->perturbed = build_program(check, NULL, candidate->loose);
    char number[24];
    snprintf(number, sizeof number, "%zu", (*sample)++);
    setenv("REUSSIR_CHECK_SAMPLE", number, true);
    Observation seen = {0};
    bool has_run =
        candidate->perturbed && observe(check, candidate->perturbed, experiment,
                                        patience_for(experiment, PERTURBED_SLOWDOWN), &seen);
    unsetenv("REUSSIR_CHECK_SAMPLE");
    if (has_run)
        widen_tolerances(experiment, &seen, tolerances);
    *sample = seen.status == PROCESS_OVERTIME ? MAX_PERTURBED_RUNS : *sample;
    observation_free(&seen);
    return has_run;
}

/* Tolerances only grow, so the perturbed runs stop as soon as they explain every difference. */
bool check_run(const ScheduleCheck *check, Candidate *candidate, const Experiment *experiment,
               Finding *finding)
{
    Observation seen = {0};
    Tolerances tolerances = {0};
    bool has_run =
        observe(check, candidate->program, experiment, patience_for(experiment, 1), &seen);
    *finding = (Finding){.status = seen.status, .seconds = seen.seconds, .checksum = seen.checksum};
    const char *path = experiment->tolerances_path;
    size_t saved = path ? load_tolerances(path, candidate->loose, &tolerances) : 0, sample = saved;
    while (has_run && compare_observations(experiment, &seen, &tolerances, finding) &&
           candidate->loose.count != 0 && sample < MAX_PERTURBED_RUNS)
        has_run = take_sample(check, candidate, experiment, &sample, &tolerances);
    if (path && sample != saved)
        save_tolerances(path, candidate->loose, &tolerances, sample);
    tolerances_free(&tolerances);
    observation_free(&seen);
    return has_run;
}

bool check_run_reference(ScheduleCheck *check)
{
    const char *program = build_program(check, NULL, (LooseOps){0});
    double patience = MAX(check->line->budget, PATIENCE_SECONDS);
    bool has_time = false;
    for (size_t i = 0; program && i < check->experiments.count; i++) {
        Experiment *experiment = &check->experiments.items[i];
        if (!observe(check, program, experiment, patience, &experiment->reference))
            return false;
        if (experiment->reference.status == PROCESS_OVERTIME)
            return complain("`%s` cannot be checked: even as written it does not finish in %g s; "
                            "pass a larger --budget%s",
                            experiment->name, patience,
                            experiment->type ? ", or add a `fn main()` that calls it" : "");
        has_time &= experiment->input_set != 0;
        int status = experiment->reference.status;
        experiment->is_timed = !has_time && (experiment->type ? status == 0 : !is_crash(status));
        has_time |= experiment->is_timed;
    }
    return program != NULL;
}

void check_free(ScheduleCheck *check)
{
    for (size_t i = 0; i < check->experiments.count; i++)
        observation_free(&check->experiments.items[i].reference);
    vec_free(&check->experiments);
    vec_free(&check->functions);
}

Experiments check_experiments_from(const ScheduleCheck *check, size_t start)
{
    size_t end = start + 1;
    while (end < check->experiments.count && check->experiments.items[end].input_set != 0)
        end++;
    return (Experiments){&check->experiments.items[start], end - start};
}

static bool complain_of_ending(const Experiment *experiment, const char *inputs)
{
    Text ending = {0};
    append_ending(&ending, experiment->reference.status);
    complain("`%s` cannot be checked: it %s%s, even as written%s", experiment->name,
             text_string(&ending), experiment->type ? inputs : "",
             experiment->type ? "; add a `fn main()` that calls it" : "");
    text_free(&ending);
    return false;
}

bool require_result(Experiments experiments)
{
    const Experiment *crashed = NULL;
    bool has_result = false;
    for (size_t i = 0; i < experiments.count; i++) {
        int status = experiments.items[i].reference.status;
        has_result |= experiments.items[i].is_timed;
        if (is_crash(status) && status != PROCESS_SIGNALLED + SIGABRT)
            crashed = &experiments.items[i];
    }
    if (!has_result)
        return complain_of_ending(experiments.items, " on every seeded input");
    return !crashed || complain_of_ending(crashed, " on some seeded inputs");
}

void append_duration(Text *out, double seconds)
{
    static const char *const units[] = {"s", "ms", "us", "ns"};
    size_t unit = 0;
    for (; seconds < 1 && unit + 1 < COUNT_OF(units); unit++)
        seconds *= 1000;
    text_format(out, "%.*f %s", seconds >= 100 ? 0 : seconds >= 10 ? 1 : 2, seconds, units[unit]);
}
