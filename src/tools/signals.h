/* Ending cleanly on a signal: with a message, with no temporary file, and with no child left. */
#ifndef RRC_TOOLS_SIGNALS_H
#define RRC_TOOLS_SIGNALS_H

#include <signal.h>
#include <sys/types.h>

/* The first thing that each program does. */
void handle_fatal_signals(void);
/* Blocks all signals until forward_signals_to(), so that none arrives after a child has started
 * but before it is recorded. Returns the mask that the child should have. */
const sigset_t *hold_signals(void);
/* Records the child that this process waits for, as kill() takes it, or 0 for none. A fatal signal
 * is passed on to that child. */
void forward_signals_to(pid_t child);

#endif
