core_sources += \
	src/dialect/affine/affine.c \
	src/dialect/affine/affine.h \
	src/dialect/affine/compose.c \
	src/dialect/affine/expand.c \
	src/dialect/affine/hooks.h \
	src/dialect/affine/ops.def \
	src/dialect/affine/patterns.c \
	src/dialect/affine/simplify.c
