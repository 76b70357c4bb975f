/* Attributes that no op declares, but that code of several layers reads. With a macro for each, a
 * misspelt name does not compile. */
#ifndef RRC_IR_ATTR_NAMES_H
#define RRC_IR_ATTR_NAMES_H

/* Of a module. */
#define TARGET_TRIPLE_ATTR "llvm.target_triple"

/* Of a function. */
#define LINKAGE_ATTR "llvm.linkage"
#define C_INTERFACE_ATTR "llvm.emit_c_interface"

/* Of a function's argument or result. */
#define ALIGN_ATTR "llvm.align"
#define ALLOCALIGN_ATTR "llvm.allocalign"
#define BYVAL_ATTR "llvm.byval"
#define INREG_ATTR "llvm.inreg"
#define NEST_ATTR "llvm.nest"
#define NOALIAS_ATTR "llvm.noalias"
#define NONNULL_ATTR "llvm.nonnull"
#define SIGNEXT_ATTR "llvm.signext"
#define SRET_ATTR "llvm.sret"
#define ZEROEXT_ATTR "llvm.zeroext"

/* Of any op, in text only: the names of its results, and of the arguments of its first block. See
 * store_names(). */
#define RESULT_NAMES_ATTR "rrc.results"
#define ARGUMENT_NAMES_ATTR "rrc.arguments"

/* Of an scf.for that `vectorize` has seen: a line of text for each part that stays scalar; and,
 * until the schedule ends, the width at which a remainder is to run under a mask. */
#define SCALAR_PARTS_ATTR "rrc.scalar_parts"
#define REMAINDER_WIDTH_ATTR "rrc.remainder_width"

/* Of a vector loop whose body may test for the border of an array. */
#define BORDERS_ATTR "rrc.borders"

/* Begins the name of each global that holds a literal's elements. */
#define TABLE_PREFIX "__reussir_table_"

/* These begin the names of the functions that stand in for an instruction. After the first comes an
 * `s` or a `u` for the sign of each factor. The second multiplies by a power of two. */
#define DOT_PREFIX "__reussir_dot_"
#define SCALE_PREFIX "__reussir_scale"

/* Of a memref.get_global of constant integers: the least and the greatest, as signed numbers. */
#define TABLE_BOUNDS_ATTR "rrc.bounds"

/* Of an llvm.alloca. No back end supports it. */
#define INALLOCA_ATTR "inalloca"
/* On a memref.alloc that a running schedule has added: what it is for. See scratch.h. */
#define SCRATCH_ATTR "rrc.scratch"

#endif
