core_sources += \
	%D%/func.c \
	%D%/func.h \
	%D%/ops.def
