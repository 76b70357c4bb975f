/* The programs' side of the pipeline's hooks. */
#ifndef RRC_TOOLS_CONSOLE_H
#define RRC_TOOLS_CONSOLE_H

#include "pipeline/client.h"
#include "tools/output.h"

/* A client that reads files from the disk, writes diagnostics, logs and whatever a schedule prints
 * to standard error, and drains its result into `output`. */
Client console_client(Output *output);

#endif
