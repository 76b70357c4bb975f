core_sources += \
	%D%/structured.c \
	%D%/structured.h
