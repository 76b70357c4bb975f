core_sources += \
	%D%/ops.def \
	%D%/ub.c \
	%D%/ub.h
