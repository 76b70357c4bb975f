core_sources += \
	%D%/access_syntax.c \
	%D%/affine.c \
	%D%/affine.h \
	%D%/bounds.c \
	%D%/builders.c \
	%D%/compose.c \
	%D%/expand.c \
	%D%/flow_patterns.c \
	%D%/flow_syntax.c \
	%D%/hooks.h \
	%D%/index_math.c \
	%D%/index_math.h \
	%D%/index_patterns.c \
	%D%/ops.def \
	%D%/parts.c \
	%D%/patterns.c \
	%D%/scopes.c \
	%D%/simplify.c \
	%D%/slices.c \
	%D%/slices.h \
	%D%/syntax.c \
	%D%/verify.c
