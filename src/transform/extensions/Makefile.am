core_sources += \
	%D%/call_op.c \
	%D%/call_op.def \
	%D%/debug_ops.c \
	%D%/debug_ops.def \
	%D%/extensions.h \
	%D%/loop_ops.c \
	%D%/loop_ops.def \
	%D%/memref_ops.c \
	%D%/memref_ops.def \
	%D%/name_ops.c \
	%D%/name_ops.def \
	%D%/nest_ops.c \
	%D%/nest_ops.def \
	%D%/numbered.c \
	%D%/numbered.h \
	%D%/scheduling_ops.c \
	%D%/scheduling_ops.def \
	%D%/signature_ops.c \
	%D%/signature_ops.def \
	%D%/stage_ops.c \
	%D%/stage_ops.def \
	%D%/thread_ops.c \
	%D%/thread_ops.def \
	%D%/tune.h \
	%D%/tune_ops.c \
	%D%/tune_ops.def
