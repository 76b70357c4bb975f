/*
 * Dialect conversion: rewrites that change types as they go.
 *
 * Ops are converted one at a time, outer ones first. Where a converted op meets one that is not
 * yet, an unrealized cast stands between the two types, and a cast and its inverse cancel. So the
 * IR is well typed after every step, and a conversion may stop half way.
 */
#ifndef RRC_PASSES_CONVERSION_H
#define RRC_PASSES_CONVERSION_H

#include "ir/rewriter.h"

/* The registry category of conversions to the llvm dialect, each under its
 * source dialect's name. */
#define REGISTRY_LLVM_CONVERSIONS "conversion to llvm"

typedef struct Conversion {
    Context *context;
    Rewriter *rw; /* Its insertion point and location are those of the op being converted. */
    SymbolTables *symbols;
    struct ConversionState *state; /* The driver's. */
} Conversion;

/* `operands` are the op's own, in their converted types. A pattern decides first: if it returns
 * false it has changed nothing, though it may have reported why. It may build ops of any dialect;
 * they are converted in turn. */
typedef struct ConversionPattern ConversionPattern;
struct ConversionPattern {
    const OpDef *root;
    bool (*convert)(Conversion *conversion, Op *op, Values operands, const void *data);
    const void *data; /* Lets one function serve many ops. */
};

/* One dialect's share of a conversion. */
typedef struct ConversionRules {
    const ConversionPattern *patterns; /* Ends with a NULL root. */
    /* What a type becomes; NULL if these rules do not say. May be left out. */
    const Type *(*convert_type)(Conversion *conversion, const Type *type);
    /* If given, the patterns see only ops whose converted operand and result types all pass. */
    bool (*accepts)(const Type *converted);
} ConversionRules;

typedef enum Legality {
    LEGALITY_UNKNOWN, /* Converted if a pattern applies. Only a partial conversion may leave it. */
    LEGALITY_LEGAL,   /* Left alone. */
    LEGALITY_ILLEGAL, /* Must go. */
} Legality;

typedef struct ConversionPlan {
    VEC(const ConversionRules *) rules;
    /* More rules, of which only the type conversions are used. A type that no rule
     * mentions stays as it is. */
    VEC(const ConversionRules *) type_rules;
    /* If NULL, every op is LEGALITY_UNKNOWN. */
    Legality (*legality)(const Op *op, const void *data);
    const void *legality_data;
    bool is_partial;
} ConversionPlan;

void conversion_plan_free(ConversionPlan *plan);

/* Converts `root` and the ops in it. Returns false after reporting an illegal op that could
 * not be converted. */
MUST_USE bool apply_conversion(Rewriter *rw, Op *root, const ConversionPlan *plan);

/* The same in parts, for a caller that goes through a module one function at a time. A run leaves
 * its casts for reconcile_casts(). After a run fails, start no other. */
Conversion conversion_start(Rewriter *rw, const ConversionPlan *plan);
MUST_USE bool conversion_run(Conversion *conversion, Op *root);
void conversion_finish(Conversion *conversion);

/* ---- For patterns ---- */

const Type *convert_type(Conversion *conversion, const Type *type);
/* The context owns the list. */
TypeList convert_types(Conversion *conversion, TypeList types);
/* A value in its converted type, for use at the insertion point. */
Value *convert_value(Conversion *conversion, Value *value);
/* Changes the type of the value itself. Its uses get a cast back, at the insertion point. */
void convert_value_in_place(Conversion *conversion, Value *value);
/* Gives the arguments of a block their converted types. Repeats are harmless. */
void convert_block_arguments(Conversion *conversion, Block *block);
/* Replaces `op` by values of the converted types, or of the original ones. */
void conversion_replace(Conversion *conversion, Op *op, Values values);
/* Moves the uses of `from` to `to`, through a cast at the insertion point if their types differ. */
void conversion_replace_uses(Conversion *conversion, Value *from, Value *to);

/* Removes the casts in `root` that cancel or are unused. */
void reconcile_casts(Rewriter *rw, Op *root);

#endif
