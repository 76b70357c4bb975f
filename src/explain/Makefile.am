shared_driver_sources += \
	%D%/explain.h \
	%D%/handles.c \
	%D%/page.c \
	%D%/pictures.c \
	%D%/pictures.h \
	%D%/record.c \
	%D%/replay.c \
	%D%/replay.h \
	%D%/text.c \
	%D%/trace.h \
	%D%/views.c \
	%D%/views.h
