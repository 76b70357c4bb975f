core_sources += \
	%D%/target.c \
	%D%/target.h
