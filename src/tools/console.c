#include "tools/console.h"

#include "api/disk.h"
#include "tools/clock.h"

#include <stdio.h>

static void write_to_stderr(void *data, Str text)
{
    (void)data;
    fwrite(text.data, 1, text.length, stderr);
}

static void report(void *data, const Diag *diag, Str rendered)
{
    (void)diag;
    write_to_stderr(data, rendered);
}

static void drain(Text *text, void *output)
{
    output_append(output, text_str(text));
    text->length = 0;
}

Client console_client(Output *output)
{
    return (Client){.files = &disk_files,
                    .report = report,
                    .print = write_to_stderr,
                    .log = write_to_stderr,
                    .drain = drain,
                    .clock = clock_seconds,
                    .data = output};
}
