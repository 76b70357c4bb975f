llvm_emitter_sources += \
	src/lower/llvm_emitter/allocator.c \
	src/lower/llvm_emitter/attributes.c \
	src/lower/llvm_emitter/c_abi.c \
	src/lower/llvm_emitter/emitter.c \
	src/lower/llvm_emitter/instructions.c \
	src/lower/llvm_emitter/ir_input.c \
	src/lower/llvm_emitter/line_tables.c \
	src/lower/llvm_emitter/module.c \
	src/lower/llvm_emitter/opaque.c \
	src/lower/llvm_emitter/processor_check.c \
	src/lower/llvm_emitter/rehearsal.c \
	src/lower/llvm_emitter/rehearsal.h \
	src/lower/llvm_emitter/target.c \
	src/lower/llvm_emitter/target.h \
	src/lower/llvm_emitter/translation.h \
	src/lower/llvm_emitter/values.c
