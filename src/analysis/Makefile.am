core_sources += \
	%D%/analysis.c \
	%D%/analysis.h \
	%D%/names.c \
	%D%/names.h
