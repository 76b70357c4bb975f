/* One op of the llvm dialect is one instruction, or one call of an intrinsic. */
#include "ir/function.h"
#include "lower/emit_llvm/translation.h"

/* The op being translated, with what nearly every translator needs. */
typedef struct CurrentOp {
    Translation *translation;
    LLVMBuilderRef builder;
    const Op *op;
    LLVMValueRef *operands;
    LLVMTypeRef result; /* NULL if it has none. */
    LLVMOpcode opcode;
} CurrentOp;

static LLVMTypeRef element_type(const CurrentOp *current)
{
    return native_type(current->translation, op_attr(current->op, "elem_type")->type);
}

static LLVMValueRef i32_constant(const CurrentOp *current, int64_t value)
{
    return LLVMConstInt(LLVMInt32TypeInContext(current->translation->llvm), (uint64_t)value, true);
}

/* ---- Constants ---- */

static LLVMValueRef constant(const CurrentOp *current)
{
    return native_constant(current->translation, op_attr(current->op, "value"),
                           op_result(current->op, 0)->type);
}

static LLVMValueRef blank(const CurrentOp *current)
{
    return op_is(current->op, LLVM_ZERO)    ? LLVMConstNull(current->result)
           : op_is(current->op, LLVM_UNDEF) ? LLVMGetUndef(current->result)
                                            : LLVMGetPoison(current->result);
}

static LLVMValueRef address_of(const CurrentOp *current)
{
    return map_get(&current->translation->symbols, op_string_attr(current->op, "global_name"));
}

/* ---- Arithmetic ---- */

static LLVMValueRef binary(const CurrentOp *current)
{
    return LLVMBuildBinOp(current->builder, current->opcode, current->operands[0],
                          current->operands[1], "");
}

static LLVMValueRef negation(const CurrentOp *current)
{
    return LLVMBuildFNeg(current->builder, current->operands[0], "");
}

static LLVMValueRef cast(const CurrentOp *current)
{
    if (llvm_is_opaque(current->op))
        return opaque_value(current->translation, current->operands[0],
                            op_result_type(current->op));
    return LLVMBuildCast(current->builder, current->opcode, current->operands[0], current->result,
                         "");
}

static LLVMValueRef integer_comparison(const CurrentOp *current)
{
    static const LLVMIntPredicate predicates[] = {
        [CMPI_EQ] = LLVMIntEQ,   [CMPI_NE] = LLVMIntNE,   [CMPI_SLT] = LLVMIntSLT,
        [CMPI_SLE] = LLVMIntSLE, [CMPI_SGT] = LLVMIntSGT, [CMPI_SGE] = LLVMIntSGE,
        [CMPI_ULT] = LLVMIntULT, [CMPI_ULE] = LLVMIntULE, [CMPI_UGT] = LLVMIntUGT,
        [CMPI_UGE] = LLVMIntUGE,
    };
    return LLVMBuildICmp(current->builder, predicates[op_int_attr(current->op, "predicate")],
                         current->operands[0], current->operands[1], "");
}

static LLVMValueRef float_comparison(const CurrentOp *current)
{
    static const LLVMRealPredicate predicates[] = {
        [CMPF_FALSE] = LLVMRealPredicateFalse,
        [CMPF_OEQ] = LLVMRealOEQ,
        [CMPF_OGT] = LLVMRealOGT,
        [CMPF_OGE] = LLVMRealOGE,
        [CMPF_OLT] = LLVMRealOLT,
        [CMPF_OLE] = LLVMRealOLE,
        [CMPF_ONE] = LLVMRealONE,
        [CMPF_ORD] = LLVMRealORD,
        [CMPF_UEQ] = LLVMRealUEQ,
        [CMPF_UGT] = LLVMRealUGT,
        [CMPF_UGE] = LLVMRealUGE,
        [CMPF_ULT] = LLVMRealULT,
        [CMPF_ULE] = LLVMRealULE,
        [CMPF_UNE] = LLVMRealUNE,
        [CMPF_UNO] = LLVMRealUNO,
        [CMPF_TRUE] = LLVMRealPredicateTrue,
    };
    return LLVMBuildFCmp(current->builder, predicates[op_int_attr(current->op, "predicate")],
                         current->operands[0], current->operands[1], "");
}

static LLVMValueRef selection(const CurrentOp *current)
{
    return LLVMBuildSelect(current->builder, current->operands[0], current->operands[1],
                           current->operands[2], "");
}

/* ---- Memory ---- */

static LLVMValueRef allocation(const CurrentOp *current)
{
    return LLVMBuildArrayAlloca(current->builder, element_type(current), current->operands[0], "");
}

static LLVMValueRef element_address(const CurrentOp *current)
{
    IntList written = op_ints_attr(current->op, "rawConstantIndices");
    NativeValues indices = {0};
    for (size_t i = 0, next = 1; i < written.count; i++)
        vec_push(&indices, written.items[i] == GEP_DYNAMIC_INDEX
                               ? current->operands[next++]
                               : i32_constant(current, written.items[i]));
    LLVMValueRef address = LLVMBuildGEPWithNoWrapFlags(
        current->builder, element_type(current), current->operands[0], indices.items,
        (unsigned)indices.count, "", (LLVMGEPNoWrapFlags)op_int_attr(current->op, "noWrapFlags"));
    vec_free(&indices);
    return address;
}

static LLVMValueRef load(const CurrentOp *current)
{
    return LLVMBuildLoad2(current->builder, current->result, current->operands[0], "");
}

static LLVMValueRef store(const CurrentOp *current)
{
    return LLVMBuildStore(current->builder, current->operands[0], current->operands[1]);
}

/* LLVM numbers its operations and orderings as the dialect does. */
static LLVMValueRef atomic_update(const CurrentOp *current)
{
    return LLVMBuildAtomicRMW(current->builder,
                              (LLVMAtomicRMWBinOp)op_int_attr(current->op, "bin_op"),
                              current->operands[0], current->operands[1],
                              (LLVMAtomicOrdering)op_int_attr(current->op, "ordering"), false);
}

static LLVMValueRef atomic_exchange(const CurrentOp *current)
{
    return LLVMBuildAtomicCmpXchg(
        current->builder, current->operands[0], current->operands[1], current->operands[2],
        (LLVMAtomicOrdering)op_int_attr(current->op, "success_ordering"),
        (LLVMAtomicOrdering)op_int_attr(current->op, "failure_ordering"), false);
}

/* ---- Aggregates and vectors. LLVM-C takes one index at a time. ---- */

static LLVMValueRef extract_member(const CurrentOp *current)
{
    IntList position = op_ints_attr(current->op, "position");
    LLVMValueRef member = current->operands[0];
    for (size_t i = 0; i < position.count; i++)
        member = LLVMBuildExtractValue(current->builder, member, (unsigned)position.items[i], "");
    return member;
}

static LLVMValueRef insert_at(const CurrentOp *current, LLVMValueRef aggregate, IntList position)
{
    unsigned index = (unsigned)position.items[0];
    LLVMValueRef member = current->operands[1];
    if (position.count > 1)
        member = insert_at(current, LLVMBuildExtractValue(current->builder, aggregate, index, ""),
                           (IntList){position.items + 1, position.count - 1});
    return LLVMBuildInsertValue(current->builder, aggregate, member, index, "");
}

static LLVMValueRef insert_member(const CurrentOp *current)
{
    return insert_at(current, current->operands[0], op_ints_attr(current->op, "position"));
}

static LLVMValueRef extract_lane(const CurrentOp *current)
{
    return LLVMBuildExtractElement(current->builder, current->operands[0], current->operands[1],
                                   "");
}

static LLVMValueRef insert_lane(const CurrentOp *current)
{
    return LLVMBuildInsertElement(current->builder, current->operands[0], current->operands[1],
                                  current->operands[2], "");
}

static LLVMValueRef shuffle(const CurrentOp *current)
{
    IntList picks = op_ints_attr(current->op, "mask");
    NativeValues lanes = {0};
    for (size_t i = 0; i < picks.count; i++) {
        LLVMValueRef lane = i32_constant(current, picks.items[i]);
        vec_push(&lanes, picks.items[i] < 0 ? LLVMGetPoison(LLVMTypeOf(lane)) : lane);
    }
    LLVMValueRef mask = LLVMConstVector(lanes.items, (unsigned)lanes.count);
    vec_free(&lanes);
    return LLVMBuildShuffleVector(current->builder, current->operands[0], current->operands[1],
                                  mask, "");
}

/* ---- Calls and exits ---- */

/* Streaming stores are weakly ordered, and the caller may hand the result to another thread. */
static void finish_streaming(const CurrentOp *current)
{
    if (current->translation->streams)
        LLVMBuildFence(current->builder, LLVMAtomicOrderingSequentiallyConsistent, false, "");
}

static LLVMValueRef call(const CurrentOp *current)
{
    if (llvm_is_tail_call(current->op))
        finish_streaming(current);
    LLVMValueRef instruction =
        instruction_for_call(current->translation, current->op, current->operands);
    if (instruction)
        return instruction;
    const char *name = op_string_attr(current->op, "callee");
    Values arguments = call_arguments(current->op);
    const Type *signature =
        llvm_function_type(current->translation->context, values_types(arguments),
                           values_types(op_results(current->op)));
    LLVMValueRef callee =
        name ? map_get(&current->translation->symbols, name) : current->operands[0];
    LLVMValueRef made =
        LLVMBuildCall2(current->builder, native_type(current->translation, signature), callee,
                       name ? current->operands : current->operands + 1, arguments.count, "");
    LLVMSetInstructionCallConv(made, (unsigned)op_int_attr(current->op, "CConv"));
    LLVMSetTailCallKind(made, (LLVMTailCallKind)op_int_attr(current->op, "TailCallKind"));
    if (current->op->attrs->entries.count > (name != NULL))
        add_call_attributes(current->translation, current->op, made);
    const Op *function = map_get(&current->translation->functions, callee);
    if (function && function_type(function) == signature)
        adopt_convention(current->translation, function, made);
    return made;
}

static LLVMValueRef declare_intrinsic(const CurrentOp *current)
{
    LLVMTypeRef types[3];
    size_t count = 0;
    for (const char *c = ((const Intrinsic *)op_def(current->op)->data)->overloads; *c; c++)
        types[count++] = *c == 'r' ? current->result : LLVMTypeOf(current->operands[*c - '0']);
    char name[32] = "llvm.";
    strncat(name, op_name(current->op) + strlen("llvm.intr."), sizeof name - sizeof "llvm.");
    return LLVMGetIntrinsicDeclaration(current->translation->module,
                                       LLVMLookupIntrinsicID(name, strlen(name)), types, count);
}

static LLVMValueRef intrinsic(const CurrentOp *current)
{
    Translation *translation = current->translation;
    LLVMValueRef callee = declare_intrinsic(current);
    const PartList *attrs = &current->op->info->schema->parts[PART_ATTR];
    for (size_t i = 0; i < attrs->count; i++) {
        const Attr *attr = op_attr(current->op, attrs->items[i].name);
        if (attr && attr->kind == ATTR_INTEGER)
            vec_push(&translation->operands, native_constant(translation, attr, attr->type));
    }
    LLVMValueRef made =
        LLVMBuildCall2(current->builder, LLVMGlobalGetValueType(callee), callee,
                       translation->operands.items, (unsigned)translation->operands.count, "");
    if (schema_is_inherent(current->op->info->schema, "arg_attrs"))
        add_call_attributes(translation, current->op, made);
    return made;
}

/* The alignment is an argument after the address up to LLVM 21, and from then on an attribute. */
static LLVMValueRef masked_access(const CurrentOp *current)
{
    const Op *op = current->op;
    LLVMValueRef callee = declare_intrinsic(current), arguments[4];
    unsigned address = op_is(op, LLVM_MASKED_STORE), count = 0;
    int64_t alignment = op_int_attr(op, "alignment");
    bool is_argument = LLVMCountParams(callee) > op->operand_count;
    for (unsigned i = 0; i < op->operand_count; i++) {
        arguments[count++] = current->operands[i];
        if (i == address && is_argument)
            arguments[count++] = i32_constant(current, alignment);
    }
    LLVMValueRef made = LLVMBuildCall2(current->builder, LLVMGlobalGetValueType(callee), callee,
                                       arguments, count, "");
    if (!is_argument)
        LLVMSetInstrParamAlignment(made, address + 1, (unsigned)alignment);
    return made;
}

/* LLVM wants a bundle on an assumption of its own. */
static LLVMValueRef assumption(const CurrentOp *current)
{
    LLVMValueRef callee = declare_intrinsic(current);
    LLVMTypeRef type = LLVMGlobalGetValueType(callee);
    LLVMValueRef always = LLVMConstAllOnes(LLVMTypeOf(current->operands[0]));
    LLVMValueRef made = NULL;
    if (current->op->operand_count == 1 || current->operands[0] != always)
        made = LLVMBuildCall2(current->builder, type, callee, current->operands, 1, "");
    if (current->op->operand_count == 1)
        return made;
    LLVMOperandBundleRef bundle = LLVMCreateOperandBundle(
        SEPARATE_STORAGE_TAG, strlen(SEPARATE_STORAGE_TAG), current->operands + 1, 2);
    made =
        LLVMBuildCallWithOperandBundles(current->builder, type, callee, &always, 1, &bundle, 1, "");
    LLVMDisposeOperandBundle(bundle);
    return made;
}

static LLVMValueRef leave(const CurrentOp *current)
{
    if (!llvm_is_tail_call(current->op->previous))
        finish_streaming(current);
    return current->op->operand_count != 0 ? LLVMBuildRet(current->builder, current->operands[0])
                                           : LLVMBuildRetVoid(current->builder);
}

static LLVMValueRef unreachable(const CurrentOp *current)
{
    return LLVMBuildUnreachable(current->builder);
}

/* ---- The table ---- */

typedef struct Instruction {
    const OpDef *def;
    LLVMValueRef (*translate)(const CurrentOp *current);
    LLVMOpcode opcode; /* Where one translator serves several. */
} Instruction;

static const Instruction instructions[] = {
    {LLVM_CONSTANT, constant, 0},
    {LLVM_ZERO, blank, 0},
    {LLVM_UNDEF, blank, 0},
    {LLVM_POISON, blank, 0},
    {LLVM_ADDRESS_OF, address_of, 0},
    {LLVM_MASKED_LOAD, masked_access, 0},
    {LLVM_MASKED_STORE, masked_access, 0},
    {LLVM_ADD, binary, LLVMAdd},
    {LLVM_SUB, binary, LLVMSub},
    {LLVM_MUL, binary, LLVMMul},
    {LLVM_UDIV, binary, LLVMUDiv},
    {LLVM_SDIV, binary, LLVMSDiv},
    {LLVM_UREM, binary, LLVMURem},
    {LLVM_SREM, binary, LLVMSRem},
    {LLVM_SHL, binary, LLVMShl},
    {LLVM_LSHR, binary, LLVMLShr},
    {LLVM_ASHR, binary, LLVMAShr},
    {LLVM_AND, binary, LLVMAnd},
    {LLVM_OR, binary, LLVMOr},
    {LLVM_XOR, binary, LLVMXor},
    {LLVM_FADD, binary, LLVMFAdd},
    {LLVM_FSUB, binary, LLVMFSub},
    {LLVM_FMUL, binary, LLVMFMul},
    {LLVM_FDIV, binary, LLVMFDiv},
    {LLVM_FREM, binary, LLVMFRem},
    {LLVM_FNEG, negation, 0},
    {LLVM_ICMP, integer_comparison, 0},
    {LLVM_FCMP, float_comparison, 0},
    {LLVM_SELECT, selection, 0},
    {LLVM_TRUNC, cast, LLVMTrunc},
    {LLVM_ZEXT, cast, LLVMZExt},
    {LLVM_SEXT, cast, LLVMSExt},
    {LLVM_FPTRUNC, cast, LLVMFPTrunc},
    {LLVM_FPEXT, cast, LLVMFPExt},
    {LLVM_FPTOSI, cast, LLVMFPToSI},
    {LLVM_FPTOUI, cast, LLVMFPToUI},
    {LLVM_SITOFP, cast, LLVMSIToFP},
    {LLVM_UITOFP, cast, LLVMUIToFP},
    {LLVM_PTRTOINT, cast, LLVMPtrToInt},
    {LLVM_INTTOPTR, cast, LLVMIntToPtr},
    {LLVM_BITCAST, cast, LLVMBitCast},
    {LLVM_ALLOCA, allocation, 0},
    {LLVM_GEP, element_address, 0},
    {LLVM_LOAD, load, 0},
    {LLVM_STORE, store, 0},
    {LLVM_ATOMIC_RMW, atomic_update, 0},
    {LLVM_COMPARE_EXCHANGE, atomic_exchange, 0},
    {LLVM_EXTRACT_VALUE, extract_member, 0},
    {LLVM_INSERT_VALUE, insert_member, 0},
    {LLVM_EXTRACT_ELEMENT, extract_lane, 0},
    {LLVM_INSERT_ELEMENT, insert_lane, 0},
    {LLVM_SHUFFLE, shuffle, 0},
    {LLVM_CALL, call, 0},
    {LLVM_ASSUME, assumption, 0},
    {LLVM_RETURN, leave, 0},
    {LLVM_UNREACHABLE, unreachable, 0},
};

void index_instructions(Translation *translation)
{
    for (size_t i = 0; i < COUNT_OF(instructions); i++)
        map_put(&translation->instructions, instructions[i].def, &instructions[i]);
}

/* `operand` may be NULL. */
static void set_metadata(const CurrentOp *current, LLVMValueRef made, const char *kind,
                         LLVMValueRef operand)
{
    LLVMContextRef llvm = current->translation->llvm;
    LLVMMetadataRef item = operand ? LLVMValueAsMetadata(operand) : NULL;
    LLVMSetMetadata(made, LLVMGetMDKindIDInContext(llvm, kind, (unsigned)strlen(kind)),
                    LLVMMetadataAsValue(llvm, LLVMMDNodeInContext2(llvm, &item, item != NULL)));
}

static void apply_arithmetic_attr(LLVMValueRef made, Str name, uint64_t bits)
{
    if (str_is(name, "overflowFlags")) {
        LLVMSetNSW(made, (bits & OVERFLOW_NSW) != 0);
        LLVMSetNUW(made, (bits & OVERFLOW_NUW) != 0);
    } else if (str_is(name, "fastmathFlags") && LLVMCanValueUseFastMathFlags(made)) {
        LLVMSetFastMathFlags(made, (LLVMFastMathFlags)bits);
    } else if (str_is(name, "isExact")) {
        LLVMSetExact(made, true);
    } else if (str_is(name, "isDisjoint")) {
        LLVMSetIsDisjoint(made, true);
    } else if (str_is(name, "nonNeg")) {
        LLVMSetNNeg(made, true);
    }
}

/* A scope other than one thread is part of the whole system's, which is the default. */
static void apply_memory_attr(const CurrentOp *current, LLVMValueRef made, Str name,
                              const Attr *value)
{
    if (str_is(name, "alignment") && !LLVMIsACallInst(made))
        LLVMSetAlignment(made, (unsigned)value->bits);
    else if (str_is(name, "volatile_"))
        LLVMSetVolatile(made, true);
    else if (str_is(name, "ordering"))
        LLVMSetOrdering(made, (LLVMAtomicOrdering)value->bits);
    else if (str_is(name, "syncscope"))
        LLVMSetAtomicSingleThread(made, str_is(value->text, "singlethread"));
    else if (str_is(name, "weak"))
        LLVMSetWeak(made, true);
    else if (str_is(name, "nontemporal"))
        set_metadata(current, made, "nontemporal", i32_constant(current, 1));
    else if (str_is(name, "invariant"))
        set_metadata(current, made, "invariant.load", NULL);
    else if (str_is(name, "invariantGroup"))
        set_metadata(current, made, "invariant.group", NULL);
}

static void apply_attrs(const CurrentOp *current, LLVMValueRef made)
{
    NamedAttrList entries = current->op->attrs->entries;
    for (size_t i = 0; i < entries.count; i++) {
        Str name = str(entries.items[i].name);
        if (!schema_find(current->op->info->schema, PART_ATTR, name))
            continue;
        apply_arithmetic_attr(made, name, entries.items[i].value->bits);
        apply_memory_attr(current, made, name, entries.items[i].value);
    }
}

void translate_instruction(Translation *translation, const Op *op)
{
    static const Instruction any_intrinsic = {.translate = intrinsic, .opcode = LLVMCall};
    const Instruction *instruction = map_get(&translation->instructions, op_def(op));
    instruction = instruction ? instruction : &any_intrinsic;
    translation->operands.count = 0;
    for (size_t i = 0; i < op->operand_count; i++)
        vec_push(&translation->operands, native_value(translation, op_operand(op, i)));
    CurrentOp current = {translation,
                         translation->builder,
                         op,
                         translation->operands.items,
                         op->result_count ? native_type(translation, op_result(op, 0)->type) : NULL,
                         instruction->opcode};
    LLVMValueRef made = instruction->translate(&current);
    /* With constant operands the builder folds, and there is no instruction to carry the flags. */
    if (LLVMIsAInstruction(made))
        apply_attrs(&current, made);
    if (op->result_count != 0)
        bind_value(translation, op_result(op, 0), made);
}
