#include "transform/passes.h"

#include "ir/function.h"
#include "ir/symbols.h"
#include "transform/interpreter/dialect.h"
#include "transform/interpreter/interpreter.h"
#include "transform/interpreter/library.h"

/* ---- --transform-interpreter ---- */

static Op *find_tagged_root(Op *root, const char *tag)
{
    if (!tag || tag[0] == '\0')
        return root;
    const Attr *wanted = attr_string(op_context(root), str(tag));
    Op *found = NULL;
    FOR_EACH_OP_POSTORDER (op, root) {
        if (op_attr(op, TARGET_TAG) != wanted)
            continue;
        if (found) {
            Diag *error = error_at(op_context(op), op->location,
                                   "repeated operation with the target tag '%s'", tag);
            diag_note(error, op_place(found), "previously seen operation");
            return NULL;
        }
        found = op;
    }
    if (!found)
        op_fail_plain(root, "could not find the operation with " TARGET_TAG "=\"%s\" attribute",
                      tag);
    return found;
}

static bool bind_integers(Arena *arena, Context *context, Str text, Binding *binding)
{
    EntityVec params = {0};
    do {
        Str digits = str_split(&text, ';');
        int64_t value;
        if (!str_to_int(digits, &value)) {
            error_at(context, UNKNOWN_LOCATION, "couldn't parse integer pass argument %.*s",
                     STR_ARG(digits));
            return false;
        }
        vec_push_in(arena, &params, (Entity){.param = attr_i64(context, value)});
    } while (text.length != 0);
    *binding = (Binding){HANDLE_PARAMS, LIST_OF(EntityList, params)};
    return true;
}

/* `name` stands for the ops of that name, `^name` for their results, and `#1;2` for integers. */
static bool bind_trailing(Arena *arena, const Op *payload, Str text, Binding *binding)
{
    if (str_starts_with(text, "#"))
        return bind_integers(arena, op_context(payload), str_drop(text, 1), binding);
    bool wants_values = str_starts_with(text, "^");
    EntityVec entities = {0};
    FOR_EACH_OP_POSTORDER (op, payload) {
        if (!str_is(str_drop(text, wants_values), op_name(op)))
            continue;
        for (size_t i = 0; wants_values && i < op->result_count; i++)
            vec_push_in(arena, &entities, (Entity){.value = op_result(op, i)});
        if (!wants_values)
            vec_push_in(arena, &entities, (Entity){.op = op});
    }
    *binding = (Binding){wants_values ? HANDLE_VALUES : HANDLE_OPS, LIST_OF(EntityList, entities)};
    return true;
}

static bool run_interpreter(PassRun *pass)
{
    ScheduleRun run = {
        .payload = find_tagged_root(pass->root, pass_text(pass, "debug-payload-root-tag")),
        .library = schedule_settings(pass->context)->library,
        .skip_expensive_checks = pass_flag(pass, "disable-expensive-checks"),
        .listener = pass->rw->listener,
    };
    if (!run.payload)
        return false;
    run.entry = find_entry_point(pass->root, run.library, pass_text(pass, "entry-point"));

    Arena arena = {0};
    AttrList trailing = pass_list(pass, "debug-bind-trailing-args");
    Binding *bindings = ARENA_ARRAY(&arena, Binding, trailing.count);
    bool succeeded = run.entry != NULL;
    for (size_t i = 0; i < trailing.count && succeeded; i++)
        succeeded = bind_trailing(&arena, run.payload, trailing.items[i]->text, &bindings[i]);
    run.bindings = bindings;
    run.binding_count = trailing.count;
    succeeded = succeeded && schedule_apply(&run);
    arena_free(&arena);
    return succeeded;
}

static const Pass interpreter_pass = {
    "transform-interpreter",
    "Applies a named sequence to the IR. The schedule itself stays.",
    .title = "InterpreterPass",
    .options =
        (const PassOption[]){
            {"entry-point", OPTION_TEXT, DEFAULT_ENTRY_POINT, "The named sequence to run."},
            {"debug-payload-root-tag", OPTION_TEXT, NULL,
             "Takes the op with this `transform.target_tag` as the payload."},
            {"debug-bind-trailing-args", OPTION_LIST, NULL,
             "Binds further arguments: to ops by `name`, their results by `^name`, or `#1;2`."},
            {"disable-expensive-checks", OPTION_FLAG, NULL,
             "Reports a stale handle only if it was consumed or its payload is gone."},
            {0},
        },
    .run = run_interpreter,
};

/* ---- --transform-preload-library ---- */

static bool run_preload(PassRun *pass)
{
    ScheduleSettings *settings = schedule_settings(pass->context);
    AttrList paths = pass_list(pass, "transform-library-paths");
    if (!settings->library && paths.count != 0)
        settings->library = library_create(pass->context);
    for (size_t i = 0; i < paths.count; i++)
        if (!library_load(settings->library, paths.items[i]->text.data))
            return false;
    return true;
}

static const Pass preload_pass = {
    "transform-preload-library",
    "Loads named sequences for later runs of the interpreter.",
    .title = "PreloadLibraryPass",
    .options =
        (const PassOption[]){
            {"transform-library-paths", OPTION_LIST, NULL, "Files, and folders of `.mlir` files."},
            {0},
        },
    .run = run_preload,
};

/* ---- --transform-infer-effects ---- */

static bool run_infer_effects(PassRun *pass)
{
    SymbolTables tables = {0};
    const Attr *unit = attr_unit(pass->context);
    FOR_EACH_OP_POSTORDER (op, pass->root) {
        if (!op_is(op, TRANSFORM_NAMED_SEQUENCE) || function_is_declaration(op))
            continue;
        Values arguments = block_arguments(op_body(op, 0));
        for (size_t i = 0; i < arguments.count; i++) {
            bool is_consumed = argument_is_consumed(values_at(arguments, i), &tables);
            function_set_argument_attr(pass->rw, op, i, ARGUMENT_CONSUMED,
                                       is_consumed ? unit : NULL);
            function_set_argument_attr(pass->rw, op, i, ARGUMENT_READONLY,
                                       is_consumed ? NULL : unit);
        }
    }
    symbol_tables_free(&tables);
    return true;
}

static const Pass infer_effects_pass = {
    "transform-infer-effects",
    "Marks each argument of a named sequence as consumed or as read-only.",
    .run = run_infer_effects,
};

/* ---- --transform-dialect-check-uses ---- */

/* Whether `first` can have run by the time that `second` does. */
static bool may_precede(const Op *first, const Op *second)
{
    for (const Op *op = second; op; op = op_parent(op)) {
        const Op *sibling = op->block ? op_ancestor_in(first, op->block) : NULL;
        if (sibling)
            return sibling != op && op_is_before(sibling, op);
    }
    return false;
}

static void check_operand(const Op *user, size_t operand, const Map *consumers)
{
    const Value *handle = op_operand(user, operand);
    const OpVec *earlier = map_get(consumers, handle);
    Diag *warning = NULL;
    for (size_t i = 0; earlier && i < earlier->count; i++) {
        if (!may_precede(earlier->items[i], user))
            continue;
        if (!warning) {
            warning = diag_warning(context_sink(op_context(user)), op_place(user),
                                   "operand #%zu may be used after free", operand);
            diag_note(warning, value_place(handle), "allocated here");
        }
        diag_note(warning, op_place(earlier->items[i]), "freed here");
    }
}

static bool run_check_uses(PassRun *pass)
{
    SymbolTables tables = {0};
    Arena arena = {0};
    Map consumers = {0};
    FOR_EACH_OP_POSTORDER (op, pass->root) {
        for (size_t i = 0; i < op->operand_count; i++) {
            const Value *handle = op_operand(op, i);
            if (handle_kind(handle->type) == HANDLE_NONE)
                continue;
            check_operand(op, i, &consumers);
            if (!transform_consumes(op, i, &tables))
                continue;
            if (!map_has(&consumers, handle))
                map_put(&consumers, handle, ARENA_NEW(&arena, OpVec));
            OpVec *list = map_get(&consumers, handle);
            vec_push_in(&arena, list, op);
        }
    }
    map_free(&consumers);
    arena_free(&arena);
    symbol_tables_free(&tables);
    return true;
}

static const Pass check_uses_pass = {
    "transform-dialect-check-uses",
    "Warns of each use of a handle after an op that consumes it.",
    .run = run_check_uses,
};

/* ---- Erasing ---- */

static bool run_erase(PassRun *pass)
{
    erase_schedules(pass->root);
    return true;
}

static const Pass erase_pass = {
    "transform-erase-schedule",
    "Erases every transform op, and leaves the payload.",
    .run = run_erase,
};

static const Pass test_erase_pass = {
    "test-transform-dialect-erase-schedule",
    "MLIR's name for transform-erase-schedule.",
    .run = run_erase,
};

const Pass *const transform_passes[] = {
    &interpreter_pass, &preload_pass, &infer_effects_pass, &check_uses_pass, &erase_pass,
    &test_erase_pass,  NULL,
};
