core_sources += \
	%D%/analysis.c \
	%D%/analysis.h \
	%D%/branches.c \
	%D%/branches.h \
	%D%/names.c \
	%D%/names.h \
	%D%/producers.c \
	%D%/producers.h \
	%D%/stored_names.c \
	%D%/tail_position.c \
	%D%/tail_position.h
