#include "support/source.h"

#include "support/map.h"

#include <errno.h>

static const char too_large[] = "larger than the limit of 1 GiB";

/* With a byte order mark or, for text that starts in ASCII, without one. */
static bool is_utf16(Str text)
{
    if (str_starts_with(text, "\xFF\xFE") || str_starts_with(text, "\xFE\xFF"))
        return true;
    const char *c = text.data;
    return text.length >= 4 &&
           ((c[0] && !c[1] && c[2] && !c[3]) || (!c[0] && c[1] && !c[2] && c[3]));
}

/* Drops a byte order mark, and ends each line in LF. A CR alone ends one too: otherwise the first
 * comment in such a file would swallow the rest. */
static void normalize(Text *text)
{
    size_t from = str_starts_with(text_str(text), "\xEF\xBB\xBF") ? 3 : 0;
    const char *data = text_string(text);
    if (from == 0 && !memchr(data, '\r', text->length))
        return;
    size_t to = 0;
    for (; from < text->length; from++) {
        if (data[from] != '\r')
            text->data[to++] = data[from];
        else if (data[from + 1] != '\n')
            text->data[to++] = '\n';
    }
    text->length = to;
}

/* NULL if it can be read. */
static const char *why_unreadable(Str text)
{
    if (text.length > SOURCE_MAX_BYTES)
        return too_large;
    if (str_starts_with(text, "ML\xEFR"))
        return "MLIR bytecode; save it as text";
    return is_utf16(text) ? "UTF-16; save it as UTF-8" : NULL;
}

/* Leaves `contents` empty. */
static Source *source_create(const char *name, Text *contents, Text *problem)
{
    const char *reason = why_unreadable(text_str(contents));
    if (reason) {
        text_format(problem, "'%s' is %s", name, reason);
        text_free(contents);
        return NULL;
    }
    normalize(contents);
    Source *source = xcalloc(1, sizeof(Source));
    source->name = xstrdup(name);
    source->length = (uint32_t)contents->length;
    source->text = text_release(contents);
    return source;
}

Source *source_read(const FileSystem *files, const char *path, Text *problem)
{
    bool is_stdin = strcmp(path, "-") == 0;
    const char *name = is_stdin ? "<stdin>" : path;
    Text contents = {0};
    int error = files ? files->read(files, path, SOURCE_MAX_BYTES, &contents) : ENOENT;
    Source *source = NULL;
    if (error == 0)
        source = source_create(name, &contents, problem);
    else if (error == EFBIG)
        text_format(problem, "'%s' is %s", name, too_large);
    else
        text_format(problem, "cannot open input file '%s': %s", path, strerror(error));
    if (source && !is_stdin && file_kind(files, path) == FILE_REGULAR)
        source->files = files;
    text_free(&contents);
    errno = error == EFBIG ? 0 : error;
    return source;
}

Source *source_from_text(const char *name, Str text, Text *problem)
{
    Text contents = {0};
    text_append_str(&contents, text);
    return source_create(name, &contents, problem);
}

void source_free(Source *source)
{
    if (!source)
        return;
    free(source->name);
    free(source->text);
    vec_free(&source->line_starts);
    free(source);
}

static void index_lines(Source *source)
{
    if (source->line_starts.count != 0)
        return;
    vec_push(&source->line_starts, 0);
    const char *end = source->text + source->length;
    for (const char *at = source->text; (at = memchr(at, '\n', (size_t)(end - at))) != NULL;)
        vec_push(&source->line_starts, (uint32_t)(++at - source->text));
}

static uint64_t hash_text(const Source *source)
{
    return hash_bytes(0, source->text, source->length);
}

void source_set_aside(Source *source)
{
    if (!source->files || !source->text)
        return;
    index_lines(source);
    source->hash = hash_text(source);
    free(source->text);
    source->text = NULL;
}

static void reread(Source *source)
{
    Text problem = {0};
    Source *again = source_read(source->files, source->name, &problem);
    if (again && again->length == source->length && hash_text(again) == source->hash) {
        source->text = again->text;
        again->text = NULL;
    } else {
        source->files = NULL;
    }
    source_free(again);
    text_free(&problem);
}

const char *source_text(Source *source)
{
    if (!source->text && source->files)
        reread(source);
    return source->text;
}

Place source_place(Source *source, uint32_t start, uint32_t end)
{
    index_lines(source);
    const uint32_t *starts = source->line_starts.items;
    size_t low = 0, high = source->line_starts.count;
    while (high - low > 1) {
        size_t middle = low + ((high - low) / 2);
        if (starts[middle] <= start)
            low = middle;
        else
            high = middle;
    }
    return (Place){source->name, (uint32_t)low + 1, start - starts[low] + 1,
                   end > start ? end - start : 0, source};
}

Str source_line(Source *source, uint32_t line)
{
    index_lines(source);
    if (!source_text(source) || line == 0 || line > source->line_starts.count)
        return str("");
    uint32_t start = source->line_starts.items[line - 1];
    bool is_last = line == source->line_starts.count;
    uint32_t end = is_last ? source->length : source->line_starts.items[line] - 1;
    return (Str){source->text + start, end - start};
}
