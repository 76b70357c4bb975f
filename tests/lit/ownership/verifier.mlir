// RUN: rrc-opt %s --split-input-file --verify-diagnostics --reussir-verify-ownership=complete

!item = !reussir.record<compound "Item" {i64}>
!box = !reussir.rc<!item>
func.func @leaks(%x: i64) {
  // expected-error @below {{not released often enough}}
  // expected-note @below {{the box is defined here}}
  %b = reussir.rc.create_compound(%x : i64) : !box
  return
}

// -----

!item = !reussir.record<compound "Item" {i64}>
!box = !reussir.rc<!item>
func.func @releases_twice(%x: i64) {
  // expected-error @below {{released too often}}
  // expected-note @below {{the box is defined here}}
  %b = reussir.rc.create_compound(%x : i64) : !box
  reussir.rc.dec(%b : !box)
  reussir.rc.dec(%b : !box)
  return
}

// -----

!item = !reussir.record<compound "Item" {i64}>
!box = !reussir.rc<!item>
// expected-error @below {{does not release a box of its caller's exactly once}}
// expected-note @below {{the box is defined here}}
func.func @forgets_its_parameter(%b: !box) {
  return
}

// -----

!item = !reussir.record<compound "Item" {i64}>
!box = !reussir.rc<!item>
// expected-note @below {{the box is defined here}}
func.func @releases_on_one_path(%b: !box, %c: i1) {
  // expected-error @below {{more often on one path}}
  scf.if %c {
    reussir.rc.dec(%b : !box)
  }
  return
}

// -----

!item = !reussir.record<compound "Item" {i64}>
!box = !reussir.rc<!item>
// expected-note @below {{the box is defined here}}
func.func @retains_on_each_trip(%b: !box, %n: index) {
  // expected-error @below {{from one trip to the next}}
  scf.for %i = %n to %n step %n {
    reussir.rc.inc(%b : !box)
  }
  reussir.rc.dec(%b : !box)
  return
}

// -----

!item = !reussir.record<compound "Item" {i64}>
!box = !reussir.rc<!item>
// expected-note @below {{the box is defined here}}
func.func @retains_too_late(%b: !box) -> !box {
  // expected-note @below {{nothing keeps it alive past this op}}
  reussir.rc.dec(%b : !box)
  // expected-error @below {{uses a box that may be dead}}
  reussir.rc.inc(%b : !box)
  return %b : !box
}

// -----

!item = !reussir.record<compound "Item" {i64}>
!box = !reussir.rc<!item>
!node = !reussir.record<compound "Node" {!reussir.record<compound "Item" {i64}>}>
!outer = !reussir.rc<!node>
// expected-note @below {{the box is a part of this value}}
func.func @reads_a_field_of_the_dead(%o: !outer) -> i64 {
  %p = reussir.rc.borrow(%o : !outer) : !reussir.ref<!node shared>
  %q = reussir.ref.project(%p : !reussir.ref<!node shared>) [0] : !reussir.ref<!box shared>
  %field = reussir.ref.load(%q : !reussir.ref<!box shared>) : !box
  // expected-note @below {{nothing keeps it alive past this op}}
  reussir.rc.dec(%o : !outer)
  %a = reussir.rc.borrow(%field : !box) : !reussir.ref<!item shared>
  %m = reussir.ref.project(%a : !reussir.ref<!item shared>) [0] : !reussir.ref<i64 shared>
  // expected-error @below {{uses a box that may be dead}}
  %n = reussir.ref.load(%m : !reussir.ref<i64 shared>) : i64
  return %n : i64
}

// -----

!item = !reussir.record<compound "Item" {i64}>
!box = !reussir.rc<!item>
// The callee only borrows, so the box has to outlive the call.
func.func private @peek(%b: !box) -> i64 {
  %a = reussir.rc.borrow(%b : !box) : !reussir.ref<!item shared>
  %m = reussir.ref.project(%a : !reussir.ref<!item shared>) [0] : !reussir.ref<i64 shared>
  %n = reussir.ref.load(%m : !reussir.ref<i64 shared>) : i64
  return %n : i64
}
func.func @borrows_the_dead(%x: i64) -> i64 {
  // expected-note @below {{the box is defined here}}
  %b = reussir.rc.create_compound(%x : i64) : !box
  reussir.rc.dec(%b : !box)
  // expected-error @below {{uses a box that may be dead}}
  // expected-note @below {{nothing keeps it alive past this op}}
  %n = func.call @peek(%b) : (!box) -> i64
  return %n : i64
}

// -----

!item = !reussir.record<compound "Item" {i64}>
!box = !reussir.rc<!item>
!node = !reussir.record<compound "Node" {!reussir.record<compound "Item" {i64}>}>
!outer = !reussir.rc<!node>
// All of these are right.
func.func @keeps_a_field(%o: !outer) -> !box {
  %p = reussir.rc.borrow(%o : !outer) : !reussir.ref<!node shared>
  %q = reussir.ref.project(%p : !reussir.ref<!node shared>) [0] : !reussir.ref<!box shared>
  %field = reussir.ref.load(%q : !reussir.ref<!box shared>) : !box
  reussir.rc.inc(%field : !box)
  reussir.rc.dec(%o : !outer)
  return %field : !box
}
func.func @takes_a_field_out(%o: !outer) -> !box {
  %p = reussir.rc.borrow(%o : !outer) : !reussir.ref<!node shared>
  %q = reussir.ref.project(%p : !reussir.ref<!node shared>) [0] : !reussir.ref<!box shared>
  %field = reussir.ref.load(%q : !reussir.ref<!box shared>) : !box
  reussir.rc.dec(%o : !outer) {boundMembers = array<i64: 0>}
  return %field : !box
}
func.func @null_needs_no_release(%maybe: !reussir.nullable<!box>) {
  %c = reussir.nullable.check(%maybe : <!box>) : i1
  scf.if %c {
    %b = reussir.nullable.coerce(%maybe : <!box>) : !box
    reussir.rc.dec(%b : !box)
  }
  return
}
func.func @a_panic_may_leak(%b: !box, %c: i1) {
  scf.if %c {
    reussir.panic "no"
  } else {
    reussir.rc.dec(%b : !box)
  }
  return
}

// -----

// Each trip reads the box that the one before has freed.
!item = !reussir.record<compound "Item" {i64}>
!box = !reussir.rc<!item>
func.func private @carries_the_dead(%first: !box, %n: index, %x: i64) {
  %last = scf.for %i = %n to %n step %n iter_args(%here = %first) -> !box {
    %a = reussir.rc.borrow(%here : !box) : !reussir.ref<!item shared>
    %m = reussir.ref.project(%a : !reussir.ref<!item shared>) [0] : !reussir.ref<i64 shared>
    // expected-note @below {{the box is defined here}}
    %next = reussir.rc.create_compound(%x : i64) : !box
    // expected-error @below {{uses a box that may be dead}}
    %level = reussir.ref.load(%m : !reussir.ref<i64 shared>) : i64
    // expected-note @below {{nothing keeps it alive past this op}}
    reussir.rc.dec(%next : !box)
    scf.yield %next : !box
  }
  return
}

// -----

// The caller's reference may be the only one.
!box = !reussir.rc<!reussir.record<compound "Item" {i64}>>
// expected-note @below {{the box is defined here}}
func.func private @releases_a_loan(%b: !box) {
  // expected-note @below {{nothing keeps it alive past this op}}
  reussir.rc.dec(%b : !box)
  // expected-error @below {{uses a box that may be dead}}
  reussir.rc.inc(%b : !box)
  return
}
