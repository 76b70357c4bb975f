/* The hooks that the scf dialect's op definitions refer to, and the helpers that
 * its files share. */
#ifndef RRC_DIALECT_SCF_HOOKS_H
#define RRC_DIALECT_SCF_HOOKS_H

#include "dialect/scf/scf.h"

bool scf_parse_for(Parser *parser, OpDraft *draft);
bool scf_parse_if(Parser *parser, OpDraft *draft);
bool scf_parse_while(Parser *parser, OpDraft *draft);
bool scf_parse_index_switch(Parser *parser, OpDraft *draft);
bool scf_parse_execute_region(Parser *parser, OpDraft *draft);
bool scf_parse_parallel(Parser *parser, OpDraft *draft);
bool scf_parse_reduce(Parser *parser, OpDraft *draft);
bool scf_parse_forall(Parser *parser, OpDraft *draft);
bool scf_parse_in_parallel(Parser *parser, OpDraft *draft);

void scf_print_for(Printer *printer, const Op *op);
void scf_print_if(Printer *printer, const Op *op);
void scf_print_while(Printer *printer, const Op *op);
void scf_print_index_switch(Printer *printer, const Op *op);
void scf_print_execute_region(Printer *printer, const Op *op);
void scf_print_parallel(Printer *printer, const Op *op);
void scf_print_reduce(Printer *printer, const Op *op);
void scf_print_forall(Printer *printer, const Op *op);
void scf_print_in_parallel(Printer *printer, const Op *op);

bool scf_verify_for(const Op *op);
bool scf_verify_for_body(const Op *op);
bool scf_verify_if(const Op *op);
bool scf_verify_while(const Op *op);
bool scf_verify_index_switch(const Op *op);
bool scf_verify_execute_region(const Op *op);
bool scf_verify_parallel(const Op *op);
bool scf_verify_reduce(const Op *op);
bool scf_verify_reduce_return(const Op *op);
bool scf_verify_forall(const Op *op);
bool scf_verify_in_parallel(const Op *op);

bool scf_normalize_if(Rewriter *rw, Op *op);

LoopDimension scf_for_dimension(const Op *loop, size_t index);
CarriedPositions scf_for_carried(const Op *loop);
size_t scf_parallel_rank(const Op *loop);
LoopDimension scf_parallel_dimension(const Op *loop, size_t index);
size_t scf_forall_rank(const Op *loop);
LoopDimension scf_forall_dimension(const Op *loop, size_t index);
Span scf_forall_outputs(const Op *loop);
FlowTargetsHook scf_if_targets;
FlowTargetsHook scf_while_targets;
FlowTargetsHook scf_index_switch_targets;
Span scf_while_inits(const Op *op);

extern const Pattern scf_flow_patterns[];
extern const Pattern scf_branch_patterns[];
extern const Pattern scf_loop_patterns[];
extern const Pattern scf_while_patterns[];
extern const Pattern scf_tensor_patterns[];

/* Builds an op like `op`, with its attributes, and moves the regions of `op` into it. */
Op *scf_rebuild(Rewriter *rw, Op *op, Values operands, TypeList results);
/* Replaces `op` by one with only some of its results. The others must be unused. */
void scf_keep_results(Rewriter *rw, Op *op, Values kept);

/* The initial values of an scf.parallel, or the outputs of an scf.forall. */
Values grid_inits(const Op *grid);

/* The caller keeps the arguments of the body in step. */
void forall_set_bounds(Rewriter *rw, Op *forall, LoopBounds bounds);

#endif
