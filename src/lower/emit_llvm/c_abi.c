/* What a target's C ABI says of a 32-bit integer in a 64-bit register. RISC-V extends each with its
 * top bit, and PowerPC by its signedness. The others leave the upper half undefined.
 *
 * Narrower integers need nothing here: Reussir passes them to and from C as 32 bits. */
#include "dialect/reussir/c_abi.h"
#include "ir/attr_names.h"
#include "ir/function.h"
#include "lower/emit_llvm/translation.h"

typedef const Attr *(*ParameterAttrLookup)(const Op *function, size_t index, const char *name);

/* NULL if the value needs no extension, or has such an attribute already. A value without one is
 * taken for an `int`. */
static const char *extension_of(const Op *function, const Type *type, ParameterAttrLookup read,
                                size_t index, bool keeps_signedness)
{
    if (type->kind != TYPE_INTEGER || type->width != 32 || read(function, index, SIGNEXT_ATTR) ||
        read(function, index, ZEROEXT_ATTR))
        return NULL;
    return keeps_signedness && read(function, index, C_UNSIGNED_ATTR) ? "zeroext" : "signext";
}

static void extend(const Translation *translation, const Op *function, LLVMAttributeIndex index,
                   const char *extension)
{
    if (extension)
        LLVMAddAttributeAtIndex(LLVMGetNamedFunction(translation->module, symbol_name(function)),
                                index, native_attribute(translation, str(extension), 0));
}

/* We extend what we give to C, and assume nothing of what we get. */
static void extend_outgoing(const Translation *translation, const Op *function,
                            bool keeps_signedness)
{
    const Type *type = function_type(function);
    int64_t linkage = op_int_attr(function, "linkage");
    if (function_is_declaration(function)) {
        for (unsigned i = 0; i < type->members.count; i++)
            extend(translation, function, i + 1,
                   extension_of(function, type->members.items[i], function_argument_attr, i,
                                keeps_signedness));
    } else if (type->results.count != 0 && linkage != LINKAGE_INTERNAL &&
               linkage != LINKAGE_PRIVATE) {
        extend(translation, function, LLVMAttributeReturnIndex,
               extension_of(function, type->results.items[0], function_result_attr, 0,
                            keeps_signedness));
    }
}

void extend_c_integers(const Translation *translation, const Op *module)
{
    Architecture architecture = translation->target.architecture;
    bool is_powerpc = architecture == ARCHITECTURE_POWERPC;
    if (!is_powerpc && architecture != ARCHITECTURE_RISCV)
        return;
    FOR_EACH_OP (op, op_body(module, 0)) {
        if (op_is(op, LLVM_FUNC))
            extend_outgoing(translation, op, is_powerpc);
    }
}
