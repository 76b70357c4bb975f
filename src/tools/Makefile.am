tool_sources += \
	src/api/disk.c \
	%D%/clock.h \
	%D%/console.c \
	%D%/console.h \
	%D%/flags.c \
	%D%/flags.h \
	%D%/output.c \
	%D%/output.h \
	%D%/signals.c \
	%D%/signals.h
