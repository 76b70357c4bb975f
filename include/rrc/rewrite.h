/* Changing IR, and patterns. Every change goes through a rewriter, which a pattern or a transform
 * op is given, so that handles stay up to date. A function here that returns NULL or false has
 * reported a diagnostic and changed nothing. */
#ifndef RRC_REWRITE_H
#define RRC_REWRITE_H

#include <rrc/ir.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct RrcRewriter RrcRewriter;

/* Describes an op without regions. Leave the fields that it does not need zero. */
typedef struct RrcOpParts {
    const char *name;
    RrcValue *const *operands;
    size_t operand_count;
    const RrcType *const *result_types;
    size_t result_count;
    const RrcAttr *attrs; /* A dictionary. */
} RrcOpParts;

/* Builds the op before `before`, at its location, and verifies it. */
RRC_API RrcOp *rrc_build_op(RrcRewriter *rewriter, RrcOp *before, const RrcOpParts *parts);
/* Moves the uses of the op's results to `values`, which have the same types, and erases it. */
RRC_API bool rrc_replace_op(RrcRewriter *rewriter, RrcOp *op, RrcValue *const *values,
                            size_t count);
/* Its results must be unused. */
RRC_API bool rrc_erase_op(RrcRewriter *rewriter, RrcOp *op);
/* NULL removes the attribute. The op must stay valid. */
RRC_API bool rrc_set_attr(RrcRewriter *rewriter, RrcOp *op, const char *name, const RrcAttr *value);

/* Returns whether it changed anything. */
typedef bool (*RrcPattern)(RrcRewriter *rewriter, RrcOp *op, void *data);

/* Registers a pattern, which is applied to each op named `root` until nothing changes. It becomes
 * available as the pass `name`, and as the op `transform.apply_patterns.NAME` for use inside
 * `transform.apply_patterns`. */
RRC_API bool rrc_register_pattern(RrcContext *context, const char *name, const char *root,
                                  RrcPattern pattern, void *data);

#ifdef __cplusplus
}
#endif

#endif
