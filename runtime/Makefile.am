runtime_sources += \
	runtime/bfloat.c \
	runtime/bounds.c \
	runtime/check.c \
	runtime/check_random.h \
	runtime/check_rounding.c \
	runtime/exports.c \
	runtime/half.c \
	runtime/main.c \
	runtime/memory.c \
	runtime/overflow.c \
	runtime/panic.c \
	runtime/panic.h \
	runtime/processor.c \
	runtime/regions.c \
	runtime/runtime.h \
	runtime/scope.c \
	runtime/scope.h \
	runtime/text.c \
	runtime/thread_pointer.h

page_allocator_sources = \
	runtime/allocator.h \
	runtime/allocator_pages.c \
	runtime/allocator_slabs.c \
	runtime/allocator_threads.c
