// RUN: rrc-opt %s --convert-scf-to-cf --verify-each=false --verify-diagnostics

func.func @scoped(%n: index) {
  memref.alloca_scope {
    // expected-error @+1 {{cannot become branches inside 'memref.alloca_scope'}}
    scf.for %i = %n to %n step %n {}
  }
  return
}
