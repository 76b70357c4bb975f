core_sources += \
	%D%/bodies.c \
	%D%/builders.c \
	%D%/cast_patterns.c \
	%D%/classify.c \
	%D%/classify.h \
	%D%/fill_patterns.c \
	%D%/hooks.h \
	%D%/linalg.c \
	%D%/linalg.h \
	%D%/named_form.c \
	%D%/named_ops.def \
	%D%/ops.def \
	%D%/packing.c \
	%D%/packing_patterns.c \
	%D%/packing_tiles.c \
	%D%/patterns.c \
	%D%/softmax_tiles.c \
	%D%/structure.c \
	%D%/structured_tiles.c \
	%D%/syntax.c \
	%D%/tiles.h \
	%D%/tiling.c \
	%D%/verify.c \
	%D%/verify_ops.c \
	%D%/winograd.c \
	%D%/winograd_tiles.c
