#include "pipeline/watch.h"

#include "ir/symbols.h"
#include "lower/ownership/verifier/verifier.h"

/* ---- Timing ---- */

static double read_clock(const OptimizeOptions *options)
{
    return options->client.clock ? options->client.clock() : 0;
}

void watch_tick(PassWatch *watch, const char *title)
{
    if (!watch->options->timing)
        return;
    size_t i = 0;
    while (i < watch->timings.count && strcmp(watch->timings.items[i].title, title) != 0)
        i++;
    if (i == watch->timings.count)
        vec_push(&watch->timings, (TimeSpent){title, 0});
    double now = read_clock(watch->options);
    watch->timings.items[i].seconds += now - watch->last_tick;
    watch->last_tick = now;
}

static void append_timing(Text *out, TimeSpent spent, double total)
{
    text_format(out, "  %8.4f (%5.1f%%)  %s\n", spent.seconds, 100 * spent.seconds / total,
                spent.title);
}

static void log_timings(const PassWatch *watch)
{
    const char *rule =
        "===-------------------------------------------------------------------------===";
    double total = 1e-9;
    for (size_t i = 0; i < watch->timings.count; i++)
        total += watch->timings.items[i].seconds;
    Text text = {0};
    text_format(&text, "%s\n%25s... Execution time report ...\n%s\n", rule, "", rule);
    text_format(&text, "  Total Execution Time: %.4f seconds\n\n", total);
    text_append(&text, "  ----Wall Time----  ----Name----\n");
    for (size_t i = 0; i < watch->timings.count; i++)
        append_timing(&text, watch->timings.items[i], total);
    append_timing(&text, (TimeSpent){"Total", total}, total);
    client_log(&watch->options->client, &text);
}

/* ---- Dumps ---- */

static bool filter_has(const PassFilter *filter, const Pass *pass)
{
    for (size_t i = 0; i < filter->passes.count; i++) {
        if (filter->passes.items[i] == pass)
            return true;
    }
    return filter->has_all;
}

static const char *title_of(const Pass *pass)
{
    return pass->title ? pass->title : pass->name;
}

static void dump(const OptimizeOptions *options, const PassRun *run, const char *when,
                 bool has_failed)
{
    Text text = {0};
    const Op *shown = run->root;
    text_format(&text, "// -----// IR Dump %s %s%s (%s)", when, title_of(run->pass),
                has_failed ? " Failed" : "", run->pass->name);
    if (options->dump_whole_module) {
        const char *name = symbol_name(shown);
        text_format(&text, " ('%s' operation%s%s)", op_name(shown), name ? ": @" : "",
                    name ? name : "");
        while (op_parent(shown))
            shown = op_parent(shown);
    }
    text_append(&text, " //----- //\n");
    unsigned flags = options->print_flags | (has_failed ? PRINT_GENERIC : 0);
    print_op(shown, flags | (op_parent(shown) ? PRINT_LOCAL_SCOPE : 0), &text);
    text_append(&text, "\n\n");
    client_log(&options->client, &text);
}

static void take_snapshot(const Op *root, Text *snapshot)
{
    snapshot->length = 0;
    print_op(root, PRINT_GENERIC | PRINT_LOCAL_SCOPE, snapshot);
}

static bool has_changed(const PassWatch *watch, const Op *root)
{
    Text after = {0};
    take_snapshot(root, &after);
    bool differs = !str_equal(text_str(&after), text_str(&watch->before));
    text_free(&after);
    return differs;
}

static void before_pass(void *data, const PassRun *run)
{
    PassWatch *watch = data;
    const OptimizeOptions *options = watch->options;
    if (options->dump_only_changes)
        take_snapshot(run->root, &watch->before);
    if (filter_has(&options->dump_before, run->pass))
        dump(options, run, "Before", false);
}

static void after_pass(void *data, const PassRun *run, bool succeeded)
{
    PassWatch *watch = data;
    const OptimizeOptions *options = watch->options;
    watch_tick(watch, title_of(run->pass));
    bool is_wanted =
        options->dump_only_failures ? !succeeded : filter_has(&options->dump_after, run->pass);
    if (is_wanted && (!succeeded || !options->dump_only_changes || has_changed(watch, run->root)))
        dump(options, run, "After", !succeeded);
}

PassWatch watch_start(const OptimizeOptions *options)
{
    return (PassWatch){options, .last_tick = read_clock(options)};
}

PipelineHooks watch_hooks(PassWatch *watch)
{
    return (PipelineHooks){.verify_each = watch->options->verify_each,
                           .verify_more =
                               watch->options->verify_ownership ? verify_ownership : NULL,
                           .before_pass = before_pass,
                           .after_pass = after_pass,
                           .data = watch};
}

void watch_finish(PassWatch *watch)
{
    if (watch->options->timing)
        log_timings(watch);
    text_free(&watch->before);
    vec_free(&watch->timings);
}
