core_sources += \
	%D%/attributes.c \
	%D%/consumption.c \
	%D%/dialect.c \
	%D%/dialect.h \
	%D%/failures.c \
	%D%/handles.c \
	%D%/interpreter.c \
	%D%/interpreter.h \
	%D%/library.c \
	%D%/library.h \
	%D%/loop_outcome.c \
	%D%/loop_outcome.h \
	%D%/ops.def \
	%D%/run.c \
	%D%/settings.c \
	%D%/state.h \
	%D%/structure.h \
	%D%/syntax.c \
	%D%/syntax.h \
	%D%/tracking.c \
	%D%/transform_op.h \
	%D%/types.c \
	%D%/types.h
