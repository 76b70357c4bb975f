// A copy of a body must not take more stack than the call did.
// RUN: rrc-opt %s --inline | FileCheck %s

func.func private @use(memref<?xf32>)
func.func private @fixed() {
  %cells = memref.alloca() : memref<4xf32>
  %any = memref.cast %cells : memref<4xf32> to memref<?xf32>
  call @use(%any) : (memref<?xf32>) -> ()
  return
}
func.func private @sized(%n: index) {
  %cells = memref.alloca(%n) : memref<?xf32>
  call @use(%cells) : (memref<?xf32>) -> ()
  return
}

// CHECK-LABEL: func.func @loop
// CHECK:         memref.alloca() : memref<4xf32>
// CHECK:         scf.for
// CHECK-NOT:       memref.alloca
// CHECK:           call @use
// CHECK-NEXT:      call @sized
func.func @loop(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    func.call @fixed() : () -> ()
    func.call @sized(%i) : (index) -> ()
  }
  return
}

// CHECK-LABEL: func.func @parallel
// CHECK:         call @fixed
func.func @parallel(%n: index) {
  scf.forall (%i) in (%n) {
    func.call @fixed() : () -> ()
  }
  return
}

// CHECK-LABEL: func.func @once
// CHECK-NEXT:    memref.alloca(%arg0)
func.func @once(%n: index) {
  call @sized(%n) : (index) -> ()
  return
}

// The callee could now be handed the stack memory of its caller.
// CHECK-LABEL: llvm.func @outer
// CHECK:         llvm.call @read
llvm.func @read(!llvm.ptr)
llvm.func @inner(%p: !llvm.ptr) {
  llvm.call tail @read(%p) : (!llvm.ptr) -> ()
  llvm.return
}
llvm.func @outer(%n: i64) {
  %p = llvm.alloca %n x i8 : (i64) -> !llvm.ptr
  llvm.call @inner(%p) : (!llvm.ptr) -> ()
  llvm.return
}
