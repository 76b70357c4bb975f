core_sources += \
	%D%/frontend.c \
	%D%/frontend.h
