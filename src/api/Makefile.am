api_sources += \
	%D%/context.c \
	%D%/host.h \
	%D%/ir.c \
	%D%/rewrite.c \
	%D%/transform.c
