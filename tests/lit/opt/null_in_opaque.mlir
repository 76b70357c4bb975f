// The text would be cut short at the NUL, and what is printed could not be read again.
// RUN: printf 'func.func private @f(!app<"a\000b">)' \
// RUN:   | not rrc-opt --allow-unregistered-dialect 2>&1 | FileCheck %s --check-prefix=TYPE
// RUN: printf 'module attributes {app.a = #app.b<"\000">} {}' \
// RUN:   | not rrc-opt --allow-unregistered-dialect 2>&1 | FileCheck %s --check-prefix=ATTR

// TYPE: 1:29: error: null character not allowed in an unregistered dialect's type
// ATTR: 1:36: error: null character not allowed in an unregistered dialect's attribute
