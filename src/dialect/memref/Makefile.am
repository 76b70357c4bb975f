core_sources += \
	src/dialect/memref/builders.c \
	src/dialect/memref/dma.c \
	src/dialect/memref/folds.c \
	src/dialect/memref/hooks.h \
	src/dialect/memref/memref.c \
	src/dialect/memref/memref.h \
	src/dialect/memref/ops.def \
	src/dialect/memref/patterns.c \
	src/dialect/memref/syntax.c \
	src/dialect/memref/types.c \
	src/dialect/memref/verify.c \
	src/dialect/memref/verify_views.c
