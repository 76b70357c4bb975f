core_sources += \
	src/lower/codegen.h
