core_sources += \
	%D%/buffer.c \
	%D%/buffer.h \
	%D%/destination.c \
	%D%/destination.h \
	%D%/loop.c \
	%D%/loop.h \
	%D%/memory_access.c \
	%D%/memory_access.h \
	%D%/ownership.c \
	%D%/ownership.h \
	%D%/panic.c \
	%D%/panic.h \
	%D%/region_flow.c \
	%D%/region_flow.h \
	%D%/result_sizes.c \
	%D%/result_sizes.h \
	%D%/tiling.c \
	%D%/tiling.h \
	%D%/view.c \
	%D%/view.h
