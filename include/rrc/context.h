/* Contexts and diagnostics.
 *
 * A context owns every op, value, type, attribute and `const char *` that the library hands out,
 * and they all stay readable until it is destroyed. There is no other state: one thread at a time
 * may use a context, and two contexts may work on two threads. The library prints nothing. It ends
 * the process only if memory runs out. */
#ifndef RRC_CONTEXT_H
#define RRC_CONTEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifdef __GNUC__
#define RRC_API __attribute__((visibility("default")))
#else
#define RRC_API
#endif

typedef struct RrcContext RrcContext;

/* Such as "0.1.0". */
RRC_API const char *rrc_version(void);

/* A context that knows every dialect and pass of rrc-opt. */
RRC_API RrcContext *rrc_context_create(void);
RRC_API void rrc_context_destroy(RrcContext *context);

typedef enum RrcSeverity {
    RRC_NOTE,
    RRC_REMARK,
    RRC_WARNING,
    RRC_ERROR,
} RrcSeverity;

/* Valid only during the handler's call. Fields may be added at the end. */
typedef struct RrcDiagnostic {
    RrcSeverity severity;
    const char *file; /* NULL if the place is unknown. */
    unsigned line, column;
    const char *message;
    const char *rendered; /* As rrc-opt would print it, with the source line and the notes. */
} RrcDiagnostic;

typedef void (*RrcDiagnosticHandler)(const RrcDiagnostic *diagnostic, void *data);

/* The handler is called before the function that caused the diagnostics returns. Without one they
 * are dropped. */
RRC_API void rrc_on_diagnostic(RrcContext *context, RrcDiagnosticHandler handler, void *data);

/* Receives what `transform.print` writes. `text` does not end in a NUL. */
typedef void (*RrcOutputHandler)(const char *text, size_t length, void *data);

RRC_API void rrc_on_output(RrcContext *context, RrcOutputHandler handler, void *data);

RRC_API void rrc_allow_unregistered_dialects(RrcContext *context, bool allow);

#ifdef __cplusplus
}
#endif

#endif
