core_sources += \
	%D%/accesses.c \
	%D%/building.c \
	%D%/building.h \
	%D%/contractions.c \
	%D%/form_contractions.c \
	%D%/full_partial.c \
	%D%/leading_units.c \
	%D%/masks.c \
	%D%/narrow_types.c \
	%D%/passes.c \
	%D%/patterns.h \
	%D%/permutations.c \
	%D%/reductions.c \
	%D%/shape_casts.c \
	%D%/sink.c \
	%D%/transposes.c \
	%D%/unit_dimensions.c \
	%D%/unrolling.c
