// What only MLIR can say: steps that vary, narrow and unsigned counters, overflow flags, assertions,
// affine subscripts and arguments that might overlap.
module attributes {transform.with_named_sequence} {

func.func @steps(%a: memref<?xi32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %three = arith.constant 3 : i8
  %top = arith.constant -9 : i8
  scf.for %i = %c0 to %n step %c1 {
    %x = memref.load %a[%i] : memref<?xi32>
    %from = arith.trunci %x : i32 to i8
    %step = arith.andi %from, %three : i8
    %zero = arith.constant 0 : i8
    %steps = arith.cmpi ne, %step, %zero : i8
    scf.if %steps {
      %p = scf.for unsigned %k = %from to %top step %step iter_args(%s = %x) -> i32 : i8 {
        %wide = arith.extui %k : i8 to i32
        %twice = arith.addi %s, %s : i32
        %next = arith.xori %twice, %wide : i32
        scf.yield %next : i32
      }
      %q = scf.for unsigned %k = %three to %step step %three iter_args(%s = %p) -> i32 : i8 {
        scf.yield %x : i32
      }
      memref.store %q, %a[%i] : memref<?xi32>
    }
  }
  return
}

func.func @narrow_counter(%a: memref<?xi32>, %n: index) {
  %first = arith.constant -128 : i8
  %step = arith.constant 5 : i8
  %length = arith.index_cast %n : index to i8
  %zero = arith.constant 0 : i32
  %sum = scf.for %i = %first to %length step %step iter_args(%s = %zero) -> i32 : i8 {
    %wide = arith.extsi %i : i8 to i32
    %square = arith.muli %wide, %wide overflow<nsw> : i32
    %next = arith.addi %s, %square overflow<nsw> : i32
    scf.yield %next : i32
  }
  vector.print %sum : i32
  return
}

// Lane 0 of `before` wraps, but that lane is inactive.
func.func @shift(%from: memref<?xi32>, %to: memref<?xi32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    %inside = arith.cmpi ugt, %i, %c0 : index
    scf.if %inside {
      %before = arith.subi %i, %c1 overflow<nuw> : index
      %x = memref.load %from[%before] : memref<?xi32>
      %here = affine.apply affine_map<(d0)[s0] -> (d0 + s0)>(%before)[%c1]
      %y = memref.load %to[%here] : memref<?xi32>
      %sum = arith.addi %x, %y : i32
      memref.store %sum, %to[%here] : memref<?xi32>
    }
  }
  return
}

func.func @same_trips(%a: memref<?xi32>, %n: index, %limit: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    %x = memref.load %a[%i] : memref<?xi32>
    %position = arith.index_cast %i : index to i32
    %fits = arith.cmpi slt, %position, %limit : i32
    cf.assert %fits, "too far"
    %last:2 = scf.while (%left = %n, %y = %x) : (index, i32) -> (i32, index) {
      %goes_on = arith.cmpi ne, %left, %c0 : index
      scf.condition(%goes_on) %y, %left : i32, index
    } do {
    ^bb0(%y: i32, %left: index):
      %half = arith.shrui %left, %c1 : index
      %next = arith.addi %y, %position : i32
      scf.yield %half, %next : index, i32
    }
    memref.store %last#0, %a[%i] : memref<?xi32>
  }
  return
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c7 = arith.constant 7 : index
  %size = arith.constant 72 : index
  %factor = arith.constant 7919 : i32
  %limit = arith.constant 69 : i32
  %a = memref.alloc(%size) : memref<?xi32>
  %b = memref.alloc(%size) : memref<?xi32>
  scf.for %n = %c0 to %size step %c7 {
    scf.for %j = %c0 to %size step %c1 {
      %number = arith.index_cast %j : index to i32
      %x = arith.muli %number, %factor : i32
      memref.store %x, %a[%j] : memref<?xi32>
      memref.store %number, %b[%j] : memref<?xi32>
    }
    func.call @steps(%a, %n) : (memref<?xi32>, index) -> ()
    func.call @narrow_counter(%a, %n) : (memref<?xi32>, index) -> ()
    func.call @shift(%b, %a, %n) : (memref<?xi32>, memref<?xi32>, index) -> ()
    func.call @same_trips(%a, %n, %limit) : (memref<?xi32>, index, i32) -> ()
    %all = vector.load %a[%c0] : memref<?xi32>, vector<72xi32>
    vector.print %all : vector<72xi32>
  }
  return
}

transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
  %i = transform.rrc.loop "i" in %root
  transform.rrc.vectorize %i width 8
  transform.yield
}

}
