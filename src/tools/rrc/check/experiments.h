/* The runs with which `rrc check` and `rrc tune` learn whether a program's schedules keep its
 * results, and how much time they save. The program without them is built and run once, as the
 * reference for any number of scheduled versions. */
#ifndef RRC_TOOLS_RRC_CHECK_EXPERIMENTS_H
#define RRC_TOOLS_RRC_CHECK_EXPERIMENTS_H

#include "pipeline/compilation.h"
#include "tools/rrc/check/rounding.h"
#include "tools/rrc/messages.h"
#include "tools/rrc/options.h"
#include "tools/rrc/process.h"
#include "transform/extensions/tune.h"

/* What one run did. */
typedef struct Observation {
    int status;
    Text output, errors; /* With their floats marked; see rounding.h. */
    Text record;         /* A function's result; see harness.h. */
    double seconds;
    uint32_t checksum; /* Only for display. Runs are compared by their bytes. */
} Observation;

static inline bool is_crash(int status)
{
    return status > PROCESS_SIGNALLED || status == PROCESS_CANNOT_RUN;
}

/* The whole program, or one anchored function on one set of inputs. */
typedef struct Experiment {
    const char *name;
    const Type *type; /* The function's; NULL for the program. */
    size_t function, input_set;
    bool is_timed; /* True of one experiment for each function. */
    Observation reference;
    const char *tolerances_path; /* See saved_tolerances.h. May be NULL. */
} Experiment;

typedef struct ScheduleCheck {
    const CommandLine *line;
    Compilation *compilation;
    OpVec functions; /* Those that are called; none if the program has an entry point. */
    VEC(Experiment) experiments;
    const char *record_path, *errors_path;
} ScheduleCheck;

/* The functions here that return a bool return false after printing why they failed. */

/* Lists the experiments. Whatever it returns, end with check_free(). */
MUST_USE bool check_plan(ScheduleCheck *check, const CommandLine *line, Compilation *compilation);
MUST_USE bool check_run_reference(ScheduleCheck *check);
void check_free(ScheduleCheck *check);

typedef struct Candidate {
    const char *program;
    bool has_schedule;
    LooseOps loose;        /* The ops that the schedules may have made round differently. */
    const char *perturbed; /* The reference with errors added at those ops. Built on demand. */
} Candidate;

/* Builds the scheduled program. `choices` may be NULL. */
MUST_USE bool check_build(ScheduleCheck *check, TuneChoices *choices, Candidate *candidate);

typedef struct Finding {
    Text difference;      /* Describes the first difference; empty if there is none. */
    double largest_error; /* Of any float. */
    double tolerance;     /* For that float; 0 if none differs. */
    int status;
    double seconds;
    uint32_t checksum;
} Finding;

/* Runs one experiment on a candidate. The caller frees `finding->difference`. */
MUST_USE bool check_run(const ScheduleCheck *check, Candidate *candidate,
                        const Experiment *experiment, Finding *finding);

/* The experiments of one function, or of the program. */
typedef struct Experiments {
    const Experiment *items;
    size_t count;
} Experiments;

/* Those of the function whose first experiment is at `start`. */
Experiments check_experiments_from(const ScheduleCheck *check, size_t start);
/* Two runs that crash alike prove nothing, so this fails unless the reference gives a result. A
 * function may panic on some inputs, which may well be outside its domain. */
MUST_USE bool require_result(Experiments experiments);

/* Such as "18.7 ms". */
void append_duration(Text *out, double seconds);

#endif
