/* DWARF line tables, from the ops' locations. The folder is recorded as ".", so that the output
 * does not depend on where it was built. */
#include "ir/symbols.h"
#include "lower/emit_llvm/translation.h"

#include <llvm-c/DebugInfo.h>

static LLVMMetadataRef file_named(const Translation *translation, const char *name)
{
    return LLVMDIBuilderCreateFile(translation->debug, name, strlen(name), ".", 1);
}

static void add_module_flag(const Translation *translation, const char *name, unsigned value)
{
    LLVMValueRef number = LLVMConstInt(LLVMInt32TypeInContext(translation->llvm), value, false);
    LLVMAddModuleFlag(translation->module, LLVMModuleFlagBehaviorWarning, name, strlen(name),
                      LLVMValueAsMetadata(number));
}

void line_tables_begin(Translation *translation)
{
    static const char producer[] = "rrc " PACKAGE_VERSION;
    const CodegenOptions *options = translation->options;
    if (!options->line_tables)
        return;
    add_module_flag(translation, "Debug Info Version", LLVMDebugMetadataVersion());
    add_module_flag(translation, "Dwarf Version", 4);
    translation->debug = LLVMCreateDIBuilder(translation->module);
    LLVMDIBuilderCreateCompileUnit(translation->debug, LLVMDWARFSourceLanguageC,
                                   file_named(translation, options->source_name), producer,
                                   strlen(producer), options->level != OPT_NONE, "", 0, 0, "", 0,
                                   LLVMDWARFEmissionLineTablesOnly, 0, false, false, "", 0, "", 0);
}

void line_tables_enter(Translation *translation, const Op *function, LLVMValueRef native)
{
    if (!translation->debug)
        return;
    Place place = op_place(function);
    const char *name = symbol_name(function);
    translation->subprogram_file = place.file ? place.file : translation->options->source_name;
    LLVMMetadataRef file = file_named(translation, translation->subprogram_file);
    translation->subprogram = LLVMDIBuilderCreateFunction(
        translation->debug, file, name, strlen(name), "", 0, file, place.line,
        LLVMDIBuilderCreateSubroutineType(translation->debug, file, NULL, 0, LLVMDIFlagZero), false,
        true, place.line, LLVMDIFlagZero, translation->options->level != OPT_NONE);
    LLVMSetSubprogram(native, translation->subprogram);
    LLVMSetCurrentDebugLocation2(translation->builder, NULL);
}

void line_tables_mark(Translation *translation, const Op *op)
{
    if (!translation->debug)
        return;
    Place place = op_place(op);
    LLVMMetadataRef scope = translation->subprogram;
    /* What was inlined may come from another file. */
    if (place.file && strcmp(place.file, translation->subprogram_file) != 0)
        scope = LLVMDIBuilderCreateLexicalBlockFile(translation->debug, scope,
                                                    file_named(translation, place.file), 0);
    LLVMSetCurrentDebugLocation2(
        translation->builder,
        LLVMDIBuilderCreateDebugLocation(translation->llvm, place.line, place.column, scope, NULL));
}

void line_tables_finish(Translation *translation)
{
    if (!translation->debug)
        return;
    LLVMDIBuilderFinalize(translation->debug);
    LLVMDisposeDIBuilder(translation->debug);
}
