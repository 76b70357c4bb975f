core_sources += \
	%D%/dependence.c \
	%D%/dependence.h \
	%D%/reduction.c \
	%D%/reduction.h \
	%D%/wrapping.c \
	%D%/wrapping.h
