#include "api/host.h"
#include "ir/parser.h"
#include "ir/printer.h"
#include "ir/verifier.h"
#include "passes/pass.h"

/* ---- Modules ---- */

static RrcOp *leave_with_module(Context *context, Op *module)
{
    return host_leave(context, module && verify(module)) ? (RrcOp *)module : NULL;
}

RrcOp *rrc_parse_string(RrcContext *context, const char *name, const char *text)
{
    host_enter(context->context);
    return leave_with_module(context->context,
                             parse_module_text(context->context, name, str(text)));
}

RrcOp *rrc_parse_file(RrcContext *context, const char *path)
{
    host_enter(context->context);
    return leave_with_module(context->context, parse_module_file(context->context, path));
}

bool rrc_verify(RrcOp *op)
{
    Context *context = op_context((Op *)op);
    host_enter(context);
    return host_leave(context, verify((Op *)op));
}

bool is_valid(const Op *op)
{
    DiagSink ignored = {0};
    DiagSink *sink = context_redirect_sink(op_context(op), &ignored);
    bool holds = verify(op);
    diag_sink_clear(context_redirect_sink(op_context(op), sink));
    return holds;
}

bool rrc_run_pipeline(RrcOp *op, const char *passes)
{
    Op *root = (Op *)op;
    Context *context = op_context(root);
    Pipeline *pipeline = pipeline_create(context, op_name(root));
    host_enter(context);
    return host_leave(context,
                      pipeline_add_text(pipeline, str(passes)) &&
                          pipeline_run(pipeline, root, (PipelineHooks){.verify_each = true}));
}

char *rrc_print(RrcOp *op, unsigned flags)
{
    bool is_generic = (flags & RRC_PRINT_GENERIC) || op_is_erased((Op *)op) || !is_valid((Op *)op);
    Text text = {0};
    print_op((Op *)op,
             (is_generic ? PRINT_GENERIC : 0) | (flags & RRC_PRINT_LOCATIONS ? PRINT_LOCATIONS : 0),
             &text);
    return text_release(&text);
}

/* ---- Ops and values ---- */

bool rrc_walk(RrcOp *root, bool (*visit)(RrcOp *op, void *data), void *data)
{
    FOR_EACH_NESTED_OP (op, (Op *)root) {
        if (!visit((RrcOp *)op, data))
            return false;
    }
    return true;
}

RrcContext *rrc_op_context(const RrcOp *op)
{
    return host_of(op_context((const Op *)op));
}

const char *rrc_op_name(const RrcOp *op)
{
    return op_name((const Op *)op);
}

RrcOp *rrc_op_parent(const RrcOp *op)
{
    return (RrcOp *)op_parent((const Op *)op);
}

bool rrc_op_is_erased(const RrcOp *op)
{
    return op_is_erased((const Op *)op);
}

const RrcAttr *rrc_op_attr(const RrcOp *op, const char *name)
{
    return (const RrcAttr *)op_find_attr((const Op *)op, name);
}

size_t rrc_op_operand_count(const RrcOp *op)
{
    return ((const Op *)op)->operand_count;
}

RrcValue *rrc_op_operand(const RrcOp *op, size_t index)
{
    return index < rrc_op_operand_count(op) ? (RrcValue *)op_operand((const Op *)op, index) : NULL;
}

size_t rrc_op_result_count(const RrcOp *op)
{
    return ((const Op *)op)->result_count;
}

RrcValue *rrc_op_result(const RrcOp *op, size_t index)
{
    return index < rrc_op_result_count(op) ? (RrcValue *)op_result((const Op *)op, index) : NULL;
}

RrcOp *rrc_value_op(const RrcValue *value)
{
    return (RrcOp *)value_op((const Value *)value);
}

const RrcType *rrc_value_type(const RrcValue *value)
{
    return (const RrcType *)((const Value *)value)->type;
}

/* ---- Types and attributes ---- */

const RrcType *rrc_type_parse(RrcContext *context, const char *text)
{
    host_enter(context->context);
    const Type *type = parse_type_text(context->context, str(text));
    return host_leave(context->context, type != NULL) ? (const RrcType *)type : NULL;
}

const char *rrc_type_text(const RrcType *type)
{
    return type_text((const Type *)type);
}

const RrcAttr *rrc_attr_parse(RrcContext *context, const char *text)
{
    host_enter(context->context);
    const Attr *attr = parse_attr_text(context->context, str(text));
    return host_leave(context->context, attr != NULL) ? (const RrcAttr *)attr : NULL;
}

const char *rrc_attr_text(const RrcAttr *attr)
{
    return attr_text((const Attr *)attr);
}

const RrcAttr *rrc_attr_int(RrcContext *context, int64_t value)
{
    return (const RrcAttr *)attr_i64(context->context, value);
}

const RrcAttr *rrc_attr_string(RrcContext *context, const char *text)
{
    return (const RrcAttr *)attr_string(context->context, str(text));
}

bool rrc_attr_as_int(const RrcAttr *attr, int64_t *value)
{
    const Attr *number = (const Attr *)attr;
    if (!number || number->kind != ATTR_INTEGER || number->type->width > 64)
        return false;
    *value = type_is_bool(number->type) ? attr_is_true(number) : attr_int(number);
    return true;
}

const char *rrc_attr_as_string(const RrcAttr *attr)
{
    const Attr *string = (const Attr *)attr;
    return string && (string->kind == ATTR_STRING || string->kind == ATTR_SYMBOL)
               ? string->text.data
               : NULL;
}
