core_sources += \
	%D%/builders.c \
	%D%/hooks.h \
	%D%/ops.def \
	%D%/sizes.c \
	%D%/syntax.c \
	%D%/tensor.c \
	%D%/tensor.h \
	%D%/verify.c
