/* The vector dialect: moving vectors of any rank to and from memory, rearranging their lanes,
 * reducing them and masking them. Lane-by-lane arithmetic is that of the arith and math dialects.
 */
#ifndef RRC_DIALECT_VECTOR_VECTOR_H
#define RRC_DIALECT_VECTOR_VECTOR_H

#include "dialect/vector/shapes.h"
#include "ir/mixed.h"

extern const Dialect vector_dialect;

#define OP DECLARE_OP
#include "dialect/vector/ops.def"
#undef OP

enum {
    POISON_LANE = -1, /* The position, or the entry of a shuffle's mask, that gives poison. */
    MAX_VECTOR_LANES = 1 << 20, /* Of a vector that is taken apart, lane by lane or row by row. */
};

/* ---- Arithmetic ---- */

/* The attribute `kind` of the ops that reduce or accumulate. */
typedef enum CombiningKind {
    COMBINE_ADD,
    COMBINE_MUL,
    COMBINE_MINUI,
    COMBINE_MINSI,
    COMBINE_MINNUMF,
    COMBINE_MAXUI,
    COMBINE_MAXSI,
    COMBINE_MAXNUMF,
    COMBINE_AND,
    COMBINE_OR,
    COMBINE_XOR,
    COMBINE_MINIMUMF,
    COMBINE_MAXIMUMF,
} CombiningKind;

extern const AttrDef vector_kind_attr;

/* The arith op that combines two values of `type` in that way, or NULL; and the reverse. */
const OpDef *combining_op(CombiningKind kind, const Type *type);
MUST_USE bool combining_kind_of(const OpDef *def, CombiningKind *kind);

CombiningKind op_combining_kind(const Op *op);
/* `a` and `b` combined by the arith op for `kind`. */
Value *build_combination(Rewriter *rw, CombiningKind kind, Value *a, Value *b, unsigned fastmath);

/* `start` may be NULL. */
Value *build_reduction(Rewriter *rw, CombiningKind kind, Value *vector, Value *start,
                       unsigned fastmath);
/* The dimensions that a vector.multi_reduction reduces, one bit each. */
uint64_t reduced_dimensions(const Op *multi_reduction);
Value *build_multi_reduction(Rewriter *rw, CombiningKind kind, Value *vector, Value *start,
                             uint64_t reduced);
/* `rhs` may be a scalar, and `acc` NULL. */
Value *build_outerproduct(Rewriter *rw, CombiningKind kind, Value *lhs, Value *rhs, Value *acc);

/* The three operands of a vector.contract, in order. */
typedef enum ContractionOperand {
    CONTRACTION_LHS,
    CONTRACTION_RHS,
    CONTRACTION_ACC,
} ContractionOperand;

/* The iterator that runs along each dimension of an operand. */
Dims contraction_iterators(const Op *contract, ContractionOperand operand);
/* How far each iterator runs, as a shape. */
Dims contraction_bounds(const Op *contract);
bool contraction_reduces(const Op *contract, size_t iterator);

/* The parts of a vector.contract. A ContractionOperand indexes the arrays. */
typedef struct Contract {
    Value *operands[3];
    Dims iterators[3];
    size_t iterator_count;
    uint64_t reductions; /* One bit for each iterator. */
    CombiningKind kind;
    Value *mask; /* That of the vector.mask around it, or NULL. */
} Contract;

Contract op_contract(const Op *op);
Value *build_contract(Rewriter *rw, const Contract *contract);
/* Removes an iterator, and renumbers the others. The operands and the mask stay as they are. */
void contract_drop_iterator(Contract *contract, size_t iterator);

/* ---- Moving lanes ---- */

/* The position of a vector.extract or vector.insert. The context owns the list. */
MixedList vector_position(const Op *op);
/* The `offsets`, `sizes` or `strides` of a strided slice. */
Dims slice_numbers(const Op *op, const char *name);
void set_slice_numbers(Rewriter *rw, Op *slice, const char *name, IntList numbers);
/* Its offsets, with one for each dimension of the larger vector. */
Dims slice_offsets(const Op *op);

Value *build_broadcast(Rewriter *rw, const Type *type, Value *source);
Value *build_extract(Rewriter *rw, Value *vector, MixedList position);
Value *build_insert(Rewriter *rw, Value *value, Value *vector, MixedList position);
Value *build_extract_at(Rewriter *rw, Value *vector, IntList position);
Value *build_insert_at(Rewriter *rw, Value *value, Value *vector, IntList position);
/* The lists may leave out the last dimensions, which are then taken whole. */
Value *build_extract_strided(Rewriter *rw, Value *vector, IntList offsets, IntList sizes);
Value *build_insert_strided(Rewriter *rw, Value *value, Value *vector, IntList offsets);
Value *build_from_elements(Rewriter *rw, const Type *type, Values elements);
Op *build_to_elements(Rewriter *rw, Value *vector);
/* `mask` numbers the rows of both vectors end to end. */
Value *build_shuffle(Rewriter *rw, Value *first, Value *second, IntList mask);
Value *build_transpose(Rewriter *rw, Value *vector, IntList permutation);
Value *build_shape_cast(Rewriter *rw, const Type *type, Value *vector);

/* ---- Masks ---- */

Value *build_constant_mask(Rewriter *rw, const Type *type, IntList sizes);
/* Whether every lane of a mask is known to have that value. */
bool mask_is_all(const Value *mask, bool value);

/* Whether a vector.mask may hold the op. */
bool op_is_maskable(const Op *op);
/* The type of the mask that a maskable op takes. */
const Type *expected_mask_type(const Op *op);
/* The vector.mask that holds the op, and its mask; NULL if there is none. The body of a vector.mask
 * has room for just that op, so a rewrite of it builds before the vector.mask and replaces that. */
Op *masking_op(const Op *op);
Value *enclosing_mask(const Op *op);
/* The op that a vector.mask holds; NULL if it only yields. */
Op *masked_op(const Op *mask);
/* The pattern that removes a vector.mask which holds no op. */
bool drop_empty_mask(Rewriter *rw, Op *op);
/* Moves a maskable op into a new vector.mask, whose results take over its uses. `passthru` may be
 * NULL. */
Op *wrap_in_mask(Rewriter *rw, Op *op, Value *mask, Value *passthru);
/* The same for the result of an op that was just built. A NULL `mask` leaves it as it is. */
Value *masked_by(Rewriter *rw, Value *mask, Value *result);

/* ---- Memory ---- */

Value *build_vector_load(Rewriter *rw, const Type *type, Value *memref, Values indices);
Op *build_vector_store(Rewriter *rw, Value *vector, Value *memref, Values indices);
/* A masked, expanding or compressing access. `lanes` is what it stores, or what it yields in the
 * masked-off lanes. */
Op *build_masked_access(Rewriter *rw, const OpDef *def, Value *memref, Values indices, Value *mask,
                        Value *lanes);
/* The same for a gather or a scatter. */
Op *build_indexed_access(Rewriter *rw, const OpDef *def, Value *base, Values offsets,
                         Value *distances, Value *mask, Value *lanes);

/* The `lanes` of any of those ops. */
static inline Value *accessed_lanes(const Op *op)
{
    return op_operand(op, op->operand_count - 1);
}

/* The parts of a vector.transfer_read or a vector.transfer_write. */
typedef struct Transfer {
    Value *base; /* A memref or a tensor. */
    Values indices;
    const Type *vector;
    Value *value;   /* What it writes; NULL in a read. */
    Value *padding; /* NULL in a write. */
    Value *mask;    /* Its own operand, not that of a vector.mask. May be NULL. */
    /* From the dimensions of the base to those of the vector. If the base holds vectors, their
     * dimensions come last and have no result in the map. */
    const Attr *map;
    uint64_t in_bounds; /* One bit for each result of the map. */
} Transfer;

bool op_is_transfer(const Op *op);
/* `indices` views the op's operands. */
Transfer op_transfer(const Op *op);
/* Builds a write if there is a `value`, and otherwise a read. It fills in a NULL `map` with the
 * default, and a write's `vector`. */
Op *build_transfer(Rewriter *rw, Transfer transfer);

/* How many results the map has. */
size_t transfer_rank(const Transfer *transfer);
/* The dimension of the base along which this one of the vector lies; -1 if it is broadcast. */
int64_t transfer_base_dimension(const Transfer *transfer, size_t dimension);
/* Whether the vector lies along the last dimensions of the base, in order. */
bool transfer_is_minor_identity(const Transfer *transfer);
/* Whether every dimension is declared to be in bounds. */
bool transfer_is_in_bounds(const Transfer *transfer);
/* The map of a transfer that names none; NULL if the ranks allow none. */
const Attr *default_transfer_map(const Type *base, const Type *vector);
/* The mask has the dimensions that are not broadcast, in the order of the base's. */
const Type *transfer_mask_type(const Type *vector, AffineMap map);
/* For each dimension of that mask, the dimension of the vector. */
Dims transfer_mask_dimensions(AffineMap map);
const Attr *in_bounds_attr(Context *context, size_t rank, uint64_t in_bounds);

/* ---- vector.print ---- */

typedef enum Punctuation {
    PUNCTUATION_NONE,
    PUNCTUATION_NEWLINE,
    PUNCTUATION_COMMA,
    PUNCTUATION_OPEN,
    PUNCTUATION_CLOSE,
} Punctuation;

/* `value` may be NULL. */
Op *build_print(Rewriter *rw, Value *value, Punctuation punctuation);

#endif
