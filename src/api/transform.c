#include "api/host.h"
#include "ir/verifier.h"
#include "transform/interpreter/interpreter.h"
#include "transform/interpreter/library.h"

static_assert(sizeof(RrcEntity) == sizeof(Entity), "a handle's items cross the boundary uncopied");

/* ---- Running a schedule ---- */

void rrc_set_schedule_checks(RrcContext *context, RrcChecks checks)
{
    ScheduleChecks mode = checks == RRC_CHECKS_OFF      ? CHECKS_OFF
                          : checks == RRC_CHECKS_STRICT ? CHECKS_STRICT
                                                        : CHECKS_ON;
    schedule_settings(context->context)->checks = mode;
}

static void initialize_state(Interp *interp, void *data)
{
    const RrcSchedule *schedule = data;
    if (schedule->initialize)
        schedule->initialize((RrcInterpreter *)interp, schedule->data);
}

static bool export_state(Interp *interp, void *data)
{
    const RrcSchedule *schedule = data;
    return !schedule->finish || schedule->finish((RrcInterpreter *)interp, schedule->data);
}

static Binding to_binding(RrcHandle handle)
{
    HandleKind kind = handle.kind == RRC_HANDLE_OPS      ? HANDLE_OPS
                      : handle.kind == RRC_HANDLE_VALUES ? HANDLE_VALUES
                                                         : HANDLE_PARAMS;
    return (Binding){kind, {(const Entity *)handle.items, handle.count}};
}

bool rrc_apply_schedule(const RrcSchedule *schedule)
{
    Op *payload = (Op *)schedule->payload, *library = (Op *)schedule->library;
    VEC(Binding) bindings = {0};
    for (size_t i = 0; i < schedule->argument_count; i++)
        vec_push(&bindings, to_binding(schedule->arguments[i]));
    host_enter(op_context(payload));
    ScheduleRun run = {.entry = find_entry_point(payload, library,
                                                 schedule->entry_point ? schedule->entry_point
                                                                       : DEFAULT_ENTRY_POINT),
                       .payload = payload,
                       .library = library,
                       .bindings = bindings.items,
                       .binding_count = bindings.count,
                       .initialize_state = initialize_state,
                       .export_state = export_state,
                       .data = (void *)schedule};
    bool succeeded =
        run.entry && schedule_apply(&run) && (op_is_erased(payload) || verify(payload));
    vec_free(&bindings);
    return host_leave(op_context(payload), succeeded);
}

/* ---- Transform ops ---- */

/* Parsing a definition's strings is what finds their faults, so that is done before it is added. */
static bool is_sound_definition(Context *context, const Dialect *extension, const OpDef *def)
{
    DiagSink faults = {0};
    DiagSink *sink = context_redirect_sink(context, &faults);
    schema_compile(&(OpInfo){.def = def, .context = context, .dialect = extension});
    context_redirect_sink(context, sink);
    bool is_sound = faults.diags.count == 0;
    host_enter(context);
    diag_sink_move(&faults, sink);
    return host_leave(context, is_sound);
}

bool add_transform_op(Context *context, const OpDef *def)
{
    if (!str_starts_with(str(def->name), "transform.") || op_info_find(context, str(def->name)))
        return host_refuse(
            context, UNKNOWN_LOCATION,
            "'%s' must start with 'transform.' and differ from every other op's name", def->name);
    Arena *arena = context_arena(context);
    const OpDef *defs[] = {def, NULL};
    Dialect *extension = ARENA_NEW(arena, Dialect);
    *extension =
        (Dialect){TRANSFORM_EXTENSION, .ops = arena_copy(arena, (const void *)defs, sizeof defs)};
    if (!is_sound_definition(context, extension, def))
        return false;
    context_add_dialect(context, extension);
    return true;
}

static Outcome apply_host_op(Interp *interp, const Op *self)
{
    const RrcTransformOp *op = op_def(self)->data;
    RrcOutcome outcome = op->apply((RrcInterpreter *)interp, (const RrcOp *)self, op->data);
    return outcome == RRC_SUCCESS       ? OUTCOME_SUCCESS
           : outcome == RRC_SILENCEABLE ? OUTCOME_SILENCEABLE
                                        : OUTCOME_DEFINITE;
}

static const char *keep(Context *context, const char *text)
{
    return text ? context_intern(context, str(text)) : NULL;
}

static const Implementation *const host_interfaces[] = {TRANSFORM(.apply = apply_host_op), NULL};

bool rrc_register_transform_op(RrcContext *context, const RrcTransformOp *op)
{
    Context *inner = context->context;
    if (!op->name || !op->apply)
        return host_refuse(inner, UNKNOWN_LOCATION,
                           "a transform op needs a name and an `apply` function");
    OpDef *def = ARENA_NEW(context_arena(inner), OpDef);
    *def = (OpDef){.name = keep(inner, op->name),
                   .operands = keep(inner, op->operands),
                   .results = keep(inner, op->results),
                   .attrs = keep(inner, op->attrs),
                   .format = op->format ? keep(inner, op->format)
                                        : "operands attr-dict : functional-type(operands, results)",
                   .data = arena_copy(context_arena(inner), op, sizeof *op),
                   .interfaces = host_interfaces};
    return add_transform_op(inner, def);
}

RrcHandle rrc_operand_handle(RrcInterpreter *interpreter, const RrcOp *self, size_t index)
{
    const Op *op = (const Op *)self;
    HandleKind kind =
        index < op->operand_count ? handle_kind(op_operand(op, index)->type) : HANDLE_NONE;
    EntityList items =
        kind != HANDLE_NONE ? interp_operand((Interp *)interpreter, op, index) : (EntityList){0};
    return (RrcHandle){kind == HANDLE_PARAMS   ? RRC_HANDLE_PARAMS
                       : kind == HANDLE_VALUES ? RRC_HANDLE_VALUES
                                               : RRC_HANDLE_OPS,
                       (const RrcEntity *)items.items, items.count};
}

bool rrc_add_to_result(RrcInterpreter *interpreter, const RrcOp *self, size_t index,
                       RrcEntity entity)
{
    const Op *op = (const Op *)self;
    if (index >= op->result_count || !entity.op)
        return false;
    interp_add((Interp *)interpreter, op_result(op, index), (Entity){.op = (Op *)entity.op});
    return true;
}

RrcRewriter *rrc_interpreter_rewriter(RrcInterpreter *interpreter)
{
    return (RrcRewriter *)interp_rewriter((Interp *)interpreter);
}

RrcOutcome rrc_fail(RrcInterpreter *interpreter, const RrcOp *self, RrcOutcome outcome,
                    const char *message)
{
    if (outcome == RRC_SILENCEABLE)
        fail_silenceably((Interp *)interpreter, (const Op *)self, "%s", message);
    else if (outcome != RRC_SUCCESS)
        fail_definitely((Interp *)interpreter, (const Op *)self, "%s", message);
    return outcome;
}

/* ---- Host state. The interpreter holds a HostAttachment, whose hooks pass each event on. ---- */

typedef struct HostAttachment {
    const RrcStateKind *kind;
    void *state;
} HostAttachment;

#define PASS_ON(data, hook, ...)         \
    const HostAttachment *host = (data); \
    if (host->kind->hook)                \
    host->kind->hook(__VA_ARGS__)

static void on_replaced(void *data, Op *op, Op *replacement)
{
    PASS_ON(data, replaced, host->state, (RrcOp *)op, (RrcOp *)replacement);
}

static void on_erased(void *data, Op *op)
{
    PASS_ON(data, erased, host->state, (RrcOp *)op);
}

static void on_attempt_begins(void *data)
{
    PASS_ON(data, attempt_begins, host->state);
}

static void on_copied(void *data, Op *original, Op *copy)
{
    PASS_ON(data, copied, host->state, (RrcOp *)original, (RrcOp *)copy);
}

static void on_attempt_ends(void *data, bool is_kept)
{
    PASS_ON(data, attempt_ends, host->state, is_kept);
}

static void on_destroy(void *data)
{
    PASS_ON(data, destroy, host->state);
    free(data);
}

static const StateKind *inner_kind(RrcInterpreter *interpreter, const RrcStateKind *kind)
{
    Context *context = interp_context((Interp *)interpreter);
    Map *kinds = &host_of(context)->state_kinds;
    if (!map_has(kinds, kind)) {
        StateKind inner = {keep(context, kind->name ? kind->name : "host"),
                           on_replaced,
                           on_erased,
                           on_attempt_begins,
                           on_copied,
                           on_attempt_ends,
                           on_destroy};
        map_put(kinds, kind, arena_copy(context_arena(context), &inner, sizeof inner));
    }
    return map_get(kinds, kind);
}

void rrc_attach_state(RrcInterpreter *interpreter, const RrcStateKind *kind, void *state)
{
    HostAttachment *host = xmalloc(sizeof(HostAttachment));
    *host = (HostAttachment){kind, state};
    interp_attach_state((Interp *)interpreter, inner_kind(interpreter, kind), host);
}

void *rrc_find_state(RrcInterpreter *interpreter, const RrcStateKind *kind)
{
    const HostAttachment *host =
        interp_find_state((Interp *)interpreter, inner_kind(interpreter, kind));
    return host ? host->state : NULL;
}

void *rrc_require_state(RrcInterpreter *interpreter, const RrcOp *self, const RrcStateKind *kind)
{
    const HostAttachment *host = interp_require_state((Interp *)interpreter, (const Op *)self,
                                                      inner_kind(interpreter, kind));
    return host ? host->state : NULL;
}
