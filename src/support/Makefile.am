core_sources += \
	%D%/arena.c \
	%D%/arena.h \
	%D%/base.c \
	%D%/base.h \
	%D%/diag.c \
	%D%/diag.h \
	%D%/diag_render.c \
	%D%/files.h \
	%D%/float_print.c \
	%D%/floats.c \
	%D%/floats.h \
	%D%/graph.c \
	%D%/graph.h \
	%D%/intervals.c \
	%D%/intervals.h \
	%D%/map.c \
	%D%/map.h \
	%D%/source.c \
	%D%/source.h \
	%D%/text.c \
	%D%/text.h \
	%D%/vec.c \
	%D%/vec.h \
	%D%/wide_int.c \
	%D%/wide_int.h
