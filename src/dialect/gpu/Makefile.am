core_sources += \
	%D%/gpu.c \
	%D%/gpu.h
