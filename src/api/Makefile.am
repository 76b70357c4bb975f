api_sources += \
	src/api/context.c \
	src/api/host.h \
	src/api/ir.c \
	src/api/rewrite.c \
	src/api/transform.c
