llvm_emitter_sources += \
	%D%/allocator.c \
	%D%/attributes.c \
	%D%/c_abi.c \
	%D%/emitter.c \
	%D%/instructions.c \
	%D%/ir_input.c \
	%D%/line_tables.c \
	%D%/module.c \
	%D%/opaque.c \
	%D%/probe.c \
	%D%/probe.h \
	%D%/processor_check.c \
	%D%/target.c \
	%D%/target.h \
	%D%/translation.h \
	%D%/values.c
