/* `rrc check`. */
#include "driver/trials/commands.h"
#include "driver/trials/trial.h"

#include <inttypes.h>
#include <stdio.h>

/* All the experiments on one function, taken together. */
typedef struct Summary {
    const Experiment *timed; /* NULL if the function returns on none of its inputs. */
    Finding finding;
} Summary;

static void add_finding(Summary *summary, const Experiment *experiment, Finding finding)
{
    Finding *total = &summary->finding;
    if (experiment->is_timed) {
        summary->timed = experiment;
        total->seconds = finding.seconds;
        total->checksum = finding.checksum;
    }
    total->largest_error = MAX(total->largest_error, finding.largest_error);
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

static void append_agreement(Text *out, const Summary *summary, bool reorders_floats)
{
    const Experiment *timed = summary->timed;
    text_format(out, "%s: ", timed->name);
    if (reorders_floats)
        text_format(out, "the schedule may reorder floats; the largest error is %.3g\n",
                    summary->finding.largest_error);
    else if (timed->type)
        text_append(out, "the same result, bit for bit\n");
    else
        text_format(out, "the same output, and exit status %d\n", timed->reference.status);
    append_version(out, "as written", timed->reference.seconds, timed->reference.checksum);
    append_version(out, "scheduled", summary->finding.seconds, summary->finding.checksum);
    text_format(out, "  speed-up    %.2fx\n",
                timed->reference.seconds / MAX(summary->finding.seconds, 1e-12));
}

static Status report(const Experiment *first, Summary *summary, bool reorders_floats)
{
    if (summary->finding.difference.length != 0) {
        complain("the schedule changes `%s`: %s", first->name,
                 text_string(&summary->finding.difference));
        return STATUS_DIFFERENT;
    }
    if (!summary->timed) {
        complain_of_no_result(first);
        return STATUS_FAILURE;
    }
    Text text = {0};
    append_agreement(&text, summary, reorders_floats);
    bool was_written = write_file("-", text_str(&text));
    text_free(&text);
    return was_written ? STATUS_SUCCESS : STATUS_FAILURE;
}

/* Takes the experiments of one function, from `*next` on. */
static Status check_function(const Trial *trial, const Candidate *candidate, size_t *next)
{
    const Experiment *experiments = trial->experiments.items;
    const Experiment *first = &experiments[*next];
    Summary summary = {0};
    bool has_run = true;
    do {
        Finding finding;
        has_run &= trial_run(trial, candidate, &experiments[*next], &finding);
        add_finding(&summary, &experiments[(*next)++], finding);
    } while (*next < trial->experiments.count && experiments[*next].input_set != 0);
    Status status = has_run ? report(first, &summary, candidate->reorders_floats[first->function])
                            : STATUS_FAILURE;
    text_free(&summary.finding.difference);
    return status;
}

int check_schedules(Compilation *compilation)
{
    Trial trial;
    Candidate candidate;
    /* A schedule that fails should say so before a slow reference has run. */
    bool is_ready = trial_plan(&trial, compilation) && trial_build(&trial, NULL, &candidate) &&
                    trial_run_reference(&trial);
    if (is_ready && !candidate.has_schedule)
        fprintf(stderr, "warning: %s has no schedule\n", compilation->source->name);
    Status worst = is_ready ? STATUS_SUCCESS : STATUS_FAILURE;
    for (size_t next = 0; is_ready && next < trial.experiments.count;) {
        Status status = check_function(&trial, &candidate, &next);
        worst = MAX(worst, status);
    }
    trial_free(&trial);
    return worst;
}
