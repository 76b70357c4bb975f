runtime_sources += \
	runtime/bfloat.c \
	runtime/bounds.c \
	runtime/check.c \
	runtime/check_random.h \
	runtime/check_rounding.c \
	runtime/copy_unranked.c \
	runtime/exports.c \
	runtime/half.c \
	runtime/main.c \
	runtime/memory.c \
	runtime/mlir_runner.c \
	runtime/overflow.c \
	runtime/panic.c \
	runtime/panic.h \
	runtime/print_lanes.c \
	runtime/processor.c \
	runtime/regions.c \
	runtime/runtime.h \
	runtime/scope.c \
	runtime/scope.h \
	runtime/stack.h \
	runtime/text.c \
	runtime/thread_pointer.h \
	runtime/unranked.h

page_allocator_sources = \
	runtime/allocator.h \
	runtime/allocator_pages.c \
	runtime/allocator_slabs.c \
	runtime/allocator_threads.c

if HAVE_C11_THREADS
runtime_sources += \
	runtime/parallel.c \
	runtime/workers.c \
	runtime/workers.h
else
runtime_sources += runtime/parallel_serial.c
endif
