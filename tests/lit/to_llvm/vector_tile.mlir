// A tile of a matrix product stays in rows: no scalar arithmetic, and no branch for its edge.
// RUN: rrc-opt %s --rrc-lower-vectors | FileCheck %s --implicit-check-not=scf.if --implicit-check-not=vector.insert

#a = affine_map<(i, j, k) -> (i, k)>
#b = affine_map<(i, j, k) -> (k, j)>
#c = affine_map<(i, j, k) -> (i, j)>
// CHECK-COUNT-4: vector.load {{.*}} vector<16xf32>
// CHECK: scf.for {{.*}} -> (vector<16xf32>, vector<16xf32>, vector<16xf32>, vector<16xf32>)
// CHECK-COUNT-8: arith.mulf {{.*}} : vector<16xf32>
// CHECK: scf.yield
// CHECK-COUNT-4: vector.maskedstore
func.func @tile(%a: memref<?x256xf32>, %b: memref<256x?xf32>, %c: memref<?x?xf32>, %i: index, %j: index) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c256 = arith.constant 256 : index
  %p = ub.poison : f32
  %start = vector.transfer_read %c[%i, %j], %p {in_bounds = [true, true]} : memref<?x?xf32>, vector<4x16xf32>
  %sum = scf.for %k = %c0 to %c256 step %c2 iter_args(%acc = %start) -> vector<4x16xf32> {
    %x = vector.transfer_read %a[%i, %k], %p {in_bounds = [true, true]} : memref<?x256xf32>, vector<4x2xf32>
    %y = vector.transfer_read %b[%k, %j], %p {in_bounds = [true, true]} : memref<256x?xf32>, vector<2x16xf32>
    %z = vector.contract {indexing_maps = [#a, #b, #c], iterator_types = ["parallel", "parallel", "reduction"]}
        %x, %y, %acc : vector<4x2xf32>, vector<2x16xf32> into vector<4x16xf32>
    scf.yield %z : vector<4x16xf32>
  }
  vector.transfer_write %sum, %c[%i, %j] : vector<4x16xf32>, memref<?x?xf32>
  return
}
