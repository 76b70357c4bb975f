/* `rrc tune`. Each candidate is compiled, run and checked in a process of its own, so that neither
 * a crash nor an endless loop can end the search. */
#include "tools/clock.h"
#include "tools/output.h"
#include "tools/rrc/check/experiments.h"
#include "tools/rrc/commands.h"
#include "tools/rrc/process.h"
#include "tools/rrc/tune/search.h"
#include "tools/signals.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    /* A candidate may take these seconds, and this many times the reference's time. That leaves
     * room for the perturbed runs that judge its rounding. */
    COMPILE_SECONDS = 20,
    RUNNING_FACTOR = 100,
    MAX_FINALISTS = 32,
    TABLE_ROWS = 5,
};

static const double share_for_finals = 0.3;

static const char *const status_names[ATTEMPT_STATUS_COUNT] = {"measured", "refused", "wrong",
                                                               "crashed", "too slow"};

typedef struct Tuner {
    TuneChoices hook;
    ScheduleCheck check;
    Choices choices;
    TuneSearch search;
    Attempt *attempt; /* The one under way. */
    double start, reference_seconds;
} Tuner;

static volatile sig_atomic_t is_interrupted;

static void note_interrupt(int number)
{
    (void)number;
    is_interrupted = true;
}

/* ---- In the child. It writes its diagnostics to a pipe, then a NUL, then its findings. ---- */

/* The interpreter runs copies of the ops that we found, and a copy keeps its location. */
static const Attr *choose(TuneChoices *hook, const Op *op)
{
    Tuner *tuner = (Tuner *)hook;
    for (size_t i = 0; i < tuner->choices.all.count; i++) {
        const Choice *choice = &tuner->choices.all.items[i];
        if (memcmp(&choice->op->location, &op->location, sizeof(Location)) == 0) {
            tuner->attempt->was_asked[i] = true;
            return choice->options.items[tuner->attempt->selection[i]];
        }
    }
    return NULL;
}

static AttemptStatus judge(Tuner *tuner, double *seconds)
{
    Candidate candidate;
    if (!check_build(&tuner->check, &tuner->hook, &candidate))
        return ATTEMPT_REFUSED;
    for (size_t i = 0; i < tuner->check.experiments.count; i++) {
        const Experiment *experiment = &tuner->check.experiments.items[i];
        Finding finding;
        if (!check_run(&tuner->check, &candidate, experiment, &finding))
            return ATTEMPT_CRASHED;
        if (finding.difference.length != 0) {
            complain("%s", text_string(&finding.difference));
            return finding.status == PROCESS_OVERTIME ? ATTEMPT_TOO_SLOW
                   : is_crash(finding.status)         ? ATTEMPT_CRASHED
                                                      : ATTEMPT_WRONG;
        }
        text_free(&finding.difference);
        *seconds += experiment->is_timed ? finding.seconds : 0;
    }
    return ATTEMPT_MEASURED;
}

static _Noreturn void serve(Tuner *tuner, int descriptor)
{
    setpgid(0, 0);
    forward_signals_to(0);
    dup2(descriptor, STDERR_FILENO);
    memset(tuner->attempt->was_asked, false, tuner->choices.all.count);
    double seconds = 0;
    AttemptStatus status = judge(tuner, &seconds);
    fputc('\0', stderr);
    fwrite(&seconds, sizeof seconds, 1, stderr);
    fwrite(tuner->attempt->was_asked, sizeof(bool), tuner->choices.all.count, stderr);
    remove_temporaries();
    _exit((int)status);
}

/* ---- In the parent ---- */

static void read_reply(Tuner *tuner, Text *reply, int status)
{
    Attempt *attempt = tuner->attempt;
    size_t count = tuner->choices.all.count, findings = 1 + sizeof(double) + count;
    bool is_whole = status >= 0 && status < ATTEMPT_STATUS_COUNT && reply->length >= findings &&
                    reply->data[reply->length - findings] == '\0';
    memset(attempt->was_asked, true, count);
    attempt->status = is_whole                     ? (AttemptStatus)status
                      : status == PROCESS_OVERTIME ? ATTEMPT_TOO_SLOW
                                                   : ATTEMPT_CRASHED;
    if (is_whole) {
        const char *end = reply->data + reply->length;
        memcpy(&attempt->seconds, end - count - sizeof(double), sizeof(double));
        memcpy(attempt->was_asked, end - count, count);
    }
    attempt->reason = arena_format(&tuner->search.arena, "%s", text_string(reply));
}

/* Returns false if the search has to stop. */
static bool try_in_child(Tuner *tuner, Attempt *attempt, double seconds)
{
    int ends[2];
    tuner->attempt = attempt;
    if (pipe(ends) != 0)
        return complain("cannot start a candidate: %s", strerror(errno));
    hold_signals();
    pid_t child = fork();
    if (child == 0)
        serve(tuner, ends[1]);
    close(ends[1]);
    /* The group holds the linker and the program too. Either of us may be first to make it. */
    if (child > 0)
        setpgid(child, child);
    forward_signals_to(child > 0 ? -child : 0);
    Text reply = {0};
    if (child > 0) {
        bool has_ended = !is_interrupted && pipe_drain(ends[0], seconds, &reply);
        if (!has_ended)
            kill(-child, SIGTERM);
        int status = process_wait(child);
        read_reply(tuner, &reply, has_ended ? status : PROCESS_OVERTIME);
    }
    close(ends[0]);
    text_free(&reply);
    tuner->attempt = NULL;
    return child > 0 ? !is_interrupted : complain("cannot start a candidate: %s", strerror(errno));
}

static double elapsed(const Tuner *tuner)
{
    return clock_seconds() - tuner->start;
}

static const Attempt *best_attempt(const Tuner *tuner)
{
    const Attempt *first = tuner->search.attempts.count != 0 ? tuner->search.attempts.items : NULL;
    return first && first->status == ATTEMPT_MEASURED ? first : NULL;
}

static void show_progress(const Tuner *tuner, const Attempt *attempt)
{
    const Attempt *best = best_attempt(tuner);
    Text line = {0};
    append_selection(&line, &tuner->choices, attempt->selection);
    text_append(&line, ": ");
    if (attempt->status == ATTEMPT_MEASURED)
        append_duration(&line, attempt->seconds);
    else
        text_append(&line, status_names[attempt->status]);
    bool is_best =
        attempt->status == ATTEMPT_MEASURED && (!best || attempt->seconds < best->seconds);
    fprintf(stderr, "[%5.1f s] %s%s\n", elapsed(tuner), text_string(&line),
            is_best ? ", the best so far" : "");
    text_free(&line);
}

/* Until there is a result to keep, the end of the budget does not cut a candidate short. */
static bool try_attempt(Tuner *tuner, Attempt attempt)
{
    double limit = COMPILE_SECONDS + (RUNNING_FACTOR * tuner->reference_seconds);
    double left = tuner->check.line->budget - elapsed(tuner);
    bool is_cut_short = best_attempt(tuner) && left < limit;
    if (is_interrupted || (left <= 0 && tuner->search.attempts.count != 0) ||
        !try_in_child(tuner, &attempt, is_cut_short ? left : limit) ||
        (is_cut_short && attempt.status == ATTEMPT_TOO_SLOW))
        return false;
    show_progress(tuner, &attempt);
    search_learn(&tuner->search, attempt);
    return true;
}

/* On a busy machine one timing can be twice too long. So the best are timed again, then the better
 * half of those, and so on. */
static void run_finals(Tuner *tuner)
{
    for (size_t field = MIN(MAX_FINALISTS, tuner->search.attempts.count); field > 1; field /= 2) {
        for (size_t i = 0; i < field && tuner->search.attempts.items[i].status == ATTEMPT_MEASURED;
             i++) {
            if (!try_attempt(tuner, tuner->search.attempts.items[i]))
                return;
        }
    }
}

static void search(Tuner *tuner)
{
    double budget = tuner->check.line->budget;
    Attempt attempt;
    bool may_go_on = true;
    while (may_go_on &&
           (!best_attempt(tuner) || elapsed(tuner) < budget * (1 - share_for_finals)) &&
           search_propose(&tuner->search, &attempt))
        may_go_on = try_attempt(tuner, attempt);
    if (may_go_on)
        run_finals(tuner);
}

/* ---- The outcome ---- */

static void append_table(Text *out, const Tuner *tuner)
{
    size_t counts[ATTEMPT_STATUS_COUNT] = {0};
    text_append(out, "time       speed-up  selection\n");
    for (size_t i = 0; i < tuner->search.attempts.count; i++) {
        const Attempt *attempt = &tuner->search.attempts.items[i];
        if (++counts[attempt->status] > TABLE_ROWS || attempt->status != ATTEMPT_MEASURED)
            continue;
        size_t start = out->length;
        append_duration(out, attempt->seconds);
        text_format(out, "%*.2fx  ", 18 - (int)(out->length - start),
                    tuner->reference_seconds / MAX(attempt->seconds, 1e-12));
        append_selection(out, &tuner->choices, attempt->selection);
        text_append(out, "\n");
    }
    size_t tried = tuner->search.attempts.count;
    text_format(out, "%zu candidate%s in %.1f s", tried, tried == 1 ? "" : "s", elapsed(tuner));
    for (AttemptStatus status = 0; status < ATTEMPT_STATUS_COUNT; status++)
        text_format(out, "%s %zu %s", status == 0 ? ":" : ",", counts[status],
                    status_names[status]);
    text_append(out, is_interrupted ? "; interrupted\n" : "\n");
}

static bool conclude(const Tuner *tuner)
{
    const char *path = tuner->check.line->output;
    const Attempt *best = best_attempt(tuner);
    Text text = {0};
    append_table(&text, tuner);
    fputs(text_string(&text), path && strcmp(path, "-") == 0 ? stderr : stdout);
    fflush(stdout);
    text.length = 0;
    bool succeeded = best != NULL;
    if (!best) {
        complain("no candidate works%s", tuner->search.attempts.count ? "; one of them says:" : "");
        fputs(tuner->search.attempts.count ? tuner->search.attempts.items[0].reason : "", stderr);
    } else if (path) {
        append_source_with_selection(&text, &tuner->choices, best->selection);
        succeeded = write_file(path, text_str(&text));
    } else {
        fputs("note: pass -o to write the schedule with the best selection\n", stderr);
    }
    text_free(&text);
    return succeeded;
}

/* Better to hear of a bad path now than after the search. */
static bool check_output(const char *path)
{
    struct stat status;
    if (!path || strcmp(path, "-") == 0)
        return true;
    if (stat(path, &status) == 0 && S_ISDIR(status.st_mode)) {
        errno = EISDIR;
        return fail_to_write(path);
    }
    return access(path, W_OK) == 0 || temporary_file(path, ".tmp") || fail_to_write(path);
}

static bool time_reference(Tuner *tuner)
{
    for (size_t next = 0; next < tuner->check.experiments.count;) {
        Experiments experiments = check_experiments_from(&tuner->check, next);
        if (!require_result(experiments))
            return false;
        next += experiments.count;
    }
    for (size_t i = 0; i < tuner->check.experiments.count; i++) {
        const Experiment *experiment = &tuner->check.experiments.items[i];
        tuner->reference_seconds += experiment->is_timed ? experiment->reference.seconds : 0;
    }
    Text time = {0};
    append_duration(&time, tuner->reference_seconds);
    fprintf(stderr, "[%5.1f s] as written: %s\n", elapsed(tuner), text_string(&time));
    text_free(&time);
    return true;
}

int tune_schedules(const CommandLine *line, Compilation *compilation)
{
    Tuner tuner = {{choose}, .search.choices = &tuner.choices, .start = clock_seconds()};
    bool succeeded = choices_find(compilation, &tuner.choices) && check_output(line->output) &&
                     check_plan(&tuner.check, line, compilation) &&
                     check_run_reference(&tuner.check) && time_reference(&tuner);
    if (succeeded) {
        for (size_t i = 0; i < tuner.check.experiments.count; i++)
            tuner.check.experiments.items[i].tolerances_path = temporary_file(NULL, ".tolerances");
        sigaction(SIGINT, &(struct sigaction){.sa_handler = note_interrupt}, NULL);
        search(&tuner);
        succeeded = conclude(&tuner);
    }
    check_free(&tuner.check);
    arena_free(&tuner.search.arena);
    return succeeded ? STATUS_SUCCESS : STATUS_FAILURE;
}
