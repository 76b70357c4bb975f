/* What the operating system says of the machine that rrc runs on. For the native back ends. */
#ifndef RRC_LOWER_HOST_H
#define RRC_LOWER_HOST_H

#include "target/target.h"

/* Fills in the caches and the cores, if the target is the host. */
void detect_host_resources(Target *target);

#endif
