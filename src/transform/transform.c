#include "transform/transform.h"

void register_transform(Context *context)
{
    (void)context;
}
