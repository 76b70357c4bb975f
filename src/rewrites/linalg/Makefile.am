core_sources += \
	%D%/constant_transpose.c \
	%D%/expansion.c \
	%D%/fuse_elementwise.c \
	%D%/generalize.c \
	%D%/generics.c \
	%D%/generics.h \
	%D%/legality.c \
	%D%/legality.h \
	%D%/linalg_rewrites.h \
	%D%/lower_packing.c \
	%D%/passes.c \
	%D%/softmax.c \
	%D%/to_loops.c \
	%D%/unused_operands.c \
	%D%/winograd.c
