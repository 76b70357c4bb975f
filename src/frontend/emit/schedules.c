/* `transform [{ .. }];` items, which become named sequences in the program's module. */
#include "frontend/emit/emitter.h"
#include "ir/builtin.h"
#include "ir/parser.h"
#include "ir/verifier.h"
#include "transform/interpreter/dialect.h"
#include "transform/interpreter/types.h"

static Op *build_sequence(Rewriter *rw, const char *name, const Type *handle)
{
    Context *context = rw->context;
    const Attr *read_only =
        attr_dictionary(context, ATTRS({"transform.readonly", attr_unit(context)}));
    return build_op(rw, TRANSFORM_NAMED_SEQUENCE,
                    .attrs = ATTRS({"sym_name", attr_string(context, str(name))},
                                   {"function_type",
                                    attr_type(type_function(context, TYPES(handle), NO_TYPES))},
                                   {"arg_attrs", attr_array(context, ATTR_LIST(read_only))}));
}

static bool is_inside(Place place, Site body)
{
    Place first = site_place(body);
    Place last = site_place((Site){body.source, body.end - 1, body.end});
    return place.source == body.source &&
           (place.line > first.line || (place.line == first.line && place.column > first.column)) &&
           place.line <= last.line;
}

/* Joins MLIR's messages into one, at the first place among them that is inside the body. */
static void report_invalid(Session *session, DiagSink *found, Site body)
{
    Diag *diag = site_error(session, (Site){body.source, body.start - 1, body.end + 1},
                            "invalid inline transform: ");
    bool is_placed = false;
    for (size_t i = 0; i < found->diags.count; i++) {
        Diag *cause = found->diags.items[i];
        text_format(&diag->message, i > 0 ? "; %s" : "%s", text_string(&cause->message));
        if (!is_placed && is_inside(cause->place, body)) {
            diag->place = cause->place;
            diag->place.length = 0;
            is_placed = true;
        }
        for (size_t j = 0; j < cause->notes.count; j++)
            diag_note(diag, cause->notes.items[j]->place, "%s",
                      text_string(&cause->notes.items[j]->message));
    }
}

/* The body is checked in a module of its own, so that it can refer to nothing else. */
static void emit_schedule(Emitter *emitter, Site body, const char *name, const Type *handle)
{
    Context *context = emitter->context;
    Rewriter rw = {.context = context, .location = location_in(body.source, body.start)};
    Op *alone = module_create(context, rw.location);
    rewriter_set_attr(&rw, alone, WITH_NAMED_SEQUENCE, attr_unit(context));
    rewriter_at_end(&rw, op_body(alone, 0));
    Op *sequence = build_sequence(&rw, name, handle);
    Argument target = {.name = {.name = str("%target"), .location = rw.location}, .type = handle};

    DiagSink found = {0};
    DiagSink *sink = context_redirect_sink(context, &found);
    bool is_valid = parse_embedded_region(sequence, 0, body.source, body.start, body.end,
                                          (Arguments){&target, 1, 1}) &&
                    verify(alone);
    context_redirect_sink(context, sink);
    if (is_valid) {
        diag_sink_move(&found, sink);
        rewriter_at_end(&rw, op_body(emitter->module, 0));
        rewriter_move(&rw, sequence);
    } else {
        report_invalid(&emitter->program->session, &found, body);
    }
    diag_sink_clear(&found);
}

/* Hands the anchored functions to each schedule in turn. */
static void emit_entry(Emitter *emitter, ItemVec schedules, NameVec names, const Type *handle)
{
    Context *context = emitter->context;
    Rewriter *rw = &emitter->rw;
    rewriter_at_end(rw, op_body(emitter->module, 0));
    rw->location = location_in(schedules.items[0]->site.source, schedules.items[0]->site.start);
    Op *entry = build_sequence(rw, INLINE_TRANSFORM_ENTRY, handle);
    Block *body = build_block(rw, op_region(entry, 0), NULL, TYPES(handle));
    const OpDef *match = op_info_find(context, str("transform.structured.match"))->def;
    Op *anchors = build_op(
        rw, match, .operands = block_arguments(body), .results = TYPES(handle),
        .attrs =
            ATTRS({"ops", attr_array(context, ATTR_LIST(attr_string(context, str("func.func"))))},
                  {"op_attrs",
                   attr_dictionary(context, ATTRS({TRANSFORM_ANCHOR_ATTR, attr_unit(context)}))}));
    for (size_t i = 0; i < names.count; i++) {
        rw->location = location_in(schedules.items[i]->site.source, schedules.items[i]->site.start);
        build_op(rw, TRANSFORM_INCLUDE, .operands = op_results(anchors),
                 .attrs =
                     ATTRS({"target", attr_symbol(context, str(names.items[i]))},
                           {"failure_propagation_mode", attr_i32(context, FAILURES_PROPAGATE)}));
    }
    build_op(rw, TRANSFORM_YIELD, .operands = NO_VALUES);
    rewriter_set_attr(rw, emitter->module, WITH_NAMED_SEQUENCE, attr_unit(context));
    rewriter_set_attr(rw, emitter->module, INLINE_TRANSFORM_ATTR, attr_unit(context));
}

static void warn_if_no_anchor(Emitter *emitter, Site body)
{
    FOR_EACH_OP (op, op_body(emitter->module, 0)) {
        if (op_has_attr(op, TRANSFORM_ANCHOR_ATTR))
            return;
    }
    Diag *warning =
        diag_warning(context_sink(emitter->context),
                     site_place((Site){body.source, body.start - 1, body.start + 1}),
                     "this schedule has no function to work on, so `%%target` is empty");
    diag_note(
        warning, (Place){0},
        "write `#[transform_anchor]` above a function that is `pub`, or that the program calls");
}

void emit_inline_schedules(Emitter *emitter)
{
    Program *program = emitter->program;
    ItemVec schedules = {0};
    NameVec names = {0};
    for (size_t i = 0; i < program->items.count; i++) {
        if (program->items.items[i]->kind != ITEM_TRANSFORM)
            continue;
        PROGRAM_PUSH(program, &names,
                     arena_format(emitter->arena, "__reussir_inline_%zu", schedules.count));
        PROGRAM_PUSH(program, &schedules, program->items.items[i]);
    }
    if (schedules.count == 0)
        return;
    const Type *handle = parse_type_text(emitter->context, str("!transform.any_op"));
    for (size_t i = 0; i < schedules.count; i++)
        emit_schedule(emitter, schedules.items[i]->site, names.items[i], handle);
    emit_entry(emitter, schedules, names, handle);
    warn_if_no_anchor(emitter, schedules.items[0]->site);
}
