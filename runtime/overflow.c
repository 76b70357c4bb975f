/* In a file of its own, so that the linker can take it alone where another static library of the
 * program has brought a runtime that lacks it. */
#include "runtime.h"

void __reussir_count_overflow(void)
{
    REUSSIR_PANIC("a value has too many owners");
}
