core_sources += \
	%D%/builders.c \
	%D%/hooks.h \
	%D%/ops.def \
	%D%/patterns.c \
	%D%/vector.c \
	%D%/vector.h
