llvm_emitter_sources += \
	%D%/allocator.c \
	%D%/attributes.c \
	%D%/c_abi.c \
	%D%/child.c \
	%D%/child.h \
	%D%/cpu_features.c \
	%D%/cpu_features.h \
	%D%/emitter.c \
	%D%/instructions.c \
	%D%/ir_input.c \
	%D%/line_tables.c \
	%D%/machine.c \
	%D%/machine.h \
	%D%/module.c \
	%D%/opaque.c \
	%D%/processor_check.c \
	%D%/stand_ins.c \
	%D%/translation.h \
	%D%/values.c

embedded_files += $(srcdir)/%D%/allocator.ll
