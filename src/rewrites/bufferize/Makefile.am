core_sources += \
	%D%/boundary_ops.c \
	%D%/bufferizable.c \
	%D%/bufferizable.h \
	%D%/bufferize.c \
	%D%/bufferize.h \
	%D%/conflicts.c \
	%D%/deallocate.c \
	%D%/empty_tensors.c \
	%D%/families.c \
	%D%/families.h \
	%D%/flow_ops.c \
	%D%/function_ops.c \
	%D%/functions.h \
	%D%/in_place.c \
	%D%/loops.c \
	%D%/owners.c \
	%D%/owners.h \
	%D%/passes.c \
	%D%/plan.h \
	%D%/strides.c \
	%D%/structured_ops.c \
	%D%/summaries.c \
	%D%/survey.c \
	%D%/tensor_ops.c \
	%D%/types.c \
	%D%/whole_module.c \
	%D%/whole_module.h
