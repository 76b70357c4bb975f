#include "tools/rrc/messages.h"

#include "tools/output.h"

#include <errno.h>
#include <stdio.h>

static void show(Text *text)
{
    fwrite(text_string(text), 1, text->length, stderr);
    text_free(text);
}

bool complain(const char *format, ...)
{
    Text text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_append(&text, "error: ");
    text_format_list(&text, format, arguments);
    text_append_char(&text, '\n');
    va_end(arguments);
    show(&text);
    return false;
}

bool fail_to_write(const char *path)
{
    return complain("failed to write %s: %s", path, strerror(errno));
}

bool fail_to_write_temporary(void)
{
    return complain("failed to write a temporary file in %s: %s", temporary_folder(),
                    strerror(errno));
}

bool write_file(const char *path, Str contents)
{
    return output_write(path, contents) || fail_to_write(path);
}

void show_source_diagnostics(DiagSink *sink, bool color)
{
    Text text = {0};
    for (size_t i = 0; i < sink->diags.count; i++)
        diag_render_framed(sink->diags.items[i], color, &text);
    show(&text);
    diag_sink_clear(sink);
}

void show_diagnostics(DiagSink *sink)
{
    Text text = {0};
    for (size_t i = 0; i < sink->diags.count; i++) {
        Diag *diag = sink->diags.items[i];
        if (diag->place.file || diag->notes.count != 0)
            diag_render_plain(diag, &text);
        else
            text_format(&text, "%s: %s\n", severity_name(diag->severity),
                        text_string(&diag->message));
    }
    show(&text);
    diag_sink_clear(sink);
}
