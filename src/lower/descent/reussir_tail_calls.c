#include "lower/descent/reussir_tail_calls.h"
