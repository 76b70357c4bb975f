/* The hooks that the affine dialect's op definitions refer to. */
#ifndef RRC_DIALECT_AFFINE_HOOKS_H
#define RRC_DIALECT_AFFINE_HOOKS_H

#include "dialect/affine/affine.h"
#include "dialect/arith/constants.h"
#include "dialect/memref/memref.h"
#include "ir/interfaces/loop.h"

typedef VEC(const AffineExpr *) AffineExprVec;

bool affine_parse_application(Parser *parser, OpDraft *draft);
bool affine_parse_delinearize(Parser *parser, OpDraft *draft);
bool affine_parse_linearize(Parser *parser, OpDraft *draft);
bool affine_parse_for(Parser *parser, OpDraft *draft);
bool affine_parse_parallel(Parser *parser, OpDraft *draft);
bool affine_parse_if(Parser *parser, OpDraft *draft);
bool affine_parse_access(Parser *parser, OpDraft *draft);
bool affine_parse_prefetch(Parser *parser, OpDraft *draft);
bool affine_parse_dma(Parser *parser, OpDraft *draft);

void affine_print_application(Printer *printer, const Op *op);
void affine_print_delinearize(Printer *printer, const Op *op);
void affine_print_linearize(Printer *printer, const Op *op);
void affine_print_for(Printer *printer, const Op *op);
void affine_print_parallel(Printer *printer, const Op *op);
void affine_print_if(Printer *printer, const Op *op);
void affine_print_access(Printer *printer, const Op *op);
void affine_print_prefetch(Printer *printer, const Op *op);
void affine_print_dma(Printer *printer, const Op *op);

bool affine_verify_apply(const Op *op);
bool affine_verify_extremum(const Op *op);
bool affine_verify_delinearize(const Op *op);
bool affine_verify_linearize(const Op *op);
bool affine_verify_for(const Op *op);
bool affine_verify_parallel(const Op *op);
bool affine_verify_if(const Op *op);
bool affine_verify_yield(const Op *op);
bool affine_verify_access(const Op *op);
bool affine_verify_prefetch(const Op *op);
bool affine_verify_dma(const Op *op);

FoldHook affine_fold_map;
FoldHook affine_fold_delinearize;
FoldHook affine_fold_linearize;
FoldHook affine_fold_for;
FoldHook affine_fold_load;

bool affine_normalize_extremum(Rewriter *rw, Op *op);
bool affine_normalize_basis(Rewriter *rw, Op *op);
bool affine_normalize_for(Rewriter *rw, Op *op);
bool affine_normalize_parallel(Rewriter *rw, Op *op);
bool affine_normalize_if(Rewriter *rw, Op *op);

size_t affine_parallel_rank(const Op *loop);
LoopDimension affine_dimension(const Op *loop, size_t index);
CarriedPositions affine_for_carried(const Op *loop);
FlowTargetsHook affine_if_targets;
ElementAccess affine_describe_access(const Op *op);

extern const Pattern affine_patterns[];
extern const Pattern affine_index_patterns[];
extern const Pattern affine_flow_patterns[];

/* ---- Syntax ---- */

/* `(%i, %j)[%n]`, appended to the draft's operands. */
MUST_USE bool parse_map_operands(Parser *parser, OpDraft *draft, size_t *dims, size_t *symbols);
void print_map_operands(Printer *printer, AppliedMap applied);
/* Appends the map's operands to those of the op, and the map as the attribute `name`. */
MUST_USE bool resolve_map(OpDraft *draft, const char *name, MapDraft map);

/* ---- The parts of ops ---- */

static inline size_t input_count(AffineMap map)
{
    return (size_t)map.dim_count + map.symbol_count;
}

/* The lower or the upper bounds of all dimensions of a loop, as one map. */
AppliedMap loop_bounds_map(const Op *loop, bool is_upper);
/* The attributes with the maps of a DMA op's buffers, in order. The list ends with NULL. */
const char *const *dma_map_names(const OpDef *def);
bool linearize_is_disjoint(const Op *op);

/* ---- Dimensions and symbols ---- */

typedef enum Standing {
    STANDS_AS_NEITHER,
    STANDS_AS_DIM,    /* An affine function of the counters of affine loops, and of symbols. */
    STANDS_AS_SYMBOL, /* The same throughout one run of its function. It may be a dimension too. */
    STANDS_UNKNOWN,   /* Its definition is too long to follow. */
} Standing;

Standing standing_of(const Value *value);
/* Whether an affine loop of the same function holds the block. */
bool is_in_affine_loop(const Block *block);
/* Whether the map would still be affine if its symbols that stand as dimensions became such. */
bool can_demote_symbols(AppliedMap applied);

/* ---- Simplifying ---- */

enum {
    /* A limit that keeps the work for one op constant. A wider map is just less simplified. */
    MAX_MAP_WIDTH = 128,
};

static inline bool map_is_too_wide(AffineMap map)
{
    return MAX(input_count(map), map.results.count) > MAX_MAP_WIDTH;
}

/* The part of affine_compose() that only reorders, merges and drops operands. */
AffineMap affine_tidy_operands(Context *context, AffineMap map, ValueVec *values);
/* These use the constant bounds of the affine.for ops whose counters are operands. The first
 * simplifies divisions. The second drops results that repeat, or that cannot be the extremum. */
AffineMap simplify_by_bounds(Context *context, AppliedMap applied);
AffineMap prune_extremum(Context *context, AppliedMap applied, bool is_max);

/* What an op of `def` would yield, if the map alone decides that: a constant or an operand. */
MUST_USE bool affine_map_result(const OpDef *def, AffineMap map, Values operands, Mixed *result);

/* Of a linearization or the reverse. The first has one size for each digit, and may start with
 * NO_BOUND. The second lacks the first digit's, which no computation needs. */
MixedList padded_basis(const Op *op);
MixedList inner_basis(const Op *op);

/* Writes the coefficients of the dimensions and the symbols, and then the constant. Fails unless
 * the expression is their plain sum. */
MUST_USE bool affine_coefficients(const AffineExpr *expr, AffineMap map, int64_t *coefficients);

/* The dimension or the symbol that stands for one operand. */
const AffineExpr *affine_variable(Context *context, AffineMap map, size_t operand);
/* The reverse: which operand a dimension or a symbol stands for. */
static inline size_t affine_operand_of(const AffineExpr *variable, size_t dim_count)
{
    return (size_t)variable->value + (variable->kind == AFFINE_SYMBOL ? dim_count : 0);
}

/* The expression, renumbered to follow `dims` dimensions and `symbols` symbols. */
const AffineExpr *affine_shift(const AffineExpr *expr, size_t dims, size_t symbols);

/* An affine map's operands while it is being rebuilt. */
typedef struct MapOperands {
    ValueVec dims, symbols;
} MapOperands;

/* Appends the operands of another map. */
void map_operands_append(MapOperands *operands, AffineMap map, Values values);
/* Frees `operands`, after replacing the contents of `values` by them. */
AffineMap map_operands_finish(MapOperands *operands, AffineExprList results, ValueVec *values);

#endif
