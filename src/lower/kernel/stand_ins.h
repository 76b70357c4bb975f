/* A *stand-in* is a function that does what one vector instruction does, in plain arithmetic. A
 * module that calls it stays portable. The LLVM back end knows it by its name, and uses the
 * instruction in its place if the target has it (src/lower/emit_llvm/stand_ins.c). */
#ifndef RRC_LOWER_KERNEL_STAND_INS_H
#define RRC_LOWER_KERNEL_STAND_INS_H

#include "ir/rewriter.h"
#include "ir/symbols.h"

typedef struct StandIn {
    const char *name;   /* The number of lanes is added to it. */
    int64_t most_lanes; /* Of the result of one instruction. */
    Value *(*build_body)(Rewriter *rw, Values arguments, const void *data);
    const void *data;
} StandIn;

/* Calls it once for each piece of the operands, which are vectors whose lengths are powers of two.
 * The result has the type of the first. The function is added to the module if it is not there. */
Value *call_stand_in(Rewriter *rw, SymbolTables *symbols, const StandIn *stand_in, Values operands);

#endif
