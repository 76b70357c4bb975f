#include "tools/rrc/check/compare.h"

#include "dialect/reussir/types.h"
#include "tools/rrc/check/harness.h"
#include "tools/rrc/check/rounding.h"
#include "tools/rrc/process.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <signal.h>

enum {
    LONGEST_QUOTE = 200,
};

typedef struct RunComparison {
    Str expected, found; /* What is left of the two records. */
    ToleranceVec *tolerances;
    size_t floats_seen;
    /* The other run is a perturbed one. Only a difference in shape counts then. */
    bool is_widening;
    bool blames_float;
    Text path; /* To the part of the result at hand. */
    Finding *finding;
} RunComparison;

/* Every function below that returns a bool returns whether the two agree. */

static double latest_tolerance(const RunComparison *comparison)
{
    const ToleranceVec *tolerances = comparison->tolerances;
    size_t position = comparison->floats_seen - 1;
    return position < tolerances->count ? tolerances->items[position] : 0;
}

/* The two zeros differ by nothing, so a float that has moved at all gets more than that. */
static void widen(RunComparison *comparison, double error)
{
    ToleranceVec *tolerances = comparison->tolerances;
    double wider = fmax(latest_tolerance(comparison), fmax(2 * error, DBL_MIN));
    while (tolerances->count < comparison->floats_seen)
        vec_push(tolerances, 0);
    tolerances->items[comparison->floats_seen - 1] = wider;
}

static bool floats_agree(RunComparison *comparison, bool are_same, double expected, double found)
{
    comparison->floats_seen++;
    double error = fabs(found - expected), tolerance = latest_tolerance(comparison);
    if (comparison->is_widening && !are_same && isfinite(error))
        widen(comparison, error);
    if (comparison->is_widening || are_same)
        return true;
    if (tolerance == 0 || !isfinite(error) || error > tolerance) {
        comparison->blames_float = isfinite(error);
        return false;
    }
    Finding *finding = comparison->finding;
    if (error >= finding->largest_error) {
        finding->largest_error = error;
        finding->tolerance = tolerance;
    }
    return true;
}

static void end_report(RunComparison *comparison)
{
    Text *out = &comparison->finding->difference;
    text_append(out, " when scheduled");
    if (comparison->blames_float && latest_tolerance(comparison) != 0)
        text_format(out, "; rounding explains only %.3g", latest_tolerance(comparison));
}

/* ---- Results ---- */

static uint64_t take_number(Str *record)
{
    uint64_t bits = 0;
    if (record->length >= sizeof bits) {
        memcpy(&bits, record->data, sizeof bits);
        *record = str_drop(*record, sizeof bits);
    }
    return bits;
}

/* Which NaN an operation gives is left to the machine, so all of them count as one. */
static bool numbers_agree(RunComparison *comparison, const Type *type, uint64_t expected,
                          uint64_t found)
{
    if (type->kind != TYPE_FLOAT)
        return expected == found || comparison->is_widening;
    double a = float_to_double(FLOAT_F64, expected), b = float_to_double(FLOAT_F64, found);
    return floats_agree(comparison, expected == found || (isnan(a) && isnan(b)), a, b);
}

static void append_number(Text *out, const Type *type, uint64_t bits)
{
    if (type->kind == TYPE_FLOAT)
        text_format(out, "%.*g", type->format == FLOAT_F64 ? 17 : 9,
                    float_to_double(FLOAT_F64, bits));
    else if ((int64_t)bits < 0) /* The IR does not say whether the source's type is signed. */
        text_format(out, "%" PRId64 " (or %" PRIu64 " if unsigned)", (int64_t)bits,
                    low_bits(bits, type->width));
    else
        text_append_int(out, (int64_t)bits);
}

static bool report_numbers(RunComparison *comparison, const Type *type, uint64_t expected,
                           uint64_t found)
{
    Text *out = &comparison->finding->difference;
    text_format(out, "%s is ", text_string(&comparison->path));
    append_number(out, type, expected);
    text_append(out, " as written, but ");
    append_number(out, type, found);
    end_report(comparison);
    return false;
}

static void append_subscripts(Text *path, IntVec extents, int64_t position, int64_t count)
{
    for (size_t i = 0; i < extents.count; i++) {
        count /= extents.items[i];
        text_format(path, "%s%" PRId64, i == 0 ? "[" : ", ", position / count);
        position %= count;
    }
    text_append(path, extents.count != 0 ? "]" : "");
}

static bool values_agree(RunComparison *comparison, TypeList types, bool are_members);

/* A scalar is an array without dimensions. */
static bool arrays_agree(RunComparison *comparison, const Type *element, size_t rank)
{
    IntVec extents = {0};
    int64_t count = 1;
    bool agree = true;
    for (size_t i = 0; agree && i < rank; i++) {
        uint64_t expected = take_number(&comparison->expected);
        uint64_t found = take_number(&comparison->found);
        vec_push(&extents, (int64_t)expected);
        count = (int64_t)((uint64_t)count * expected);
        if (expected != found) {
            text_format(&comparison->path, "'s extent %zu", i);
            agree = report_numbers(comparison, type_index(element->context), expected, found);
        }
    }
    size_t path_length = comparison->path.length;
    for (int64_t position = 0; agree && position < count; position++) {
        if (type_is_compound(element)) {
            comparison->path.length = path_length;
            append_subscripts(&comparison->path, extents, position, count);
            agree = values_agree(comparison, record_body(element).members, true);
            continue;
        }
        uint64_t expected = take_number(&comparison->expected);
        uint64_t found = take_number(&comparison->found);
        if (!numbers_agree(comparison, element, expected, found)) {
            append_subscripts(&comparison->path, extents, position, count);
            agree = report_numbers(comparison, element, expected, found);
        }
    }
    vec_free(&extents);
    return agree;
}

static bool values_agree(RunComparison *comparison, TypeList types, bool are_members)
{
    size_t path_length = comparison->path.length;
    for (size_t i = 0; i < types.count; i++) {
        const Type *type = are_members ? projected_type(types.items[i]) : types.items[i];
        comparison->path.length = path_length;
        if (are_members)
            text_format(&comparison->path, ".%zu", i);
        const Type *array = harness_array_type(type);
        bool agree = type_is_compound(type)
                         ? values_agree(comparison, record_body(type).members, true)
                     : array ? arrays_agree(comparison, array->element, array->shape.count)
                             : arrays_agree(comparison, type, 0);
        if (!agree)
            return false;
    }
    return true;
}

/* ---- Output ---- */

/* Sets `*number` if `text` starts with one, and returns its length; or else returns 0. The text
 * ends in a mark or a NUL. */
static size_t read_number(Str text, double *number)
{
    size_t sign = str_starts_with(text, "-");
    if (text.length <= sign || !is_digit(text.data[sign]))
        return 0;
    char *end;
    *number = strtod(text.data, &end);
    return (size_t)(end - text.data);
}

/* Takes a number or a byte from each, if they agree. Only between marks is a number a float. */
static bool words_agree(RunComparison *comparison, Str *expected, Str *found, bool is_marked)
{
    double a = 0, b = 0;
    Str first = {expected->data, is_marked ? read_number(*expected, &a) : 0};
    Str second = {found->data, is_marked ? read_number(*found, &b) : 0};
    if (first.length != 0 && second.length != 0) {
        if (!floats_agree(comparison, str_equal(first, second), a, b))
            return false;
    } else if (expected->length != 0 && found->length != 0 && *first.data == *second.data) {
        first.length = second.length = 1;
    } else {
        return false;
    }
    *expected = str_drop(*expected, first.length);
    *found = str_drop(*found, second.length);
    return true;
}

/* Quotes the line of `whole` in which `rest` starts. */
static void append_line(Text *out, Str whole, Str rest)
{
    const char *start = rest.data, *end = whole.data + whole.length;
    while (start != whole.data && start[-1] != '\n')
        start--;
    if (start == end) {
        text_append(out, "missing");
        return;
    }
    text_append(out, "`");
    size_t limit = out->length + LONGEST_QUOTE;
    for (; start != end && *start != '\n' && out->length < limit; start++) {
        if ((unsigned char)*start != FLOAT_MARK)
            text_append_char(out, *start);
    }
    text_append(out, start != end && *start != '\n' ? "`..." : "`");
}

static size_t count_bytes(Str text, int byte)
{
    size_t count = 0;
    for (size_t i = 0; i < text.length; i++)
        count += (unsigned char)text.data[i] == byte;
    return count;
}

static bool texts_agree(RunComparison *comparison, const char *title, Str expected, Str found)
{
    Str first = expected, second = found;
    for (bool is_marked = false; first.length != 0 || second.length != 0;) {
        bool is_at_mark = first.length != 0 && (unsigned char)*first.data == FLOAT_MARK;
        if (words_agree(comparison, &first, &second, is_marked)) {
            is_marked ^= is_at_mark;
            continue;
        }
        Text *out = &comparison->finding->difference;
        text_format(out, "line %zu of %s is ",
                    1 + count_bytes((Str){expected.data, expected.length - first.length}, '\n'),
                    title);
        append_line(out, expected, first);
        text_append(out, " as written, but ");
        append_line(out, found, second);
        end_report(comparison);
        return false;
    }
    return true;
}

/* What stands between the next two marks. */
static Str take_marked(Str *text)
{
    str_split(text, (char)FLOAT_MARK);
    return str_split(text, (char)FLOAT_MARK);
}

/* The rest of the text may differ, as where an integer is made of a float. */
static void widen_for_text(RunComparison *comparison, Str expected, Str found)
{
    if (count_bytes(expected, FLOAT_MARK) != count_bytes(found, FLOAT_MARK))
        return;
    while (expected.length != 0) {
        Str first = take_marked(&expected), second = take_marked(&found);
        /* Where they part, the reference goes on against itself, so that its floats are counted. */
        while (first.length != 0) {
            if (!words_agree(comparison, &first, &second, true))
                second = first;
        }
    }
}

/* ---- Endings ---- */

void append_ending(Text *out, int status)
{
    if (status == PROCESS_OVERTIME)
        text_append(out, "does not finish");
    else if (status == PROCESS_SIGNALLED + SIGABRT)
        text_append(out, "panics");
    else if (status == PROCESS_CANNOT_RUN)
        text_append(out, "cannot run on this processor");
    else if (status > PROCESS_SIGNALLED)
        text_format(out, "ends by signal %d (%s)", status - PROCESS_SIGNALLED,
                    strsignal(status - PROCESS_SIGNALLED));
    else
        text_format(out, "exits with status %d", status);
}

/* ---- Whole runs ---- */

static RunComparison *begin_part(RunComparison *comparison, ToleranceVec *tolerances)
{
    comparison->tolerances = tolerances;
    comparison->floats_seen = 0;
    return comparison;
}

static bool results_agree(RunComparison *comparison, const Experiment *experiment,
                          const Observation *other)
{
    if (!experiment->type || other->status != 0)
        return true;
    TypeList results = experiment->type->results;
    comparison->expected = text_str(&experiment->reference.record);
    comparison->found = text_str(&other->record);
    text_append(&comparison->path, "result");
    bool agree = values_agree(comparison, results, results.count > 1);
    TypeList inputs = experiment->type->members;
    for (size_t i = 0; agree && i < inputs.count; i++) {
        if (inputs.items[i]->kind != TYPE_MEMREF)
            continue;
        comparison->path.length = 0;
        text_format(&comparison->path, "%%arg%zu", i);
        agree = values_agree(comparison, TYPES(inputs.items[i]), false);
    }
    text_free(&comparison->path);
    return agree;
}

bool compare_observations(const Experiment *experiment, const Observation *scheduled,
                          Tolerances *tolerances, Finding *finding)
{
    const Observation *reference = &experiment->reference;
    finding->difference.length = 0;
    if (reference->status != scheduled->status) {
        text_append(&finding->difference, "it ");
        append_ending(&finding->difference, reference->status);
        text_append(&finding->difference, " as written, but ");
        append_ending(&finding->difference, scheduled->status);
        text_append(&finding->difference, " when scheduled");
        return false;
    }
    RunComparison comparison = {.finding = finding};
    /* A schedule may change which of two panics comes first. */
    bool agree = texts_agree(begin_part(&comparison, &tolerances->output), "the output",
                             text_str(&reference->output), text_str(&scheduled->output)) &&
                 (is_crash(reference->status) ||
                  texts_agree(begin_part(&comparison, &tolerances->errors), "standard error",
                              text_str(&reference->errors), text_str(&scheduled->errors))) &&
                 results_agree(begin_part(&comparison, &tolerances->record), experiment, scheduled);
    return !agree && comparison.blames_float;
}

void widen_tolerances(const Experiment *experiment, const Observation *perturbed,
                      Tolerances *tolerances)
{
    const Observation *reference = &experiment->reference;
    if (perturbed->status != reference->status)
        return;
    Finding ignored = {0};
    RunComparison comparison = {.is_widening = true, .finding = &ignored};
    widen_for_text(begin_part(&comparison, &tolerances->output), text_str(&reference->output),
                   text_str(&perturbed->output));
    widen_for_text(begin_part(&comparison, &tolerances->errors), text_str(&reference->errors),
                   text_str(&perturbed->errors));
    results_agree(begin_part(&comparison, &tolerances->record), experiment, perturbed);
    text_free(&ignored.difference);
}

void tolerances_free(Tolerances *tolerances)
{
    vec_free(&tolerances->output);
    vec_free(&tolerances->errors);
    vec_free(&tolerances->record);
}
