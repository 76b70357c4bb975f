api_sources += \
	%D%/context.c \
	%D%/disk.c \
	%D%/disk.h \
	%D%/host.h \
	%D%/ir.c \
	%D%/rewrite.c \
	%D%/transform.c
