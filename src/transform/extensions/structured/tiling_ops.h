/* What the ops that tile and fuse share. */
#ifndef RRC_TRANSFORM_EXTENSIONS_STRUCTURED_TILING_OPS_H
#define RRC_TRANSFORM_EXTENSIONS_STRUCTURED_TILING_OPS_H

#include "rewrites/linalg/tiling/tiling.h"
#include "transform/extensions/structured/sizes.h"
#include "transform/extensions/structured/structured.h"

/* The first fields of the Dialect of an extension that names constraints of scf or linalg. */
#define TILING_EXTENSION \
    .name = "transform", .is_extension = true, .dependencies = tiling_dependencies

extern const Dialect *const tiling_dependencies[];

/* The `extents` of TilingOptions, which last as long as the schedule runs. */
Map *tiled_extents(Interp *interp);
/* Adds the op for a tile to result 0, and each loop to one of the results after it. */
void add_tiled_loops(Interp *interp, const Op *self, TiledLoops tiled);

/* `keyword [4, %size]`. An op may have two such clauses, in either order. */
typedef struct SizeClause {
    const char *keyword, *statics, *dynamics;
    const char *packed; /* The operand in `keyword *(%sizes)`; NULL if there is no such form. */
} SizeClause;

/* `%target` and the clauses. Appends the operands, and sets the segments. */
MUST_USE bool parse_size_clauses(Parser *parser, OpDraft *draft, const SizeClause clauses[2],
                                 OperandNames *operands);
void print_size_clauses(Printer *printer, const Op *op, const SizeClause clauses[2]);
/* Checks that the list has an operand for each size that is no constant. */
bool verify_size_clause(const Op *op, SizeClause clause);
Outcome resolve_size_clause(Interp *interp, const Op *self, SizeClause clause, MixedList *sizes);
/* How many of the sizes are not the constant 0. */
size_t count_tiled_loops(IntList sizes);

#endif
