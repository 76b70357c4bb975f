// The verifier remembers the shapes of sound ops. A later op of the same shape is still checked for
// where it stands, what it holds and what it can see.
// RUN: rrc-opt %s --allow-unregistered-dialect --split-input-file --verify-diagnostics

func.func @terminator(%c: i1) {
  scf.if %c {
    scf.yield
  }
  // expected-error @+1 {{expects parent op to be one of}}
  scf.yield
}

// -----

func.func @regions(%c: i1) {
  "scf.if"(%c) ({ scf.yield }, {}) : (i1) -> ()
  // expected-error @+1 {{region #0 ('thenRegion') failed to verify constraint}}
  "scf.if"(%c) ({}, {}) : (i1) -> ()
  return
}

// -----

func.func @successors(%a: i32) {
  cf.br ^fits(%a : i32)
^fits(%b: i32):
  // expected-error @+1 {{type mismatch for bb argument #0 of successor #0}}
  cf.br ^differs(%b : i32)
^differs(%c: i64):
  return
}

// -----

func.func @own_result(%c: i1) {
  // expected-note @+1 {{operand defined here}}
  %r = scf.if %c -> i1 {
    scf.yield %c : i1
  } else {
    // expected-error @+1 {{operand #0 does not dominate this use}}
    scf.yield %r : i1
  }
  return
}
