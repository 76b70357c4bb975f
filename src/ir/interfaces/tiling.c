#include "ir/interfaces/tiling.h"

DEFINE_INTERFACE(Tiling, 0);
