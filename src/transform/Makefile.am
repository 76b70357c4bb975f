core_sources += \
	%D%/passes.c \
	%D%/passes.h \
	%D%/transform.c \
	%D%/transform.h
