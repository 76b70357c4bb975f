core_sources += \
	%D%/alternatives.c \
	%D%/alternatives.def \
	%D%/apply_ops.c \
	%D%/apply_ops.def \
	%D%/conversion_ops.c \
	%D%/conversion_ops.def \
	%D%/core.h \
	%D%/handle_ops.c \
	%D%/handle_ops.def \
	%D%/match_ops.c \
	%D%/match_ops.def \
	%D%/navigation_ops.c \
	%D%/navigation_ops.def \
	%D%/normal_forms.c \
	%D%/normal_forms.def \
	%D%/normal_forms.h \
	%D%/pass_op.c \
	%D%/pass_op.def \
	%D%/positions.c \
	%D%/positions.h
