shared_driver_sources += \
	%D%/clock.h \
	%D%/output.c \
	%D%/output.h \
	%D%/signals.c \
	%D%/signals.h
