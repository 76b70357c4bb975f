runtime_sources += \
	runtime/bfloat.c \
	runtime/bounds.c \
	runtime/check.c \
	runtime/check_random.h \
	runtime/check_rounding.c \
	runtime/half.c \
	runtime/main.c \
	runtime/memory.c \
	runtime/overflow.c \
	runtime/processor.c \
	runtime/regions.c \
	runtime/runtime.h \
	runtime/text.c

page_allocator_sources = \
	runtime/allocator.h \
	runtime/allocator_pages.c \
	runtime/allocator_slabs.c \
	runtime/allocator_threads.c
