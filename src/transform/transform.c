#include "transform/transform.h"

#include "transform/core/core.h"
#include "transform/extensions/extensions.h"
#include "transform/extensions/structured/structured.h"
#include "transform/passes.h"

static const Dialect *const extensions[] = {
    &navigation_extension, &handle_extension,     &match_extension,      &alternatives_extension,
    &apply_extension,      &conversion_extension, &pass_extension,       &normal_form_extension,
    &debug_extension,      &tune_extension,       &loop_extension,       &memref_extension,
    &call_extension,       &signature_extension,  &scheduling_extension, &name_extension,
    &nest_extension,       &thread_extension,     &stage_extension,
};

void register_transform(Context *context)
{
    for (size_t i = 0; i < COUNT_OF(extensions); i++)
        context_add_dialect(context, extensions[i]);
    register_structured_extensions(context);
    passes_register(context, transform_passes);
}
