#include "api/disk.h"
#include "api/host.h"
#include "pipeline/registry.h"

#define REGISTRY_HOST "host"

const char *rrc_version(void)
{
    return PACKAGE_VERSION;
}

static void forward_output(void *data, Str text)
{
    const RrcContext *host = data;
    if (host->on_output)
        host->on_output(text.data, text.length, host->output_data);
}

RrcContext *rrc_context_create(void)
{
    RrcContext *host = xcalloc(1, sizeof(RrcContext));
    host->context = context_create();
    register_everything(host->context);
    context_register(host->context, REGISTRY_HOST, REGISTRY_HOST, host);
    context_settings(host->context)->files = &disk_files;
    context_settings(host->context)->write_output = forward_output;
    context_settings(host->context)->output_data = host;
    return host;
}

void rrc_context_destroy(RrcContext *context)
{
    if (!context)
        return;
    context_destroy(context->context);
    map_free(&context->state_kinds);
    free(context);
}

RrcContext *host_of(Context *context)
{
    return (RrcContext *)context_find(context, REGISTRY_HOST, str(REGISTRY_HOST));
}

void rrc_on_diagnostic(RrcContext *context, RrcDiagnosticHandler handler, void *data)
{
    context->on_diagnostic = handler;
    context->diagnostic_data = data;
}

void rrc_on_output(RrcContext *context, RrcOutputHandler handler, void *data)
{
    context->on_output = handler;
    context->output_data = data;
}

void rrc_allow_unregistered_dialects(RrcContext *context, bool allow)
{
    context_settings(context->context)->allow_unregistered_dialects = allow;
}

/* ---- Diagnostics ---- */

static void deliver(const RrcContext *host, Diag *diag)
{
    static const RrcSeverity severities[] = {[SEVERITY_NOTE] = RRC_NOTE,
                                             [SEVERITY_REMARK] = RRC_REMARK,
                                             [SEVERITY_WARNING] = RRC_WARNING,
                                             [SEVERITY_ERROR] = RRC_ERROR};
    Text rendered = {0};
    diag_render_plain(diag, &rendered);
    RrcDiagnostic diagnostic = {
        severities[diag->severity],  diag->place.file,      diag->place.line, diag->place.column,
        text_string(&diag->message), text_string(&rendered)};
    host->on_diagnostic(&diagnostic, host->diagnostic_data);
    text_free(&rendered);
}

void host_enter(Context *context)
{
    host_of(context)->depth++;
}

bool host_leave(Context *context, bool result)
{
    RrcContext *host = host_of(context);
    if (--host->depth != 0)
        return result;
    DiagSink pending = {0}; /* The handler may call the library again. */
    diag_sink_move(context_sink(context), &pending);
    for (size_t i = 0; host->on_diagnostic && i < pending.diags.count; i++)
        deliver(host, pending.diags.items[i]);
    diag_sink_clear(&pending);
    return result;
}

bool host_refuse(Context *context, Location location, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    host_enter(context);
    diag_report(context_sink(context), SEVERITY_ERROR, location_place(context, location), format,
                arguments);
    va_end(arguments);
    return host_leave(context, false);
}
