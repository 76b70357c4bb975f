// RUN: rrc-opt %s --allow-unregistered-dialect --split-input-file --verify-diagnostics

// expected-error @+1 {{has a null character in its symbol name}}
func.func private @"a\00b"()

// -----

// expected-error @+1 {{has a null character in its symbol name}}
"other.symbol"() {sym_name = "\00"} : () -> ()

// -----

// expected-error @+1 {{null character not allowed in a name}}
func.func private @handle(!transform.op<"scf.for\00x">)

// -----

// expected-error @+1 {{null character not allowed in a name}}
func.func private @record(!reussir.record<compound "a\00b" incomplete>)

// -----

transform.sequence failures(propagate) {
^bb0(%root: !transform.any_op):
  // expected-error @+1 {{null character not allowed in a name}}
  transform.apply_registered_pass "cse" with options = {"a\00b" = 1} to %root
      : (!transform.any_op) -> !transform.any_op
}
