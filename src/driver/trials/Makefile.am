compiler_sources += \
	%D%/check.c \
	%D%/choices.c \
	%D%/choices.h \
	%D%/commands.h \
	%D%/compare.c \
	%D%/compare.h \
	%D%/harness.c \
	%D%/harness.h \
	%D%/rounding.c \
	%D%/rounding.h \
	%D%/search.c \
	%D%/search.h \
	%D%/trial.c \
	%D%/trial.h \
	%D%/tune.c
