/* The commands that check and autotune schedules. Each takes a program that has just been loaded,
 * and returns rrc's exit status. */
#ifndef RRC_TOOLS_RRC_COMMANDS_H
#define RRC_TOOLS_RRC_COMMANDS_H

#include "pipeline/compilation.h"
#include "tools/rrc/options.h"

/* `rrc check`: runs the program with and without its schedules, and compares. */
int check_schedules(const CommandLine *line, Compilation *compilation);
/* `rrc tune`: finds the fastest of the choices that the schedules leave open. */
int tune_schedules(const CommandLine *line, Compilation *compilation);

#endif
