// expected-error @below {{never said}}
func.func private @fine()
// expected-error-re @below {{a{{(}}}}
func.func private @also_fine()
// -----
func.func @unannounced() -> i32 { return }
// -----
// expected-warning @below {{has 0 operands}}
func.func @worse() -> i32 { return }
