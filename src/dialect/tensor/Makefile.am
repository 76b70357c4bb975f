core_sources += \
	%D%/builders.c \
	%D%/folds.c \
	%D%/hooks.h \
	%D%/ops.def \
	%D%/pad_patterns.c \
	%D%/patterns.c \
	%D%/sizes.c \
	%D%/slice_patterns.c \
	%D%/syntax.c \
	%D%/tensor.c \
	%D%/tensor.h \
	%D%/verify.c
