// An op of an extension that rrc lacks gets a note that says so. A misspelt op gets none.
// RUN: not rrc-opt %s --split-input-file 2>&1 | FileCheck %s

// CHECK: 'transform.structured.gpu.map_copy_to_threads' is unknown
// CHECK: note: this op would belong to MLIR's GPU extension
transform.structured.gpu.map_copy_to_threads

// -----

// CHECK: 'transform.structured.vectorise' is unknown
// CHECK-NOT: extension
transform.structured.vectorise
