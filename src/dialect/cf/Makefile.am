core_sources += \
	src/dialect/cf/cf.c \
	src/dialect/cf/cf.h \
	src/dialect/cf/hooks.h \
	src/dialect/cf/ops.def \
	src/dialect/cf/patterns.c
