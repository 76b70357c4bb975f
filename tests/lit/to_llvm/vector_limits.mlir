// RUN: rrc-opt %s --rrc-lower-vectors --split-input-file --verify-diagnostics

func.func @scalable(%x: f32) {
  // expected-error @below {{has the type 'vector<2x[4]xf32>', which cannot be compiled: scalable vectors are not supported}}
  %0 = vector.broadcast %x : f32 to vector<2x[4]xf32>
  return
}

// -----

func.func @vast() {
  // expected-error @below {{the limit is 1048576 lanes in all}}
  %0 = arith.constant dense<1.0> : vector<65536x4096xf32>
  return
}

// -----

#a = affine_map<(i, j, k) -> (i, k)>
#b = affine_map<(i, j, k) -> (k, j)>
#c = affine_map<(i, j, k) -> (i, j)>
func.func @unrolls_to_millions(%a: vector<1024x1024xf32>) {
  // expected-error @below {{unroll to more than 524288 operations on rows}}
  %0 = vector.contract {indexing_maps = [#a, #b, #c], iterator_types = ["parallel", "parallel", "reduction"]}
      %a, %a, %a : vector<1024x1024xf32>, vector<1024x1024xf32> into vector<1024x1024xf32>
  return
}

// -----

func.func @other_elements(%bytes: memref<16xi8>, %i: index, %padding: i8) {
  // expected-error @below {{it needs a strided memref that holds the vector's elements}}
  %0 = vector.transfer_read %bytes[%i], %padding : memref<16xi8>, vector<4xi32>
  return
}
