/* The C symbols that compiled code or the runtime may call, and that a program therefore must not
 * redefine. */
#ifndef RRC_FRONTEND_CHECK_C_NAMES_H
#define RRC_FRONTEND_CHECK_C_NAMES_H

#include "frontend/check/program.h"

/* Whether generated code may call a C function of that name, though the program does not. */
bool is_c_library_name(Str name);

/* These two report an error in the source. `what` is such as "a trampoline". */
void check_defined_c_name(Program *program, Name name, const char *what);
/* A function of the C library may be imported, but only with its real signature. */
void check_import_name(Program *program, const Function *function);

#endif
