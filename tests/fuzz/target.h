/* What a libFuzzer target defines. `./dev fuzz NAME` builds and runs tests/fuzz/NAME.c. */
#ifndef RRC_TESTS_FUZZ_TARGET_H
#define RRC_TESTS_FUZZ_TARGET_H

#include "pipeline/client.h"

#include <stdio.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static inline Context *fuzz_context_create(void)
{
    Context *context = client_create_context(&(Client){0}); /* An input can name no file. */
    context_settings(context)->allow_unregistered_dialects = true;
    return context;
}

/* Rendering the diagnostics is part of what is tested. */
static inline void fuzz_render_diagnostics(Context *context, Text *out)
{
    const DiagSink *sink = context_sink(context);
    for (size_t i = 0; i < sink->diags.count; i++)
        diag_render_plain(sink->diags.items[i], out);
}

static inline void fuzz_context_destroy(Context *context)
{
    Text text = {0};
    fuzz_render_diagnostics(context, &text);
    text_free(&text);
    context_destroy(context);
}

/* A property that does not hold is a finding, as a crash is. */
static inline _Noreturn void fuzz_fail(Text *diagnostics, const char *property)
{
    fprintf(stderr, "%sdoes not hold: %s\n", text_string(diagnostics), property);
    abort();
}

static inline void fuzz_require(Context *context, bool holds, const char *property)
{
    if (holds)
        return;
    Text text = {0};
    fuzz_render_diagnostics(context, &text);
    fuzz_fail(&text, property);
}

#endif
