/* Borrowed strings and growing ones. */
#ifndef RRC_SUPPORT_TEXT_H
#define RRC_SUPPORT_TEXT_H

#include "support/base.h"

#include <stdarg.h>

/* Bytes that someone else owns. They need not end in a NUL, and may hold one. */
typedef struct Str {
    const char *data;
    size_t length;
} Str;

/* For printf's "%.*s". */
#define STR_ARG(text) (int)(text).length, (text).data

static inline Str str(const char *text)
{
    return (Str){text, strlen(text)};
}

static inline bool str_equal(Str a, Str b)
{
    return a.length == b.length && (a.length == 0 || memcmp(a.data, b.data, a.length) == 0);
}

static inline bool str_is(Str a, const char *b)
{
    return str_equal(a, str(b));
}

static inline Str str_drop(Str text, size_t count)
{
    return (Str){text.data + count, text.length - count};
}

bool str_starts_with(Str text, const char *prefix);
/* Drops `prefix` if the text starts with it, and returns whether it did. */
bool str_accept(Str *text, const char *prefix);
bool str_ends_with(Str text, const char *suffix);
/* Whether the path ends in a dot and one of the space-separated `extensions`, in any letter case.
 */
bool path_has_extension(const char *path, const char *extensions);
Str str_trim(Str text);
/* Returns what stands before the first `separator`, or everything, and leaves the rest in *text. */
Str str_split(Str *text, char separator);
/* Whether `word` is one of the space-separated `words`, which may be NULL. */
bool str_in_words(Str word, const char *words);
/* Reads all of `text` as a decimal number with an optional minus sign. */
MUST_USE bool str_to_int(Str text, int64_t *value);
/* Reads the value of a boolean flag, in any of the spellings that LLVM's tools take. */
MUST_USE bool str_to_bool(Str text, bool *value);

/* ASCII classes, whatever the locale. */
static inline bool is_digit(int c)
{
    return c >= '0' && c <= '9';
}

static inline bool is_letter(int c)
{
    int lower = c | 0x20;
    return lower >= 'a' && lower <= 'z';
}

/* 0 to 15, or -1. */
int hex_digit_value(int c);

/* Finds the candidate that a misspelt word most likely meant. Start with `{.word = ...}`. */
typedef struct Suggestion {
    Str word;
    const char *best; /* NULL while nothing is near enough. */
    size_t distance;
} Suggestion;

void suggestion_consider(Suggestion *suggestion, const char *candidate);

/* A string that owns its bytes. A zeroed Text is empty and ready. */
typedef struct Text {
    char *data;
    size_t length;
    size_t capacity;
} Text;

void text_reserve(Text *text, size_t extra);

/* Adds `count` bytes, for the caller to fill. */
static inline char *text_extend(Text *text, size_t count)
{
    if (text->capacity - text->length <= count)
        text_reserve(text, count);
    char *added = text->data + text->length;
    text->length += count;
    return added;
}

static inline void text_append_str(Text *text, Str more)
{
    char *added = text_extend(text, more.length);
    if (more.length != 0)
        memcpy(added, more.data, more.length);
}

static inline void text_append(Text *text, const char *more)
{
    text_append_str(text, str(more));
}

static inline void text_append_char(Text *text, char c)
{
    *text_extend(text, 1) = c;
}

static inline Str text_str(const Text *text)
{
    return (Str){text->data ? text->data : "", text->length};
}

void text_append_int(Text *text, int64_t value);
void text_append_repeated(Text *text, char c, size_t count);
/* A JSON string, with its quotes. No `<` is left, so it cannot end an HTML element. */
void text_append_json(Text *text, Str more);
PRINTF_LIKE(2, 3) void text_format(Text *text, const char *format, ...);
PRINTF_LIKE(2, 0) void text_format_list(Text *text, const char *format, va_list arguments);
/* The contents with a NUL after them, valid until the next change. */
const char *text_string(Text *text);
/* Hands the NUL-terminated contents to the caller, who frees them, and empties `text`. */
char *text_release(Text *text);
void text_free(Text *text);

#endif
