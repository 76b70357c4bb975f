/* The memref dialect: buffers, their elements, and views of them. */
#ifndef RRC_DIALECT_MEMREF_MEMREF_H
#define RRC_DIALECT_MEMREF_MEMREF_H

#include "ir/interfaces/memory_access.h"
#include "ir/interfaces/view.h"
#include "ir/reshape.h"
#include "ir/slice.h"

extern const Dialect memref_dialect;

#define OP DECLARE_OP
#include "dialect/memref/ops.def"
#undef OP

/* The attribute `kind` of memref.atomic_rmw. */
typedef enum AtomicKind {
    ATOMIC_ADDF,
    ATOMIC_ADDI,
    ATOMIC_ANDI,
    ATOMIC_ASSIGN,
    ATOMIC_MAXIMUMF,
    ATOMIC_MAXNUMF,
    ATOMIC_MAXS,
    ATOMIC_MAXU,
    ATOMIC_MINIMUMF,
    ATOMIC_MINNUMF,
    ATOMIC_MINS,
    ATOMIC_MINU,
    ATOMIC_MULF,
    ATOMIC_MULI,
    ATOMIC_ORI,
    ATOMIC_XORI,
} AtomicKind;

extern const EnumDef atomic_kinds;

/* Where a memref's elements lie, counted in elements. Any number may be DYNAMIC. */
typedef struct Layout {
    IntList strides; /* The context owns them. */
    int64_t offset;
} Layout;

/* Fails for an unranked memref, and for a layout map that has no strides. */
MUST_USE bool layout_of(const Type *memref, Layout *layout);
bool memref_is_strided(const Type *type);
/* Whether neighbours along the last dimension of a ranked memref are neighbours in memory. */
bool memref_has_unit_stride(const Type *memref);
/* No layout, or `strided<[1]>`, which MLIR takes for the same. */
bool has_identity_layout(const Type *memref);

/* The same type, with its layout left out if that is the default one, and as strides otherwise. */
const Type *canonical_layout_type(const Type *memref);

/* Whether a memref.cast between the two is valid; and whether it only drops static information. */
bool memref_cast_is_valid(const Type *from, const Type *to);
bool memref_cast_only_forgets(const Type *from, const Type *to);

/* What these ops yield from `source`; NULL if its layout does not allow it. */
const Type *collapsed_type(const Type *source, const Attr *reassociation);
const Type *expanded_type(const Type *source, IntList shape, const Attr *reassociation);
/* Whether the groups are known to have no gaps, rather than just not known to have any. */
bool is_surely_collapsible(const Type *source, const Attr *reassociation);

/* On a memref.distinct_objects of two buffers: they do not even lie in one allocation. */
#define SEPARATE_STORAGE_ATTR "rrc.separate_storage"

/* The attributes of every op that loads or stores. */
#define ACCESS_ATTRS "nontemporal: bool? = false, alignment: alignment?"

/* The attributes of a prefetch, and its syntax after the subscripts. The parser gives the type of
 * the memref. `elided` must name these attributes. */
#define PREFETCH_ATTRS "isWrite: bool, localityHint: locality, isDataCache: bool"
#define PREFETCH_ATTR_NAMES "isWrite localityHint isDataCache"
MUST_USE bool parse_prefetch_hints(Parser *parser, OpDraft *draft, const Type **type);
void print_prefetch_hints(Printer *printer, const Op *op, const char *elided);

/* The `describe` function of an op whose operands are a memref and its subscripts, and of one whose
 * value to store comes before those. A vector that is not the memref's element gives the lanes. */
ElementAccess describe_load(const Op *op);
ElementAccess describe_store(const Op *op);

/* The `normalize` hook of an op that takes any ranked memref: it replaces each operand that is a
 * memref.cast by the cast's source. */
bool memref_skip_casts(Rewriter *rw, Op *op);
/* The same for an op that takes only some: `fits` says whether an operand may have that type. */
typedef bool OperandFits(const Op *op, size_t operand, const Type *type);
bool memref_skip_casts_if(Rewriter *rw, Op *op, OperandFits *fits);

/* `def` is MEMREF_ALLOC or MEMREF_ALLOCA. An alignment of 0 is left out. */
Value *build_allocation(Rewriter *rw, const OpDef *def, const Type *type, Values dynamic_sizes,
                        int64_t alignment);
/* Builds nothing if the value has that type. */
Value *build_memref_cast(Rewriter *rw, Value *memref, const Type *type);
/* Whether a memref.alloca may join the ops in the block, as it may within any function. */
bool block_has_stack(const Block *block);
Op *build_dealloc(Rewriter *rw, Value *memref);
/* Any load or store. `leading` are the operands before its indices. */
Op *build_access(Rewriter *rw, const OpDef *def, Values leading, Values indices, TypeList results);
Value *build_load(Rewriter *rw, Value *memref, Values indices);
Op *build_store(Rewriter *rw, Value *value, Value *memref, Values indices);
/* A hint that the element will be read, and should be kept close. */
Op *build_prefetch(Rewriter *rw, Value *memref, Values indices);
Value *build_dim(Rewriter *rw, Value *memref, size_t dimension);
/* A constant where the type has one, and otherwise a new memref.dim. */
Mixed build_size(Rewriter *rw, Value *memref, size_t dimension);

Value *build_memref_transpose(Rewriter *rw, Value *memref, AffineMap permutation);
/* Of a strided memref. Its results are the buffer, the offset, the sizes and the strides. */
Op *build_strided_metadata(Rewriter *rw, Value *memref);

/* Its results are the base buffer, the offset, the sizes and the strides. */
Op *build_extract_metadata(Rewriter *rw, Value *memref);
const Type *base_buffer_type(const Type *memref);
/* What the type of its operand says about one result of such an op, or DYNAMIC. */
int64_t static_metadata(const Op *extraction, size_t result);

/* A private global. `initial` is dense data, or a unit attribute to leave it uninitialized. */
Op *build_global(Rewriter *rw, const char *name, const Type *type, const Attr *initial,
                 bool is_constant);
Value *build_get_global(Rewriter *rw, const char *name, const Type *type);

/* The dense data of the constant global that the value is, or NULL. */
const Attr *constant_contents(const Value *memref);

/* The type of a subview of a strided memref that keeps all its dimensions, or that drops the unit
 * dimensions which `shape` lacks. The second is NULL if no such choice gives `shape`. */
const Type *subview_type(const Type *source, Slice slice);
const Type *subview_type_with_shape(const Type *source, Slice slice, IntList shape);
Value *build_subview(Rewriter *rw, Value *buffer, Slice slice, IntList shape);
Value *build_memref_collapse(Rewriter *rw, Value *buffer, const Attr *reassociation);
/* Sets dropped[i] for each dimension of a subview's source: whether its result lacks it. */
void subview_dropped_dimensions(const Op *subview, bool *dropped);

#endif
