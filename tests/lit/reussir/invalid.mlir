// RUN: rrc-opt %s --split-input-file --verify-diagnostics

!pair = !reussir.record<compound "Pair" [value] {i64, f32}>
func.func @too_few_fields(%n: i64) {
  // expected-error @below {{expects 2 field(s), but got 1}}
  %0 = reussir.record.compound(%n : i64) : !pair
  return
}

// -----

!pair = !reussir.record<compound "Pair" [value] {i64, f32}>
func.func @no_such_member(%pair: !pair) {
  // expected-error @below {{is out of range}}
  %0 = reussir.record.extract(%pair : !pair) [2] : i64
  return
}

// -----

func.func @flex_without_a_region(%n: i64) {
  // expected-error @below {{gives a flex box if it has a region}}
  %0 = reussir.rc.create value(%n : i64) : !reussir.rc<i64 flex>
  return
}

// -----

func.func @store_to_a_plain_member(%address: !reussir.ref<i64>, %n: i64) {
  // expected-error @below {{expects a reference with the capability 'field'}}
  reussir.ref.store(%address : !reussir.ref<i64>) (%n : i64)
  return
}

// -----

!either = !reussir.record<variant "Either" {i64, f64}>
func.func @a_tag_is_missing(%address: !reussir.ref<!either>) {
  // expected-error @below {{together hold each tag once}}
  reussir.record.dispatch(%address : !reussir.ref<!either>) {
    [0] -> {
    ^bb0(%case: !reussir.ref<i64>):
      reussir.scf.yield
    }
  }
  return
}

// -----

!row = !reussir.array<4 x i64>
func.func @view_of_another_shape(%address: !reussir.ref<!row>) {
  // expected-error @below {{expects a result of type 'memref<4xi64>', but got 'memref<5xi64>'}}
  %0 = reussir.array.view(%address : !reussir.ref<!row>) : memref<5xi64>
  return
}

// -----

!ready = !reussir.rc<!reussir.closure<() -> i64>>
func.func @surplus_argument(%f: !ready, %n: i64) {
  // expected-error @below {{supplies more arguments than there are inputs}}
  %0 = reussir.closure.apply(%n : i64) to(%f : !ready) : !ready
  return
}
