core_sources += \
	%D%/arith.c \
	%D%/arith.h \
	%D%/builders.c \
	%D%/casts.c \
	%D%/comparisons.c \
	%D%/constants.c \
	%D%/constants.h \
	%D%/fold_float.c \
	%D%/fold_integer.c \
	%D%/hooks.h \
	%D%/ops.def \
	%D%/patterns.c \
	%D%/signatures.h
