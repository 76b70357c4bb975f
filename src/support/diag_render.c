/* The two ways in which a diagnostic is shown. */
#include "support/diag.h"

enum {
    TAB_STOP = 8,
    /* A generated file may be one endless line; past this length only a window of it is shown. */
    LONGEST_EXCERPT = 400,
};

static bool is_continuation_byte(char c)
{
    return ((unsigned char)c & 0xC0) == 0x80;
}

static size_t count_characters(Str text)
{
    size_t count = 0;
    for (size_t i = 0; i < text.length; i++)
        count += !is_continuation_byte(text.data[i]);
    return count;
}

/* A source line, ready for a terminal, and the columns that are marked in it. */
typedef struct Excerpt {
    Text line;
    size_t mark_start;
    size_t mark_width;
} Excerpt;

static Str window_around(Str line, size_t *offset)
{
    if (line.length <= LONGEST_EXCERPT)
        return line;
    size_t start = *offset > LONGEST_EXCERPT / 2 ? *offset - (LONGEST_EXCERPT / 2) : 0;
    size_t end = MIN(line.length, start + LONGEST_EXCERPT);
    while (start > 0 && is_continuation_byte(line.data[start]) && *offset - start < LONGEST_EXCERPT)
        start--;
    while (end > *offset && end < line.length && is_continuation_byte(line.data[end]))
        end--;
    *offset -= start;
    return (Str){line.data + start, end - start};
}

/* Expands tabs, and blanks control characters so that input cannot send escape sequences to the
 * terminal. */
static size_t append_visible(Text *out, Str text, size_t column)
{
    for (size_t i = 0; i < text.length; i++) {
        char c = text.data[i];
        size_t width = c == '\t' ? TAB_STOP - (column % TAB_STOP) : !is_continuation_byte(c);
        if ((unsigned char)c < ' ' || c == '\x7F')
            text_append_repeated(out, ' ', width);
        else
            text_append_char(out, c);
        column += width;
    }
    return column;
}

static Excerpt excerpt_at(Place place)
{
    Str line = source_line(place.source, place.line);
    size_t start = MIN(place.column ? place.column - 1 : 0, line.length);
    line = window_around(line, &start);
    size_t end = MIN(start + place.length, line.length);

    Excerpt excerpt = {0};
    excerpt.mark_start = append_visible(&excerpt.line, (Str){line.data, start}, 0);
    size_t mark_end =
        append_visible(&excerpt.line, (Str){line.data + start, end - start}, excerpt.mark_start);
    append_visible(&excerpt.line, str_drop(line, end), mark_end);
    excerpt.mark_width = MAX(mark_end - excerpt.mark_start, 1);
    return excerpt;
}

/* ---- MLIR's form ---- */

static void render_plain_entry(const Diag *diag, bool with_excerpt, Text *out)
{
    Place place = diag->place;
    if (place.file && place.line == NO_LINE)
        text_format(out, "%s: ", place.file);
    else if (place.file)
        text_format(out, "%s:%u:%u: ", place.file, place.line, place.column);
    else if (diag->severity != SEVERITY_NOTE)
        text_append(out, "<unknown>:0: ");
    text_format(out, "%s: %.*s\n", severity_name(diag->severity),
                STR_ARG(text_str(&diag->message)));
    if (!place.source || place.line == 0 || !with_excerpt)
        return;
    Excerpt excerpt = excerpt_at(place);
    text_format(out, "%s\n%*s^\n", text_string(&excerpt.line), (int)excerpt.mark_start, "");
    text_free(&excerpt.line);
}

void diag_render_plain(const Diag *diag, Text *out)
{
    render_plain_entry(diag, true, out);
    Place shown = diag->place;
    for (size_t i = 0; i < diag->notes.count; i++) {
        Place place = diag->notes.items[i]->place;
        bool has_moved = place.source != shown.source || place.line != shown.line ||
                         place.column != shown.column;
        render_plain_entry(diag->notes.items[i], has_moved, out);
        shown = place;
    }
}

/* ---- The framed form ---- */

typedef struct ExcerptFrame {
    Text *out;
    int gutter; /* The width of the line numbers. */
    const char *accent, *reset;
} ExcerptFrame;

static void repeat(Text *out, const char *piece, size_t count)
{
    for (size_t i = 0; i < count; i++)
        text_append(out, piece);
}

static void render_margin(const ExcerptFrame *frame, const char *border)
{
    text_format(frame->out, " %*s %s", frame->gutter, "", border);
}

static void render_position(const ExcerptFrame *frame, const char *corner, Place place)
{
    Str line = source_line(place.source, place.line);
    Str before = {line.data, MIN(place.column ? place.column - 1 : 0, line.length)};
    render_margin(frame, corner);
    text_format(frame->out, "─[ %s:%u:%zu ]\n", place.file, place.line,
                count_characters(before) + 1);
    render_margin(frame, "│\n");
}

static void render_marked_line(const ExcerptFrame *frame, Place place, Str label)
{
    Text *out = frame->out;
    Excerpt excerpt = excerpt_at(place);
    size_t left = excerpt.mark_width / 2, right = excerpt.mark_width - left - 1;
    text_format(out, " %*u │ %s\n", frame->gutter, place.line, text_string(&excerpt.line));

    render_margin(frame, "│ ");
    text_format(out, "%*s%s", (int)excerpt.mark_start, "", frame->accent);
    repeat(out, "─", left);
    text_append(out, "┬");
    repeat(out, "─", right);
    text_format(out, "%s\n", frame->reset);

    render_margin(frame, "│ ");
    text_format(out, "%*s%s╰", (int)(excerpt.mark_start + left), "", frame->accent);
    repeat(out, "─", right + 2);
    text_format(out, "%s %.*s\n", frame->reset, STR_ARG(label));
    text_free(&excerpt.line);
}

static void render_framed_note(const ExcerptFrame *frame, const Diag *note)
{
    Str message = text_str(&note->message);
    render_margin(frame, "│\n");
    if (note->place.source) {
        render_position(frame, "├", note->place);
        render_marked_line(frame, note->place, message);
        return;
    }
    render_margin(frame, "│ Note: ");
    do {
        Str line = str_split(&message, '\n');
        text_format(frame->out, "%.*s\n", STR_ARG(line));
        if (message.length != 0)
            render_margin(frame, "│       ");
    } while (message.length != 0);
}

static int gutter_width(const Diag *diag)
{
    uint32_t highest = diag->place.line;
    for (size_t i = 0; i < diag->notes.count; i++)
        highest = MAX(highest, diag->notes.items[i]->place.line);
    int width = 1;
    for (; highest >= 10; highest /= 10)
        width++;
    return width;
}

void diag_render_framed(const Diag *diag, bool color, Text *out)
{
    static const struct {
        const char *heading, *accent;
    } styles[] = {
        [SEVERITY_NOTE] = {"Note", "\033[36m"},
        [SEVERITY_REMARK] = {"Remark", "\033[36m"},
        [SEVERITY_WARNING] = {"Warning", "\033[33m"},
        [SEVERITY_ERROR] = {"Error", "\033[31m"},
    };
    ExcerptFrame frame = {out, gutter_width(diag), color ? styles[diag->severity].accent : "",
                          color ? "\033[0m" : ""};
    Str message = text_str(&diag->message);
    text_format(out, "%s%s:%s %.*s\n", frame.accent, styles[diag->severity].heading, frame.reset,
                STR_ARG(message));
    if (!diag->place.source && diag->notes.count == 0)
        return;
    if (diag->place.source) {
        render_position(&frame, "╭", diag->place);
        render_marked_line(&frame, diag->place,
                           diag->label.length ? text_str(&diag->label) : message);
    }
    for (size_t i = 0; i < diag->notes.count; i++)
        render_framed_note(&frame, diag->notes.items[i]);
    repeat(out, "─", (size_t)frame.gutter + 2);
    text_append(out, "╯\n");
}
