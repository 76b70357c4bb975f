core_sources += \
	src/dialect/standard.c \
	src/dialect/standard.h
