#include "pipeline/expectations.h"

#ifdef __TINYC__
#define _REGEX_NELTS(count) /* It cannot read glibc's parameters of variable length. */
#endif
#include <regex.h>

typedef struct Expectation {
    Severity severity;
    bool is_pattern;
    bool awaits_line; /* It says @below, and no ordinary line has come yet. */
    bool is_met;
    uint32_t line; /* 0 for @unknown. */
    Str text;
    Place comment;
} Expectation;

typedef VEC(Expectation) Expectations;

/* ---- Reading the comments ---- */

static bool skip_past(Str *text, const char *marker)
{
    while (text->length != 0 && !str_starts_with(*text, marker))
        *text = str_drop(*text, 1);
    return str_accept(text, marker);
}

static void read_line_designator(Str *text, uint32_t last_ordinary_line, Expectation *expected)
{
    if (str_accept(text, "@above")) {
        expected->line = last_ordinary_line;
    } else if (str_accept(text, "@below")) {
        expected->awaits_line = true;
    } else if (str_accept(text, "@unknown")) {
        expected->line = 0;
    } else if (str_accept(text, "@")) {
        str_accept(text, "+");
        Str digits = {text->data, strspn(text->data, "-0123456789")};
        int64_t distance;
        if (str_to_int(digits, &distance))
            expected->line += (uint32_t)distance;
        *text = str_drop(*text, digits.length);
    }
}

static bool read_expectation(Source *source, uint32_t line, uint32_t last_ordinary_line,
                             Expectation *expected)
{
    Str text = str_trim(source_line(source, line));
    if (!skip_past(&text, "expected-"))
        return false;
    uint32_t offset = (uint32_t)(text.data - source->text) - (uint32_t)strlen("expected-");
    *expected = (Expectation){.line = line, .comment = source_place(source, offset, offset)};
    while (!str_accept(&text, severity_name(expected->severity))) {
        if (expected->severity++ == SEVERITY_ERROR)
            return false;
    }
    expected->is_pattern = str_accept(&text, "-re");
    text = str_trim(text);
    read_line_designator(&text, last_ordinary_line, expected);
    text = str_trim(text);
    if (!str_accept(&text, "{{") || !str_ends_with(text, "}}"))
        return false;
    expected->text = (Str){text.data, text.length - 2};
    return true;
}

static Expectations read_expectations(Source *source, uint32_t start, uint32_t end)
{
    Expectations found = {0};
    uint32_t last_line = source_place(source, end, end).line, last_ordinary_line = 0;
    size_t settled = 0;
    for (uint32_t line = source_place(source, start, start).line; line <= last_line; line++) {
        Expectation expected;
        if (read_expectation(source, line, last_ordinary_line, &expected)) {
            vec_push(&found, expected);
            continue;
        }
        last_ordinary_line = line;
        for (; settled < found.count; settled++) {
            if (found.items[settled].awaits_line)
                found.items[settled].line = line;
        }
    }
    return found;
}

/* ---- Matching ---- */

/* In a pattern, what stands between {{ and }} is a regular expression. All else is literal. */
static bool compile_pattern(Str text, regex_t *compiled)
{
    Text pattern = {0};
    for (bool is_literal = true; text.length != 0;) {
        if (str_accept(&text, is_literal ? "{{" : "}}")) {
            text_append(&pattern, is_literal ? "(" : ")");
            is_literal = !is_literal;
            continue;
        }
        if (is_literal && strchr("\\^$.|?*+()[{", text.data[0]))
            text_append_char(&pattern, '\\');
        text_append_char(&pattern, text.data[0]);
        text = str_drop(text, 1);
    }
    bool is_valid = regcomp(compiled, text_string(&pattern), REG_EXTENDED | REG_NOSUB) == 0;
    text_free(&pattern);
    return is_valid;
}

static bool is_well_formed(const Expectation *expected)
{
    regex_t compiled;
    if (!expected->is_pattern)
        return true;
    if (!compile_pattern(expected->text, &compiled))
        return false;
    regfree(&compiled);
    return true;
}

static bool contains(Str text, Str part)
{
    for (size_t at = 0; at + part.length <= text.length; at++) {
        if (str_equal((Str){text.data + at, part.length}, part))
            return true;
    }
    return false;
}

static bool text_matches(const Expectation *expected, const char *message)
{
    regex_t compiled;
    if (!expected->is_pattern)
        return contains(str(message), expected->text);
    if (!compile_pattern(expected->text, &compiled))
        return false;
    bool matches = regexec(&compiled, message, 0, NULL, 0) == 0;
    regfree(&compiled);
    return matches;
}

typedef struct ExpectationCheck {
    Source *source;
    Expectations expectations;
    bool only_expected;
    DiagSink *problems;
} ExpectationCheck;

static void compare(ExpectationCheck *comparison, Diag *diag)
{
    const char *message = text_string(&diag->message);
    bool is_here = !diag->place.file || diag->place.source == comparison->source;
    const Expectation *near_miss = NULL;
    for (size_t i = 0; is_here && i < comparison->expectations.count; i++) {
        Expectation *expected = &comparison->expectations.items[i];
        if (expected->line != diag->place.line || !text_matches(expected, message))
            continue;
        if (expected->severity == diag->severity) {
            expected->is_met = true;
            return;
        }
        near_miss = expected;
    }
    if (comparison->only_expected)
        return;
    if (near_miss)
        diag_error(comparison->problems, near_miss->comment,
                   "'%s' diagnostic emitted when expecting a '%s'", severity_name(diag->severity),
                   severity_name(near_miss->severity));
    else
        diag_error(comparison->problems, diag->place, "unexpected %s: %s",
                   severity_name(diag->severity), message);
}

void check_expectations(Source *source, uint32_t start, uint32_t end, const DiagSink *actual,
                        bool only_expected, DiagSink *problems)
{
    ExpectationCheck comparison = {source, read_expectations(source, start, end), only_expected,
                                   problems};
    for (size_t i = 0; i < actual->diags.count; i++) {
        Diag *diag = actual->diags.items[i];
        compare(&comparison, diag);
        for (size_t j = 0; j < diag->notes.count; j++) {
            Diag *note = diag->notes.items[j];
            if (!note->place.file)
                note->place = diag->place;
            compare(&comparison, note);
        }
    }
    for (size_t i = 0; i < comparison.expectations.count; i++) {
        const Expectation *expected = &comparison.expectations.items[i];
        if (!is_well_formed(expected))
            diag_error(problems, expected->comment, "invalid regex");
        else if (!expected->is_met)
            diag_error(problems, expected->comment, "expected %s \"%.*s\" was not produced",
                       severity_name(expected->severity), STR_ARG(expected->text));
    }
    vec_free(&comparison.expectations);
}
