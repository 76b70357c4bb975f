opt_sources += \
	%D%/expectations.c \
	%D%/expectations.h \
	%D%/main.c \
	%D%/options.c \
	%D%/options.h \
	%D%/reference.c \
	%D%/reference.h \
	%D%/watch.c \
	%D%/watch.h
