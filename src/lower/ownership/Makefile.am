core_sources += \
	src/lower/ownership/cancel.c \
	src/lower/ownership/closure_boxes.c \
	src/lower/ownership/closures.c \
	src/lower/ownership/closures.h \
	src/lower/ownership/creates.c \
	src/lower/ownership/destructure.c \
	src/lower/ownership/expand.c \
	src/lower/ownership/helpers.c \
	src/lower/ownership/lend.c \
	src/lower/ownership/merge.c \
	src/lower/ownership/ownership.c \
	src/lower/ownership/ownership.h \
	src/lower/ownership/parts.c \
	src/lower/ownership/parts.h \
	src/lower/ownership/passes.h \
	src/lower/ownership/prefetch.c \
	src/lower/ownership/reuse.c \
	src/lower/ownership/structure.c \
	src/lower/ownership/trmc.c \
	src/lower/ownership/unroll.c
