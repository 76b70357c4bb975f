/* The hooks of the llvm ops that are defined outside llvm.c. */
#ifndef RRC_DIALECT_LLVM_SYNTAX_H
#define RRC_DIALECT_LLVM_SYNTAX_H

#include "dialect/llvm/llvm.h"

bool llvm_parse_func(Parser *parser, OpDraft *draft);
void llvm_print_func(Printer *printer, const Op *op);
bool llvm_parse_global(Parser *parser, OpDraft *draft);
void llvm_print_global(Printer *printer, const Op *op);
bool llvm_parse_call(Parser *parser, OpDraft *draft);
void llvm_print_call(Printer *printer, const Op *op);
bool llvm_parse_switch(Parser *parser, OpDraft *draft);
void llvm_print_switch(Printer *printer, const Op *op);
bool llvm_parse_gep(Parser *parser, OpDraft *draft);
void llvm_print_gep(Printer *printer, const Op *op);
bool llvm_parse_member(Parser *parser, OpDraft *draft);
void llvm_print_member(Printer *printer, const Op *op);
bool llvm_parse_shuffle(Parser *parser, OpDraft *draft);
void llvm_print_shuffle(Printer *printer, const Op *op);
bool llvm_parse_assume(Parser *parser, OpDraft *draft);
void llvm_print_assume(Printer *printer, const Op *op);
bool llvm_parse_exchange(Parser *parser, OpDraft *draft);
void llvm_print_comparison(Printer *printer, const Op *op);

bool llvm_access_is_ordered(const Op *op);
bool llvm_verify_access(const Op *op);
bool llvm_verify_masked_access(const Op *op);
bool llvm_verify_prefetch(const Op *op);
bool llvm_verify_atomic_update(const Op *op);
bool llvm_verify_exchange(const Op *op);

/* The type at a position in an aggregate; NULL if there is none. */
const Type *llvm_type_at(const Type *aggregate, IntList position);
/* What was last inserted at that position; NULL if that cannot be seen. */
Value *llvm_inserted_value(const Value *aggregate, IntList position);

#endif
