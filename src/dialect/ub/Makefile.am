core_sources += \
	src/dialect/ub/ops.def \
	src/dialect/ub/ub.c \
	src/dialect/ub/ub.h
