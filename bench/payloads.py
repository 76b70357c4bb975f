"""Large inputs for the compile-speed benchmarks. Each yields its text in pieces, to keep this
process small: a child's peak memory is never reported as less than its parent's."""
from typing import Iterator

STENCIL = """\
  %a{n} = memref.alloc() : memref<66x66xi64>
  %b{n} = memref.alloc() : memref<66x66xi64>
  %k{n} = arith.constant {weight} : i64
  func.call @exchange(%a{n}) : (memref<66x66xi64>) -> ()
  scf.for %i = %c1 to %c65 step %c1 {{
    %up = arith.subi %i, %c1 : index
    %down = arith.addi %i, %c1 : index
    scf.for %j = %c1 to %c65 step %c1 {{
      %left = arith.subi %j, %c1 : index
      %right = arith.addi %j, %c1 : index
      %n = memref.load %a{n}[%up, %j] : memref<66x66xi64>
      %s = memref.load %a{n}[%down, %j] : memref<66x66xi64>
      %w = memref.load %a{n}[%i, %left] : memref<66x66xi64>
      %e = memref.load %a{n}[%i, %right] : memref<66x66xi64>
      %m = memref.load %a{n}[%i, %j] : memref<66x66xi64>
      %ns = arith.addi %n, %s : i64
      %we = arith.addi %w, %e : i64
      %ring = arith.addi %ns, %we : i64
      %mid = arith.muli %m, %k{n} : i64
      %sum = arith.addi %ring, %mid : i64
      %over = arith.cmpi sgt, %sum, %limit : i64
      %v = scf.if %over -> (i64) {{
        %r = arith.remsi %sum, %limit : i64
        scf.yield %r : i64
      }} else {{
        %x = arith.xori %sum, %k{n} : i64
        scf.yield %x : i64
      }}
      memref.store %v, %b{n}[%i, %j] : memref<66x66xi64>
    }} {{inner}}
  }} {{outer}}
  func.call @exchange(%b{n}) : (memref<66x66xi64>) -> ()
  memref.dealloc %a{n} : memref<66x66xi64>
  memref.dealloc %b{n} : memref<66x66xi64>
"""
DECLARATIONS = "func.func private @exchange(memref<66x66xi64>)\n"
FUNCTION_START = """\
func.func @kernel{n}(%limit: i64) {{
  %c1 = arith.constant 1 : index
  %c65 = arith.constant 65 : index
"""
FUNCTION_END = "  return\n}\n"
SCHEDULE_START = """\
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
"""
SCHEDULE_END = "    transform.yield\n  }\n}\n"
JAM_AND_UNROLL = """\
    %outer = transform.structured.match ops{["scf.for"]} attributes{outer} in %root
        : (!transform.any_op) -> !transform.op<"scf.for">
    transform.loop.unroll_and_jam %outer {factor = 2} : !transform.op<"scf.for">
    %inner = transform.structured.match ops{["scf.for"]} attributes{inner} in %root
        : (!transform.any_op) -> !transform.op<"scf.for">
    transform.loop.unroll %inner {factor = 2} : !transform.op<"scf.for">
"""
REUSSIR_ITEM = """\
enum List{n} {{ Nil, Cons(i64, List{n}) }}
fn build{n}(count: i64) -> List{n} {{
    if count == 0 {{ List{n}::Nil }} else {{ List{n}::Cons {{ count * {n}, build{n}(count - 1) }} }}
}}
fn total{n}(list: List{n}) -> i64 {{
    match list {{
        List{n}::Nil => 0,
        List{n}::Cons(head, tail) => head + total{n}(tail),
    }}
}}
pub fn step{n}(count: i64) -> i64 {{ total{n}(build{n}(count)) + {n} }}
"""
LAYER = """\
  %w{n} = tensor.extract_slice %weights[{n}, 0, 0] [1, 64, 64] [1, 1, 1]
      : tensor<?x64x64xf32> to tensor<64x64xf32>
  %rows{n} = tensor.dim %x{n}, %c0 : tensor<?x64xf32>
  %empty{n} = tensor.empty(%rows{n}) : tensor<?x64xf32>
  %zeros{n} = linalg.fill ins(%zero : f32) outs(%empty{n} : tensor<?x64xf32>) -> tensor<?x64xf32>
  %product{n} = linalg.matmul ins(%x{n}, %w{n} : tensor<?x64xf32>, tensor<64x64xf32>)
      outs(%zeros{n} : tensor<?x64xf32>) -> tensor<?x64xf32>
  %active{n} = linalg.generic {{indexing_maps = [#all, #row, #all],
                               iterator_types = ["parallel", "parallel"]}}
      ins(%product{n}, %bias : tensor<?x64xf32>, tensor<64xf32>)
      outs(%empty{n} : tensor<?x64xf32>) {{
  ^bb0(%p: f32, %b: f32, %unused: f32):
    %sum = arith.addf %p, %b : f32
    %floor = arith.constant 0.0 : f32
    %kept = arith.maximumf %sum, %floor : f32
    linalg.yield %kept : f32
  }} -> tensor<?x64xf32>
  %x{next} = linalg.add ins(%active{n}, %x{n} : tensor<?x64xf32>, tensor<?x64xf32>)
      outs(%empty{n} : tensor<?x64xf32>) -> tensor<?x64xf32>
"""
NETWORK_MAPS = "#all = affine_map<(i, j) -> (i, j)>\n#row = affine_map<(i, j) -> (j)>\n"
NETWORK_START = """\
func.func @network{n}(%x{n}: tensor<?x64xf32>, %weights: tensor<?x64x64xf32>, %bias: tensor<64xf32>)
    -> tensor<?x64xf32> {{
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
"""


def stencil(number: int) -> str:
    return STENCIL.format(n=number, weight=number + 2)


def functions(count: int) -> Iterator[str]:
    """One stencil of about 40 ops in each."""
    yield DECLARATIONS
    for number in range(count):
        yield FUNCTION_START.format(n=number) + stencil(number) + FUNCTION_END


def many_functions(count: int) -> Iterator[str]:
    """The schedule jams and unrolls every stencil."""
    yield from functions(count)
    yield SCHEDULE_START + JAM_AND_UNROLL + SCHEDULE_END


def one_long_function(count: int) -> Iterator[str]:
    """The same stencils in one block, which shows the costs that grow with its length."""
    yield DECLARATIONS + FUNCTION_START.format(n=0)
    yield from map(stencil, range(count))
    yield FUNCTION_END + SCHEDULE_START + JAM_AND_UNROLL + SCHEDULE_END


def many_handles(count: int) -> Iterator[str]:
    """Each inner loop gets a handle of its own, and all are live when the first is consumed."""
    yield from functions(count)
    yield SCHEDULE_START
    yield ('    %all = transform.structured.match ops{["scf.for"]} attributes{inner} in %root\n'
           "        : (!transform.any_op) -> !transform.any_op\n"
           f"    %loop:{count} = transform.split_handle %all : (!transform.any_op) -> (")
    yield ", ".join(["!transform.any_op"] * count) + ")\n"
    for number in range(count):
        yield f"    transform.loop.unroll %loop#{number} {{factor = 2}} : !transform.any_op\n"
    yield SCHEDULE_END


def network(layers: range) -> Iterator[str]:
    """A residual network. A layer is a product, a bias, a ramp and a sum."""
    yield NETWORK_START.format(n=layers.start)
    yield from (LAYER.format(n=number, next=number + 1) for number in layers)
    yield f"  return %x{layers.stop} : tensor<?x64xf32>\n}}\n"


def linalg_layers(count: int) -> Iterator[str]:
    yield NETWORK_MAPS
    yield from network(range(count))


def linalg_functions(count: int) -> Iterator[str]:
    """Each layer in a function of its own, which MLIR can work on in parallel."""
    yield NETWORK_MAPS
    for number in range(count):
        yield from network(range(number, number + 1))


def long_program(count: int) -> Iterator[str]:
    """Reussir: `count` list types, with three functions each."""
    return (REUSSIR_ITEM.format(n=number) for number in range(count))
