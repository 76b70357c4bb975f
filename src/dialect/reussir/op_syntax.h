/* The hooks for the ops whose syntax a format cannot express. */
#ifndef RRC_DIALECT_REUSSIR_OP_SYNTAX_H
#define RRC_DIALECT_REUSSIR_OP_SYNTAX_H

#include "ir/forward.h"

bool reussir_parse_create(Parser *parser, OpDraft *draft);
void reussir_print_create(Printer *printer, const Op *op);
bool reussir_parse_compound(Parser *parser, OpDraft *draft);
void reussir_print_compound(Printer *printer, const Op *op);
bool reussir_parse_nullable_create(Parser *parser, OpDraft *draft);
void reussir_print_nullable_create(Printer *printer, const Op *op);
bool reussir_parse_record_dispatch(Parser *parser, OpDraft *draft);
void reussir_print_record_dispatch(Printer *printer, const Op *op);
bool reussir_parse_nullable_dispatch(Parser *parser, OpDraft *draft);
void reussir_print_nullable_dispatch(Printer *printer, const Op *op);
bool reussir_parse_closure_create(Parser *parser, OpDraft *draft);
void reussir_print_closure_create(Printer *printer, const Op *op);

#endif
