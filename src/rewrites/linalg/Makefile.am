core_sources += \
	%D%/constant_transpose.c \
	%D%/decompose_pad.c \
	%D%/destinations.c \
	%D%/expansion.c \
	%D%/flatten.c \
	%D%/fuse_elementwise.c \
	%D%/generalize.c \
	%D%/generics.c \
	%D%/generics.h \
	%D%/im2col.c \
	%D%/interchange.c \
	%D%/legality.c \
	%D%/legality.h \
	%D%/linalg_rewrites.h \
	%D%/lower_packing.c \
	%D%/passes.c \
	%D%/restructure.h \
	%D%/softmax.c \
	%D%/specialize.c \
	%D%/to_loops.c \
	%D%/unused_operands.c \
	%D%/winograd.c \
	%D%/winograd_conv.c \
	%D%/winograd_conv.h
