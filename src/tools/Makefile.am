shared_driver_sources += \
	src/api/disk.c \
	%D%/clock.h \
	%D%/output.c \
	%D%/output.h \
	%D%/signals.c \
	%D%/signals.h
