/* From an object and the runtime to a library or an executable. */
#ifndef RRC_TOOLS_RRC_LINK_H
#define RRC_TOOLS_RRC_LINK_H

#include "tools/rrc/options.h"

/* Replaces an object by what the output stage names. Returns false after printing why it could not.
 */
MUST_USE bool link_in_place(const CommandLine *line, Text *object);
/* Makes an executable that lasts until rrc ends. Returns its path, or NULL. */
const char *link_temporary_program(const CommandLine *line, Str object);

#endif
