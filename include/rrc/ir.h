/* Reading, inspecting and printing IR. A function that fails returns NULL or false, after reporting
 * a diagnostic. Equal types, and equal attributes, have equal addresses. */
#ifndef RRC_IR_H
#define RRC_IR_H

#include <rrc/context.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct RrcOp RrcOp;
typedef struct RrcValue RrcValue;
typedef struct RrcType RrcType;
typedef struct RrcAttr RrcAttr;

/* ---- Modules ---- */

/* Both give a module that has been verified. `name` stands for the file in diagnostics. */
RRC_API RrcOp *rrc_parse_string(RrcContext *context, const char *name, const char *text);
RRC_API RrcOp *rrc_parse_file(RrcContext *context, const char *path);

RRC_API bool rrc_verify(RrcOp *op);

/* Runs passes on `op`, written as inside rrc-opt's --pass-pipeline: "cse,func.func(canonicalize)".
 */
RRC_API bool rrc_run_pipeline(RrcOp *op, const char *passes);

enum {
    RRC_PRINT_GENERIC = 1 << 0,
    RRC_PRINT_LOCATIONS = 1 << 1,
};

/* MLIR text, which the caller frees with free(). IR that does not verify comes out in generic form.
 */
RRC_API char *rrc_print(RrcOp *op, unsigned flags);

/* ---- Ops and values ---- */

/* Calls `visit` on `root` and on each op inside it, outer ones first, until it returns false.
 * Returns whether the walk got to the end. `visit` must not change the IR. */
RRC_API bool rrc_walk(RrcOp *root, bool (*visit)(RrcOp *op, void *data), void *data);

RRC_API RrcContext *rrc_op_context(const RrcOp *op);
RRC_API const char *rrc_op_name(const RrcOp *op);
/* NULL for a top-level module. */
RRC_API RrcOp *rrc_op_parent(const RrcOp *op);
RRC_API bool rrc_op_is_erased(const RrcOp *op);
/* NULL if the op has no such attribute. */
RRC_API const RrcAttr *rrc_op_attr(const RrcOp *op, const char *name);

/* Past the end, an operand or result is NULL. */
RRC_API size_t rrc_op_operand_count(const RrcOp *op);
RRC_API RrcValue *rrc_op_operand(const RrcOp *op, size_t index);
RRC_API size_t rrc_op_result_count(const RrcOp *op);
RRC_API RrcValue *rrc_op_result(const RrcOp *op, size_t index);

/* The op that it is a result of; NULL for a block's argument. */
RRC_API RrcOp *rrc_value_op(const RrcValue *value);
RRC_API const RrcType *rrc_value_type(const RrcValue *value);

/* ---- Types and attributes, in their MLIR spelling: "memref<4xf32>", "[1, 2]" ---- */

RRC_API const RrcType *rrc_type_parse(RrcContext *context, const char *text);
RRC_API const char *rrc_type_text(const RrcType *type);
RRC_API const RrcAttr *rrc_attr_parse(RrcContext *context, const char *text);
RRC_API const char *rrc_attr_text(const RrcAttr *attr);

/* An i64, and a string. */
RRC_API const RrcAttr *rrc_attr_int(RrcContext *context, int64_t value);
RRC_API const RrcAttr *rrc_attr_string(RrcContext *context, const char *text);
/* Returns false, with no diagnostic, if `attr` is NULL or is not an integer of at most 64 bits. */
RRC_API bool rrc_attr_as_int(const RrcAttr *attr, int64_t *value);
/* The text of a string or a symbol; otherwise NULL. */
RRC_API const char *rrc_attr_as_string(const RrcAttr *attr);

#ifdef __cplusplus
}
#endif

#endif
