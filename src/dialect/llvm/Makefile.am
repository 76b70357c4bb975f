core_sources += \
	%D%/attributes.c \
	%D%/attributes.h \
	%D%/builders.c \
	%D%/llvm.c \
	%D%/llvm.h \
	%D%/memory.c \
	%D%/ops.def \
	%D%/syntax.c \
	%D%/syntax.h \
	%D%/types.c \
	%D%/types.h
