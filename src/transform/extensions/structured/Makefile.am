core_sources += \
	%D%/bound_ops.c \
	%D%/bound_ops.def \
	%D%/bufferization_ops.c \
	%D%/bufferization_ops.def \
	%D%/matcher_ops.c \
	%D%/matcher_ops.def \
	%D%/restructure_ops.c \
	%D%/restructure_ops.def \
	%D%/sizes.c \
	%D%/sizes.h \
	%D%/structured.c \
	%D%/structured.h \
	%D%/tensor_pattern_ops.c \
	%D%/tensor_pattern_ops.def \
	%D%/tiling_ops.c \
	%D%/tiling_ops.def \
	%D%/tiling_ops.h \
	%D%/vector_ops.c \
	%D%/vector_ops.def \
	%D%/vectorize_ops.c \
	%D%/vectorize_ops.def
