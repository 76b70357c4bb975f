core_sources += \
	%D%/bufferization.c \
	%D%/bufferization.h \
	%D%/builders.c \
	%D%/hooks.h \
	%D%/ops.def \
	%D%/patterns.c
