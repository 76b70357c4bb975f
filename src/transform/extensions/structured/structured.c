#include "transform/extensions/structured/structured.h"

void register_structured_extensions(Context *context)
{
    (void)context;
}
