core_sources += \
	%D%/passes.c \
	%D%/result_sizes.c \
	%D%/subsets.c \
	%D%/tensor_rewrites.h
