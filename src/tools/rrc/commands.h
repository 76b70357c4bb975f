/* The commands that put schedules on trial. Each takes a program that has just been loaded, and
 * returns rrc's exit status. */
#ifndef RRC_TOOLS_RRC_COMMANDS_H
#define RRC_TOOLS_RRC_COMMANDS_H

#include "pipeline/compilation.h"

/* `rrc check`: runs the program with and without its schedules, and compares. */
int check_schedules(Compilation *compilation);
/* `rrc tune`: finds the fastest of the choices that the schedules leave open. */
int tune_schedules(Compilation *compilation);

#endif
