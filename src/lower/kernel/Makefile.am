core_sources += \
	%D%/arrays.c \
	%D%/assumptions.c \
	%D%/counted_loops.c \
	%D%/dot_calls.c \
	%D%/early_release.c \
	%D%/extrema.c \
	%D%/gathers.c \
	%D%/guards.c \
	%D%/hoisting.c \
	%D%/inlining.c \
	%D%/interiors.c \
	%D%/interleaving.c \
	%D%/kernel.h \
	%D%/literals.c \
	%D%/passes.c \
	%D%/records.c \
	%D%/reloads.c \
	%D%/slots.c \
	%D%/stand_ins.c \
	%D%/stand_ins.h \
	%D%/tail_calls.c
