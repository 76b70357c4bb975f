core_sources += \
	%D%/affine.c \
	%D%/attrs.c \
	%D%/elements.c \
	%D%/entry.c \
	%D%/extended.c \
	%D%/formats.c \
	%D%/hints.c \
	%D%/lexer.c \
	%D%/lexer.h \
	%D%/locations.c \
	%D%/names.c \
	%D%/numbers.c \
	%D%/numbers.h \
	%D%/ops.c \
	%D%/regions.c \
	%D%/state.h \
	%D%/stored_names.c \
	%D%/tokens.c \
	%D%/types.c
