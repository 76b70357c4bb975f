compiler_sources += \
	%D%/compilation.c \
	%D%/compilation.h \
	%D%/isolation.c \
	%D%/isolation.h \
	%D%/steps.c

core_sources += \
	%D%/registry.c \
	%D%/registry.h
