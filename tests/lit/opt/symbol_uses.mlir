// RUN: rrc-opt %s --split-input-file --verify-diagnostics
// RUN: mlir-opt-22 %s --split-input-file --verify-diagnostics

// Of several bad uses, the one in the last function is reported.
func.func @first() {
  func.call @absent() : () -> ()
  return
}
func.func @second() {
  // expected-error @below {{'missing' does not reference a valid function}}
  func.call @missing() : () -> ()
  return
}

// -----

// A use that comes before an inner module is still checked, against its own table.
func.func @outer() {
  // expected-error @below {{'inner' does not reference a valid function}}
  func.call @inner() : () -> ()
  return
}
module {
  func.func @inner() {
    func.call @inner() : () -> ()
    return
  }
}
