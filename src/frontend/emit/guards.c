/* Panics, and the conditionals that guard an operation with one. */
#include "dialect/ub/ub.h"
#include "frontend/emit/emitter.h"

/* The file's name from the folder of the root file on, so that the output is the same wherever the
 * package lies. */
static const char *portable_name(const Program *program, const char *file)
{
    const char *root = program->root->source->name, *slash = strrchr(root, '/');
    size_t folder = slash ? (size_t)(slash + 1 - root) : 0;
    return strncmp(file, root, folder) == 0 ? file + folder : file;
}

const char *panic_place(Emitter *emitter)
{
    Place at = location_place(emitter->context, emitter->rw.location);
    return arena_format(emitter->arena, "%s:%u:%u", portable_name(emitter->program, at.file),
                        (unsigned)at.line, (unsigned)at.column);
}

Op *begin_guard(Emitter *emitter, Value *condition, const Type *type, const char *message,
                Values bounds)
{
    Rewriter *rw = &emitter->rw;
    Op *guard = build_if(rw, TYPES(type), condition, true);
    rewriter_in_body(rw, if_else(guard));
    build_panic(rw, message, panic_place(emitter), bounds);
    build_yield(rw, VALUES(build_poison(rw, type)));
    rewriter_in_body(rw, if_then(guard));
    return guard;
}

Value *end_conditional(Emitter *emitter, Op *conditional, Value *value)
{
    build_yield(&emitter->rw, VALUES(value));
    rewriter_after(&emitter->rw, conditional);
    return op_result(conditional, 0);
}
