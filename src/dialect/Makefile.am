core_sources += \
	%D%/standard.c \
	%D%/standard.h
