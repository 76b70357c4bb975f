/* This folder is a library: text and options go in, and text and diagnostics come out. It prints
 * nothing, starts no process and opens no file. Whatever it needs of the outside world, it gets
 * from its client through these hooks.
 *
 * It has two entry points: compilation.h is the compiler, and optimizer.h runs passes on MLIR. */
#ifndef RRC_PIPELINE_CLIENT_H
#define RRC_PIPELINE_CLIENT_H

#include "ir/context.h"
#include "ir/printer.h"

/* Any field may be zero. Text that has no hook to go to is dropped. */
typedef struct Client {
    /* For `mod` files, transform scripts and transform libraries. */
    const FileSystem *files;
    /* Gets each diagnostic, and its text as a terminal should show it. Neither outlives the call.
     */
    void (*report)(void *data, const Diag *diag, Str rendered);
    /* Gets what a schedule prints, as with `transform.print`. */
    void (*print)(void *data, Str text);
    /* Gets the IR dumps, traces and timings that the options ask for. */
    void (*log)(void *data, Str text);
    /* May take the first parts of a result in MLIR while the rest is still being printed, so that
     * a large module's text is never all in memory. */
    TextDrain drain;
    /* Seconds since any fixed moment, for timings. */
    double (*clock)(void);
    void *data;
} Client;

/* A context with every dialect and pass, which reads and prints through `client`. */
Context *client_create_context(const Client *client);

typedef void (*DiagRenderer)(const Diag *diag, Text *out);

/* Hands over the diagnostics in `sink`, and empties it. */
void client_report(const Client *client, DiagSink *sink, DiagRenderer render);
/* Hands over `text`, and frees it. */
void client_log(const Client *client, Text *text);

#endif
