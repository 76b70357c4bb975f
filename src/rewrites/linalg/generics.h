/* Editing a linalg.generic. */
#ifndef RRC_REWRITES_LINALG_GENERICS_H
#define RRC_REWRITES_LINALG_GENERICS_H

#include "dialect/linalg/linalg.h"

/* The operands of one that is yet to be built. Start with zeros, and add the inputs first. */
typedef struct GenericDraft {
    ValueVec inputs, inits;
    AttrVec maps;
} GenericDraft;

void generic_add_input(GenericDraft *draft, Value *input, const Attr *map);
void generic_add_init(GenericDraft *draft, Value *init, const Attr *map);
void generic_draft_free(GenericDraft *draft);
/* Builds it with the block `body`, which leaves the op that has it, and frees the draft. */
Op *generic_build_around(Rewriter *rw, GenericDraft *draft, AttrList iterators, Block *body);

/* Whether the other operands give every loop its trip count. */
bool loops_are_bounded_without(const Op *op, size_t operand);
/* For a tensor or a memref. The body gets an argument for it. */
void generic_append_input(Rewriter *rw, Op *op, Value *input, const Attr *map);
/* The body must not read it. */
void generic_erase_input(Rewriter *rw, Op *op, size_t input);

/* Whether the op, of any kind, copies its one input to its one result, in any order of dimensions.
 */
bool structured_only_transposes(const Op *op);
/* Whether this is the only use of any result of the op that defines the value. */
bool is_only_use_of_producer(const Value *value);

#endif
