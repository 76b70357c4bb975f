#include "tools/rrc/messages.h"

#include "tools/output.h"

#include <errno.h>
#include <stdio.h>

bool complain(const char *format, ...)
{
    Text text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_append(&text, "error: ");
    text_format_list(&text, format, arguments);
    text_append_char(&text, '\n');
    va_end(arguments);
    fwrite(text.data, 1, text.length, stderr);
    text_free(&text);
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
