core_sources += \
	%D%/forwarding.c \
	%D%/hoist_broadcasts.c \
	%D%/hoist_subsets.c \
	%D%/hoist_transfers.c \
	%D%/hoister.c \
	%D%/hoister.h \
	%D%/hoisting.h \
	%D%/lower_accesses.c \
	%D%/lower_arithmetic.c \
	%D%/lower_flow.c \
	%D%/lower_function.c \
	%D%/lower_lanes.c \
	%D%/lowering.h \
	%D%/parts.c \
	%D%/parts.h \
	%D%/passes.c \
	%D%/passes.h \
	%D%/rows.c \
	%D%/rows.h \
	%D%/to_scf.c \
	%D%/to_scf.h \
	%D%/transfers.c \
	%D%/transfers.h
