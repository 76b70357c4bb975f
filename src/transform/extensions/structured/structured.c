#include "transform/extensions/structured/structured.h"

#include "rewrites/linalg/tiling/tiling.h"

void register_structured_extensions(Context *context)
{
    context_add_dialect(context, &bound_extension);
    context_add_dialect(context, &bufferization_extension);
    context_add_dialect(context, &decomposition_extension);
    context_add_dialect(context, &fusion_extension);
    context_add_dialect(context, &linalg_pattern_extension);
    context_add_dialect(context, &matcher_extension);
    context_add_dialect(context, &packing_extension);
    context_add_dialect(context, &padding_extension);
    context_add_dialect(context, &promotion_extension);
    context_add_dialect(context, &reduction_extension);
    context_add_dialect(context, &restructure_extension);
    context_add_dialect(context, &split_extension);
    context_add_dialect(context, &tensor_pattern_extension);
    context_add_dialect(context, &tiling_extension);
    context_add_dialect(context, &vector_patterns_extension);
    context_add_dialect(context, &vectorize_extension);
    attach_pad_tiling(context);
}

const char *failed_to_apply(Interp *interp, const Op *self)
{
    return arena_format(interp_arena(interp), "%s failed to apply", op_name(self));
}

Outcome fail_at_target(Interp *interp, const Op *self, const Op *target, const char *message)
{
    fail_silenceably(interp, self, "%s", message);
    failure_note(interp, op_place(target), "target op");
    return OUTCOME_SILENCEABLE;
}
