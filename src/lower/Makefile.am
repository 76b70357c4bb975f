core_sources += \
	%D%/codegen.h
