/* Where an op came from, and diagnostics that point there. */
#ifndef RRC_IR_LOCATION_H
#define RRC_IR_LOCATION_H

#include "ir/forward.h"
#include "support/diag.h"

/* Nearly every location is a byte offset into a source file, whose line and column are computed on
 * demand. If `source` is 0, `offset` instead indexes the context's location attributes. A zeroed
 * Location is unknown. */
typedef struct Location {
    uint32_t source;
    uint32_t offset;
} Location;

#define UNKNOWN_LOCATION ((Location){0})

static inline Location location_in(const Source *source, uint32_t offset)
{
    return (Location){source->id, offset};
}

static inline bool same_location(Location a, Location b)
{
    return a.source == b.source && a.offset == b.offset;
}

Location location_from_attr(const Attr *attr);
const Attr *location_to_attr(Context *context, Location location);

/* The first file position inside the location, if it has one. */
Place location_place(Context *context, Location location);
Place op_place(const Op *op);

/* An error at a location. */
PRINTF_LIKE(3, 4) Diag *error_at(Context *context, Location location, const char *format, ...);

/* An error at the op that starts "'dialect.name' op ". */
PRINTF_LIKE(2, 3) Diag *op_error(const Op *op, const char *format, ...);

/* For verifiers: both report an error at the op and return false. The second has no prefix. */
PRINTF_LIKE(2, 3) bool op_fail(const Op *op, const char *format, ...);
PRINTF_LIKE(2, 3) bool op_fail_plain(const Op *op, const char *format, ...);

#endif
