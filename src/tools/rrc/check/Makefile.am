compiler_sources += \
	%D%/check.c \
	%D%/compare.c \
	%D%/compare.h \
	%D%/experiments.c \
	%D%/experiments.h \
	%D%/harness.c \
	%D%/harness.h \
	%D%/rounding.c \
	%D%/rounding.h
