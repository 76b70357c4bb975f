core_sources += \
	src/dialect/func/func.c \
	src/dialect/func/func.h \
	src/dialect/func/ops.def
