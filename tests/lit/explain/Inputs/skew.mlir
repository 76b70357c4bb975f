// Each row is made from the one above. </script><script>document.title = "owned"</script>
func.func @skew(%a: memref<8x8xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c7 = arith.constant 7 : index
  scf.for %i = %c1 to %c7 step %c1 {
    scf.for %j = %c0 to %c7 step %c1 {
      %up = arith.subi %i, %c1 : index
      %right = arith.addi %j, %c1 : index
      %v = memref.load %a[%up, %right] : memref<8x8xf32>
      memref.store %v, %a[%i, %j] : memref<8x8xf32>
    }
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %rows, %columns = transform.rrc.loops %root
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.loop.unroll_and_jam %rows {factor = 2} : !transform.any_op
    transform.yield
  }
}
