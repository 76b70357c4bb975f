// CASE: tensor-syntax
// ARGS: --allow-unregistered-dialect
// MATCH: exact
func.func @all(%t: tensor<4x?xf32>, %u: tensor<*xf32>, %i: index, %x: f32, %at: tensor<3x1xi32>, %e: tensor<4x4xf32, "enc">) {
  %0 = tensor.empty(%i) {a} : tensor<?x2xf32, "enc">
  %1 = tensor.splat %x {a} : tensor<2xf32>
  %2 = tensor.splat %x[%i, %i] : tensor<?x?xf32>
  %3 = tensor.from_elements %x, %x {a} : tensor<2x1xf32>
  %4 = tensor.from_elements : tensor<0xf32>
  %5 = tensor.generate %i {
  ^bb0(%j: index):
    tensor.yield %j {a} : index
  } {a} : tensor<?xindex>
  %6 = tensor.generate {
    tensor.yield %x : f32
  } : tensor<f32>
  %7 = tensor.dim {a} %u, %i : tensor<*xf32>
  %8 = tensor.rank %u {a} : tensor<*xf32>
  %9 = tensor.extract %6[] {a} : tensor<f32>
  %10 = tensor.insert %x into %t[%i, %i] {a} : tensor<4x?xf32>
  %11 = tensor.extract_slice %t[1, %i] [1, %i] [%i, 2] {a} : tensor<4x?xf32> to tensor<?xf32>
  %12 = tensor.insert_slice %11 into %t[1, %i] [1, %i] [1, 1] {a} : tensor<?xf32> into tensor<4x?xf32>
  %13 = tensor.gather %t[%at] gather_dims([0]) unique {a} : (tensor<4x?xf32>, tensor<3x1xi32>) -> tensor<3x?xf32>
  %14 = tensor.gather %t[%at] gather_dims([1]) : (tensor<4x?xf32>, tensor<3x1xi32>) -> tensor<3x4x1xf32>
  %15 = tensor.scatter %13 into %t[%at] scatter_dims([0]) unique : (tensor<3x?xf32>, tensor<4x?xf32>, tensor<3x1xi32>) -> tensor<4x?xf32>
  %16 = tensor.concat dim(0) %t, %13 {a} : (tensor<4x?xf32>, tensor<3x?xf32>) -> tensor<7x9xf32>
  %17 = tensor.pad %t nofold low[1, %i] high[2, 0] {
  ^bb0(%j: index, %k: index):
    tensor.yield %x : f32
  } {a} : tensor<4x?xf32> to tensor<7x8xf32>
  %18 = tensor.pad %6 low[] high[] {
    tensor.yield %x : f32
  } : tensor<f32> to tensor<f32>
  %19 = tensor.cast %u {a} : tensor<*xf32> to tensor<4xf32>
  %20 = tensor.bitcast %u : tensor<*xf32> to tensor<4xui32>
  %21 = tensor.collapse_shape %t [[0, 1]] {a} : tensor<4x?xf32> into tensor<?xf32>
  %22 = tensor.expand_shape %t [[0, 1], [2, 3]] output_shape [2, 2, %i, 3] {a} : tensor<4x?xf32> into tensor<2x2x?x3xf32>
  %23 = tensor.expand_shape %6 [] output_shape [1, 1] : tensor<f32> into tensor<1x1xf32>
  %loose = tensor.expand_shape %21 [[0, 1]] output_shape [2, %i] : tensor<?xf32> into tensor<?x2xf32>
  %24 = tensor.reshape %t(%5) {a} : (tensor<4x?xf32>, tensor<?xindex>) -> tensor<*xf32>
  %25 = tensor.collapse_shape %e [[0, 1]] : tensor<4x4xf32, "enc"> into tensor<16xf32>
  %26 = tensor.extract_slice %e[0, 0] [2, 2] [1, 1] : tensor<4x4xf32, "enc"> to tensor<2x2xf32>
  %27 = scf.forall (%j, %k) in (4, %i) shared_outs(%o = %t) -> (tensor<4x?xf32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %6 into %o[%j, %k] [1, 1] [1, 1] {a} : tensor<f32> into tensor<4x?xf32>
    }
  } {mapping = [#gpu.block<y>, #gpu.warp<linear_dim_9>, #gpu.mask<0xffffffffffffffff>]}
  "some.op"() {a = [#gpu.thread<z>, #gpu.lane<x>, #gpu.warpgroup<x>, #gpu.memory_space<private>],
               b = memref<4xf32, #gpu.address_space<global>>,
               c = #gpu.loop_dim_map<processor = thread_y, map = (d0) -> (d0), bound = (d0) -> (d0 + 1)>} : () -> ()
  return
}

// -----

// CASE: tensor-generic-form
// ARGS: --mlir-print-op-generic
// MATCH: exact
func.func @all(%t: tensor<4x?xf32>, %i: index, %x: f32, %at: tensor<3x1xi32>) {
  %0 = tensor.extract_slice %t[1, %i] [1, %i] [%i, 2] : tensor<4x?xf32> to tensor<?xf32>
  %1 = tensor.insert_slice %0 into %t[1, %i] [1, %i] [1, 1] : tensor<?xf32> into tensor<4x?xf32>
  %2 = tensor.gather %t[%at] gather_dims([0]) unique : (tensor<4x?xf32>, tensor<3x1xi32>) -> tensor<3x?xf32>
  %3 = tensor.concat dim(0) %t, %2 : (tensor<4x?xf32>, tensor<3x?xf32>) -> tensor<7x9xf32>
  %4 = tensor.pad %t nofold low[1, %i] high[2, 0] {
  ^bb0(%j: index, %k: index):
    tensor.yield %x : f32
  } : tensor<4x?xf32> to tensor<7x8xf32>
  %5 = tensor.expand_shape %0 [[0, 1]] output_shape [%i, 3] : tensor<?xf32> into tensor<?x3xf32>
  %6 = scf.forall (%j) in (4) shared_outs(%o = %t) -> (tensor<4x?xf32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %0 into %o[%j, 0] [1, %i] [1, 1] : tensor<?xf32> into tensor<4x?xf32>
    }
  } {mapping = [#gpu.thread<x>]}
  return
}

// -----

// CASE: tensor-elements
// ARGS: --allow-unregistered-dialect --canonicalize=test-convergence
// MATCH: canonical
func.func @constants(%i: index) -> (f32, f32, i32, i32, tensor<2xi32>, tensor<3xf32>, tensor<2x2xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c9 = arith.constant 9 : index
  %sparse = arith.constant sparse<[[0, 1], [1, 1]], [2.5, 3.5]> : tensor<2x2xf32>
  %dense = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
  %splat = arith.constant dense<2.0> : tensor<2x2xf32>
  %0 = tensor.extract %sparse[%c1, %c1] : tensor<2x2xf32>
  %1 = tensor.extract %sparse[%c1, %c0] : tensor<2x2xf32>
  %2 = tensor.extract %dense[%c1, %c0] : tensor<2x2xi32>
  %3 = tensor.extract %dense[%c0, %c9] : tensor<2x2xi32>
  %4 = tensor.from_elements %2, %2 : tensor<2xi32>
  %5 = tensor.extract %splat[%i, %i] : tensor<2x2xf32>
  %6 = tensor.splat %5 : tensor<3xf32>
  %7 = tensor.insert %5 into %splat[%i, %i] : tensor<2x2xf32>
  return %0, %1, %2, %3, %4, %6, %7 : f32, f32, i32, i32, tensor<2xi32>, tensor<3xf32>, tensor<2x2xf32>
}
func.func @not_constants(%n: index) -> (tensor<?xf32>, tensor<1xf32>, tensor<2xf32>, tensor<0xf32>, tensor<?xf32>) {
  %x = arith.constant 1.0 : f32
  %c4 = arith.constant 4 : index
  %0 = tensor.splat %x[%n] : tensor<?xf32>
  %1 = tensor.from_elements %x : tensor<1xf32>
  %2 = tensor.splat %x : tensor<2xf32>
  %3 = tensor.from_elements : tensor<0xf32>
  %4 = tensor.splat %x[%c4] : tensor<?xf32>
  return %0, %1, %2, %3, %4 : tensor<?xf32>, tensor<1xf32>, tensor<2xf32>, tensor<0xf32>, tensor<?xf32>
}
func.func @listed(%a: f32, %b: f32, %i: index) -> (f32, f32, f32, f32, f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %minus = arith.constant -1 : index
  %t = tensor.from_elements %a, %a, %b, %a : tensor<2x2xf32>
  %0 = tensor.extract %t[%c1, %c0] : tensor<2x2xf32>
  %1 = tensor.extract %t[%minus, %c0] : tensor<2x2xf32>
  %u = tensor.insert %b into %t[%c1, %c1] : tensor<2x2xf32>
  %2 = tensor.extract %u[%c1, %c1] : tensor<2x2xf32>
  %3 = tensor.extract %u[%c0, %i] : tensor<2x2xf32>
  %s = tensor.splat %a : tensor<2xf32>
  %4 = tensor.extract %s[%i] : tensor<2xf32>
  return %0, %1, %2, %3, %4 : f32, f32, f32, f32, f32
}
func.func @through_casts(%t: tensor<4xi32>, %u: tensor<*xi32>, %i: index, %x: i32) -> (index, i32, tensor<?xi32>) {
  %0 = arith.index_cast %t : tensor<4xi32> to tensor<4xindex>
  %1 = tensor.extract %0[%i] : tensor<4xindex>
  %2 = tensor.cast %u : tensor<*xi32> to tensor<?xi32>
  %3 = tensor.extract %2[%i] : tensor<?xi32>
  %4 = tensor.cast %t : tensor<4xi32> to tensor<?xi32>
  %5 = tensor.insert %x into %4[%i] : tensor<?xi32>
  return %1, %3, %5 : index, i32, tensor<?xi32>
}
func.func @generated(%n: index, %i: index) -> (index, index, tensor<?x?xindex>) {
  %c5 = arith.constant 5 : index
  %0 = tensor.generate %n, %c5 {
  ^bb0(%j: index, %k: index):
    %p = arith.muli %j, %k : index
    tensor.yield %p : index
  } : tensor<?x?xindex>
  %1 = tensor.extract %0[%i, %n] : tensor<?x?xindex>
  %2 = tensor.generate %n {
  ^bb0(%j: index):
    %p = "some.effect"() : () -> index
    tensor.yield %p : index
  } : tensor<?xindex>
  %3 = tensor.extract %2[%i] : tensor<?xindex>
  return %1, %3, %0 : index, index, tensor<?x?xindex>
}

// -----

// CASE: tensor-of-complex-constants
// ARGS: --canonicalize
// MATCH: canonical
func.func @complex() -> tensor<2xcomplex<i32>> {
  %c = arith.constant dense<(1, 2)> : tensor<complex<i32>>
  %0 = tensor.extract %c[] : tensor<complex<i32>>
  %1 = tensor.from_elements %0, %0 : tensor<2xcomplex<i32>>
  return %1 : tensor<2xcomplex<i32>>
}

// -----

// CASE: tensor-sizes-and-casts
// ARGS: --canonicalize=test-convergence
// MATCH: canonical
func.func @dims(%t: tensor<?x4xf32>, %u: tensor<*xf32>, %n: index, %s: tensor<2xi32>, %x: f32) -> (index, index, index, index, index, index, index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %a = tensor.cast %t : tensor<?x4xf32> to tensor<*xf32>
  %0 = tensor.dim %a, %c1 : tensor<*xf32>
  %b = tensor.cast %u : tensor<*xf32> to tensor<?x?xf32>
  %1 = tensor.dim %b, %c1 : tensor<?x?xf32>
  %c = tensor.extract_slice %t[0, 0] [%n, 1] [1, 1] : tensor<?x4xf32> to tensor<?x1xf32>
  %2 = tensor.dim %c, %c0 : tensor<?x1xf32>
  %d = tensor.extract_slice %t[0, 0] [%n, 1] [1, 1] : tensor<?x4xf32> to tensor<?xf32>
  %3 = tensor.dim %d, %c0 : tensor<?xf32>
  %e = tensor.insert %x into %t[%n, %n] : tensor<?x4xf32>
  %f = tensor.insert_slice %c into %e[0, 0] [%n, 1] [1, 1] : tensor<?x1xf32> into tensor<?x4xf32>
  %4 = tensor.dim %f, %c0 : tensor<?x4xf32>
  %g = tensor.reshape %u(%s) : (tensor<*xf32>, tensor<2xi32>) -> tensor<?x?xf32>
  %5 = tensor.dim %g, %n : tensor<?x?xf32>
  %6 = tensor.rank %t : tensor<?x4xf32>
  %h = tensor.splat %x[%n] : tensor<?xf32>
  %7 = tensor.dim %h, %c0 : tensor<?xf32>
  return %0, %1, %2, %3, %4, %5, %6, %7 : index, index, index, index, index, index, index, index
}
func.func @chains(%t: tensor<?x?xi32>, %u: tensor<*xi32>) -> (tensor<?x8xi32>, tensor<4x8xi32>, tensor<*xi32>, tensor<?x?xf32>) {
  %0 = tensor.cast %t : tensor<?x?xi32> to tensor<4x?xi32>
  %1 = tensor.cast %0 : tensor<4x?xi32> to tensor<?x8xi32>
  %2 = tensor.cast %0 : tensor<4x?xi32> to tensor<4x8xi32>
  %3 = tensor.cast %u : tensor<*xi32> to tensor<?xi32>
  %4 = tensor.cast %3 : tensor<?xi32> to tensor<*xi32>
  %5 = tensor.bitcast %t : tensor<?x?xi32> to tensor<?x?xui32>
  %6 = tensor.bitcast %5 : tensor<?x?xui32> to tensor<?x?xf32>
  return %1, %2, %4, %6 : tensor<?x8xi32>, tensor<4x8xi32>, tensor<*xi32>, tensor<?x?xf32>
}
func.func @empties(%n: index) -> (tensor<?x?xf32, "e">, tensor<3x?xf32>, tensor<?xf32>) {
  %c2 = arith.constant 2 : index
  %minus = arith.constant -2 : index
  %0 = tensor.empty(%c2, %n) : tensor<?x?xf32, "e">
  %1 = tensor.empty(%n, %n) : tensor<?x?xf32>
  %2 = tensor.cast %1 : tensor<?x?xf32> to tensor<3x?xf32>
  %3 = tensor.empty(%minus) : tensor<?xf32>
  return %0, %2, %3 : tensor<?x?xf32, "e">, tensor<3x?xf32>, tensor<?xf32>
}
func.func @concats(%a: tensor<2x?xf32>, %b: tensor<3x5xf32>, %c: tensor<?x?xf32>) -> (tensor<?x?xf32>, tensor<?x?xf32>, tensor<9x?xf32>, tensor<?x7xf32>) {
  %0 = tensor.concat dim(0) %a : (tensor<2x?xf32>) -> tensor<?x?xf32>
  %1 = tensor.concat dim(0) %a, %b : (tensor<2x?xf32>, tensor<3x5xf32>) -> tensor<?x?xf32>
  %2 = tensor.concat dim(0) %c, %b : (tensor<?x?xf32>, tensor<3x5xf32>) -> tensor<9x?xf32>
  %3 = tensor.concat dim(0) %c, %a : (tensor<?x?xf32>, tensor<2x?xf32>) -> tensor<?x7xf32>
  return %0, %1, %2, %3 : tensor<?x?xf32>, tensor<?x?xf32>, tensor<9x?xf32>, tensor<?x7xf32>
}

// -----

// CASE: tensor-slices
// ARGS: --canonicalize=test-convergence
// MATCH: canonical
func.func @constant_parts(%t: tensor<?x8x?xf32>, %p: tensor<?x?xf32>, %n: index) -> (tensor<?x?xf32>, tensor<?x8x?xf32>) {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %0 = tensor.extract_slice %t[%c1, %c4, %n] [%c4, 1, %n] [%c1, %c1, %c4] : tensor<?x8x?xf32> to tensor<?x?xf32>
  %1 = tensor.insert_slice %p into %t[%c1, %c4, %n] [%c4, 1, %n] [%c1, 1, 1] : tensor<?x?xf32> into tensor<?x8x?xf32>
  return %0, %1 : tensor<?x?xf32>, tensor<?x8x?xf32>
}
func.func @negative_size(%t: tensor<8xf32>) -> tensor<?xf32> {
  %minus = arith.constant -1 : index
  %0 = tensor.extract_slice %t[0] [%minus] [1] : tensor<8xf32> to tensor<?xf32>
  return %0 : tensor<?xf32>
}
func.func @casts(%t: tensor<8x8xf32>, %p: tensor<2xf32>, %n: index) -> (tensor<3xf32>, tensor<?x?xf32>, tensor<9x1xf32>) {
  %any = tensor.cast %t : tensor<8x8xf32> to tensor<?x?xf32>
  %0 = tensor.extract_slice %any[0, %n] [1, %n] [1, 1] : tensor<?x?xf32> to tensor<?xf32>
  %1 = tensor.cast %0 : tensor<?xf32> to tensor<3xf32>
  %part = tensor.cast %p : tensor<2xf32> to tensor<?xf32>
  %2 = tensor.insert_slice %part into %any[%n, 0] [1, %n] [1, 1] : tensor<?xf32> into tensor<?x?xf32>
  %3 = tensor.extract_slice %any[0, 0] [9, 1] [1, 1] : tensor<?x?xf32> to tensor<9x1xf32>
  return %1, %2, %3 : tensor<3xf32>, tensor<?x?xf32>, tensor<9x1xf32>
}
func.func @round_trips(%t: tensor<8xf32>, %p: tensor<2xf32>, %q: tensor<2xf32>, %z: tensor<0xf32>, %n: index) -> (tensor<8xf32>, tensor<2xf32>, tensor<8xf32>, tensor<8xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) {
  %0 = tensor.insert_slice %p into %t[%n] [2] [1] : tensor<2xf32> into tensor<8xf32>
  %1 = tensor.insert_slice %q into %0[%n] [2] [1] : tensor<2xf32> into tensor<8xf32>
  %2 = tensor.extract_slice %1[%n] [2] [1] : tensor<8xf32> to tensor<2xf32>
  %3 = tensor.extract_slice %t[%n] [2] [2] : tensor<8xf32> to tensor<2xf32>
  %4 = tensor.insert_slice %3 into %t[%n] [2] [2] : tensor<2xf32> into tensor<8xf32>
  %5 = tensor.insert_slice %z into %t[%n] [0] [1] : tensor<0xf32> into tensor<8xf32>
  %6 = tensor.insert_slice %p into %q[0] [2] [1] : tensor<2xf32> into tensor<2xf32>
  %7 = tensor.extract_slice %p[0] [2] [1] : tensor<2xf32> to tensor<2xf32>
  %c = arith.constant dense<1.0> : tensor<1000000000000xf32>
  %8 = tensor.extract_slice %c[%n] [2] [1] : tensor<1000000000000xf32> to tensor<2xf32>
  return %1, %2, %4, %5, %6, %7, %8 : tensor<8xf32>, tensor<2xf32>, tensor<8xf32>, tensor<8xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>
}

// -----

// CASE: tensor-reshapes
// ARGS: --canonicalize=test-convergence
// MATCH: canonical
func.func @same_direction(%t: tensor<?x2x3x?xf32>, %s: tensor<f32>) -> (tensor<?xf32>, tensor<1x1x1xf32>) {
  %0 = tensor.collapse_shape %t [[0], [1, 2], [3]] : tensor<?x2x3x?xf32> into tensor<?x6x?xf32>
  %1 = tensor.collapse_shape %0 [[0, 1, 2]] : tensor<?x6x?xf32> into tensor<?xf32>
  %2 = tensor.expand_shape %s [] output_shape [1] : tensor<f32> into tensor<1xf32>
  %3 = tensor.expand_shape %2 [[0, 1, 2]] output_shape [1, 1, 1] : tensor<1xf32> into tensor<1x1x1xf32>
  return %1, %3 : tensor<?xf32>, tensor<1x1x1xf32>
}
func.func @collapse_of_expand(%t: tensor<?x?xf32>, %a: index, %b: index) -> (tensor<?x?x?xf32>, tensor<?xf32>, tensor<?x?xf32>, tensor<?x?xf32>) {
  %0 = tensor.expand_shape %t [[0, 1, 2, 3], [4]] output_shape [%a, 2, %b, %a, %b] : tensor<?x?xf32> into tensor<?x2x?x?x?xf32>
  %1 = tensor.collapse_shape %0 [[0, 1, 2], [3], [4]] : tensor<?x2x?x?x?xf32> into tensor<?x?x?xf32>
  %2 = tensor.collapse_shape %0 [[0, 1, 2, 3, 4]] : tensor<?x2x?x?x?xf32> into tensor<?xf32>
  %3 = tensor.collapse_shape %0 [[0, 1, 2, 3], [4]] : tensor<?x2x?x?x?xf32> into tensor<?x?xf32>
  %4 = tensor.collapse_shape %0 [[0, 1], [2, 3, 4]] : tensor<?x2x?x?x?xf32> into tensor<?x?xf32>
  return %1, %2, %3, %4 : tensor<?x?x?xf32>, tensor<?xf32>, tensor<?x?xf32>, tensor<?x?xf32>
}
func.func @expand_of_collapse(%t: tensor<2x3x?x4xf32>, %n: index) -> (tensor<6x?x4xf32>, tensor<2x3x?x2x2xf32>, tensor<3x?xf32>, tensor<2x?xf32>) {
  %0 = tensor.collapse_shape %t [[0, 1, 2, 3]] : tensor<2x3x?x4xf32> into tensor<?xf32>
  %1 = tensor.expand_shape %0 [[0, 1, 2]] output_shape [6, %n, 4] : tensor<?xf32> into tensor<6x?x4xf32>
  %2 = tensor.expand_shape %0 [[0, 1, 2, 3, 4]] output_shape [2, 3, %n, 2, 2] : tensor<?xf32> into tensor<2x3x?x2x2xf32>
  %3 = tensor.expand_shape %0 [[0, 1]] output_shape [3, %n] : tensor<?xf32> into tensor<3x?xf32>
  %4 = tensor.expand_shape %0 [[0, 1]] output_shape [2, %n] : tensor<?xf32> into tensor<2x?xf32>
  return %1, %2, %3, %4 : tensor<6x?x4xf32>, tensor<2x3x?x2x2xf32>, tensor<3x?xf32>, tensor<2x?xf32>
}
func.func @made_in_shape(%x: i32) -> (tensor<2x2xi32>, tensor<2x2xi32>, tensor<i32>, tensor<2x2xi32>) {
  %c = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi32>
  %0 = tensor.expand_shape %c [[0, 1]] output_shape [2, 2] : tensor<4xi32> into tensor<2x2xi32>
  %s = tensor.splat %x : tensor<4xi32>
  %1 = tensor.expand_shape %s [[0, 1]] output_shape [2, 2] : tensor<4xi32> into tensor<2x2xi32>
  %e = tensor.from_elements %x : tensor<1xi32>
  %2 = tensor.collapse_shape %e [] : tensor<1xi32> into tensor<i32>
  %f = tensor.from_elements %x, %x, %x, %x : tensor<4xi32>
  %3 = tensor.expand_shape %f [[0, 1]] output_shape [2, 2] : tensor<4xi32> into tensor<2x2xi32>
  return %0, %1, %2, %3 : tensor<2x2xi32>, tensor<2x2xi32>, tensor<i32>, tensor<2x2xi32>
}
func.func @of_casts(%t: tensor<6x4xf32>, %n: index) -> (tensor<?xf32>, tensor<?x?x?xf32>, tensor<?x?x?xf32>) {
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %0 = tensor.cast %t : tensor<6x4xf32> to tensor<?x?xf32>
  %1 = tensor.collapse_shape %0 [[0, 1]] : tensor<?x?xf32> into tensor<?xf32>
  %2 = tensor.expand_shape %0 [[0, 1], [2]] output_shape [%c2, %c3, %n] : tensor<?x?xf32> into tensor<?x?x?xf32>
  %3 = tensor.expand_shape %0 [[0, 1], [2]] output_shape [%c2, %n, %n] : tensor<?x?xf32> into tensor<?x?x?xf32>
  return %1, %2, %3 : tensor<?xf32>, tensor<?x?x?xf32>, tensor<?x?x?xf32>
}
func.func @by_shape(%t: tensor<?x4xf32>, %s: tensor<2xindex>, %r: tensor<3xindex>) -> (tensor<?x4xf32>, tensor<?x?xf32>, tensor<?x4xf32>, tensor<2x2xf32>) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %d = tensor.dim %t, %c0 : tensor<?x4xf32>
  %own = tensor.from_elements %d, %c4 : tensor<2xindex>
  %0 = tensor.reshape %t(%own) : (tensor<?x4xf32>, tensor<2xindex>) -> tensor<?x4xf32>
  %1 = tensor.reshape %t(%r) : (tensor<?x4xf32>, tensor<3xindex>) -> tensor<?x?x?xf32>
  %2 = tensor.reshape %1(%s) : (tensor<?x?x?xf32>, tensor<2xindex>) -> tensor<?x?xf32>
  %3 = tensor.reshape %t(%s) : (tensor<?x4xf32>, tensor<2xindex>) -> tensor<?x4xf32>
  %c = arith.constant dense<1.0> : tensor<4xf32>
  %4 = tensor.reshape %c(%s) : (tensor<4xf32>, tensor<2xindex>) -> tensor<2x2xf32>
  return %0, %2, %3, %4 : tensor<?x4xf32>, tensor<?x?xf32>, tensor<?x4xf32>, tensor<2x2xf32>
}

// -----

// CASE: tensor-padding
// ARGS: --canonicalize=test-convergence
// MATCH: canonical
func.func @nothing(%t: tensor<?xf32>, %s: tensor<4xf32>, %x: f32, %n: index) -> (tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) {
  %c0 = arith.constant 0 : index
  %0 = tensor.pad %t low[%c0] high[0] { ^bb0(%i: index): tensor.yield %x : f32 } : tensor<?xf32> to tensor<4xf32>
  %1 = tensor.pad %s low[%n] high[%n] { ^bb0(%i: index): tensor.yield %x : f32 } : tensor<4xf32> to tensor<4xf32>
  %2 = tensor.pad %s nofold low[0] high[0] { ^bb0(%i: index): tensor.yield %x : f32 } : tensor<4xf32> to tensor<4xf32>
  return %0, %1, %2 : tensor<4xf32>, tensor<4xf32>, tensor<4xf32>
}
func.func @amounts(%s: tensor<4x?xf32>, %x: f32) -> (tensor<?x?xf32>, tensor<5x?xf32>, tensor<?x?xf32>, tensor<7x?xf32>) {
  %c1 = arith.constant 1 : index
  %minus = arith.constant -1 : index
  %0 = tensor.pad %s low[%c1, %c1] high[2, 0] { ^bb0(%i: index, %j: index): tensor.yield %x : f32 } : tensor<4x?xf32> to tensor<?x?xf32>
  %1 = tensor.pad %s low[1, %c1] high[0, 0] { ^bb0(%i: index, %j: index): tensor.yield %x : f32 } : tensor<4x?xf32> to tensor<5x?xf32>
  %2 = tensor.pad %s low[%minus, 0] high[0, 0] { ^bb0(%i: index, %j: index): tensor.yield %x : f32 } : tensor<4x?xf32> to tensor<?x?xf32>
  %3 = tensor.pad %s low[%c1, 0] high[2, 0] { ^bb0(%i: index, %j: index): tensor.yield %x : f32 } : tensor<4x?xf32> to tensor<7x?xf32>
  return %0, %1, %2, %3 : tensor<?x?xf32>, tensor<5x?xf32>, tensor<?x?xf32>, tensor<7x?xf32>
}
func.func @casts(%s: tensor<4xf32>, %t: tensor<?xf32>, %x: f32) -> (tensor<?xf32>, tensor<9xf32>) {
  %any = tensor.cast %s : tensor<4xf32> to tensor<?xf32>
  %0 = tensor.pad %any low[1] high[2] { ^bb0(%i: index): tensor.yield %x : f32 } {kept} : tensor<?xf32> to tensor<?xf32>
  %1 = tensor.pad %t low[1] high[2] { ^bb0(%i: index): tensor.yield %x : f32 } : tensor<?xf32> to tensor<?xf32>
  %2 = tensor.cast %1 : tensor<?xf32> to tensor<9xf32>
  return %0, %2 : tensor<?xf32>, tensor<9xf32>
}
func.func @twice(%t: tensor<?xf32>, %x: f32, %y: f32, %n: index) -> (tensor<?xf32>, tensor<?xf32>, tensor<?xf32>) {
  %0 = tensor.pad %t low[1] high[%n] { ^bb0(%i: index): tensor.yield %x : f32 } : tensor<?xf32> to tensor<?xf32>
  %1 = tensor.pad %0 low[%n] high[%n] { ^bb0(%i: index): tensor.yield %x : f32 } : tensor<?xf32> to tensor<?xf32>
  %2 = tensor.pad %0 low[2] high[0] { ^bb0(%i: index): tensor.yield %y : f32 } : tensor<?xf32> to tensor<?xf32>
  %3 = tensor.pad %0 nofold low[2] high[0] { ^bb0(%i: index): tensor.yield %x : f32 } : tensor<?xf32> to tensor<?xf32>
  return %1, %2, %3 : tensor<?xf32>, tensor<?xf32>, tensor<?xf32>
}
func.func @tiles(%t: tensor<32x32xf32>, %m: index, %n: index, %p: index) -> (tensor<4x6xf32>, tensor<3x6xf32>) {
  %x = arith.constant 7.0 : f32
  %0 = tensor.extract_slice %t[%p, 0] [%m, 32] [1, 1] : tensor<32x32xf32> to tensor<?x32xf32>
  %1 = tensor.pad %0 low[0, 0] high[%p, 0] { ^bb0(%i: index, %j: index): tensor.yield %x : f32 } : tensor<?x32xf32> to tensor<4x32xf32>
  %2 = tensor.extract_slice %1[0, 3] [4, %n] [1, 1] : tensor<4x32xf32> to tensor<4x?xf32>
  %3 = tensor.pad %2 low[0, 0] high[0, %m] { ^bb0(%i: index, %j: index): tensor.yield %x : f32 } : tensor<4x?xf32> to tensor<4x6xf32>
  %4 = tensor.extract_slice %1[0, 3] [3, %n] [1, 1] : tensor<4x32xf32> to tensor<3x?xf32>
  %5 = tensor.pad %4 low[0, 0] high[0, %m] { ^bb0(%i: index, %j: index): tensor.yield %x : f32 } : tensor<3x?xf32> to tensor<3x6xf32>
  return %3, %5 : tensor<4x6xf32>, tensor<3x6xf32>
}

// -----

// CASE: loops-on-tensors
// ARGS: --allow-unregistered-dialect --canonicalize=test-convergence
// MATCH: canonical
func.func @carried_cast(%t: tensor<8xf32>, %n: index, %x: f32) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %any = tensor.cast %t : tensor<8xf32> to tensor<?xf32>
  %0 = scf.for %i = %c0 to %n step %c1 iter_args(%a = %any) -> tensor<?xf32> {
    %b = tensor.insert %x into %a[%i] : tensor<?xf32>
    scf.yield %b : tensor<?xf32>
  }
  return %0 : tensor<?xf32>
}
func.func @shared_cast(%t: tensor<8xf32>, %p: tensor<?xf32>) -> (tensor<?xf32>, index) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %any = tensor.cast %t : tensor<8xf32> to tensor<?xf32>
  %0 = scf.forall (%i) = (0) to (8) step (%c2) shared_outs(%o = %any) -> (tensor<?xf32>) {
    "some.use"(%o) : (tensor<?xf32>) -> ()
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %p into %o[%i] [%c2] [1] : tensor<?xf32> into tensor<?xf32>
    }
  }
  %1 = tensor.dim %0, %c0 : tensor<?xf32>
  return %0, %1 : tensor<?xf32>, index
}
func.func @idle_outputs(%t: tensor<?xf32>, %u: tensor<?xf32>, %v: tensor<?xf32>, %n: index) -> (tensor<?xf32>, tensor<?xf32>, index) {
  %c0 = arith.constant 0 : index
  %0:3 = scf.forall (%i) in (%n) shared_outs(%a = %t, %b = %u, %c = %v) -> (tensor<?xf32>, tensor<?xf32>, tensor<?xf32>) {
    %p = "some.op"(%a, %b) : (tensor<?xf32>, tensor<?xf32>) -> tensor<f32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %p into %a[%i] [1] [1] : tensor<f32> into tensor<?xf32>
      tensor.parallel_insert_slice %p into %c[%i] [1] [1] : tensor<f32> into tensor<?xf32>
    }
  }
  %1 = tensor.dim %0#2, %c0 : tensor<?xf32>
  return %0#1, %0#2, %1 : tensor<?xf32>, tensor<?xf32>, index
}
func.func @short(%t: tensor<8xf32>, %p: tensor<f32>, %n: index) -> (tensor<8xf32>, tensor<8xf32>, tensor<8xf32>, tensor<8xf32>) {
  %0 = scf.forall (%i) = (3) to (4) step (1) shared_outs(%o = %t) -> (tensor<8xf32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %p into %o[%i] [1] [1] : tensor<f32> into tensor<8xf32>
    }
  }
  %1 = scf.forall (%i, %j) in (0, %n) shared_outs(%o = %t) -> (tensor<8xf32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %p into %o[%i] [1] [1] : tensor<f32> into tensor<8xf32>
    }
  }
  %2 = scf.forall (%i, %j) in (1, %n) shared_outs(%o = %t) -> (tensor<8xf32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %p into %o[%j] [1] [1] : tensor<f32> into tensor<8xf32>
    }
  }
  %3 = scf.forall (%i) in (1) shared_outs(%o = %t) -> (tensor<8xf32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %p into %o[%i] [1] [1] : tensor<f32> into tensor<8xf32>
    }
  } {mapping = [#gpu.thread<x>]}
  return %0, %1, %2, %3 : tensor<8xf32>, tensor<8xf32>, tensor<8xf32>, tensor<8xf32>
}

// -----

// CASE: resolve-result-sizes
// ARGS: --allow-unregistered-dialect --resolve-shaped-type-result-dims
// MATCH: canonical
func.func @padded(%t: tensor<?x4xf32>, %n: index, %x: f32) -> (index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0 = tensor.pad %t low[%n, %n] high[2, 3] { ^bb0(%i: index, %j: index): tensor.yield %x : f32 } : tensor<?x4xf32> to tensor<?x?xf32>
  %1 = tensor.dim %0, %c0 : tensor<?x?xf32>
  %2 = tensor.dim %0, %c1 : tensor<?x?xf32>
  return %1, %2 : index, index
}
func.func @collapsed(%t: tensor<?x4x?x?xf32>) -> (index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0 = tensor.collapse_shape %t [[0, 1, 2], [3]] : tensor<?x4x?x?xf32> into tensor<?x?xf32>
  %1 = tensor.dim %0, %c0 : tensor<?x?xf32>
  %2 = tensor.dim %0, %c1 : tensor<?x?xf32>
  return %1, %2 : index, index
}
func.func @expanded(%t: tensor<?xf32>, %m: memref<?xf32>, %n: index, %x: f32) -> (index, index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0 = tensor.expand_shape %t [[0, 1]] output_shape [3, %n] : tensor<?xf32> into tensor<3x?xf32>
  %1 = tensor.dim %0, %c1 : tensor<3x?xf32>
  %2 = memref.expand_shape %m [[0, 1]] output_shape [3, %n] : memref<?xf32> into memref<3x?xf32>
  %3 = memref.dim %2, %c1 : memref<3x?xf32>
  %4 = tensor.splat %x[%n] : tensor<?xf32>
  %5 = tensor.dim %4, %c0 : tensor<?xf32>
  return %1, %3, %5 : index, index, index
}
func.func @joined(%t: tensor<?x?xf32>, %u: tensor<?x?xf32>) -> (index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0 = tensor.concat dim(1) %t, %u : (tensor<?x?xf32>, tensor<?x?xf32>) -> tensor<?x?xf32>
  %1 = tensor.dim %0, %c0 : tensor<?x?xf32>
  %2 = tensor.dim %0, %c1 : tensor<?x?xf32>
  return %1, %2 : index, index
}
func.func @shared(%t: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %0 = scf.forall (%i) in (4) shared_outs(%o = %t) -> (tensor<?xf32>) {
    %n = tensor.dim %o, %c0 : tensor<?xf32>
    %p = "some.op"(%n) : (index) -> tensor<f32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %p into %o[%i] [1] [1] : tensor<f32> into tensor<?xf32>
    }
  }
  return %0 : tensor<?xf32>
}

// -----

// CASE: fold-subsets
// ARGS: --fold-tensor-subset-ops
// MATCH: canonical
func.func @masked_read(%t: tensor<?x?xf32>, %i: index, %pad: f32, %mask: vector<4xi1>) -> vector<4xf32> {
  %row = tensor.extract_slice %t[%i, 2] [1, 16] [1, 1] : tensor<?x?xf32> to tensor<16xf32>
  %v = vector.mask %mask { vector.transfer_read %row[%i], %pad {in_bounds = [true]} : tensor<16xf32>, vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  return %v : vector<4xf32>
}
func.func @reads(%t: tensor<?x?x?xf32>, %n: index, %x: f32, %m: vector<4xi1>) -> (vector<4x2xf32>, vector<4xf32>, vector<4xf32>) {
  %0 = tensor.extract_slice %t[%n, 2, 3] [8, 1, 8] [1, 1, 1] : tensor<?x?x?xf32> to tensor<8x8xf32>
  %1 = vector.transfer_read %0[%n, %n], %x {in_bounds = [true, true], permutation_map = affine_map<(i, j) -> (0, i)>} : tensor<8x8xf32>, vector<4x2xf32>
  %2 = vector.transfer_read %0[%n, %n], %x : tensor<8x8xf32>, vector<4xf32>
  %3 = vector.transfer_read %0[%n, %n], %x, %m {in_bounds = [true]} : tensor<8x8xf32>, vector<4xf32>
  return %1, %2, %3 : vector<4x2xf32>, vector<4xf32>, vector<4xf32>
}
func.func @writes(%t: tensor<?x?xf32>, %p: tensor<4xf32>, %v: vector<4xf32>, %w: vector<2xf32>, %n: index) -> (tensor<?x?xf32>, tensor<?x?xf32>) {
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_write %v, %p[%c0] {in_bounds = [true]} : vector<4xf32>, tensor<4xf32>
  %1 = tensor.insert_slice %0 into %t[%n, 1] [4, 1] [1, 1] : tensor<4xf32> into tensor<?x?xf32>
  %2 = vector.transfer_write %w, %p[%c0] {in_bounds = [true]} : vector<2xf32>, tensor<4xf32>
  %3 = tensor.insert_slice %2 into %t[%n, 1] [4, 1] [1, 1] : tensor<4xf32> into tensor<?x?xf32>
  return %1, %3 : tensor<?x?xf32>, tensor<?x?xf32>
}
func.func @insertions(%t: tensor<?x?x?xf32>, %p: tensor<?x1xf32>, %q: tensor<?xf32>, %m: index, %n: index) -> (tensor<?x?x?xf32>, tensor<?x?x?xf32>, tensor<?x?x?xf32>) {
  %0 = tensor.insert_slice %q into %p[0, 0] [%n, 1] [1, 1] : tensor<?xf32> into tensor<?x1xf32>
  %1 = tensor.insert_slice %0 into %t[1, %m, 2] [1, %n, 1] [1, 1, 1] : tensor<?x1xf32> into tensor<?x?x?xf32>
  %2 = tensor.insert_slice %0 into %t[1, %m, 2] [1, %m, 1] [1, 1, 1] : tensor<?x1xf32> into tensor<?x?x?xf32>
  %3 = tensor.insert_slice %0 into %t[1, %m, 2] [1, %n, 1] [1, 2, 1] : tensor<?x1xf32> into tensor<?x?x?xf32>
  return %1, %2, %3 : tensor<?x?x?xf32>, tensor<?x?x?xf32>, tensor<?x?x?xf32>
}
func.func @extractions(%t: tensor<?xf32>, %n: index) -> tensor<2xf32> {
  %0 = tensor.extract_slice %t[%n] [8] [1] : tensor<?xf32> to tensor<8xf32>
  %1 = tensor.extract_slice %0[3] [2] [1] : tensor<8xf32> to tensor<2xf32>
  return %1 : tensor<2xf32>
}

// -----

// CASE: sizes-of-carried-tensors
// ARGS: --allow-unregistered-dialect --scf-for-loop-canonicalization
// MATCH: canonical
func.func @sizes(%t: tensor<?xf32>, %p: tensor<2xf32>, %n: index) -> (index, index) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %0:2 = scf.for %i = %c0 to %n step %c2 iter_args(%a = %t, %b = %t) -> (tensor<?xf32>, tensor<?xf32>) {
    %kept = tensor.dim %a, %c0 : tensor<?xf32>
    %changing = tensor.dim %b, %c0 : tensor<?xf32>
    %inner = scf.for %j = %c0 to %n step %c2 iter_args(%c = %a) -> tensor<?xf32> {
      %d = tensor.insert_slice %p into %c[%j] [2] [1] : tensor<2xf32> into tensor<?xf32>
      scf.yield %d : tensor<?xf32>
    }
    %other = "some.op"(%kept, %changing, %inner) : (index, index, tensor<?xf32>) -> tensor<?xf32>
    scf.yield %inner, %other : tensor<?xf32>, tensor<?xf32>
  }
  %1 = tensor.dim %0#0, %c0 : tensor<?xf32>
  %2 = tensor.dim %0#1, %c0 : tensor<?xf32>
  return %1, %2 : index, index
}
func.func @bounded(%n: index) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c16 = arith.constant 16 : index
  scf.forall (%i) in (4) {
    %0 = affine.min affine_map<(i) -> (i * -8 + 32, 8)>(%i)
    %1 = affine.min affine_map<(i) -> (i * -8 + 31, 8)>(%i)
    "some.use"(%0, %1) : (index, index) -> ()
  }
  scf.parallel (%i) = (%c0) to (%c16) step (%c4) {
    %0 = affine.min affine_map<(i) -> (16 - i, 4)>(%i)
    %1 = affine.max affine_map<(i) -> (i - 16, -4)>(%i)
    "some.use"(%0, %1) : (index, index) -> ()
  }
  return
}

// -----

// CASE: forall-to-for
// ARGS: --allow-unregistered-dialect --scf-forall-to-for
// MATCH: exact
func.func @nested(%n: index) {
  scf.forall (%i, %j) = (1, 2) to (%n, 9) step (2, %n) {
    scf.forall (%k) in (%i) {
      "some.use"(%j, %k) : (index, index) -> ()
    }
  }
  return
}

// -----

// CASE: forall-to-parallel
// ARGS: --allow-unregistered-dialect --scf-forall-to-parallel
// MATCH: exact
func.func @mapped(%n: index) {
  scf.forall (%i, %j) in (%n, 9) {
    "some.use"(%i, %j) : (index, index) -> ()
  } {mapping = [#gpu.thread<x>, #gpu.thread<y>]}
  return
}
