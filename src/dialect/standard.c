#include "dialect/standard.h"

void register_standard_dialects(Context *context)
{
    (void)context;
}
