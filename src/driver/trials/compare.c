#include "driver/trials/compare.h"

#include "dialect/reussir/types.h"
#include "driver/compiler/process.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <signal.h>

enum {
    LONGEST_QUOTE = 200,
};

typedef struct Comparison {
    Str expected, found; /* What is left of the two records. */
    bool floats_may_move;
    Text path; /* To the part of the result at hand. */
    Finding *finding;
} Comparison;

/* Every function below that returns a bool returns whether the two agree. */

static bool floats_agree(Comparison *comparison, FloatFormat format, double expected, double found)
{
    double error = fabs(found - expected);
    double tolerance = cbrt(ldexp(1, 1 - (int)float_precision(format))) * fmax(fabs(expected), 1);
    if (!comparison->floats_may_move || !isfinite(error) || error > tolerance)
        return false;
    comparison->finding->largest_error = fmax(comparison->finding->largest_error, error);
    return true;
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
static bool numbers_agree(Comparison *comparison, const Type *type, uint64_t expected,
                          uint64_t found)
{
    if (expected == found || type->kind != TYPE_FLOAT)
        return expected == found;
    double a = float_to_double(FLOAT_F64, expected), b = float_to_double(FLOAT_F64, found);
    return (isnan(a) && isnan(b)) || floats_agree(comparison, type->format, a, b);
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

static bool report_numbers(Comparison *comparison, const Type *type, uint64_t expected,
                           uint64_t found)
{
    Text *out = &comparison->finding->difference;
    text_format(out, "%s is ", text_string(&comparison->path));
    append_number(out, type, expected);
    text_append(out, " as written, but ");
    append_number(out, type, found);
    text_append(out, " when scheduled");
    if (comparison->floats_may_move && type->kind == TYPE_FLOAT)
        text_append(out, ", which is beyond the tolerance for reordered floats");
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

/* A scalar is an array without dimensions. */
static bool arrays_agree(Comparison *comparison, const Type *element, size_t rank)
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
    for (int64_t position = 0; agree && position < count; position++) {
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

static bool values_agree(Comparison *comparison, TypeList types, bool are_members)
{
    size_t path_length = comparison->path.length;
    for (size_t i = 0; i < types.count; i++) {
        const Type *type = are_members ? projected_type(types.items[i]) : types.items[i];
        comparison->path.length = path_length;
        if (are_members)
            text_format(&comparison->path, ".%zu", i);
        bool agree =
            type_is_compound(type) ? values_agree(comparison, record_body(type).members, true)
            : type_is_box_of(type, REUSSIR_ARRAY_TYPE)
                ? arrays_agree(comparison, type->element->element, type->element->shape.count)
                : arrays_agree(comparison, type, 0);
        if (!agree)
            return false;
    }
    return true;
}

/* ---- Output ---- */

/* The digits, points and minus signs that `text` starts with; or else its first character. */
static Str take_word(Str *text)
{
    Str word = {text->data, 0};
    while (word.length < text->length &&
           (is_digit(word.data[word.length]) || word.data[word.length] == '.' ||
            word.data[word.length] == '-'))
        word.length++;
    word.length = MIN(MAX(word.length, 1), text->length);
    *text = str_drop(*text, word.length);
    return word;
}

static bool read_decimal(Str word, double *value)
{
    Text copy = {0};
    text_append_str(&copy, word);
    char *end;
    *value = strtod(text_string(&copy), &end);
    bool is_number = word.length != 0 && end == copy.data + word.length;
    text_free(&copy);
    return is_number;
}

/* A large float is a whole number, and is printed like an integer. */
static bool may_be_float(Str word, double value)
{
    return memchr(word.data, '.', word.length) || fabs(value) >= 1 / FLT_EPSILON;
}

/* Text does not tell which format a float had, so it gets the benefit of f32's precision. */
static bool lines_agree(Comparison *comparison, Str expected, Str found)
{
    while (expected.length != 0 || found.length != 0) {
        Str first = take_word(&expected), second = take_word(&found);
        double a, b;
        if (!str_equal(first, second) && !(read_decimal(first, &a) && read_decimal(second, &b) &&
                                           (may_be_float(first, a) || may_be_float(second, b)) &&
                                           floats_agree(comparison, FLOAT_F32, a, b)))
            return false;
    }
    return true;
}

/* With its line break, if it has one. */
static Str take_line(Str *text)
{
    Str whole = *text;
    str_split(text, '\n');
    return (Str){whole.data, whole.length - text->length};
}

static void append_line(Text *out, Str line)
{
    if (line.length == 0) {
        text_append(out, "missing");
        return;
    }
    line.length -= line.data[line.length - 1] == '\n';
    text_format(out, "`%.*s`%s", (int)MIN(line.length, LONGEST_QUOTE), line.data,
                line.length > LONGEST_QUOTE ? "..." : "");
}

static bool outputs_agree(Comparison *comparison, Str expected, Str found)
{
    for (size_t line = 1; expected.length != 0 || found.length != 0; line++) {
        Str first = take_line(&expected), second = take_line(&found);
        if (str_equal(first, second) || lines_agree(comparison, first, second))
            continue;
        Text *out = &comparison->finding->difference;
        text_format(out, "line %zu of the output is ", line);
        append_line(out, first);
        text_append(out, " as written, but ");
        append_line(out, second);
        text_append(out, " when scheduled");
        return false;
    }
    return true;
}

/* ---- Endings ---- */

void append_ending(Text *out, int status)
{
    if (status == PROCESS_OVERTIME)
        text_append(out, "does not finish");
    else if (status == PROCESS_SIGNALLED + SIGABRT)
        text_append(out, "panics");
    else if (status > PROCESS_SIGNALLED)
        text_format(out, "ends by signal %d (%s)", status - PROCESS_SIGNALLED,
                    strsignal(status - PROCESS_SIGNALLED));
    else
        text_format(out, "exits with status %d", status);
}

void compare_observations(const Experiment *experiment, const Observation *scheduled,
                          bool floats_may_move, Finding *finding)
{
    const Observation *reference = &experiment->reference;
    if (reference->status != scheduled->status) {
        text_append(&finding->difference, "it ");
        append_ending(&finding->difference, reference->status);
        text_append(&finding->difference, " as written, but ");
        append_ending(&finding->difference, scheduled->status);
        text_append(&finding->difference, " when scheduled");
        return;
    }
    Comparison comparison = {text_str(&reference->record), text_str(&scheduled->record),
                             floats_may_move, .finding = finding};
    text_append(&comparison.path, "result");
    if (outputs_agree(&comparison, text_str(&reference->output), text_str(&scheduled->output)) &&
        experiment->type && reference->status == 0)
        values_agree(&comparison, experiment->type->results, experiment->type->results.count > 1);
    text_free(&comparison.path);
}
