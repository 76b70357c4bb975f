core_sources += \
	%D%/arithmetic.c \
	%D%/array_literals.c \
	%D%/arrays.c \
	%D%/calls.c \
	%D%/decisions.c \
	%D%/decisions.h \
	%D%/early_reads.c \
	%D%/emitter.h \
	%D%/exports.c \
	%D%/exprs.c \
	%D%/guards.c \
	%D%/intrinsics.c \
	%D%/loops.c \
	%D%/match.c \
	%D%/module.c \
	%D%/names.c \
	%D%/prints.c \
	%D%/reference_counts.c \
	%D%/schedules.c \
	%D%/types.c
