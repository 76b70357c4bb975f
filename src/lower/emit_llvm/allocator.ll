; The fast paths of runtime/allocator_pages.c, which allocator.c links into a program.
;
; The numbers here follow from runtime/allocator.h. tests/unit/fast_paths_test.c checks them.

; The leading members of the structs of these names.
%Heap = type {[182 x ptr], [182 x ptr]} ; ready, open
%Page = type {ptr, ptr, i32} ; free, heap, countdown

@__reussir_heap_v2 = external thread_local(localexec) global ptr
declare ptr @__reussir_allocate_small(i64) nounwind
declare void @__reussir_dealloc_unsized(ptr) nounwind

; The slow paths get a calling convention of their own: see allocator.c.
define internal ptr @allocate.slow(i64 %size) cold noinline nounwind {
  %block = call ptr @__reussir_allocate_small(i64 %size)
  ret ptr %block
}

define internal void @free.slow(ptr %block) cold noinline nounwind {
  call void @__reussir_dealloc_unsized(ptr %block)
  ret void
}

; Replaces __reussir_allocate_small(). Pops a block off the free list of its size class.
define linkonce_odr ptr @allocate.fast(i64 %size) alwaysinline nounwind {
  %heap = load ptr, ptr @__reussir_heap_v2
  %rounded = add i64 %size, 7
  %class = lshr i64 %rounded, 3
  %ready = getelementptr %Heap, ptr %heap, i64 0, i32 0, i64 %class
  %block = load ptr, ptr %ready
  %is_full = icmp eq ptr %block, null
  br i1 %is_full, label %slow, label %take, !prof !0
take:
  %next = load ptr, ptr %block
  store ptr %next, ptr %ready
  ret ptr %block
slow:
  %other = call ptr @allocate.slow(i64 %size)
  ret ptr %other
}

; Replaces __reussir_deallocate(). Pushes the block onto the heap's free list if its page is open,
; and otherwise onto the page's own.
;
; The size is only a hint. With a wrong one, an open page's countdown leads to the slow path.
define linkonce_odr void @free.fast(ptr %block, i64, i64 %size) alwaysinline nounwind {
  %is_null = icmp eq ptr %block, null
  %is_large = icmp ugt i64 %size, 1024
  %is_unusual = or i1 %is_null, %is_large
  br i1 %is_unusual, label %slow, label %look, !prof !0
look:
  %page = call ptr @llvm.ptrmask(ptr %block, i64 -65536)
  %heap = load ptr, ptr @__reussir_heap_v2
  %class = lshr i64 %size, 3
  %open_at = getelementptr %Heap, ptr %heap, i64 0, i32 1, i64 %class
  %open = load ptr, ptr %open_at
  %is_open = icmp eq ptr %open, %page
  br i1 %is_open, label %young, label %old
young:
  %ready = getelementptr %Heap, ptr %heap, i64 0, i32 0, i64 %class
  %first = load ptr, ptr %ready
  store ptr %first, ptr %block
  store ptr %block, ptr %ready
  ret void
old:
  %owner_at = getelementptr %Page, ptr %page, i64 0, i32 1
  %owner = load ptr, ptr %owner_at
  %is_foreign = icmp ne ptr %owner, %heap
  br i1 %is_foreign, label %slow, label %count, !prof !0
count:
  %countdown_at = getelementptr %Page, ptr %page, i64 0, i32 2
  %countdown = load i32, ptr %countdown_at
  %left = sub i32 %countdown, 1
  %is_due = icmp eq i32 %left, 0
  br i1 %is_due, label %slow, label %give, !prof !0
give:
  store i32 %left, ptr %countdown_at
  %next = load ptr, ptr %page
  store ptr %next, ptr %block
  store ptr %block, ptr %page
  ret void
slow:
  call void @free.slow(ptr %block)
  ret void
}

!0 = !{!"branch_weights", i32 1, i32 2000}
