#include "pipeline/client.h"

#include "pipeline/registry.h"

Context *client_create_context(const Client *client)
{
    Context *context = context_create();
    register_everything(context);
    ContextSettings *settings = context_settings(context);
    settings->files = client->files;
    settings->write_output = client->print;
    settings->output_data = client->data;
    return context;
}

void client_report(const Client *client, DiagSink *sink, DiagRenderer render)
{
    Text text = {0};
    for (size_t i = 0; client->report && i < sink->diags.count; i++) {
        text.length = 0;
        render(sink->diags.items[i], &text);
        client->report(client->data, sink->diags.items[i], text_str(&text));
    }
    text_free(&text);
    diag_sink_clear(sink);
}

void client_log(const Client *client, Text *text)
{
    if (client->log)
        client->log(client->data, text_str(text));
    text_free(text);
}
