core_sources += \
	%D%/control_flow.c \
	%D%/demand.c \
	%D%/demand.h \
	%D%/liveness.c \
	%D%/ops.c \
	%D%/places.c \
	%D%/places.h \
	%D%/verifier.c \
	%D%/verifier.h \
	%D%/walk.h
