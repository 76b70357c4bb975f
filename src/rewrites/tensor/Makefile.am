core_sources += \
	%D%/concat.c \
	%D%/constants.c \
	%D%/decompose.c \
	%D%/empty_tensors.c \
	%D%/invariant_sizes.c \
	%D%/passes.c \
	%D%/rank_changes.c \
	%D%/result_sizes.c \
	%D%/slice_motion.c \
	%D%/slice_motion.h \
	%D%/subsets.c \
	%D%/tensor_rewrites.h
