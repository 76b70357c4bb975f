/* `rrc check`. */
#include "tools/rrc/check/experiments.h"
#include "tools/rrc/commands.h"

#include <inttypes.h>
#include <stdio.h>

/* All the experiments on one function, taken together. */
typedef struct ScheduledFunction {
    const Experiment *timed; /* NULL if the function returns on none of its inputs. */
    size_t panics;
    Finding finding;
} ScheduledFunction;

static void add_finding(ScheduledFunction *summary, const Experiment *experiment, Finding finding)
{
    Finding *total = &summary->finding;
    if (experiment->is_timed) {
        summary->timed = experiment;
        total->seconds = finding.seconds;
        total->checksum = finding.checksum;
    }
    summary->panics += is_crash(finding.status);
    if (finding.tolerance != 0 && finding.largest_error >= total->largest_error) {
        total->largest_error = finding.largest_error;
        total->tolerance = finding.tolerance;
    }
    if (total->difference.length == 0)
        text_append_str(&total->difference, text_str(&finding.difference));
    text_free(&finding.difference);
}

static void append_version(Text *out, const char *title, double seconds, uint32_t checksum)
{
    enum {
        CHECKSUM_COLUMN = 25
    };
    size_t start = out->length;
    text_format(out, "  %-12s", title);
    append_duration(out, seconds);
    text_format(out, "%*schecksum %08" PRIx32 "\n",
                MAX(CHECKSUM_COLUMN - (int)(out->length - start), 1), "", checksum);
}

static void append_agreement(Text *out, const ScheduledFunction *summary)
{
    const Experiment *timed = summary->timed;
    text_format(out, "%s: ", timed->name);
    if (summary->finding.tolerance != 0)
        text_format(out, "the schedule may reorder floats; the largest error is %.3g\n",
                    summary->finding.largest_error);
    else if (timed->type)
        text_append(out, "the same result, bit for bit\n");
    else
        text_format(out, "the same output, and exit status %d\n", timed->reference.status);
    if (summary->finding.tolerance != 0)
        text_format(out, "  tolerance   %.3g\n", summary->finding.tolerance);
    if (summary->panics != 0)
        text_format(out, "  not compared: %zu set%s of inputs, on which both versions panic\n",
                    summary->panics, summary->panics == 1 ? "" : "s");
    append_version(out, "as written", timed->reference.seconds, timed->reference.checksum);
    append_version(out, "scheduled", summary->finding.seconds, summary->finding.checksum);
    text_format(out, "  speed-up    %.2fx\n",
                timed->reference.seconds / MAX(summary->finding.seconds, 1e-12));
}

static Status report(Experiments experiments, ScheduledFunction *summary)
{
    if (summary->finding.difference.length != 0) {
        complain("the schedule changes `%s`: %s", experiments.items->name,
                 text_string(&summary->finding.difference));
        return STATUS_DIFFERENT;
    }
    if (!require_result(experiments))
        return STATUS_FAILURE;
    Text text = {0};
    append_agreement(&text, summary);
    bool was_written = write_file("-", text_str(&text));
    text_free(&text);
    return was_written ? STATUS_SUCCESS : STATUS_FAILURE;
}

static Status check_function(const ScheduleCheck *check, Candidate *candidate,
                             Experiments experiments)
{
    ScheduledFunction summary = {0};
    bool has_run = true;
    for (size_t i = 0; has_run && i < experiments.count; i++) {
        Finding finding;
        has_run = check_run(check, candidate, &experiments.items[i], &finding);
        add_finding(&summary, &experiments.items[i], finding);
    }
    Status status = has_run ? report(experiments, &summary) : STATUS_FAILURE;
    text_free(&summary.finding.difference);
    return status;
}

int check_schedules(const CommandLine *line, Compilation *compilation)
{
    ScheduleCheck check;
    Candidate candidate;
    /* A schedule that fails should say so before a slow reference has run. */
    bool is_ready = check_plan(&check, line, compilation) &&
                    check_build(&check, NULL, &candidate) && check_run_reference(&check);
    if (is_ready && !candidate.has_schedule)
        fprintf(stderr, "warning: %s has no schedule\n", compilation->source->name);
    Status worst = is_ready ? STATUS_SUCCESS : STATUS_FAILURE;
    for (size_t next = 0; is_ready && next < check.experiments.count;) {
        Experiments experiments = check_experiments_from(&check, next);
        Status status = check_function(&check, &candidate, experiments);
        next += experiments.count;
        worst = MAX(worst, status);
    }
    check_free(&check);
    return worst;
}
