#include "ir/context_state.h"
#include "ir/op.h"

Location location_from_attr(const Attr *attr)
{
    assert(attr_is_location(attr));
    if (attr->kind == ATTR_LOC_UNKNOWN)
        return UNKNOWN_LOCATION;
    Context *context = attr->context;
    if (!map_has(&context->location_numbers, attr)) {
        vec_push(&context->locations, attr);
        map_put_int(&context->location_numbers, attr, (int64_t)context->locations.count);
    }
    return (Location){.offset = (uint32_t)map_get_int(&context->location_numbers, attr)};
}

const Attr *location_to_attr(Context *context, Location location)
{
    if (location.source == 0 && location.offset == 0)
        return attr_intern(context, (Attr){.kind = ATTR_LOC_UNKNOWN});
    if (location.source == 0)
        return context->locations.items[location.offset - 1];
    Place place = location_place(context, location);
    return attr_intern(context,
                       (Attr){.kind = ATTR_LOC_FILE,
                              .text = str(place.file),
                              .ints = INTS(place.line, place.column, place.line, place.column)});
}

/* A written location names a file. It gets an excerpt only if that file is one of our inputs. */
static Place file_place(const Attr *file)
{
    Place place = {.file = file->text.data,
                   .line = (uint32_t)file->ints.items[0],
                   .column = (uint32_t)file->ints.items[1]};
    for (size_t i = 0; i < file->context->sources.count && !place.source; i++) {
        Source *source = file->context->sources.items[i];
        if (str_is(file->text, source->name))
            place.source = source;
    }
    return place;
}

/* `seen` keeps a location that aliases share many times from being searched as often. */
static Place first_place(const Attr *location, Map *seen)
{
    if (location->kind == ATTR_LOC_FILE)
        return file_place(location);
    Place place = {0};
    if (!map_add(seen, location))
        return place;
    for (size_t i = 0; i < location->elements.count && !place.file; i++)
        place = first_place(location->elements.items[i], seen);
    return place;
}

Place location_place(Context *context, Location location)
{
    if (location.source != 0)
        return source_place(context_source(context, location.source), location.offset, 0);
    Map seen = {0};
    Place place = first_place(location_to_attr(context, location), &seen);
    map_free(&seen);
    return place;
}

Place op_place(const Op *op)
{
    return location_place(op_context(op), op->location);
}

Diag *error_at(Context *context, Location location, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    Diag *diag = diag_report(context->sink, SEVERITY_ERROR, location_place(context, location),
                             format, arguments);
    va_end(arguments);
    return diag;
}

PRINTF_LIKE(2, 0) static Diag *report_op(const Op *op, const char *format, va_list arguments)
{
    Diag *diag = error_at(op_context(op), op->location, "'%s' op ", op_name(op));
    text_format_list(&diag->message, format, arguments);
    return diag;
}

Diag *op_error(const Op *op, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    Diag *diag = report_op(op, format, arguments);
    va_end(arguments);
    return diag;
}

bool op_fail(const Op *op, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report_op(op, format, arguments);
    va_end(arguments);
    return false;
}

bool op_fail_plain(const Op *op, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    diag_report(op_context(op)->sink, SEVERITY_ERROR, op_place(op), format, arguments);
    va_end(arguments);
    return false;
}
