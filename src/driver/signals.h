/* Ending cleanly on a signal: with a message, with no temporary file, and with no child left. */
#ifndef RRC_DRIVER_SIGNALS_H
#define RRC_DRIVER_SIGNALS_H

#include <sys/types.h>

/* The first thing that each program does. */
void handle_fatal_signals(void);
/* Names the child that this process waits for, or 0 for none. It gets a fatal signal too. */
void forward_signals_to(pid_t child);

#endif
