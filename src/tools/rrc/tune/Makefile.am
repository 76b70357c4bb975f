compiler_sources += \
	%D%/choices.c \
	%D%/choices.h \
	%D%/search.c \
	%D%/search.h \
	%D%/tune.c
