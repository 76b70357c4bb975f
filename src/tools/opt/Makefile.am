opt_sources += \
	%D%/main.c \
	%D%/options.c \
	%D%/options.h \
	%D%/reference.c \
	%D%/reference.h
