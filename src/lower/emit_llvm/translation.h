/* What the files that translate the llvm dialect into an LLVM module share. */
#ifndef RRC_LOWER_EMIT_LLVM_TRANSLATION_H
#define RRC_LOWER_EMIT_LLVM_TRANSLATION_H

#include "dialect/llvm/llvm.h"
#include "lower/codegen.h"

#include <llvm-c/Core.h>
#include <llvm-c/TargetMachine.h>

typedef VEC(LLVMValueRef) NativeValues;

typedef struct Translation {
    Context *context;
    const CodegenOptions *options;
    Target target;
    LLVMContextRef llvm;
    LLVMModuleRef module;
    LLVMBuilderRef builder;

    Map types;             /* To LLVMTypeRef. */
    Map symbols;           /* From interned names to LLVMValueRef. */
    Map functions;         /* From LLVMValueRef to the op. */
    Map instructions;      /* From an op definition to how it is translated. */
    Map last_branches;     /* From a block to the latest branch that passed it arguments. */
    NativeValues values;   /* Of the current function. A value's scratch field is its index. */
    NativeValues operands; /* Of the current op. */
    LLVMValueRef zero;     /* The global behind opaque_value(), once it is needed. */
    bool streams;          /* The current function has a non-temporal store. */

    LLVMDIBuilderRef debug; /* NULL without line tables. */
    LLVMMetadataRef subprogram;
    const char *subprogram_file;
} Translation;

/* Fills `translation->module`. */
void translate_module(Translation *translation, const Op *module);

/* ---- attributes.c ---- */

/* Adds the attributes that a call or a function has on itself, its arguments and its result. */
void add_call_attributes(Translation *translation, const Op *op, LLVMValueRef native);
/* Gives a call its callee's calling convention, and the attributes that both must have. */
void adopt_convention(Translation *translation, const Op *callee, LLVMValueRef call);
void add_function_attributes(Translation *translation, const Op *op, LLVMValueRef function);
/* Linkage, visibility and placement, of a function or a global. */
void add_symbol_attributes(const Translation *translation, const Op *op, bool is_defined,
                           LLVMValueRef symbol);

/* ---- values.c ---- */

LLVMTypeRef native_type(Translation *translation, const Type *type);
LLVMValueRef native_constant(Translation *translation, const Attr *value, const Type *type);
/* `number` is 0 for an attribute that takes none, and for `memory(none)`. */
LLVMAttributeRef native_attribute(const Translation *translation, Str name, uint64_t number);
void bind_value(Translation *translation, Value *value, LLVMValueRef native);

static inline LLVMValueRef native_value(const Translation *translation, const Value *value)
{
    return translation->values.items[value->scratch];
}

/* ---- instructions.c ---- */

void index_instructions(Translation *translation);
/* Any op but a branch. */
void translate_instruction(Translation *translation, const Op *op);

/* ---- stand_ins.c ---- */

/* Builds the instruction that a call stands for. Returns NULL if the target has none. */
LLVMValueRef instruction_for_call(const Translation *translation, const Op *call,
                                  const LLVMValueRef *operands);

/* ---- ir_input.c ---- */

/* The back end's `adopt_triple`. */
MUST_USE bool adopt_triple(Context *context, const Source *llvm_ir, CodegenOptions *options);

/* Parses `source` into `translation->module`, and sets its target to `machine`. Returns false after
 * reporting an error. */
MUST_USE bool load_llvm_ir(Translation *translation, const Source *source,
                           LLVMTargetMachineRef machine);

/* ---- c_abi.c ---- */

/* Marks the 32-bit integers that pass to C as extended to 64 bits, where the target's ABI requires
 * that. `module` must have been translated. */
void extend_c_integers(const Translation *translation, const Op *module);

/* ---- processor_check.c ---- */

/* Makes a Linux program test at start-up that the processor has the features it was compiled for.
 * Call this after LLVM's optimizer, which would remove the test. */
void add_processor_check(const Translation *translation, LLVMTargetMachineRef machine);

/* ---- allocator.c ---- */

/* Returns whether the module now has functions that must be inlined. */
bool link_allocator_fast_paths(const Translation *translation);

/* ---- opaque.c ---- */

/* The result of an op that llvm_opaque() made. */
LLVMValueRef opaque_value(Translation *translation, LLVMValueRef value, const Type *type);

/* ---- line_tables.c. None of these does anything unless the options ask for line tables. ---- */

void line_tables_begin(Translation *translation);
void line_tables_enter(Translation *translation, const Op *function, LLVMValueRef native);
/* The instructions that follow belong to `op`. */
void line_tables_mark(Translation *translation, const Op *op);
void line_tables_finish(Translation *translation);

#endif
