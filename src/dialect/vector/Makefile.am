core_sources += \
	src/dialect/vector/builders.c \
	src/dialect/vector/hooks.h \
	src/dialect/vector/ops.def \
	src/dialect/vector/patterns.c \
	src/dialect/vector/vector.c \
	src/dialect/vector/vector.h
