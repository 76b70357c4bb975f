// RUN: rrc-opt %s --allow-unregistered-dialect --split-input-file --verify-diagnostics

// expected-error @+1 {{has a null character in its symbol name}}
func.func private @"a\00b"()

// -----

// expected-error @+1 {{has a null character in its symbol name}}
"other.symbol"() {sym_name = "\00"} : () -> ()
