core_sources += \
	%D%/aliases.c \
	%D%/expand.c \
	%D%/memref_patterns.h \
	%D%/passes.c \
	%D%/strided_metadata.c
