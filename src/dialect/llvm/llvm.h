/* The llvm dialect: the part of LLVM's instruction set that lowering produces, in MLIR's syntax.
 * It is where every lowering ends and both emitters begin. */
#ifndef RRC_DIALECT_LLVM_LLVM_H
#define RRC_DIALECT_LLVM_LLVM_H

#include "dialect/arith/arith.h"
#include "dialect/llvm/attributes.h"
#include "dialect/llvm/types.h"

extern const Dialect llvm_dialect;

#define OP DECLARE_OP
#include "dialect/llvm/ops.def"
#undef OP

/* `predicate`, `overflowFlags` and `fastmathFlags` hold the values that arith.h names. */
extern const AttrDef llvm_fastmath_attr;
extern const AttrDef llvm_linkage_attr;
extern const AttrDef llvm_convention_attr; /* `CConv`, on llvm.func and llvm.call. */
extern const AttrDef llvm_tail_call_attr;  /* `TailCallKind`, on llvm.call. */

/* These two have LLVM's own numbers. A direct call that states no convention takes its callee's. */
typedef enum CallingConvention {
    CONVENTION_C = 0,
    CONVENTION_FAST = 8,
    CONVENTION_COLD = 9,
    CONVENTION_PRESERVE_MOST = 14,
    CONVENTION_PRESERVE_ALL = 15,
    CONVENTION_TAIL = 18,
} CallingConvention;

typedef enum TailCallKind {
    TAIL_CALL_NONE,
    TAIL_CALL_ALLOWED,   /* `tail`: the callee uses none of the caller's stack memory. */
    TAIL_CALL_REQUIRED,  /* `musttail`: the same, and the call must become a jump. */
    TAIL_CALL_FORBIDDEN, /* `notail` */
} TailCallKind;

typedef enum Linkage {
    LINKAGE_EXTERNAL,
    LINKAGE_PRIVATE,
    LINKAGE_INTERNAL,
    LINKAGE_LINKONCE_ODR,
    LINKAGE_WEAK_ODR,
    LINKAGE_WEAK,
} Linkage;

/* The attribute `bin_op` of llvm.atomicrmw. */
typedef enum AtomicOp {
    RMW_XCHG,
    RMW_ADD,
    RMW_SUB,
    RMW_AND,
    RMW_NAND,
    RMW_OR,
    RMW_XOR,
    RMW_MAX,
    RMW_MIN,
    RMW_UMAX,
    RMW_UMIN,
    RMW_FADD,
    RMW_FSUB,
    RMW_FMAX,
    RMW_FMIN,
} AtomicOp;

/* These two have LLVM's own numbers as well. */
typedef enum AtomicOrdering {
    ORDERING_NOT_ATOMIC = 0,
    ORDERING_UNORDERED = 1,
    ORDERING_MONOTONIC = 2,
    ORDERING_ACQUIRE = 4,
    ORDERING_RELEASE = 5,
    ORDERING_ACQUIRE_RELEASE = 6,
    ORDERING_SEQUENTIAL = 7,
} AtomicOrdering;

typedef enum ObjectVisibility {
    OBJECT_VISIBILITY_DEFAULT,
    OBJECT_VISIBILITY_HIDDEN,
    OBJECT_VISIBILITY_PROTECTED,
} ObjectVisibility;

enum {
    GEP_IN_BOUNDS = 3, /* In `noWrapFlags`. */
    GEP_NO_UNSIGNED_WRAP = 4,
    GEP_DYNAMIC_INDEX = INT32_MIN, /* In `rawConstantIndices`: take the next operand. */
};

/* The `data` of each `llvm.intr.*` definition. The intrinsic's arguments are the op's operands and
 * then its integer attributes, in the definition's order. */
typedef struct Intrinsic {
    /* What it is overloaded on: a digit for an operand's type, `r` for the result's. */
    const char *overloads;
} Intrinsic;

/* ---- Builders. Any other op with one result is build_value(), build_binary() or
 * build_cast(). ---- */

/* With a vector type, these two fill every lane. */
Value *llvm_int(Rewriter *rw, const Type *type, int64_t value);
Value *llvm_float(Rewriter *rw, const Type *type, double value);
Value *llvm_i64(Rewriter *rw, int64_t value);
Value *llvm_constant(Rewriter *rw, const Attr *value);
Value *llvm_zero(Rewriter *rw, const Type *type);
Value *llvm_poison(Rewriter *rw, const Type *type);

/* For offsets and sizes: the ops are marked as not wrapping, and are folded where
 * constants allow. */
Value *llvm_add(Rewriter *rw, Value *lhs, Value *rhs);
Value *llvm_multiply(Rewriter *rw, Value *lhs, Value *rhs);
Value *llvm_icmp(Rewriter *rw, IntPredicate predicate, Value *lhs, Value *rhs);
Value *llvm_fcmp(Rewriter *rw, FloatPredicate predicate, Value *lhs, Value *rhs);
Value *llvm_select(Rewriter *rw, Value *condition, Value *if_true, Value *if_false);
/* Truncates, extends, or does nothing. */
Value *llvm_int_cast(Rewriter *rw, Value *value, const Type *type, bool is_signed);
/* Tells LLVM what a condition most likely is. */
Value *llvm_expect(Rewriter *rw, Value *condition, bool likely);

/* The same value, as a marked llvm.bitcast. The emitters hide from LLVM and Clang how
 * it was computed. */
Value *llvm_opaque(Rewriter *rw, Value *value);
bool llvm_is_opaque(const Op *op);

/* `&base[index]` and `(char *)base + bytes`. Both are marked as staying within the allocation. */
Value *llvm_element_address(Rewriter *rw, const Type *element, Value *base, Value *index);
Value *llvm_byte_address(Rewriter *rw, Value *base, int64_t bytes);
/* An alignment of 0 is the type's own. */
Value *llvm_load(Rewriter *rw, const Type *type, Value *address, int64_t alignment);
Op *llvm_store(Rewriter *rw, Value *value, Value *address, int64_t alignment);
Value *llvm_alloca(Rewriter *rw, const Type *type, Value *count, int64_t alignment);
/* A stack slot for one value, allocated at the start of the function so that a loop does not
 * repeat the allocation. */
Value *llvm_stack_slot(Rewriter *rw, const Type *type, int64_t alignment);
void llvm_memcpy(Rewriter *rw, Value *target, Value *source, Value *bytes);

/* Looks through the llvm.insertvalue ops that made `aggregate`. */
Value *llvm_extract(Rewriter *rw, Value *aggregate, IntList position);
Value *llvm_insert(Rewriter *rw, Value *aggregate, Value *member, IntList position);
/* A struct or array of all of `members`. */
Value *llvm_aggregate(Rewriter *rw, const Type *type, Values members);
Value *llvm_extract_lane(Rewriter *rw, Value *vector, Value *lane);
Value *llvm_insert_lane(Rewriter *rw, Value *vector, Value *scalar, Value *lane);
Value *llvm_shuffle(Rewriter *rw, Value *first, Value *second, IntList mask);

Value *llvm_address_of(Rewriter *rw, const char *symbol);
/* `results` has at most one type. */
Op *llvm_call(Rewriter *rw, const char *callee, TypeList results, Values arguments);
/* Whether `op` is a `tail` or `musttail` call, and the next op returns just its result. */
bool llvm_is_tail_call(const Op *op);
/* The name of the symbol that a call is known to reach, even through a pointer; or NULL. */
const char *llvm_callee_name(const Op *call);
/* The case value of a successor of an llvm.switch, where the default is successor 0. Adds it to
 * `seen`, or returns NULL if it is there already: the first of equal cases wins, and neither LLVM
 * nor C allows duplicates. */
const Attr *llvm_new_case(const Op *choice, size_t successor, Map *seen);
/* A declaration, until it is given a block. */
Op *llvm_func(Rewriter *rw, const char *name, const Type *signature, Linkage linkage);
/* Puts one of LLVM's function attributes, such as "cold", on the list `passthrough`, once. */
void llvm_add_hint(Rewriter *rw, Op *function, const char *hint);
bool llvm_has_hint(const Op *function, const char *hint);
/* Whether the linker may put another definition, which does something else, in
 * place of this one. */
bool llvm_is_replaceable(const Op *symbol);
/* The function attributes that `passthrough` may hold. */
#define LLVM_FUNCTION_HINTS                                                                   \
    "alwaysinline cold convergent hot inlinehint minsize mustprogress nobuiltin nocallback "  \
    "noduplicate nofree noimplicitfloat noinline nomerge norecurse noreturn nosync nounwind " \
    "optnone optsize speculatable uwtable willreturn"
/* Our own hint: the function's result depends on its arguments alone, and it does nothing else. */
#define PURE_FUNCTION_HINT "rrc-pure"

/* Whether a global has storage in this module. Without a value, that holds zeros. */
static inline bool llvm_global_is_defined(const Op *global)
{
    return op_has_attr(global, "value") || op_int_attr(global, "linkage") != LINKAGE_EXTERNAL;
}

/* Whether the linker needs to see a definition even if nothing refers to it by name. */
static inline bool llvm_concerns_linker(const Op *symbol)
{
    return op_has_attr(symbol, "section") || op_int_attr(symbol, "linkage") == LINKAGE_WEAK;
}

/* The one operand bundle that llvm.intr.assume may have. */
#define SEPARATE_STORAGE_TAG "separate_storage"

/* `value` is a number, dense data of rank 1, a string, or NULL for a declaration. */
Op *llvm_global(Rewriter *rw, const char *name, const Type *type, const Attr *value,
                Linkage linkage, bool is_constant);

/* These add a symbol to the module around the insertion point, which stays where it is. */

/* The symbol of that name, whatever it is; if there is none, a new declaration. */
Op *llvm_declare(Rewriter *rw, SymbolTables *symbols, const char *name, const Type *signature);
/* Calls a function of the C library or the runtime, and declares it if the module lacks it. */
Op *llvm_call_external(Rewriter *rw, SymbolTables *symbols, const char *name, TypeList results,
                       Values arguments);
/* The address of a private constant. Equal values share one. */
Value *llvm_constant_address(Rewriter *rw, SymbolTables *symbols, const Attr *value);

#endif
