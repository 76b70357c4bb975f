core_sources += \
	src/dialect/math/math.c \
	src/dialect/math/math.h \
	src/dialect/math/ops.def
