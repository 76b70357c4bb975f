// What is printed of an unregistered dialect's types and attributes can be read again.
// RUN: rrc-opt %s --allow-unregistered-dialect --split-input-file --verify-diagnostics \
// RUN:   | rrc-opt --allow-unregistered-dialect --split-input-file | FileCheck %s

// CHECK: @f(!app.one<a>, !app<two<a>or<b>>, !app<arrow<a>->>, !app.minus-)
func.func private @f(!app<one<a>>, !app<two<a>or<b>>, !app<arrow<a>->>, !app.minus-)

// -----

// expected-error @+1 {{invalid dialect namespace ''}}
module attributes {app.a = #..pp<kind>} {}

// -----

// expected-error @+1 {{invalid dialect namespace 'a-b'}}
func.func private @f(!a-b.c)
