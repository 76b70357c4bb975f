core_sources += \
	%D%/cf.c \
	%D%/cf.h \
	%D%/hooks.h \
	%D%/ops.def \
	%D%/patterns.c
