/* librrc: rrc's IR and Transform interpreter, for other C programs. This header includes all the
 * others.
 *
 * Build with `pkg-config --cflags --libs rrc`. */
#ifndef RRC_RRC_H
#define RRC_RRC_H

#include <rrc/context.h>
#include <rrc/ir.h>
#include <rrc/rewrite.h>
#include <rrc/transform.h>

#endif
