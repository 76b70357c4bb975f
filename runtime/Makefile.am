runtime_sources += \
	runtime/bfloat.c \
	runtime/check.c \
	runtime/main.c \
	runtime/memory.c \
	runtime/regions.c \
	runtime/runtime.h \
	runtime/text.c
