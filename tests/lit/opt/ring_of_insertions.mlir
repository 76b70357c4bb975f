// RUN: rrc-opt %s --canonicalize | FileCheck %s

// Outside a function, a value may be made from itself. The search for the member has to end.
// CHECK: llvm.extractvalue
%x = llvm.mlir.constant(1 : i32) : i32
%a = llvm.insertvalue %x, %b[0, 0] : !llvm.struct<(struct<(i32, i32)>, i32)>
%b = llvm.insertvalue %x, %a[0, 1] : !llvm.struct<(struct<(i32, i32)>, i32)>
%m = llvm.extractvalue %b[1] : !llvm.struct<(struct<(i32, i32)>, i32)>
llvm.call @use(%m) : (i32) -> ()
llvm.func @use(i32)
