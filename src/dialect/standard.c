#include "dialect/standard.h"

#include "dialect/affine/affine.h"
#include "dialect/arith/arith.h"
#include "dialect/bufferization/bufferization.h"
#include "dialect/cf/cf.h"
#include "dialect/func/func.h"
#include "dialect/gpu/gpu.h"
#include "dialect/linalg/linalg.h"
#include "dialect/math/math.h"
#include "dialect/memref/memref.h"
#include "dialect/scf/scf.h"
#include "dialect/tensor/tensor.h"
#include "dialect/ub/ub.h"
#include "dialect/vector/vector.h"

void register_standard_dialects(Context *context)
{
    static const Dialect *const dialects[] = {
        &affine_dialect, &arith_dialect,  &bufferization_dialect, &cf_dialect,     &func_dialect,
        &gpu_dialect,    &linalg_dialect, &math_dialect,          &memref_dialect, &scf_dialect,
        &tensor_dialect, &ub_dialect,     &vector_dialect,
    };
    for (size_t i = 0; i < COUNT_OF(dialects); i++)
        context_add_dialect(context, dialects[i]);
}
