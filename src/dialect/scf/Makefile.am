core_sources += \
	%D%/bounds.c \
	%D%/bounds.h \
	%D%/branch_patterns.c \
	%D%/builders.c \
	%D%/flow_patterns.c \
	%D%/hooks.h \
	%D%/interfaces.c \
	%D%/loop_patterns.c \
	%D%/ops.def \
	%D%/scf.c \
	%D%/scf.h \
	%D%/syntax.c \
	%D%/tensor_patterns.c \
	%D%/verify.c \
	%D%/while_patterns.c
