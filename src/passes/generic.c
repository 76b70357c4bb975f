#include "passes/generic.h"

void register_generic_passes(Context *context)
{
    (void)context;
}
