core_sources += \
	%D%/grids.c \
	%D%/partials.c \
	%D%/tasks.c \
	%D%/threads.c \
	%D%/threads.h \
	%D%/work.c
