/* The hooks that the arith dialect's op definitions refer to. */
#ifndef RRC_DIALECT_ARITH_HOOKS_H
#define RRC_DIALECT_ARITH_HOOKS_H

#include "dialect/arith/arith.h"
#include "dialect/arith/constants.h"

FoldHook arith_fold_addi;
FoldHook arith_fold_subi;
FoldHook arith_fold_muli;
FoldHook arith_fold_division;
FoldHook arith_fold_rounded_division;
FoldHook arith_fold_remainder;
FoldHook arith_fold_andi;
FoldHook arith_fold_ori;
FoldHook arith_fold_xori;
FoldHook arith_fold_shift;
FoldHook arith_fold_extremum;
FoldHook arith_fold_addf;
FoldHook arith_fold_subf;
FoldHook arith_fold_mulf;
FoldHook arith_fold_divf;
FoldHook arith_fold_remf;
FoldHook arith_fold_float_extremum;
FoldHook arith_fold_negf;
FoldHook arith_fold_addui_extended;
FoldHook arith_fold_extended_product;
FoldHook arith_fold_cmpi;
FoldHook arith_fold_cmpf;
FoldHook arith_fold_select;
FoldHook arith_fold_resize;
FoldHook arith_fold_truncation;
FoldHook arith_fold_extf;
FoldHook arith_fold_int_to_float;
FoldHook arith_fold_float_to_int;
FoldHook arith_fold_bitcast;

bool arith_normalize_extension(Rewriter *rw, Op *op);
bool arith_normalize_truncation(Rewriter *rw, Op *op);
bool arith_normalize_cmpi(Rewriter *rw, Op *op);

extern const Pattern arith_binary_patterns[];
extern const Pattern arith_cast_patterns[];
extern const Pattern arith_comparison_patterns[];

#endif
