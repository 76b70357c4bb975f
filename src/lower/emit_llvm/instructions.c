/* One op of the llvm dialect is one instruction, or one call of an intrinsic. */
#include "ir/function.h"
#include "lower/emit_llvm/translation.h"

/* An op on its way, with what nearly every translator needs. */
typedef struct Site {
    Translation *translation;
    LLVMBuilderRef builder;
    const Op *op;
    LLVMValueRef *operands;
    LLVMTypeRef result; /* NULL if it has none. */
    LLVMOpcode opcode;
} Site;

static LLVMTypeRef element_type(const Site *site)
{
    return native_type(site->translation, op_attr(site->op, "elem_type")->type);
}

static LLVMValueRef i32_constant(const Site *site, int64_t value)
{
    return LLVMConstInt(LLVMInt32TypeInContext(site->translation->llvm), (uint64_t)value, true);
}

/* ---- Constants ---- */

static LLVMValueRef constant(const Site *site)
{
    return native_constant(site->translation, op_attr(site->op, "value"),
                           op_result(site->op, 0)->type);
}

static LLVMValueRef blank(const Site *site)
{
    return op_is(site->op, LLVM_ZERO)    ? LLVMConstNull(site->result)
           : op_is(site->op, LLVM_UNDEF) ? LLVMGetUndef(site->result)
                                         : LLVMGetPoison(site->result);
}

static LLVMValueRef address_of(const Site *site)
{
    return map_get(&site->translation->symbols, op_string_attr(site->op, "global_name"));
}

/* ---- Arithmetic ---- */

static LLVMValueRef binary(const Site *site)
{
    return LLVMBuildBinOp(site->builder, site->opcode, site->operands[0], site->operands[1], "");
}

static LLVMValueRef negation(const Site *site)
{
    return LLVMBuildFNeg(site->builder, site->operands[0], "");
}

static LLVMValueRef cast(const Site *site)
{
    if (llvm_is_opaque(site->op))
        return opaque_value(site->translation, site->operands[0], op_result_type(site->op));
    return LLVMBuildCast(site->builder, site->opcode, site->operands[0], site->result, "");
}

static LLVMValueRef integer_comparison(const Site *site)
{
    static const LLVMIntPredicate predicates[] = {
        [CMPI_EQ] = LLVMIntEQ,   [CMPI_NE] = LLVMIntNE,   [CMPI_SLT] = LLVMIntSLT,
        [CMPI_SLE] = LLVMIntSLE, [CMPI_SGT] = LLVMIntSGT, [CMPI_SGE] = LLVMIntSGE,
        [CMPI_ULT] = LLVMIntULT, [CMPI_ULE] = LLVMIntULE, [CMPI_UGT] = LLVMIntUGT,
        [CMPI_UGE] = LLVMIntUGE,
    };
    return LLVMBuildICmp(site->builder, predicates[op_int_attr(site->op, "predicate")],
                         site->operands[0], site->operands[1], "");
}

static LLVMValueRef float_comparison(const Site *site)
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
    return LLVMBuildFCmp(site->builder, predicates[op_int_attr(site->op, "predicate")],
                         site->operands[0], site->operands[1], "");
}

static LLVMValueRef selection(const Site *site)
{
    return LLVMBuildSelect(site->builder, site->operands[0], site->operands[1], site->operands[2],
                           "");
}

/* ---- Memory ---- */

static LLVMValueRef allocation(const Site *site)
{
    return LLVMBuildArrayAlloca(site->builder, element_type(site), site->operands[0], "");
}

static LLVMValueRef element_address(const Site *site)
{
    IntList written = op_ints_attr(site->op, "rawConstantIndices");
    NativeValues indices = {0};
    for (size_t i = 0, next = 1; i < written.count; i++)
        vec_push(&indices, written.items[i] == GEP_DYNAMIC_INDEX
                               ? site->operands[next++]
                               : i32_constant(site, written.items[i]));
    LLVMValueRef address = LLVMBuildGEPWithNoWrapFlags(
        site->builder, element_type(site), site->operands[0], indices.items,
        (unsigned)indices.count, "", (LLVMGEPNoWrapFlags)op_int_attr(site->op, "noWrapFlags"));
    vec_free(&indices);
    return address;
}

static LLVMValueRef load(const Site *site)
{
    return LLVMBuildLoad2(site->builder, site->result, site->operands[0], "");
}

static LLVMValueRef store(const Site *site)
{
    return LLVMBuildStore(site->builder, site->operands[0], site->operands[1]);
}

/* LLVM numbers its operations and orderings as the dialect does. */
static LLVMValueRef atomic_update(const Site *site)
{
    return LLVMBuildAtomicRMW(site->builder, (LLVMAtomicRMWBinOp)op_int_attr(site->op, "bin_op"),
                              site->operands[0], site->operands[1],
                              (LLVMAtomicOrdering)op_int_attr(site->op, "ordering"), false);
}

static LLVMValueRef atomic_exchange(const Site *site)
{
    return LLVMBuildAtomicCmpXchg(
        site->builder, site->operands[0], site->operands[1], site->operands[2],
        (LLVMAtomicOrdering)op_int_attr(site->op, "success_ordering"),
        (LLVMAtomicOrdering)op_int_attr(site->op, "failure_ordering"), false);
}

/* ---- Aggregates and vectors. LLVM-C takes one index at a time. ---- */

static LLVMValueRef extract_member(const Site *site)
{
    IntList position = op_ints_attr(site->op, "position");
    LLVMValueRef member = site->operands[0];
    for (size_t i = 0; i < position.count; i++)
        member = LLVMBuildExtractValue(site->builder, member, (unsigned)position.items[i], "");
    return member;
}

static LLVMValueRef insert_at(const Site *site, LLVMValueRef aggregate, IntList position)
{
    unsigned index = (unsigned)position.items[0];
    LLVMValueRef member = site->operands[1];
    if (position.count > 1)
        member = insert_at(site, LLVMBuildExtractValue(site->builder, aggregate, index, ""),
                           (IntList){position.items + 1, position.count - 1});
    return LLVMBuildInsertValue(site->builder, aggregate, member, index, "");
}

static LLVMValueRef insert_member(const Site *site)
{
    return insert_at(site, site->operands[0], op_ints_attr(site->op, "position"));
}

static LLVMValueRef extract_lane(const Site *site)
{
    return LLVMBuildExtractElement(site->builder, site->operands[0], site->operands[1], "");
}

static LLVMValueRef insert_lane(const Site *site)
{
    return LLVMBuildInsertElement(site->builder, site->operands[0], site->operands[1],
                                  site->operands[2], "");
}

static LLVMValueRef shuffle(const Site *site)
{
    IntList picks = op_ints_attr(site->op, "mask");
    NativeValues lanes = {0};
    for (size_t i = 0; i < picks.count; i++) {
        LLVMValueRef lane = i32_constant(site, picks.items[i]);
        vec_push(&lanes, picks.items[i] < 0 ? LLVMGetPoison(LLVMTypeOf(lane)) : lane);
    }
    LLVMValueRef mask = LLVMConstVector(lanes.items, (unsigned)lanes.count);
    vec_free(&lanes);
    return LLVMBuildShuffleVector(site->builder, site->operands[0], site->operands[1], mask, "");
}

/* ---- Calls and exits ---- */

/* Streaming stores are weakly ordered, and the caller may hand the result to another thread. */
static void finish_streaming(const Site *site)
{
    if (site->translation->streams)
        LLVMBuildFence(site->builder, LLVMAtomicOrderingSequentiallyConsistent, false, "");
}

static LLVMValueRef call(const Site *site)
{
    if (llvm_is_tail_call(site->op))
        finish_streaming(site);
    const char *name = op_string_attr(site->op, "callee");
    Values arguments = call_arguments(site->op);
    const Type *signature = llvm_function_type(site->translation->context, values_types(arguments),
                                               values_types(op_results(site->op)));
    LLVMValueRef callee = name ? map_get(&site->translation->symbols, name) : site->operands[0];
    LLVMValueRef made =
        LLVMBuildCall2(site->builder, native_type(site->translation, signature), callee,
                       name ? site->operands : site->operands + 1, arguments.count, "");
    LLVMSetInstructionCallConv(made, (unsigned)op_int_attr(site->op, "CConv"));
    LLVMSetTailCallKind(made, (LLVMTailCallKind)op_int_attr(site->op, "TailCallKind"));
    if (site->op->attrs->entries.count > (name != NULL))
        add_call_attributes(site->translation, site->op, made);
    const Op *function = map_get(&site->translation->functions, callee);
    if (function && function_type(function) == signature)
        adopt_convention(site->translation, function, made);
    return made;
}

static LLVMValueRef declare_intrinsic(const Site *site)
{
    LLVMTypeRef types[3];
    size_t count = 0;
    for (const char *c = ((const Intrinsic *)op_def(site->op)->data)->overloads; *c; c++)
        types[count++] = *c == 'r' ? site->result : LLVMTypeOf(site->operands[*c - '0']);
    char name[32] = "llvm.";
    strncat(name, op_name(site->op) + strlen("llvm.intr."), sizeof name - sizeof "llvm.");
    return LLVMGetIntrinsicDeclaration(site->translation->module,
                                       LLVMLookupIntrinsicID(name, strlen(name)), types, count);
}

static LLVMValueRef intrinsic(const Site *site)
{
    Translation *translation = site->translation;
    LLVMValueRef callee = declare_intrinsic(site);
    const PartList *attrs = &site->op->info->schema->parts[PART_ATTR];
    for (size_t i = 0; i < attrs->count; i++) {
        const Attr *attr = op_attr(site->op, attrs->items[i].name);
        if (attr && attr->kind == ATTR_INTEGER)
            vec_push(&translation->operands, native_constant(translation, attr, attr->type));
    }
    LLVMValueRef made =
        LLVMBuildCall2(site->builder, LLVMGlobalGetValueType(callee), callee,
                       translation->operands.items, (unsigned)translation->operands.count, "");
    if (schema_is_inherent(site->op->info->schema, "arg_attrs"))
        add_call_attributes(translation, site->op, made);
    return made;
}

/* LLVM wants a bundle on an assumption of its own. */
static LLVMValueRef assumption(const Site *site)
{
    LLVMValueRef callee = declare_intrinsic(site);
    LLVMTypeRef type = LLVMGlobalGetValueType(callee);
    LLVMValueRef always = LLVMConstAllOnes(LLVMTypeOf(site->operands[0]));
    LLVMValueRef made = NULL;
    if (site->op->operand_count == 1 || site->operands[0] != always)
        made = LLVMBuildCall2(site->builder, type, callee, site->operands, 1, "");
    if (site->op->operand_count == 1)
        return made;
    LLVMOperandBundleRef bundle = LLVMCreateOperandBundle(
        SEPARATE_STORAGE_TAG, strlen(SEPARATE_STORAGE_TAG), site->operands + 1, 2);
    made = LLVMBuildCallWithOperandBundles(site->builder, type, callee, &always, 1, &bundle, 1, "");
    LLVMDisposeOperandBundle(bundle);
    return made;
}

static LLVMValueRef leave(const Site *site)
{
    if (!llvm_is_tail_call(site->op->previous))
        finish_streaming(site);
    return site->op->operand_count != 0 ? LLVMBuildRet(site->builder, site->operands[0])
                                        : LLVMBuildRetVoid(site->builder);
}

static LLVMValueRef unreachable(const Site *site)
{
    return LLVMBuildUnreachable(site->builder);
}

/* ---- The table ---- */

typedef struct Instruction {
    const OpDef *def;
    LLVMValueRef (*translate)(const Site *site);
    LLVMOpcode opcode; /* Where one translator serves several. */
} Instruction;

static const Instruction instructions[] = {
    {LLVM_CONSTANT, constant, 0},
    {LLVM_ZERO, blank, 0},
    {LLVM_UNDEF, blank, 0},
    {LLVM_POISON, blank, 0},
    {LLVM_ADDRESS_OF, address_of, 0},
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
static void set_metadata(const Site *site, LLVMValueRef made, const char *kind,
                         LLVMValueRef operand)
{
    LLVMContextRef llvm = site->translation->llvm;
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
static void apply_memory_attr(const Site *site, LLVMValueRef made, Str name, const Attr *value)
{
    if (str_is(name, "alignment"))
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
        set_metadata(site, made, "nontemporal", i32_constant(site, 1));
    else if (str_is(name, "invariant"))
        set_metadata(site, made, "invariant.load", NULL);
    else if (str_is(name, "invariantGroup"))
        set_metadata(site, made, "invariant.group", NULL);
}

static void apply_attrs(const Site *site, LLVMValueRef made)
{
    NamedAttrList entries = site->op->attrs->entries;
    for (size_t i = 0; i < entries.count; i++) {
        Str name = str(entries.items[i].name);
        if (!schema_find(site->op->info->schema, PART_ATTR, name))
            continue;
        apply_arithmetic_attr(made, name, entries.items[i].value->bits);
        apply_memory_attr(site, made, name, entries.items[i].value);
    }
}

void translate_instruction(Translation *translation, const Op *op)
{
    static const Instruction any_intrinsic = {.translate = intrinsic, .opcode = LLVMCall};
    const Instruction *row = map_get(&translation->instructions, op_def(op));
    row = row ? row : &any_intrinsic;
    translation->operands.count = 0;
    for (size_t i = 0; i < op->operand_count; i++)
        vec_push(&translation->operands, native_value(translation, op_operand(op, i)));
    Site site = {translation,
                 translation->builder,
                 op,
                 translation->operands.items,
                 op->result_count ? native_type(translation, op_result(op, 0)->type) : NULL,
                 row->opcode};
    LLVMValueRef made = row->translate(&site);
    /* With constant operands the builder folds, and there is no instruction to carry the flags. */
    if (LLVMIsAInstruction(made))
        apply_attrs(&site, made);
    if (op->result_count != 0)
        bind_value(translation, op_result(op, 0), made);
}
