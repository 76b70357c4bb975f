core_sources += \
	%D%/extra_iterations.c \
	%D%/extra_iterations.h \
	%D%/hoist_pad.c \
	%D%/layout.h \
	%D%/pack.c \
	%D%/pad.c \
	%D%/promote.c
