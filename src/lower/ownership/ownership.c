#include "lower/ownership/ownership.h"

void register_ownership(Context *context)
{
    (void)context;
}
