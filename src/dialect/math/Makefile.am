core_sources += \
	%D%/math.c \
	%D%/math.h \
	%D%/ops.def
