core_sources += \
	src/dialect/llvm/attributes.c \
	src/dialect/llvm/attributes.h \
	src/dialect/llvm/builders.c \
	src/dialect/llvm/llvm.c \
	src/dialect/llvm/llvm.h \
	src/dialect/llvm/memory.c \
	src/dialect/llvm/ops.def \
	src/dialect/llvm/syntax.c \
	src/dialect/llvm/syntax.h \
	src/dialect/llvm/types.c \
	src/dialect/llvm/types.h
