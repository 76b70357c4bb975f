// RUN: not rrc %s -t mlir-llvm -o - 2>&1 | FileCheck %s

// The trampoline comes first, and would work out the size of its target's arguments.
reussir.trampoline export "C" @exported = @target
// CHECK: [[@LINE+1]]:1: error: {{.*}} the limit is 32768 lanes
func.func @target(%wide: vector<72057594037927937xf64>, %narrow: f32) {
  return
}
