// CASE: lanes-that-round-differently
// HOLDS: rrc check $S | grep -q 'the largest error is'
func.func private @__reussir_print_float(i32, f64, i32)
func.func @total(%a: memref<4000xvector<2xf32>>) -> f32 attributes {no_inline} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %end = arith.constant 4000 : index
  %zero = arith.constant dense<0.0> : vector<2xf32>
  %three = arith.constant dense<3.0> : vector<2xf32>
  %sum = scf.for %i = %c0 to %end step %c1 iter_args(%s = %zero) -> vector<2xf32> {
    %v = memref.load %a[%i] : memref<4000xvector<2xf32>>
    %third = arith.divf %v, %three : vector<2xf32>
    %next = arith.addf %s, %third : vector<2xf32>
    scf.yield %next : vector<2xf32>
  }
  %lane = vector.extract %sum[1] : f32 from vector<2xf32>
  return %lane : f32
}
func.func @main() -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %end = arith.constant 4000 : index
  %tenth = arith.constant dense<0.1> : vector<2xf32>
  %a = memref.alloc() : memref<4000xvector<2xf32>>
  scf.for %i = %c0 to %end step %c1 {
    memref.store %tenth, %a[%i] : memref<4000xvector<2xf32>>
  }
  %total = func.call @total(%a) : (memref<4000xvector<2xf32>>) -> f32
  %wide = arith.extf %total : f32 to f64
  %stream = arith.constant 1 : i32
  %bits = arith.constant 24 : i32
  func.call @__reussir_print_float(%stream, %wide, %bits) : (i32, f64, i32) -> ()
  %status = arith.constant 0 : i32
  return %status : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%m: !transform.any_op) {
    %l = transform.structured.match ops{["scf.for"]} in %m : (!transform.any_op) -> !transform.any_op
    transform.loop.unroll %l {factor = 4} : !transform.any_op
    transform.rrc.fastmath %m [fast] : !transform.any_op
    transform.yield
  }
}
