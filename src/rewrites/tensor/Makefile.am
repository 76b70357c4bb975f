core_sources += \
	%D%/decompose.c \
	%D%/invariant_sizes.c \
	%D%/passes.c \
	%D%/result_sizes.c \
	%D%/slice_motion.c \
	%D%/slice_motion.h \
	%D%/subsets.c \
	%D%/tensor_rewrites.h
