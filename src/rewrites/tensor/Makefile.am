core_sources += \
	%D%/decompose.c \
	%D%/passes.c \
	%D%/result_sizes.c \
	%D%/subsets.c \
	%D%/tensor_rewrites.h
