compiler_sources += \
	%D%/check.c \
	%D%/compare.c \
	%D%/compare.h \
	%D%/experiments.c \
	%D%/experiments.h \
	%D%/harness.c \
	%D%/harness.h \
	%D%/rounding.c \
	%D%/rounding.h \
	%D%/saved_tolerances.c \
	%D%/saved_tolerances.h
