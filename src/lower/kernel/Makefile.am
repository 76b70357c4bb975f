core_sources += \
	src/lower/kernel/arrays.c \
	src/lower/kernel/counted_loops.c \
	src/lower/kernel/early_release.c \
	src/lower/kernel/extrema.c \
	src/lower/kernel/gathers.c \
	src/lower/kernel/guards.c \
	src/lower/kernel/hoisting.c \
	src/lower/kernel/kernel.h \
	src/lower/kernel/passes.c \
	src/lower/kernel/promises.c \
	src/lower/kernel/reloads.c \
	src/lower/kernel/tail_calls.c
