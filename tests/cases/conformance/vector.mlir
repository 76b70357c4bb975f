// CASE: vector-custom-form
// ARGS:
// MATCH: exact
func.func @forms(%a: vector<4xf32>, %m: vector<4xi1>, %s: f32, %t: tensor<4xf32>, %i: index, %x: vector<4xi32>, %b: memref<4xf32>) {
  vector.print %a : vector<4xf32>
  vector.print %a : vector<4xf32> punctuation <comma>
  vector.print %a : vector<4xf32> punctuation <newline>
  vector.print punctuation <open> {a}
  vector.print str "a"
  %0 = vector.outerproduct %a, %a : vector<4xf32>, vector<4xf32>
  %1 = vector.outerproduct %a, %s, %a {x}: vector<4xf32>, f32
  %2 = vector.mask %m { vector.contract {indexing_maps=[affine_map<(i)->(i)>,affine_map<(i)->(i)>,affine_map<(i)->()>], iterator_types=["reduction"]} %a, %a, %s {y}: vector<4xf32>, vector<4xf32> into f32 } {z}: vector<4xi1> -> f32
  %3 = vector.mask %m, %a { vector.yield %a : vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  vector.mask %m { } : vector<4xi1>
  vector.mask %m { vector.transfer_write %a, %b[%i] : vector<4xf32>, memref<4xf32> } : vector<4xi1>
  %4 = vector.transfer_read %t[%i], %s, %m {in_bounds=[true], k} : tensor<4xf32>, vector<4xf32>
  %5:4 = vector.to_elements %a : vector<4xf32>
  %6 = vector.vscale
  %7, %8 = vector.deinterleave %a : vector<4xf32> -> vector<2xf32>
  %9 = vector.scatter %t[%i][%x], %m, %a : tensor<4xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> -> tensor<4xf32>
  %z = arith.constant dense<0.0> : vector<f32>
  %10:2 = vector.scan <add>, %a, %z {inclusive=true, reduction_dim=0} : vector<4xf32>, vector<f32>
  %11 = vector.multi_reduction <add>, %a, %s {q} [0] : vector<4xf32> to f32
  return
}
func.func @more(%s: vector<[4]xf32>, %v: vector<4xf32>, %w: vector<2x4xf32>, %m: vector<4x2xi1>, %n: vector<4xi1>, %x: vector<4xindex>, %b: memref<4x2xf32>, %e: memref<?xvector<4xf32>>, %z: memref<f32>, %p: f32, %i: index) {
  %p0 = llvm.mlir.zero : !llvm.ptr
  %l0 = llvm.intr.masked.load %p0, %n, %v {alignment = 4 : i32} : (!llvm.ptr, vector<4xi1>, vector<4xf32>) -> vector<4xf32>
  llvm.intr.masked.store %l0, %p0, %n {alignment = 4 : i32} : vector<4xf32>, vector<4xi1> into !llvm.ptr
  %0 = vector.scalable.insert %v, %s[4] : vector<4xf32> into vector<[4]xf32>
  %1 = vector.scalable.extract %s[0] : vector<2xf32> from vector<[4]xf32>
  %2 = vector.transfer_read %b[%i, %i], %p, %m {permutation_map = affine_map<(i, j) -> (j, i)>} : memref<4x2xf32>, vector<2x4xf32>
  %3 = vector.transfer_read %e[%i], %v : memref<?xvector<4xf32>>, vector<2x4xf32>
  %4 = vector.transfer_read %z[], %p : memref<f32>, vector<f32>
  vector.transfer_write %w, %b[%i, %i] {in_bounds = [true, false]} : vector<2x4xf32>, memref<4x2xf32>
  %5 = vector.type_cast %b : memref<4x2xf32> to memref<4xvector<2xf32>>
  %6 = vector.interleave %4, %4 : vector<f32> -> vector<2xf32>
  %7 = vector.outerproduct %v, %s : vector<4xf32>, vector<[4]xf32>
  %8 = vector.mask %n { vector.gather %b[%i, %i] [%x], %n, %v {alignment = 4} : memref<4x2xf32>, vector<4xindex>, vector<4xi1>, vector<4xf32> into vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  %9 = vector.expandload %b[%i, %i], %n, %v : memref<4x2xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.compressstore %b[%i, %i], %n, %v : memref<4x2xf32>, vector<4xi1>, vector<4xf32>
  return
}

// -----
// CASE: vector-generic-form
// ARGS: --mlir-print-op-generic
// MATCH: exact
func.func @forms(%a: vector<4xf32>, %m: vector<4xi1>, %s: f32, %t: tensor<4xf32>, %i: index, %x: vector<4xi32>, %b: memref<4xf32>) {
  vector.print %a : vector<4xf32>
  vector.print %a : vector<4xf32> punctuation <comma>
  vector.print %a : vector<4xf32> punctuation <newline>
  vector.print punctuation <open> {a}
  vector.print str "a"
  %0 = vector.outerproduct %a, %a : vector<4xf32>, vector<4xf32>
  %1 = vector.outerproduct %a, %s, %a {x}: vector<4xf32>, f32
  %2 = vector.mask %m { vector.contract {indexing_maps=[affine_map<(i)->(i)>,affine_map<(i)->(i)>,affine_map<(i)->()>], iterator_types=["reduction"]} %a, %a, %s {y}: vector<4xf32>, vector<4xf32> into f32 } {z}: vector<4xi1> -> f32
  %3 = vector.mask %m, %a { vector.yield %a : vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  vector.mask %m { } : vector<4xi1>
  vector.mask %m { vector.transfer_write %a, %b[%i] : vector<4xf32>, memref<4xf32> } : vector<4xi1>
  %4 = vector.transfer_read %t[%i], %s, %m {in_bounds=[true], k} : tensor<4xf32>, vector<4xf32>
  %5:4 = vector.to_elements %a : vector<4xf32>
  %6 = vector.vscale
  %7, %8 = vector.deinterleave %a : vector<4xf32> -> vector<2xf32>
  %9 = vector.scatter %t[%i][%x], %m, %a : tensor<4xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> -> tensor<4xf32>
  %z = arith.constant dense<0.0> : vector<f32>
  %10:2 = vector.scan <add>, %a, %z {inclusive=true, reduction_dim=0} : vector<4xf32>, vector<f32>
  %11 = vector.multi_reduction <add>, %a, %s {q} [0] : vector<4xf32> to f32
  return
}
func.func @more(%s: vector<[4]xf32>, %v: vector<4xf32>, %w: vector<2x4xf32>, %m: vector<4x2xi1>, %n: vector<4xi1>, %x: vector<4xindex>, %b: memref<4x2xf32>, %e: memref<?xvector<4xf32>>, %z: memref<f32>, %p: f32, %i: index) {
  %p0 = llvm.mlir.zero : !llvm.ptr
  %l0 = llvm.intr.masked.load %p0, %n, %v {alignment = 4 : i32} : (!llvm.ptr, vector<4xi1>, vector<4xf32>) -> vector<4xf32>
  llvm.intr.masked.store %l0, %p0, %n {alignment = 4 : i32} : vector<4xf32>, vector<4xi1> into !llvm.ptr
  %0 = vector.scalable.insert %v, %s[4] : vector<4xf32> into vector<[4]xf32>
  %1 = vector.scalable.extract %s[0] : vector<2xf32> from vector<[4]xf32>
  %2 = vector.transfer_read %b[%i, %i], %p, %m {permutation_map = affine_map<(i, j) -> (j, i)>} : memref<4x2xf32>, vector<2x4xf32>
  %3 = vector.transfer_read %e[%i], %v : memref<?xvector<4xf32>>, vector<2x4xf32>
  %4 = vector.transfer_read %z[], %p : memref<f32>, vector<f32>
  vector.transfer_write %w, %b[%i, %i] {in_bounds = [true, false]} : vector<2x4xf32>, memref<4x2xf32>
  %5 = vector.type_cast %b : memref<4x2xf32> to memref<4xvector<2xf32>>
  %6 = vector.interleave %4, %4 : vector<f32> -> vector<2xf32>
  %7 = vector.outerproduct %v, %s : vector<4xf32>, vector<[4]xf32>
  %8 = vector.mask %n { vector.gather %b[%i, %i] [%x], %n, %v {alignment = 4} : memref<4x2xf32>, vector<4xindex>, vector<4xi1>, vector<4xf32> into vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  %9 = vector.expandload %b[%i, %i], %n, %v : memref<4x2xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.compressstore %b[%i, %i], %n, %v : memref<4x2xf32>, vector<4xi1>, vector<4xf32>
  return
}

// -----
// CASE: vector-canonicalize
// ARGS: --allow-unregistered-dialect --canonicalize=test-convergence
// MATCH: canonical
func.func @masks(%n: index, %i: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c9 = arith.constant 9 : index
  %s = vector.vscale
  %all = arith.muli %s, %c9 : index
  %few = arith.muli %c2, %s : index
  %0 = vector.create_mask %c9, %c2 : vector<4x3xi1>
  %1 = vector.create_mask %c2, %all : vector<4x[8]xi1>
  %2 = vector.create_mask %c2, %few : vector<4x[8]xi1>
  %3 = vector.create_mask %c9 : vector<i1>
  %4 = vector.create_mask %c0 : vector<[4]xi1>
  %m = vector.create_mask %c2, %n : vector<4x6xi1>
  %5 = vector.extract %m[1] : vector<6xi1> from vector<4x6xi1>
  %6 = vector.extract %m[3] : vector<6xi1> from vector<4x6xi1>
  %7 = vector.extract %m[%i] : vector<6xi1> from vector<4x6xi1>
  %8 = vector.extract_strided_slice %m {offsets = [1, 2], sizes = [2, 3], strides = [1, 1]} : vector<4x6xi1> to vector<2x3xi1>
  %9 = vector.transpose %m, [1, 0] : vector<4x6xi1> to vector<6x4xi1>
  %k = vector.constant_mask [3, 1, 1] : vector<5x1x1xi1>
  %10 = vector.shape_cast %k : vector<5x1x1xi1> to vector<5xi1>
  %11 = vector.shape_cast %k : vector<5x1x1xi1> to vector<5x1xi1>
  %12 = vector.extract_strided_slice %k {offsets = [3], sizes = [2], strides = [1]} : vector<5x1x1xi1> to vector<2x1x1xi1>
  %u = vector.create_mask %n, %i : vector<5x1xi1>
  %13 = vector.shape_cast %u : vector<5x1xi1> to vector<5xi1>
  "test.use"(%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13) : (vector<4x3xi1>, vector<4x[8]xi1>, vector<4x[8]xi1>, vector<i1>, vector<[4]xi1>, vector<6xi1>, vector<6xi1>, vector<6xi1>, vector<2x3xi1>, vector<6x4xi1>, vector<5xi1>, vector<5x1xi1>, vector<2x1x1xi1>, vector<5xi1>) -> ()
  return
}
func.func @step_comparisons() -> (vector<3xi1>, vector<3xi1>, vector<3xi1>, vector<3xi1>, vector<3xi1>, vector<3xi1>, vector<3xi1>, vector<3xi1>) {
  %s = vector.step : vector<3xindex>
  %two = arith.constant dense<2> : vector<3xindex>
  %three = arith.constant dense<3> : vector<3xindex>
  %0 = arith.cmpi ult, %s, %three : vector<3xindex>
  %1 = arith.cmpi ult, %s, %two : vector<3xindex>
  %2 = arith.cmpi ugt, %s, %two : vector<3xindex>
  %3 = arith.cmpi ugt, %three, %s : vector<3xindex>
  %4 = arith.cmpi ne, %s, %three : vector<3xindex>
  %5 = arith.cmpi eq, %s, %two : vector<3xindex>
  %6 = arith.cmpi slt, %s, %three : vector<3xindex>
  %7 = arith.cmpi uge, %s, %three : vector<3xindex>
  return %0, %1, %2, %3, %4, %5, %6, %7 : vector<3xi1>, vector<3xi1>, vector<3xi1>, vector<3xi1>, vector<3xi1>, vector<3xi1>, vector<3xi1>, vector<3xi1>
}
func.func @known_masks(%b: memref<?xf32>, %x: vector<4xi32>, %v: vector<4xf32>, %m: vector<4xi1>, %i: index) -> (vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>) {
  %on = vector.constant_mask [4] : vector<4xi1>
  %off = arith.constant dense<false> : vector<4xi1>
  %s = vector.step : vector<4xindex>
  %0 = vector.maskedload %b[%i], %on, %v {alignment = 16} : memref<?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  %1 = vector.expandload %b[%i], %off, %v : memref<?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  %2 = vector.gather %b[%i] [%x], %on, %v : memref<?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  %3 = vector.gather %b[%i] [%s], %m, %v : memref<?xf32>, vector<4xindex>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.compressstore %b[%i], %on, %v : memref<?xf32>, vector<4xi1>, vector<4xf32>
  vector.maskedstore %b[%i], %off, %v : memref<?xf32>, vector<4xi1>, vector<4xf32>
  vector.scatter %b[%i] [%s], %m, %v : memref<?xf32>, vector<4xindex>, vector<4xi1>, vector<4xf32>
  %4 = vector.mask %m, %v { vector.yield %3 : vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  %5 = vector.mask %m { vector.yield %2 : vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  vector.mask %on { vector.transfer_write %v, %b[%i] : vector<4xf32>, memref<?xf32> } : vector<4xi1>
  return %0, %1, %2, %3, %4, %5 : vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>
}
func.func @broadcasts(%a: vector<1xf32>, %b: vector<3x1xf32>, %c: vector<4xf32>, %d: vector<1x1x4xf32>, %e: vector<f32>) {
  %0 = vector.broadcast %a : vector<1xf32> to vector<1x1x1xf32>
  %1 = vector.shape_cast %0 : vector<1x1x1xf32> to vector<1x1xf32>
  %2 = vector.broadcast %b : vector<3x1xf32> to vector<2x3x4xf32>
  %3 = vector.shape_cast %2 : vector<2x3x4xf32> to vector<1x2x3x4xf32>
  %4 = vector.broadcast %c : vector<4xf32> to vector<1x2x2x4xf32>
  %5 = vector.transpose %4, [2, 0, 1, 3] : vector<1x2x2x4xf32> to vector<2x1x2x4xf32>
  %6 = vector.transpose %2, [2, 1, 0] : vector<2x3x4xf32> to vector<4x3x2xf32>
  %7 = vector.extract_strided_slice %2 {offsets = [0, 1, 1], sizes = [2, 2, 2], strides = [1, 1, 1]} : vector<2x3x4xf32> to vector<2x2x2xf32>
  %8 = vector.extract %2[1, 2] : vector<4xf32> from vector<2x3x4xf32>
  %9 = vector.extract %2[1, 2, 3] : f32 from vector<2x3x4xf32>
  %10 = vector.broadcast %c : vector<4xf32> to vector<1x1x4xf32>
  %11 = vector.shape_cast %10 : vector<1x1x4xf32> to vector<2x2xf32>
  %12 = vector.shape_cast %e : vector<f32> to vector<1x1xf32>
  %13 = vector.broadcast %12 : vector<1x1xf32> to vector<2x2xf32>
  %14 = vector.shape_cast %a : vector<1xf32> to vector<f32>
  %15 = vector.broadcast %14 : vector<f32> to vector<4xf32>
  "test.use"(%1, %3, %5, %6, %7, %8, %9, %11, %13, %15) : (vector<1x1xf32>, vector<1x2x3x4xf32>, vector<2x1x2x4xf32>, vector<4x3x2xf32>, vector<2x2x2xf32>, vector<4xf32>, f32, vector<2x2xf32>, vector<2x2xf32>, vector<4xf32>) -> ()
  return
}
func.func @transposes(%a: vector<1x4x1xi8>, %b: vector<6xi8>, %x: i8, %y: i8, %c: vector<1x1xi8>, %d: vector<[1]x4xi8>) -> (vector<4xi8>, vector<2x1x3xi8>, vector<3x2xi8>, vector<2x2xi8>, vector<1x1xi8>, vector<[4]xi8>) {
  %0 = vector.transpose %a, [1, 0, 2] : vector<1x4x1xi8> to vector<4x1x1xi8>
  %1 = vector.shape_cast %0 : vector<4x1x1xi8> to vector<4xi8>
  %2 = vector.shape_cast %b : vector<6xi8> to vector<2x3x1xi8>
  %3 = vector.transpose %2, [0, 2, 1] : vector<2x3x1xi8> to vector<2x1x3xi8>
  %4 = vector.shape_cast %b : vector<6xi8> to vector<2x3xi8>
  %5 = vector.transpose %4, [1, 0] : vector<2x3xi8> to vector<3x2xi8>
  %6 = vector.from_elements %x, %x, %y, %y : vector<2x2xi8>
  %7 = vector.transpose %6, [1, 0] : vector<2x2xi8> to vector<2x2xi8>
  %8 = vector.transpose %c, [1, 0] : vector<1x1xi8> to vector<1x1xi8>
  %9 = vector.transpose %d, [1, 0] : vector<[1]x4xi8> to vector<4x[1]xi8>
  %10 = vector.shape_cast %9 : vector<4x[1]xi8> to vector<[4]xi8>
  return %1, %3, %5, %7, %8, %10 : vector<4xi8>, vector<2x1x3xi8>, vector<3x2xi8>, vector<2x2xi8>, vector<1x1xi8>, vector<[4]xi8>
}
func.func @bitcasts(%a: vector<4xi32>) -> (vector<4xi32>, vector<8xi16>, vector<2xi32>, vector<1xi64>, vector<4xi8>) {
  %0 = vector.bitcast %a : vector<4xi32> to vector<2xi64>
  %1 = vector.bitcast %0 : vector<2xi64> to vector<4xi32>
  %2 = vector.bitcast %0 : vector<2xi64> to vector<8xi16>
  %k = arith.constant dense<-96> : vector<8xi8>
  %3 = vector.bitcast %k : vector<8xi8> to vector<2xi32>
  %4 = vector.bitcast %k : vector<8xi8> to vector<1xi64>
  %l = arith.constant dense<5> : vector<1xi32>
  %5 = vector.bitcast %l : vector<1xi32> to vector<4xi8>
  return %1, %2, %3, %4, %5 : vector<4xi32>, vector<8xi16>, vector<2xi32>, vector<1xi64>, vector<4xi8>
}
func.func @slices(%a: vector<4x4xf32>, %b: vector<8x16xf32>, %c: vector<8x1x2x1x1x4xi32>, %x: f32) {
  %0 = vector.insert_strided_slice %a, %b {offsets = [2, 2], strides = [1, 1]} : vector<4x4xf32> into vector<8x16xf32>
  %1 = vector.extract_strided_slice %0 {offsets = [3, 2], sizes = [2, 4], strides = [1, 1]} : vector<8x16xf32> to vector<2x4xf32>
  %2 = vector.extract %0[3, 4] : f32 from vector<8x16xf32>
  %3 = vector.extract %0[7, 4] : f32 from vector<8x16xf32>
  %4 = vector.extract_strided_slice %c {offsets = [3, 0, 1, 0, 0, 0], sizes = [1, 1, 1, 1, 1, 4], strides = [1, 1, 1, 1, 1, 1]} : vector<8x1x2x1x1x4xi32> to vector<1x1x1x1x1x4xi32>
  %5 = vector.shape_cast %4 : vector<1x1x1x1x1x4xi32> to vector<4xi32>
  %k = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi8>
  %l = arith.constant dense<[8, 9]> : vector<2xi8>
  %6 = vector.insert_strided_slice %l, %k {offsets = [1, 1], strides = [1]} : vector<2xi8> into vector<2x3xi8>
  %s = vector.broadcast %x : f32 to vector<2xf32>
  %t = vector.broadcast %x : f32 to vector<3x4xf32>
  %7 = vector.insert_strided_slice %s, %t {offsets = [1, 1], strides = [1]} : vector<2xf32> into vector<3x4xf32>
  %8 = vector.extract_strided_slice %b {offsets = [1, 2], sizes = [4, 8], strides = [1, 1]} : vector<8x16xf32> to vector<4x8xf32>
  %9 = vector.extract %8[1, 1] : f32 from vector<4x8xf32>
  %10 = vector.extract %8[1] : vector<8xf32> from vector<4x8xf32>
  %p = ub.poison : vector<4xf32>
  %11 = vector.extract_strided_slice %p {offsets = [1], sizes = [2], strides = [1]} : vector<4xf32> to vector<2xf32>
  "test.use"(%1, %2, %3, %5, %6, %7, %9, %10, %11) : (vector<2x4xf32>, f32, f32, vector<4xi32>, vector<2x3xi8>, vector<3x4xf32>, f32, vector<8xf32>, vector<2xf32>) -> ()
  return
}
func.func @elements(%a: vector<3x1x2xi8>, %b: vector<2xi8>, %c: vector<2x2xi8>, %d: vector<5x1x3x2xf32>, %e: vector<i8>) {
  %0 = vector.extract %a[1, 0, 0] : i8 from vector<3x1x2xi8>
  %1 = vector.extract %a[1, 0, 1] : i8 from vector<3x1x2xi8>
  %2 = vector.extract %a[2, 0, 0] : i8 from vector<3x1x2xi8>
  %3 = vector.from_elements %0, %1 : vector<2x1xi8>
  %4 = vector.from_elements %1, %2 : vector<2xi8>
  %5 = vector.insert %b, %c[0] : vector<2xi8> into vector<2x2xi8>
  %6 = vector.insert %4, %5[1] : vector<2xi8> into vector<2x2xi8>
  %7 = vector.shuffle %b, %4 [0, 2, 1, 3] : vector<2xi8>, vector<2xi8>
  %8 = vector.shape_cast %d : vector<5x1x3x2xf32> to vector<15x2xf32>
  %9 = vector.extract %8[7] : vector<2xf32> from vector<15x2xf32>
  %10 = vector.extract %8[7, 1] : f32 from vector<15x2xf32>
  %11 = vector.broadcast %e : vector<i8> to vector<2xi8>
  %12:2 = vector.to_elements %11 : vector<2xi8>
  %k = arith.constant dense<[1, 2]> : vector<2xi8>
  %13:2 = vector.to_elements %k : vector<2xi8>
  %14 = vector.insert %0, %e[] : i8 into vector<i8>
  %p = ub.poison : vector<2x2xi8>
  %15 = vector.insert %k, %p[0] : vector<2xi8> into vector<2x2xi8>
  "test.use"(%3, %6, %7, %9, %10, %12#1, %13#0, %14, %15) : (vector<2x1xi8>, vector<2x2xi8>, vector<4xi8>, vector<2xf32>, f32, i8, i8, vector<i8>, vector<2x2xi8>) -> ()
  return
}
func.func @unit_reductions(%a: vector<3x1xf32>, %b: vector<3xf32>, %c: vector<1x1xi32>, %x: i32) -> (vector<3xf32>, i32) {
  %0 = vector.multi_reduction <mul>, %a, %b [1] : vector<3x1xf32> to vector<3xf32>
  %1 = vector.multi_reduction <maxsi>, %c, %x [0, 1] : vector<1x1xi32> to i32
  return %0, %1 : vector<3xf32>, i32
}
func.func @contract_then_add(%a: vector<2xi32>, %b: vector<2xi32>, %x: i32) -> i32 {
  %z = arith.constant 0 : i32
  %0 = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]} %a, %b, %z : vector<2xi32>, vector<2xi32> into i32
  %1 = arith.addi %x, %0 : i32
  return %1 : i32
}
func.func @bounds(%b: memref<8x?xf32>, %c: memref<8x8xf32>, %p: f32, %i: index) -> (vector<4x2x8xf32>, vector<4x2x8xf32>, vector<4xf32>) {
  %c4 = arith.constant 4 : index
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_read %b[%c4, %c0], %p {permutation_map = affine_map<(i, j) -> (i, 0, j)>} : memref<8x?xf32>, vector<4x2x8xf32>
  %1 = vector.transfer_read %c[%c4, %c0], %p {permutation_map = affine_map<(i, j) -> (i, 0, j)>} : memref<8x8xf32>, vector<4x2x8xf32>
  %2 = vector.transfer_read %c[%i, %i], %p {permutation_map = affine_map<(i, j) -> (0)>} : memref<8x8xf32>, vector<4xf32>
  return %0, %1, %2 : vector<4x2x8xf32>, vector<4x2x8xf32>, vector<4xf32>
}
func.func @writes(%t: tensor<4x4xf32>, %u: tensor<4x4xf32>, %v: vector<1x4xf32>, %w: vector<1x4xf32>, %p: f32, %i: index) -> (tensor<4x4xf32>, tensor<4x4xf32>, tensor<4x4xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0 = vector.transfer_read %t[%c0, %c0], %p : tensor<4x4xf32>, vector<4x4xf32>
  %1 = vector.transfer_write %0, %u[%c0, %c0] : vector<4x4xf32>, tensor<4x4xf32>
  %2 = vector.transfer_read %t[%i, %c0], %p : tensor<4x4xf32>, vector<1x4xf32>
  %3 = vector.transfer_write %2, %t[%i, %c0] : vector<1x4xf32>, tensor<4x4xf32>
  %4 = vector.transfer_write %v, %t[%c0, %c0] : vector<1x4xf32>, tensor<4x4xf32>
  %5 = vector.transfer_write %v, %4[%c1, %c0] : vector<1x4xf32>, tensor<4x4xf32>
  %6 = vector.transfer_write %w, %5[%c0, %c0] : vector<1x4xf32>, tensor<4x4xf32>
  return %1, %3, %6 : tensor<4x4xf32>, tensor<4x4xf32>, tensor<4x4xf32>
}
func.func @read_transposed(%t: tensor<4x4xf32>, %v: vector<2x4xf32>, %p: f32) -> vector<4x2xf32> {
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_write %v, %t[%c0, %c0] : vector<2x4xf32>, tensor<4x4xf32>
  %1 = vector.transfer_read %0[%c0, %c0], %p {permutation_map = affine_map<(i, j) -> (j, i)>} : tensor<4x4xf32>, vector<4x2xf32>
  return %1 : vector<4x2xf32>
}
func.func @read_more_units(%t: tensor<4x4xf32>, %v: vector<4xf32>, %p: f32) -> vector<1x4xf32> {
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_write %v, %t[%c0, %c0] : vector<4xf32>, tensor<4x4xf32>
  %1 = vector.transfer_read %0[%c0, %c0], %p : tensor<4x4xf32>, vector<1x4xf32>
  return %1 : vector<1x4xf32>
}
func.func @read_fewer_units(%t: tensor<4x4xf32>, %v: vector<1x4xf32>, %p: f32) -> vector<4xf32> {
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_write %v, %t[%c0, %c0] : vector<1x4xf32>, tensor<4x4xf32>
  %1 = vector.transfer_read %0[%c0, %c0], %p : tensor<4x4xf32>, vector<4xf32>
  return %1 : vector<4xf32>
}
func.func @read_broadcast_past_unit(%t: tensor<4x4xf32>, %v: vector<1x4xf32>, %p: f32) -> vector<3x4xf32> {
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_write %v, %t[%c0, %c0] : vector<1x4xf32>, tensor<4x4xf32>
  %1 = vector.transfer_read %0[%c0, %c0], %p {permutation_map = affine_map<(i, j) -> (0, j)>} : tensor<4x4xf32>, vector<3x4xf32>
  return %1 : vector<3x4xf32>
}
func.func @read_trailing_unit(%t: tensor<4x4xf32>, %v: vector<4xf32>, %p: f32) -> vector<4x1xf32> {
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_write %v, %t[%c0, %c0] {permutation_map = affine_map<(i, j) -> (i)>} : vector<4xf32>, tensor<4x4xf32>
  %1 = vector.transfer_read %0[%c0, %c0], %p : tensor<4x4xf32>, vector<4x1xf32>
  return %1 : vector<4x1xf32>
}
func.func @read_masked_splat(%t: tensor<?xf32>, %m: vector<4xi1>, %i: index) -> (vector<4xf32>, vector<4xf32>) {
  %v = arith.constant dense<1.0> : vector<4xf32>
  %p = arith.constant 1.0 : f32
  %q = arith.constant 2.0 : f32
  %0 = vector.transfer_write %v, %t[%i], %m {in_bounds = [true]} : vector<4xf32>, tensor<?xf32>
  %1 = vector.transfer_read %0[%i], %p, %m {in_bounds = [true]} : tensor<?xf32>, vector<4xf32>
  %2 = vector.transfer_read %0[%i], %q, %m {in_bounds = [true]} : tensor<?xf32>, vector<4xf32>
  return %1, %2 : vector<4xf32>, vector<4xf32>
}
func.func @write_back_masked(%t: tensor<?xf32>, %m: vector<4xi1>, %i: index, %p: f32) -> tensor<?xf32> {
  %0 = vector.transfer_read %t[%i], %p, %m : tensor<?xf32>, vector<4xf32>
  %1 = vector.transfer_write %0, %t[%i], %m : vector<4xf32>, tensor<?xf32>
  return %1 : tensor<?xf32>
}
func.func @rank_zero(%t: tensor<f32>, %u: tensor<f32>, %v: vector<f32>, %p: f32) -> (vector<f32>, tensor<f32>) {
  %0 = vector.transfer_write %v, %t[] : vector<f32>, tensor<f32>
  %1 = vector.transfer_read %0[], %p : tensor<f32>, vector<f32>
  %2 = vector.transfer_read %t[], %p : tensor<f32>, vector<f32>
  %3 = vector.transfer_write %2, %u[] : vector<f32>, tensor<f32>
  return %1, %3 : vector<f32>, tensor<f32>
}

// -----
// CASE: vector-transfer-without-map
// ARGS:
// MATCH: error
func.func @f(%s: f32, %i: index, %b: memref<4xf32>) {
  %0 = vector.transfer_read %b[%i], %s : memref<4xf32>, vector<2x4xf32>
  return
}

// -----
// CASE: vector-transfer-repeats-dimension
// ARGS:
// MATCH: error
func.func @f(%s: f32, %i: index, %bb: memref<?x?xf32>) {
  %0 = vector.transfer_read %bb[%i, %i], %s {permutation_map = affine_map<(d0, d1) -> (d0, d0)>} : memref<?x?xf32>, vector<4x4xf32>
  return
}

// -----
// CASE: vector-transfer-mask-type
// ARGS:
// MATCH: error
func.func @f(%s: f32, %i: index, %m: vector<4xi1>, %bb: memref<?x?xf32>) {
  %0 = vector.transfer_read %bb[%i, %i], %s, %m {permutation_map = affine_map<(d0, d1) -> (d1, d0)>} : memref<?x?xf32>, vector<2x4xf32>
  return
}

// -----
// CASE: vector-write-broadcasts
// ARGS:
// MATCH: error
func.func @f(%i: index, %v: vector<4xf32>, %b: memref<4xf32>) {
  vector.transfer_write %v, %b[%i] {permutation_map = affine_map<(d0) -> (0)>} : vector<4xf32>, memref<4xf32>
  return
}

// -----
// CASE: vector-slice-past-end
// ARGS:
// MATCH: error
func.func @f(%v: vector<4xf32>) {
  %0 = vector.extract_strided_slice %v {offsets = [3], sizes = [2], strides = [1]} : vector<4xf32> to vector<2xf32>
  return
}

// -----
// CASE: vector-inserted-slice-past-end
// ARGS:
// MATCH: error
func.func @f(%v: vector<4xf32>, %w: vector<2x4xf32>) {
  %0 = vector.insert_strided_slice %v, %w {offsets = [1, 1], strides = [1]} : vector<4xf32> into vector<2x4xf32>
  return
}

// -----
// CASE: vector-contract-accumulator
// ARGS:
// MATCH: error
#ij = affine_map<(i, j) -> (i, j)>
#i = affine_map<(i, j) -> (i)>
#j = affine_map<(i, j) -> (j)>
func.func @f(%v: vector<4xf32>, %w: vector<2x4xf32>) {
  %0 = vector.contract {indexing_maps = [#ij, #j, #i], iterator_types = ["parallel", "reduction"]} %w, %v, %v : vector<2x4xf32>, vector<4xf32> into vector<4xf32>
  return
}

// -----
// CASE: vector-contract-unused-iterator
// ARGS:
// MATCH: error
#j = affine_map<(i, j) -> (j)>
func.func @f(%s: f32, %v: vector<4xf32>) {
  %0 = vector.contract {indexing_maps = [#j, #j, affine_map<(i, j) -> ()>], iterator_types = ["parallel", "reduction"]} %v, %v, %s : vector<4xf32>, vector<4xf32> into f32
  return
}

// -----
// CASE: vector-constant-mask-half-empty
// ARGS:
// MATCH: error
func.func @f() {
  %0 = vector.constant_mask [0, 2] : vector<4x3xi1>
  return
}

// -----
// CASE: vector-transpose-repeats
// ARGS:
// MATCH: error
func.func @f(%w: vector<2x4xf32>) {
  %0 = vector.transpose %w, [1, 1] : vector<2x4xf32> to vector<4x4xf32>
  return
}

// -----
// CASE: vector-type-cast-shape
// ARGS:
// MATCH: error
func.func @f(%b: memref<4xf32>) {
  %0 = vector.type_cast %b : memref<4xf32> to memref<vector<5xf32>>
  return
}

// -----
// CASE: vector-gather-shape
// ARGS:
// MATCH: error
func.func @f(%i: index, %w: vector<2x4xf32>, %x: vector<4xi32>, %m: vector<4xi1>, %b: memref<4xf32>) {
  %0 = vector.gather %b[%i] [%x], %m, %w : memref<4xf32>, vector<4xi32>, vector<4xi1>, vector<2x4xf32> into vector<2x4xf32>
  return
}

// -----
// CASE: vector-mask-type
// ARGS:
// MATCH: error
func.func @f(%v: vector<4xf32>, %w: vector<2x4xf32>, %m: vector<4xi1>) {
  %0 = vector.mask %m { vector.multi_reduction <add>, %w, %v [0] : vector<2x4xf32> to vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  return
}

// -----
// CASE: vector-scan-kind
// ARGS:
// MATCH: error
func.func @f(%v: vector<4xf32>, %w: vector<2x4xf32>) {
  %0:2 = vector.scan <xor>, %w, %v {inclusive = true, reduction_dim = 0} : vector<2x4xf32>, vector<4xf32>
  return
}

// -----
// CASE: vector-to-scf-loops
// ARGS: --convert-vector-to-scf=lower-tensors
// MATCH: canonical
func.func @rows(%b: memref<?x?x?xf32>, %v: vector<4xf32>, %i: index, %p: f32) -> vector<2x4x3xf32> {
  %0 = vector.transfer_read %b[%i, %i, %i], %p {in_bounds = [false, true, false]} : memref<?x?x?xf32>, vector<2x4x3xf32>
  vector.transfer_write %0, %b[%i, %i, %i] : vector<2x4x3xf32>, memref<?x?x?xf32>
  vector.print %v : vector<4xf32>
  return %0 : vector<2x4x3xf32>
}
func.func @column(%b: memref<?x?xf32>, %m: vector<4xi1>, %i: index, %p: f32) -> vector<4xf32> {
  %0 = vector.transfer_read %b[%i, %i], %p, %m {in_bounds = [true], permutation_map = affine_map<(i, j) -> (i)>} : memref<?x?xf32>, vector<4xf32>
  return %0 : vector<4xf32>
}
func.func @tensor(%t: tensor<?x?xf32>, %v: vector<2x4xf32>, %i: index) -> tensor<?x?xf32> {
  %0 = vector.transfer_write %v, %t[%i, %i] : vector<2x4xf32>, tensor<?x?xf32>
  return %0 : tensor<?x?xf32>
}

// -----
// CASE: vector-to-scf-unrolled
// ARGS: '--convert-vector-to-scf=full-unroll lower-tensors'
// MATCH: canonical
func.func @rows(%b: memref<?x?x?xf32>, %v: vector<4xf32>, %i: index, %p: f32) -> vector<2x4x3xf32> {
  %0 = vector.transfer_read %b[%i, %i, %i], %p {in_bounds = [false, true, false]} : memref<?x?x?xf32>, vector<2x4x3xf32>
  vector.transfer_write %0, %b[%i, %i, %i] : vector<2x4x3xf32>, memref<?x?x?xf32>
  vector.print %v : vector<4xf32>
  return %0 : vector<2x4x3xf32>
}
func.func @column(%b: memref<?x?xf32>, %m: vector<4xi1>, %i: index, %p: f32) -> vector<4xf32> {
  %0 = vector.transfer_read %b[%i, %i], %p, %m {in_bounds = [true], permutation_map = affine_map<(i, j) -> (i)>} : memref<?x?xf32>, vector<4xf32>
  return %0 : vector<4xf32>
}
func.func @tensor(%t: tensor<?x?xf32>, %v: vector<2x4xf32>, %i: index) -> tensor<?x?xf32> {
  %0 = vector.transfer_write %v, %t[%i, %i] : vector<2x4xf32>, tensor<?x?xf32>
  return %0 : tensor<?x?xf32>
}

// -----
// CASE: vector-to-scf-rank-two
// ARGS: '--convert-vector-to-scf=full-unroll target-rank=2'
// MATCH: canonical
func.func @rows(%b: memref<?x?x?xf32>, %v: vector<4xf32>, %i: index, %p: f32) -> vector<2x4x3xf32> {
  %0 = vector.transfer_read %b[%i, %i, %i], %p {in_bounds = [false, true, false]} : memref<?x?x?xf32>, vector<2x4x3xf32>
  vector.transfer_write %0, %b[%i, %i, %i] : vector<2x4x3xf32>, memref<?x?x?xf32>
  vector.print %v : vector<4xf32>
  return %0 : vector<2x4x3xf32>
}
func.func @column(%b: memref<?x?xf32>, %m: vector<4xi1>, %i: index, %p: f32) -> vector<4xf32> {
  %0 = vector.transfer_read %b[%i, %i], %p, %m {in_bounds = [true], permutation_map = affine_map<(i, j) -> (i)>} : memref<?x?xf32>, vector<4xf32>
  return %0 : vector<4xf32>
}
func.func @tensor(%t: tensor<?x?xf32>, %v: vector<2x4xf32>, %i: index) -> tensor<?x?xf32> {
  %0 = vector.transfer_write %v, %t[%i, %i] : vector<2x4xf32>, tensor<?x?xf32>
  return %0 : tensor<?x?xf32>
}

// -----

// CASE: vector-contract-kind-as-string
// ARGS:
// MATCH: error
func.func @f(%v: vector<4xf32>, %s: f32) {
  %r = vector.contract {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"], kind = "add"} %v, %v, %s : vector<4xf32>, vector<4xf32> into f32
  return
}

// -----

// CASE: vector-mask-of-scalar-type
// ARGS:
// MATCH: error
func.func @f(%n: index) {
  %r = vector.create_mask %n : i1
  return
}

// -----

// CASE: vector-of-no-lanes
// ARGS:
// MATCH: error
func.func @f(%v: vector<2x0xf32>) {
  vector.print %v : vector<2x0xf32>
  return
}
