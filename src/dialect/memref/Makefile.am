core_sources += \
	%D%/builders.c \
	%D%/dma.c \
	%D%/folds.c \
	%D%/hooks.h \
	%D%/interfaces.c \
	%D%/memref.c \
	%D%/memref.h \
	%D%/ops.def \
	%D%/patterns.c \
	%D%/reshape_chains.c \
	%D%/reshape_chains.h \
	%D%/syntax.c \
	%D%/types.c \
	%D%/verify.c \
	%D%/verify_views.c
