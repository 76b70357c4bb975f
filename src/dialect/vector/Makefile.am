core_sources += \
	%D%/accesses.c \
	%D%/builders.c \
	%D%/fold_arithmetic.c \
	%D%/fold_elements.c \
	%D%/fold_extract.c \
	%D%/fold_masks.c \
	%D%/fold_shapes.c \
	%D%/fold_slices.c \
	%D%/fold_transfers.c \
	%D%/folding.c \
	%D%/folding.h \
	%D%/hooks.h \
	%D%/ops.def \
	%D%/shapes.c \
	%D%/shapes.h \
	%D%/syntax.c \
	%D%/vector.c \
	%D%/vector.h \
	%D%/verify.c \
	%D%/verify_accesses.c \
	%D%/verify_arithmetic.c
