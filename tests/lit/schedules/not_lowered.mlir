// RUN: rrc-opt %s --transform-interpreter --split-input-file --verify-diagnostics | FileCheck %s

// A number of rows that only the run time knows cannot be unrolled.
// CHECK-LABEL: @unknown_rows
// CHECK: vector.contract
// CHECK: vector.outerproduct
// CHECK: vector.multi_reduction
// CHECK: vector.scan
// CHECK: vector.shape_cast
// CHECK: tensor.pad
func.func @unknown_rows(%m: vector<[2]x3xf32>, %u: vector<[2]xf32>, %v: vector<3xf32>, %t: tensor<?xf32>, %x: f32)
    -> (vector<3xf32>, vector<[2]x[2]xf32>, vector<3xf32>, vector<3xf32>, vector<[6]xf32>, tensor<?xf32>) {
  %0 = vector.contract {indexing_maps = [affine_map<(i, k) -> (k, i)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]} %m, %u, %v : vector<[2]x3xf32>, vector<[2]xf32> into vector<3xf32>
  %1 = vector.outerproduct %u, %u : vector<[2]xf32>, vector<[2]xf32>
  %2 = vector.multi_reduction <add>, %m, %v [0] : vector<[2]x3xf32> to vector<3xf32>
  %3:2 = vector.scan <add>, %m, %v {inclusive = true, reduction_dim = 0} : vector<[2]x3xf32>, vector<3xf32>
  %4 = vector.shape_cast %m : vector<[2]x3xf32> to vector<[6]xf32>
  %5 = tensor.pad %t low[1] high[2] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<?xf32> to tensor<?xf32>
  return %0, %1, %2, %3#1, %4, %5 : vector<3xf32>, vector<[2]x[2]xf32>, vector<3xf32>, vector<3xf32>, vector<[6]xf32>, tensor<?xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.lower_contraction
      transform.apply_patterns.vector.lower_outerproduct
      transform.apply_patterns.vector.lower_multi_reduction
      transform.apply_patterns.vector.lower_scan
      transform.apply_patterns.vector.lower_shape_cast
      transform.apply_patterns.linalg.pad_vectorization
    } : !transform.any_op
    transform.yield
  }
}

// -----

func.func @f(%flat: tensor<8xf32>, %tiles: tensor<4x2xi32>) -> tensor<4x2xi32> {
  // expected-error @+2 {{cannot lower to pad}}
  // expected-note @+1 {{need one element type}}
  %0 = linalg.pack %flat inner_dims_pos = [0] inner_tiles = [2] into %tiles : tensor<8xf32> -> tensor<4x2xi32>
  return %0 : tensor<4x2xi32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.pack"]} in %root : (!transform.any_op) -> !transform.op<"linalg.pack">
    transform.structured.lower_pack %op : (!transform.op<"linalg.pack">)
      -> (!transform.op<"tensor.pad">, !transform.op<"tensor.expand_shape">, !transform.op<"linalg.transpose">)
    transform.yield
  }
}

// -----

func.func @f(%flat: tensor<8xf32>, %tiles: tensor<4x2xi32>) -> tensor<8xf32> {
  // expected-error @+2 {{cannot lower to transpose}}
  // expected-note @+1 {{need one element type}}
  %0 = linalg.unpack %tiles inner_dims_pos = [0] inner_tiles = [2] into %flat : tensor<4x2xi32> -> tensor<8xf32>
  return %0 : tensor<8xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.unpack"]} in %root : (!transform.any_op) -> !transform.op<"linalg.unpack">
    transform.structured.lower_unpack %op : (!transform.op<"linalg.unpack">)
      -> (!transform.op<"tensor.empty">, !transform.op<"linalg.transpose">, !transform.op<"tensor.collapse_shape">, !transform.op<"tensor.extract_slice">)
    transform.yield
  }
}

// -----

func.func @f(%a: memref<32x4611686018427387904xf32>, %x: f32) {
  // expected-error @+2 {{attempted to flatten, but failed}}
  // expected-note @+1 {{operand #1 has too many elements to count with an index}}
  linalg.fill ins(%x : f32) outs(%a : memref<32x4611686018427387904xf32>)
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.fill"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.flatten_elementwise %op : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

// A transfer outside a function has no stack to go through.
// CHECK-LABEL: memref.alloc() : memref<5x5xf32>
// CHECK-NEXT: vector.transfer_read {{.*}} vector<8x8xf32>
// CHECK-NEXT: vector.transfer_write
module attributes {test.payload} {
  %zero = arith.constant 0 : index
  %x = arith.constant 1.0 : f32
  %m = memref.alloc() : memref<5x5xf32>
  %v = vector.transfer_read %m[%zero, %zero], %x : memref<5x5xf32>, vector<8x8xf32>
  vector.transfer_write %v, %m[%zero, %zero] : vector<8x8xf32>, memref<5x5xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %payload = transform.structured.match attributes {test.payload} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %payload {
      transform.apply_patterns.vector.split_transfer_full_partial
      transform.apply_patterns.vector.transfer_to_scf
    } : !transform.any_op
    transform.yield
  }
}

// -----

%t = arith.constant dense<1.0> : tensor<4xf32>
// expected-note @+1 {{there is no stack outside a function}}
%e = linalg.exp ins(%t : tensor<4xf32>) outs(%t : tensor<4xf32>) -> tensor<4xf32>
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.exp"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @+1 {{failed to bufferize}}
    transform.structured.bufferize_to_allocation %op {alloc_op = "memref.alloca"} : !transform.any_op
    transform.yield
  }
}

// -----

%m = memref.alloc() : memref<8xf32>
%s = memref.subview %m[0] [4] [1] : memref<8xf32> to memref<4xf32, strided<[1]>>
// expected-note @+1 {{there is no stack outside a function}}
linalg.exp ins(%s : memref<4xf32, strided<[1]>>) outs(%s : memref<4xf32, strided<[1]>>)
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.exp"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @+1 {{failed to apply}}
    transform.structured.promote %op {use_alloca} : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
