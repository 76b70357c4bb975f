core_sources += \
	%D%/client.c \
	%D%/client.h \
	%D%/compilation.c \
	%D%/compilation.h \
	%D%/expectations.c \
	%D%/expectations.h \
	%D%/isolation.c \
	%D%/isolation.h \
	%D%/optimizer.c \
	%D%/optimizer.h \
	%D%/options.h \
	%D%/registry.c \
	%D%/registry.h \
	%D%/steps.c \
	%D%/watch.c \
	%D%/watch.h
