core_sources += \
	src/dialect/arith/arith.c \
	src/dialect/arith/arith.h \
	src/dialect/arith/builders.c \
	src/dialect/arith/casts.c \
	src/dialect/arith/comparisons.c \
	src/dialect/arith/constants.c \
	src/dialect/arith/constants.h \
	src/dialect/arith/fold_float.c \
	src/dialect/arith/fold_integer.c \
	src/dialect/arith/hooks.h \
	src/dialect/arith/mixed.c \
	src/dialect/arith/mixed.h \
	src/dialect/arith/ops.def \
	src/dialect/arith/patterns.c \
	src/dialect/arith/signatures.h
