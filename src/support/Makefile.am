core_sources += \
	src/support/arena.c \
	src/support/arena.h \
	src/support/base.c \
	src/support/base.h \
	src/support/diag.c \
	src/support/diag.h \
	src/support/diag_render.c \
	src/support/float_print.c \
	src/support/floats.c \
	src/support/floats.h \
	src/support/graph.c \
	src/support/graph.h \
	src/support/map.c \
	src/support/map.h \
	src/support/source.c \
	src/support/source.h \
	src/support/text.c \
	src/support/text.h \
	src/support/vec.c \
	src/support/vec.h \
	src/support/wide_int.c \
	src/support/wide_int.h
