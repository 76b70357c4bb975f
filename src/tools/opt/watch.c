#include "tools/opt/watch.h"

#include "ir/printer.h"
#include "ir/symbols.h"
#include "lower/ownership/verifier/verifier.h"
#include "tools/clock.h"

#include <stdio.h>

/* ---- Timing ---- */

void watch_tick(Watch *watch, const char *name)
{
    size_t i = 0;
    while (i < watch->timings.count && strcmp(watch->timings.items[i].name, name) != 0)
        i++;
    if (i == watch->timings.count)
        vec_push(&watch->timings, (Timing){name, 0});
    double now = clock_seconds();
    watch->timings.items[i].seconds += now - watch->last_tick;
    watch->last_tick = now;
}

static void report_timings(const Watch *watch)
{
    const char *rule =
        "===-------------------------------------------------------------------------===";
    double total = 1e-9;
    for (size_t i = 0; i < watch->timings.count; i++)
        total += watch->timings.items[i].seconds;
    fprintf(stderr, "%s\n%25s... Execution time report ...\n%s\n", rule, "", rule);
    fprintf(stderr, "  Total Execution Time: %.4f seconds\n\n  ----Wall Time----  ----Name----\n",
            total);
    for (size_t i = 0; i <= watch->timings.count; i++) {
        Timing row = i < watch->timings.count ? watch->timings.items[i] : (Timing){"Total", total};
        fprintf(stderr, "  %8.4f (%5.1f%%)  %s\n", row.seconds, 100 * row.seconds / total,
                row.name);
    }
}

/* ---- Dumps ---- */

static bool names_pass(const char *list, const Pass *pass)
{
    for (Str rest = str(list ? list : ""); rest.length != 0;) {
        if (str_is(str_split(&rest, ','), pass->name))
            return true;
    }
    return false;
}

static const char *title_of(const Pass *pass)
{
    return pass->title ? pass->title : pass->name;
}

static void dump(const OptOptions *options, const PassRun *run, const char *when, bool has_failed)
{
    Text text = {0};
    const Op *shown = run->root;
    text_format(&text, "// -----// IR Dump %s %s%s (%s)", when, title_of(run->pass),
                has_failed ? " Failed" : "", run->pass->name);
    if (options->print_module_scope) {
        const char *name = symbol_name(shown);
        text_format(&text, " ('%s' operation%s%s)", op_name(shown), name ? ": @" : "",
                    name ? name : "");
        while (op_parent(shown))
            shown = op_parent(shown);
    }
    text_append(&text, " //----- //\n");
    unsigned flags = opt_print_flags(options) | (has_failed ? PRINT_GENERIC : 0);
    print_op(shown, flags | (op_parent(shown) ? PRINT_LOCAL_SCOPE : 0), &text);
    fprintf(stderr, "%s\n\n", text_string(&text));
    text_free(&text);
}

static void take_snapshot(const Op *root, Text *snapshot)
{
    snapshot->length = 0;
    print_op(root, PRINT_GENERIC | PRINT_LOCAL_SCOPE, snapshot);
}

static bool has_changed(const Watch *watch, const Op *root)
{
    Text after = {0};
    take_snapshot(root, &after);
    bool differs = !str_equal(text_str(&after), text_str(&watch->before));
    text_free(&after);
    return differs;
}

static void before_pass(void *data, const PassRun *run)
{
    Watch *watch = data;
    const OptOptions *options = watch->options;
    if (options->print_after_change)
        take_snapshot(run->root, &watch->before);
    if (options->print_before_all || names_pass(options->print_before, run->pass))
        dump(options, run, "Before", false);
}

static void after_pass(void *data, const PassRun *run, bool succeeded)
{
    Watch *watch = data;
    const OptOptions *options = watch->options;
    watch_tick(watch, title_of(run->pass));
    bool is_wanted = options->print_after_failure
                         ? !succeeded
                         : options->print_after_all || names_pass(options->print_after, run->pass);
    if (is_wanted && (!succeeded || !options->print_after_change || has_changed(watch, run->root)))
        dump(options, run, "After", !succeeded);
}

Watch watch_start(const OptOptions *options)
{
    return (Watch){options, .last_tick = clock_seconds()};
}

PipelineHooks watch_hooks(Watch *watch)
{
    return (PipelineHooks){.verify_each = watch->options->verify_each,
                           .verify_more =
                               watch->options->verify_ownership ? verify_ownership : NULL,
                           .before_pass = before_pass,
                           .after_pass = after_pass,
                           .data = watch};
}

void watch_finish(Watch *watch)
{
    if (watch->options->timing)
        report_timings(watch);
    text_free(&watch->before);
    vec_free(&watch->timings);
}
