core_sources += \
	%D%/declarations.c \
	%D%/declarations.h \
	%D%/exports.h \
	%D%/header.c \
	%D%/passes.c \
	%D%/results.c \
	%D%/signatures.c \
	%D%/streaming.c
