// RUN: rrc-opt %s --canonicalize | FileCheck %s
// RUN: rrc-opt %s --resolve-shaped-type-result-dims --fold-tensor-subset-ops | FileCheck %s

// Outside a function, a tensor may be made from itself. No rewrite may follow it round for ever.
// CHECK: tensor.dim
// CHECK: tensor.extract
%c0 = arith.constant 0 : index
%n = llvm.call @size() : () -> i64
%size = arith.index_cast %n : i64 to index
%a = tensor.insert_slice %b into %b[0] [%size] [1] : tensor<?xi64> into tensor<?xi64>
%b = tensor.insert_slice %c into %c[0] [%size] [1] : tensor<?xi64> into tensor<?xi64>
%c = tensor.insert_slice %a into %a[0] [%size] [1] : tensor<?xi64> into tensor<?xi64>
%d = tensor.dim %c, %c0 : tensor<?xi64>
%g = tensor.generate {
^bb0(%i: index):
  %e = tensor.extract %g[%i] : tensor<4xi64>
  tensor.yield %e : i64
} : tensor<4xi64>
%x = tensor.extract %g[%d] : tensor<4xi64>
llvm.call @use(%x) : (i64) -> ()
llvm.func @size() -> i64
llvm.func @use(i64)
