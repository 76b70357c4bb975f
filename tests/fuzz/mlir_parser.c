/* Any text is either refused with an error, or is a module whose printed forms can be read again.
 */
#include "target.h"

#include "ir/parser.h"
#include "ir/printer.h"
#include "ir/verifier.h"

static void check_reads_back(const Op *module, unsigned flags)
{
    Text text = {0};
    print_op(module, flags, &text);
    Context *context = fuzz_context_create();
    const Op *again = parse_module_text(context, "printed.mlir", text_str(&text));
    fuzz_require(context, again && verify(again), "what is printed can be read");
    fuzz_context_destroy(context);
    text_free(&text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Context *context = fuzz_context_create();
    const Op *module = parse_module_text(context, "input.mlir", (Str){(const char *)data, size});
    if (module && verify(module)) {
        check_reads_back(module, 0);
        check_reads_back(module, PRINT_GENERIC | PRINT_LOCATIONS);
    } else {
        fuzz_require(context, diag_sink_has_error(context_sink(context)), "a refusal says why");
    }
    fuzz_context_destroy(context);
    return 0;
}
