core_sources += \
	%D%/entry_values.c \
	%D%/entry_values.h \
	%D%/extents.c \
	%D%/extents.h \
	%D%/guards.c \
	%D%/guards.h \
	%D%/linear.c \
	%D%/linear.h \
	%D%/model.c \
	%D%/model.h \
	%D%/model_values.c \
	%D%/ranges.c \
	%D%/ranges.h \
	%D%/solver.c \
	%D%/solver.h \
	%D%/symbolic.c \
	%D%/symbolic.h \
	%D%/symbolic_ranges.c
