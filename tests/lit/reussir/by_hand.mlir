// The ops that a dump of a Reussir program may hold, in all their spellings.
// RUN: rrc-opt %s | rrc-opt --mlir-print-op-generic | rrc-opt -o %t.mlir
// RUN: rrc-opt %s | diff - %t.mlir
// RUN: rrc run %s -O none --verify-each | FileCheck %s
// RUN: rrc run %t.mlir | FileCheck %s

!path = !reussir.record<variant "Path" {
  !reussir.record<compound "Path::End" [value] {}>,
  !reussir.record<compound "Path::Step" [value] {i32, !reussir.record<variant "Path">}>}>
!end = !reussir.record<compound "Path::End" [value] {}>
!step = !reussir.record<compound "Path::Step" [value] {i32, !path}>
!box = !reussir.rc<!path>
!ring = !reussir.record<compound "Ring" [regional] {
  i32, [field] !reussir.record<compound "Ring">}>
!flex = !reussir.rc<!ring flex>
!rigid = !reussir.rc<!ring rigid>
!row = !reussir.array<2 x i32>
!two = !reussir.rc<!reussir.closure<(i32, i32) -> i32>>
!one = !reussir.rc<!reussir.closure<(i32) -> i32>>
!none = !reussir.rc<!reussir.closure<() -> i32>>

reussir.str.global @word = "bc"
func.func private @putchar(i32) -> i32

func.func private @digit(%n: i32) {
  %zero = arith.constant 48 : i32
  %newline = arith.constant 10 : i32
  %character = arith.addi %n, %zero : i32
  %0 = call @putchar(%character) : (i32) -> i32
  %1 = call @putchar(%newline) : (i32) -> i32
  return
}

// CHECK: 7
func.func private @records() -> i32 {
  %seven = arith.constant 7 : i32
  %nothing = reussir.record.compound : !end
  %end = reussir.record.variant[0] (%nothing : !end) : !path
  %tail = reussir.rc.create value(%end : !path) : !box
  %fields = reussir.record.compound(%seven, %tail : i32, !box) : !step
  %slot = reussir.ref.spilled(%fields : !step) : !reussir.ref<!step>
  reussir.ref.acquire(%slot : !reussir.ref<!step>)
  reussir.ref.drop(%slot : !reussir.ref<!step>) inlined
  %step = reussir.record.variant[1] (%fields : !step) : !path
  %head = reussir.rc.create value(%step : !path) : !box
  %address = reussir.rc.borrow(%head : !box) : !reussir.ref<!path>
  %first = reussir.record.dispatch(%address : !reussir.ref<!path>) -> i32 {
    [0] -> {
    ^bb0(%case: !reussir.ref<!end>):
      reussir.panic "empty"
      %never = ub.poison : i32
      reussir.scf.yield %never : i32
    }
    [1] -> {
    ^bb0(%case: !reussir.ref<!step>):
      %field = reussir.ref.project(%case : !reussir.ref<!step>) [0] : !reussir.ref<i32>
      %n = reussir.ref.load(%field : !reussir.ref<i32>) invariant_group : i32
      reussir.scf.yield %n : i32
    }
  }
  reussir.rc.dec(%head : !box)
  return %first : i32
}

// A shared closure keeps its capture for the second call: 5 - (5 - 2).
// CHECK-NEXT: 2
func.func private @closures() -> i32 {
  %two = arith.constant 2 : i32
  %five = arith.constant 5 : i32
  %subtract = reussir.closure.create -> !two {
    body {
    ^bb0(%a: i32, %b: i32):
      %difference = arith.subi %a, %b : i32
      reussir.closure.yield %difference : i32
    }
  }
  %from_five = reussir.closure.apply(%five : i32) to(%subtract : !two) : !one
  reussir.rc.inc(%from_five : !one)
  %copy = reussir.closure.uniqify(%from_five : !one) : !one
  %ready = reussir.closure.apply(%two : i32) to(%copy : !one) : !none
  %three = reussir.closure.eval(%ready : !none) : i32
  %result = reussir.closure.eval(%from_five : !one) with(%three : i32) : i32
  return %result : i32
}

// The update goes to a copy: 1 + 3.
// CHECK-NEXT: 4
func.func private @arrays() -> i32 {
  %c0 = arith.constant 0 : index
  %one = arith.constant 1 : i32
  %three = arith.constant 3 : i32
  %blank = ub.poison : !row
  %old = reussir.rc.create value(%blank : !row) : !reussir.rc<!row>
  %address = reussir.rc.borrow(%old : !reussir.rc<!row>) : !reussir.ref<!row>
  %view = reussir.array.view(%address : !reussir.ref<!row>) : memref<2xi32>
  memref.store %one, %view[%c0] : memref<2xi32>
  reussir.rc.inc(%old : !reussir.rc<!row>)
  %new = reussir.array.with_unique_view(%old : !reussir.rc<!row>) -> !reussir.rc<!row> {
  ^bb0(%own: memref<2xi32>):
    memref.store %three, %own[%c0] : memref<2xi32>
    reussir.scf.yield
  }
  %new_address = reussir.rc.borrow(%new : !reussir.rc<!row>) : !reussir.ref<!row>
  %new_view = reussir.array.view(%new_address : !reussir.ref<!row>) : memref<2xi32>
  %before = memref.load %view[%c0] : memref<2xi32>
  %after = memref.load %new_view[%c0] : memref<2xi32>
  reussir.rc.dec(%old : !reussir.rc<!row>)
  reussir.rc.dec(%new : !reussir.rc<!row>)
  %sum = arith.addi %before, %after : i32
  return %sum : i32
}

// CHECK-NEXT: 9
func.func private @regions() -> i32 {
  %nine = arith.constant 9 : i32
  %frozen = reussir.region.run -> !rigid {
  ^bb0(%region: !reussir.region):
    %null = reussir.nullable.create : <!flex>
    %fields = reussir.record.compound(%nine, %null : i32, !reussir.nullable<!flex>) : !ring
    %ring = reussir.rc.create value(%fields : !ring) region(%region : !reussir.region) : !flex
    %address = reussir.rc.borrow(%ring : !flex) : !reussir.ref<!ring flex>
    %link = reussir.ref.project(%address : !reussir.ref<!ring flex>) [1]
        : !reussir.ref<!reussir.nullable<!flex> field>
    %itself = reussir.nullable.create(%ring : !flex) : !reussir.nullable<!flex>
    reussir.ref.store(%link : !reussir.ref<!reussir.nullable<!flex> field>)
        (%itself : !reussir.nullable<!flex>)
    reussir.region.yield %ring : !flex
  }
  %maybe = reussir.nullable.create(%frozen : !rigid) : <!rigid>
  %id = reussir.nullable.dispatch(%maybe : !reussir.nullable<!rigid>) -> i32 {
    nonnull -> {
    ^bb0(%ring: !rigid):
      %address = reussir.rc.borrow(%ring : !rigid) : !reussir.ref<!ring rigid>
      %field = reussir.ref.project(%address : !reussir.ref<!ring rigid>) [0]
          : !reussir.ref<i32 rigid>
      %n = reussir.ref.load(%field : !reussir.ref<i32 rigid>) : i32
      reussir.scf.yield %n : i32
    }
    null -> {
      %zero = arith.constant 0 : i32
      reussir.scf.yield %zero : i32
    }
  }
  reussir.rc.dec(%frozen : !rigid)
  return %id : i32
}

// "c" is pattern 2, and "bc" has 2 bytes.
// CHECK-NEXT: 4
func.func private @strings() -> i32 {
  %c1 = arith.constant 1 : index
  %literal = reussir.str.literal @word : <global>
  %word = reussir.str.cast(%literal : <global>) : <local>
  %rest = reussir.str.slice(%word : <local>) [%c1] : <local>
  %position, %is_found = reussir.str.select(%rest) ["bc", "", "c"]
      : (!reussir.str<local>) -> (index, i1)
  %length = reussir.str.len(%word : <local>) : index
  %sum = arith.addi %position, %length : index
  %chosen = arith.select %is_found, %sum, %c1 : index
  %result = arith.index_cast %chosen : index to i32
  return %result : i32
}

func.func private @start() attributes {llvm.linkage = #llvm.linkage<internal>} {
  %0 = call @records() : () -> i32
  call @digit(%0) : (i32) -> ()
  %1 = call @closures() : () -> i32
  call @digit(%1) : (i32) -> ()
  %2 = call @arrays() : () -> i32
  call @digit(%2) : (i32) -> ()
  %3 = call @regions() : () -> i32
  call @digit(%3) : (i32) -> ()
  %4 = call @strings() : () -> i32
  call @digit(%4) : (i32) -> ()
  return
}
reussir.trampoline export "C" @__reussir_main = @start
