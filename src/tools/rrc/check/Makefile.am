compiler_sources += \
	%D%/check.c \
	%D%/compare.c \
	%D%/compare.h \
	%D%/harness.c \
	%D%/harness.h \
	%D%/rounding.c \
	%D%/rounding.h \
	%D%/trial.c \
	%D%/trial.h
