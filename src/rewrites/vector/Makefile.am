core_sources += \
	%D%/lower_accesses.c \
	%D%/lower_arithmetic.c \
	%D%/lower_flow.c \
	%D%/lower_function.c \
	%D%/lower_lanes.c \
	%D%/lowering.h \
	%D%/passes.c \
	%D%/passes.h \
	%D%/rows.c \
	%D%/rows.h \
	%D%/to_scf.c \
	%D%/to_scf.h \
	%D%/transfers.c \
	%D%/transfers.h
