core_sources += \
	%D%/accesses.c \
	%D%/builders.c \
	%D%/hooks.h \
	%D%/ops.def \
	%D%/patterns.c \
	%D%/shapes.c \
	%D%/shapes.h \
	%D%/syntax.c \
	%D%/vector.c \
	%D%/vector.h \
	%D%/verify.c \
	%D%/verify_accesses.c \
	%D%/verify_arithmetic.c
