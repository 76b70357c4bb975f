// What changes the meaning of an op, and cannot be compiled, is refused where it stands.
// RUN: rrc-opt %s --split-input-file --verify-diagnostics --rrc-lower-to-llvm

func.func @f(%a: i32) -> i32 {
  // expected-error @below {{has the property 'saturates' = unit, which is not supported}}
  %0 = "arith.addi"(%a, %a) <{saturates}> : (i32, i32) -> i32
  return %0 : i32
}

// -----

// expected-error @below {{attribute 'func.varargs'}}
func.func private @print(!llvm.ptr) attributes {func.varargs = true}

// -----

// expected-error @below {{attribute 'llvm.bareptr'}}
func.func private @f(memref<4xf32>) attributes {llvm.bareptr}

// -----

// expected-error @below {{attribute 'naked'}}
llvm.func @f() attributes {passthrough = ["naked"]}

// -----

// expected-error @below {{attribute 'denormal_fp_math'}}
llvm.func @f() attributes {denormal_fp_math = "preserve-sign"}

// -----

// expected-error @below {{attribute 'llvm.inalloca'}}
llvm.func @f(!llvm.ptr {llvm.inalloca = i32})

// -----

// expected-error @below {{attribute 'llvm.swiftself'}}
func.func private @f(!llvm.ptr {llvm.swiftself})

// -----

// expected-error @below {{attribute 'addr_space'}}
llvm.mlir.global @g(1 : i32) {addr_space = 256 : i32} : i32

// -----

// expected-error @below {{address spaces are not supported}}
llvm.func @f(!llvm.ptr<1>)

// -----

// expected-error @below {{variadic functions are not supported}}
llvm.func @f(i32, ...)

// -----

// expected-error @below {{attached to non-integer LLVM type}}
func.func private @f(f32 {llvm.signext})

// -----

// expected-error @below {{attribute 'section' failed to satisfy}}
func.func private @f() attributes {section = 1}

// -----

llvm.func @f(%a: i32) -> i32 {
  // expected-error @below {{the next op must return its result}}
  %0 = llvm.call musttail @f(%a) : (i32) -> i32
  llvm.return %a : i32
}

// -----

llvm.func coldcc @g()
llvm.func @f() {
  // expected-error @below {{does not have its callee's calling convention}}
  llvm.call fastcc @g() : () -> ()
  llvm.return
}

// -----

func.func private @g(i64)
llvm.func @f(%a: i32) {
  // expected-error @below {{does not match its callee's type}}
  llvm.call @g(%a) : (i32) -> ()
  llvm.return
}
