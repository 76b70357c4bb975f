#include "support/text.h"

#include <stdio.h>
#include <strings.h>

bool str_starts_with(Str text, const char *prefix)
{
    size_t length = strlen(prefix);
    return text.length >= length && str_is((Str){text.data, length}, prefix);
}

bool str_accept(Str *text, const char *prefix)
{
    bool is_there = str_starts_with(*text, prefix);
    if (is_there)
        *text = str_drop(*text, strlen(prefix));
    return is_there;
}

bool str_ends_with(Str text, const char *suffix)
{
    size_t length = strlen(suffix);
    return text.length >= length && str_is(str_drop(text, text.length - length), suffix);
}

static bool is_space(char c)
{
    return c == ' ' || c == '\t' || c == '\n' || c == '\r';
}

bool path_has_extension(const char *path, const char *extensions)
{
    const char *dot = strrchr(path, '.');
    for (Str rest = str(extensions); dot && rest.length != 0;) {
        Str extension = str_split(&rest, ' ');
        if (strlen(dot + 1) == extension.length &&
            strncasecmp(dot + 1, extension.data, extension.length) == 0)
            return true;
    }
    return false;
}

Str str_trim(Str text)
{
    while (text.length != 0 && is_space(text.data[0]))
        text = str_drop(text, 1);
    while (text.length != 0 && is_space(text.data[text.length - 1]))
        text.length--;
    return text;
}

Str str_split(Str *text, char separator)
{
    if (text->length == 0)
        return *text;
    const char *found = memchr(text->data, separator, text->length);
    Str head = {text->data, found ? (size_t)(found - text->data) : text->length};
    *text = str_drop(*text, head.length + (found != NULL));
    return head;
}

bool str_in_words(Str word, const char *words)
{
    if (!words || word.length == 0 || word.data[0] == '\0')
        return false;
    for (const char *at = strchr(words, word.data[0]); at; at = strchr(at + 1, word.data[0])) {
        if ((at == words || at[-1] == ' ') && str_equal((Str){at, strcspn(at, " ")}, word))
            return true;
    }
    return false;
}

bool str_to_int(Str text, int64_t *value)
{
    bool is_negative = str_starts_with(text, "-");
    if (text.length == (size_t)is_negative)
        return false;
    int64_t total = 0;
    for (size_t i = is_negative; i < text.length; i++) {
        int digit = text.data[i] - '0';
        if (!is_digit(text.data[i]) || !checked_multiply(total, 10, &total) ||
            !checked_add(total, is_negative ? -digit : digit, &total))
            return false;
    }
    *value = total;
    return true;
}

bool str_to_bool(Str text, bool *value)
{
    *value = str_in_words(text, "true True TRUE 1");
    return *value || str_in_words(text, "false False FALSE 0");
}

int hex_digit_value(int c)
{
    if (is_digit(c))
        return c - '0';
    int lower = c | 0x20;
    return lower >= 'a' && lower <= 'f' ? lower - 'a' + 10 : -1;
}

enum {
    LONGEST_SUGGESTION = 96,
};

/* Counts insertions, deletions, substitutions and swaps of neighbours, three rows at a time. */
static size_t edit_distance(Str a, Str b)
{
    size_t rows[3][LONGEST_SUGGESTION + 1] = {{0}};
    for (size_t j = 0; j <= b.length; j++)
        rows[0][j] = j;
    for (size_t i = 1; i <= a.length; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i + 2) % 3];
        row[0] = i;
        for (size_t j = 1; j <= b.length; j++) {
            size_t substituted = above[j - 1] + (a.data[i - 1] != b.data[j - 1]);
            row[j] = MIN(MIN(above[j], row[j - 1]) + 1, substituted);
            if (i > 1 && j > 1 && a.data[i - 1] == b.data[j - 2] && a.data[i - 2] == b.data[j - 1])
                row[j] = MIN(row[j], rows[(i + 1) % 3][j - 2] + 1);
        }
    }
    return rows[a.length % 3][b.length];
}

void suggestion_consider(Suggestion *suggestion, const char *candidate)
{
    Str word = suggestion->word;
    if (MAX(word.length, strlen(candidate)) > LONGEST_SUGGESTION)
        return;
    size_t distance = edit_distance(word, str(candidate));
    bool is_near = distance <= MAX(word.length / 3, 1) && distance < word.length;
    if (is_near && (!suggestion->best || distance < suggestion->distance)) {
        suggestion->best = candidate;
        suggestion->distance = distance;
    }
}

/* Always leaves room for a NUL as well. */
void text_reserve(Text *text, size_t extra)
{
    size_t needed = text->length + extra + 1;
    if (needed <= text->capacity)
        return;
    text->capacity = MAX(needed, MAX(text->capacity * 2, 64));
    text->data = xrealloc(text->data, text->capacity, 1);
}

void text_append_int(Text *text, int64_t value)
{
    if (value < 0)
        text_append_char(text, '-');
    uint64_t rest = magnitude(value);
    size_t count = 1;
    /* No magnitude reaches 10^19, so the power cannot overflow. */
    for (uint64_t power = 10; power <= rest; power *= 10)
        count++;
    char *digits = text_extend(text, count);
    for (; count > 1; rest /= 10)
        digits[--count] = (char)('0' + (rest % 10));
    digits[0] = (char)('0' + rest);
}

void text_append_json(Text *text, Str more)
{
    text_append_char(text, '"');
    for (size_t i = 0; i < more.length; i++) {
        unsigned char c = (unsigned char)more.data[i];
        if (c < ' ' || c == '<' || c == '"' || c == '\\')
            text_format(text, "\\u%04x", c);
        else
            text_append_char(text, (char)c);
    }
    text_append_char(text, '"');
}

void text_append_repeated(Text *text, char c, size_t count)
{
    memset(text_extend(text, count), c, count);
}

void text_format(Text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text_format_list(text, format, arguments);
    va_end(arguments);
}

void text_format_list(Text *text, const char *format, va_list arguments)
{
    va_list measured;
    va_copy(measured, arguments);
    int length = vsnprintf(NULL, 0, format, measured);
    va_end(measured);
    if (length <= 0)
        return;
    text_reserve(text, (size_t)length);
    vsnprintf(text->data + text->length, (size_t)length + 1, format, arguments);
    text->length += (size_t)length;
}

const char *text_string(Text *text)
{
    text_reserve(text, 0);
    text->data[text->length] = '\0';
    return text->data;
}

char *text_release(Text *text)
{
    char *data = (char *)text_string(text);
    *text = (Text){0};
    return data;
}

void text_free(Text *text)
{
    free(text->data);
    *text = (Text){0};
}
