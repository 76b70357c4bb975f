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

// -----

!two = !reussir.record<variant "Two" [value] {i8, i16}>
func.func @tag_past_the_last_case(%p: !reussir.ref<!two>) {
  // expected-error @below {{variant is out of range}}
  reussir.ref.drop(%p : !reussir.ref<!two>) variant[9]
  return
}

// -----

!open = !reussir.record<variant "Open" incomplete>
func.func @retain_an_unknown_layout(%p: !reussir.ref<!open>) {
  // expected-error @below {{expects a complete variant record}}
  reussir.ref.acquire(%p : !reussir.ref<!open>)
  return
}

// -----

!open = !reussir.record<compound "Unknown" incomplete>
func.func @release_an_unknown_layout(%box: !reussir.rc<!open>) {
  // expected-error @below {{expects a complete compound record}}
  reussir.rc.dec(%box : !reussir.rc<!open>)
  return
}

// -----

!row = !reussir.array<4 x i64>
func.func @array_as_a_value(%p: !reussir.ref<!row>) {
  // expected-error @below {{out of its box}}
  %0 = reussir.ref.load(%p : !reussir.ref<!row>) : !row
  return
}

// -----

!cell = !reussir.record<compound "Cell" {i64}>
func.func @kept_field_past_the_last(%n: i64) {
  // expected-error @below {{names a member that does not exist in 'skipFields'}}
  %0 = reussir.rc.create_compound(%n : i64) : !reussir.rc<!cell> {skipFields = array<i64: 1>}
  return
}

// -----

!cell = !reussir.record<compound "Cell" {i64}>
func.func @field_bound_twice(%box: !reussir.rc<!cell>) {
  // expected-error @below {{names a member twice in 'boundMembers'}}
  reussir.rc.dec(%box : !reussir.rc<!cell>) {boundMembers = array<i64: 0, 0>}
  return
}

// -----

!cell = !reussir.record<compound "Cell" {i64}>
func.func @writable_plain_member(%p: !reussir.ref<!cell shared>) {
  // expected-error @below {{gives the capability 'field' only for a link}}
  %0 = reussir.ref.project(%p : !reussir.ref<!cell shared>) [0] : !reussir.ref<i64 field>
  return
}

// -----

func.func @token_of_another_size(%box: !reussir.rc<i64>) {
  // expected-error @below {{gives a token that does not fit}}
  %0 = reussir.rc.reinterpret(%box : !reussir.rc<i64>) : !reussir.token<align : 8, size : 64>
  return
}

// -----

func.func @cast_without_a_closure(%box: !reussir.rc<i64>) {
  // expected-error @below {{casts between a closure and a compound record}}
  %0 = reussir.closure.cast(%box : !reussir.rc<i64>) : !reussir.rc<f64>
  return
}
