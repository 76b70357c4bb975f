core_sources += \
	%D%/affine.c \
	%D%/affine.h \
	%D%/compose.c \
	%D%/expand.c \
	%D%/hooks.h \
	%D%/ops.def \
	%D%/patterns.c \
	%D%/simplify.c \
	%D%/slices.c \
	%D%/slices.h
