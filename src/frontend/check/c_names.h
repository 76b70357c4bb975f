/* The C symbols that compiled code or the runtime may call, and that a program may therefore not
 * take for something else. */
#ifndef RRC_FRONTEND_CHECK_C_NAMES_H
#define RRC_FRONTEND_CHECK_C_NAMES_H

#include "frontend/check/program.h"

/* Whether compiled code may call a function of that name where the program names none. */
bool is_c_library_name(Str name);

/* These two report an error in the source. */
void check_trampoline_name(Program *program, Name name);
/* A function of the C library may be imported, as what it is. */
void check_import_name(Program *program, const Function *function);

#endif
