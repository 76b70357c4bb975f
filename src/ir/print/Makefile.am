core_sources += \
	%D%/affine.c \
	%D%/aliases.c \
	%D%/attrs.c \
	%D%/entry.c \
	%D%/formats.c \
	%D%/names.c \
	%D%/numbers.c \
	%D%/ops.c \
	%D%/state.h \
	%D%/types.c
