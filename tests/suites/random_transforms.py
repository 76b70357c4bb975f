"""Random steps of a structured schedule. Each is chosen for the function as it stands, so that most
apply. A step has `%fn` for the function, `%op` for one op in it, and `!op` for their type."""

import random
import re
from dataclasses import dataclass

# The reduction loops of each named op that the programs, or the steps, can make.
REDUCTIONS = {"matmul": 1, "matvec": 1, "batch_matmul": 1, "batch_matvec": 1, "vecmat": 1, "dot": 1,
              "batch_vecmat": 1, "conv_2d": 3, "conv_1d": 2, "depthwise_conv_2d": 2,
              "depthwise_conv_1d": 1, "pooling_nhwc": 2, "pooling_nwc": 1}
TARGET = re.compile(r"\b(linalg\.(?!yield|index)\w+|tensor\.pad)\b(.*)")
PATTERNS = {
    "linalg": "decompose_pack_unpack decompose_pad erase_unnecessary_inputs fold_add_into_dest "
              "fold_pack_unpack_into_empty fold_unit_extent_dims_via_reshapes "
              "fold_unit_extent_dims_via_slices pad_vectorization tiling_canonicalization",
    "tensor": "bubble_up_extract_slice fold_into_pack_and_unpack fold_tensor_empty "
              "fold_tensor_subset_ops fold_tensor_subset_ops_into_vector_transfers "
              "merge_consecutive_insert_extract_slice reassociative_reshape_folding "
              "drop_redundant_insert_slice_rank_expansion",
    "memref": "extract_address_computations fold_memref_alias_ops "
              "resolve_ranked_shaped_type_result_dims",
    "vector": "cast_away_vector_leading_one_dim drop_inner_most_unit_dims_from_xfer_ops "
              "drop_unit_dims_with_shape_cast elementwise_to_vector lower_broadcast "
              "lower_contraction lower_create_mask lower_gather lower_masked_transfers lower_masks "
              "lower_multi_reduction lower_outerproduct lower_shape_cast lower_transfer "
              "lower_transpose materialize_masks rank_reducing_subview_patterns "
              "reduction_to_contract sink_mem_ops sink_ops split_transfer_full_partial "
              "transfer_permutation_patterns transfer_to_scf",
}
OPTIONS = {
    "lower_contraction": [f"lowering_strategy = {x}"
                          for x in ("dot", "outerproduct", "parallelarith")],
    "lower_multi_reduction": [f"lowering_strategy = inner{x}" for x in ("parallel", "reduction")],
    "lower_transpose": [f"lowering_strategy = {x}" for x in ("eltwise", "shuffle_1d")],
    "split_transfer_full_partial": [f'split_transfer_strategy = "{x}"'
                                    for x in ("vector-transfer", "linalg-copy")],
    "transfer_to_scf": ["full_unroll = true", "full_unroll = false"],
}


@dataclass
class Target:
    name: str
    line: str
    loops: int
    operands: int
    reductions: list
    element: str


def rank_of(type_text: str) -> int:
    return len(re.findall(r"[\d?]x", type_text.split(",")[0]))


def describe(name: str, line: str, element: str) -> Target:
    types = re.findall(r"(?:tensor|memref)<[^>]*", line.split("ins(")[-1])
    operands = sum(each.count("%") for each in re.findall(r"(?:ins|outs)\(([^:]*)", line)) or 1
    if kinds := re.findall(r'"(parallel|reduction)"', line):
        return Target(name, line, len(kinds), operands,
                      [i for i, kind in enumerate(kinds) if kind == "reduction"], element)
    if name == "tensor.pad":
        rank = len(re.search(r"low\[([^]]*)", line)[1].split(","))
    elif name == "linalg.pack":
        rank = rank_of(types[0])
    else:
        rank = rank_of(types[-1]) if types else 0
    extra = next((n for key, n in REDUCTIONS.items() if name.startswith(f"linalg.{key}")), 0)
    return Target(name, line, rank + extra, operands, list(range(rank, rank + extra)), element)


def targets_in(function: str) -> list:
    element = "f64" if "f64" in function else "i32"
    return [describe(*found, element) for found in TARGET.findall(function)]


def handles(count: int) -> str:
    return f"({', '.join(['!op'] * count)})"


def find(*names: str) -> str:
    listed = ", ".join(f'"{name}"' for name in names)
    return f"transform.structured.match ops{{[{listed}]}} in %fn : (!op) -> !op"


def call(op: str, results: int = 1, name: str = "new") -> str:
    return f"%{name}:{results} = transform.{op} : (!op) -> {handles(results)}\n"


def apply_patterns(*sets: str) -> str:
    inside = "\n".join(f"transform.apply_patterns.{each}" for each in sets)
    return f"transform.apply_patterns to %fn {{\n{inside}\n}} : !op\n"


class Steps:
    """One method for each kind of step. Each returns the text."""

    def __init__(self, chance: random.Random, target: Target):
        self.chance, self.target = chance, target

    def sizes(self, choices: tuple = (0, 0, 1, 2, 2, 3, 4)) -> list:
        return [self.chance.choice(choices) for _ in range(self.target.loops)]

    def parallel_sizes(self) -> list:
        """Mostly, they leave the reductions alone."""
        sizes = self.sizes()
        spared = self.target.reductions if self.chance.random() < 0.85 else []
        return [0 if i in spared else size for i, size in enumerate(sizes)]

    def order(self) -> list:
        return self.chance.sample(range(self.target.loops), self.target.loops)

    def flags(self, *names: str) -> str:
        return "{" + ", ".join(name for name in names if self.chance.random() < 0.4) + "}"

    def tiled(self, sizes: list, rest: str = "") -> str:
        return call(f"structured.tile_using_for %op tile_sizes {sizes} {rest}",
                    1 + sum(map(bool, sizes)), "tiled")

    # ---- Tiling ----

    def tile_using_for(self) -> str:
        return self.tiled(self.sizes(), self.chance.choice(["", f"interchange = {self.order()}"]))

    def tile_using_forall(self) -> str:
        by = self.chance.choice(["tile_sizes", "num_threads"])
        return call(f"structured.tile_using_forall %op {by} {self.parallel_sizes()}", 2, "tiled")

    def fuse(self) -> str:
        sizes = self.sizes()
        return call(f"structured.fuse %op tile_sizes {sizes} {self.flags('apply_cleanup')}",
                    1 + sum(map(bool, sizes)))

    def fuse_into_containing_op(self) -> str:
        operand = self.chance.randrange(self.target.operands)
        sizes = self.sizes((0, 2, 2, 3))
        is_sequential = any(sizes) and self.chance.random() < 0.6
        return (f"%producer = transform.get_producer_of_operand %op[{operand}] : (!op) -> !op\n" +
                (self.tiled(sizes) if is_sequential else self.tile_using_forall()) +
                "%fused:2 = transform.structured.fuse_into_containing_op %producer into %tiled#1"
                " : (!op, !op) -> (!op, !op)\n")

    def split(self) -> str:
        dimension = self.chance.randrange(max(self.target.loops, 1))
        return (f"%parts = transform.structured.split %op after {self.chance.randint(1, 4)} "
                f"{{dimension = {dimension}}} : !op\n")

    def scalarize(self) -> str:
        return call("structured.scalarize %op")

    def reduction_sizes(self) -> list:
        return [self.chance.randint(1, 4) * (i in self.target.reductions)
                for i in range(self.target.loops)]

    def tile_reduction_using_for(self) -> str:
        return call("structured.tile_reduction_using_for %op by tile_sizes = "
                    f"{self.reduction_sizes()}", 4)

    def tile_reduction_using_forall(self) -> str:
        return call("structured.tile_reduction_using_forall %op by num_threads = "
                    f"{self.reduction_sizes()} tile_sizes = []", 4)

    def split_reduction(self) -> str:
        more = self.chance.choice(["", "", ", inner_parallel", ", use_scaling_algorithm"])
        sizes = [int(n) for n in re.findall(r"(\d+)x", self.target.line)]
        factor = self.chance.choice([f for n in sizes for f in (2, 3) if n % f == 0] or [2])
        return call(f"structured.split_reduction %op {{split_factor = {factor}, "
                    f"insert_split_dimension = 0{more}}}", 4)

    # ---- Layouts ----

    def padded(self, handle: str, pads_all: bool = False) -> str:
        chance, target = self.chance, self.target
        point = ".0" * (target.element == "f64")
        values = ", ".join(f"{chance.choice([0, 0, 0, 0, 1])}{point} : {target.element}"
                           for _ in range(target.operands))
        count = target.loops if pads_all else chance.randint(0, target.loops)
        loops = sorted(chance.sample(range(target.loops), count))
        kept = [chance.randint(pads_all, 1) for _ in range(target.operands)]
        multiples = [chance.choice([1, 2, 4]) for _ in loops]
        return call(f"structured.pad {handle} pad_to_multiple_of {multiples} "
                    f"{{padding_values = [{values}], padding_dimensions = {loops}, "
                    f"nofold_flags = {kept}}}", 3, "padded")

    def pad(self) -> str:
        return self.tiled(self.sizes()) + self.padded("%tiled#0")

    def hoist_pad(self) -> str:
        chance = self.chance
        operand = chance.choice([0, chance.randrange(self.target.operands)])
        transpose = ", transpose by [1, 0]" * (chance.random() < 0.2)
        return (self.tiled(self.sizes((2, 3, 4))) + self.padded("%tiled#0", pads_all=True) +
                f"%pad = transform.get_producer_of_operand %padded#0[{operand}] : (!op) -> !op\n" +
                call(f"structured.hoist_pad %pad by {chance.randint(1, 3)} loops{transpose}"))

    def pad_tiling_interface(self) -> str:
        zero = f"0{'.0' * (self.target.element == 'f64')} : {self.target.element}"
        zeros = ", ".join([zero] * self.target.operands)
        return call(f"structured.pad_tiling_interface %op to padding_sizes {self.sizes((0, 2, 4))} "
                    f"pad_to_multiple_of {{padding_values = [{zeros}]}}", 2)

    def pack(self) -> str:
        return call(f"structured.pack %op packed_sizes = {self.sizes((0, 0, 2, 3))}")

    def pack_transpose(self) -> str:
        operand = self.chance.randrange(self.target.operands)
        part = self.chance.choice(["outer", "inner"])
        return (call(f"structured.pack %op packed_sizes = {self.sizes((2, 3))}", 1, "packed") +
                f"%pack = transform.get_producer_of_operand %packed#0[{operand}] : (!op) -> !op\n"
                "%new:3 = transform.structured.pack_transpose %pack with_compute_op(%packed#0) "
                f"{part}_perm = [1, 0] : (!op, !op) -> (!op, !op, !op)\n")

    def pack_greedily(self) -> str:
        return call(f"structured.pack_greedily %op matmul_packed_sizes = [2, 3, 2] "
                    f"matmul_inner_dims_order = {self.chance.sample(range(3), 3)}")

    def lower_pack(self) -> str:
        types = ", ".join(f'!transform.op<"{name}">' for name in
                          ("tensor.pad", "tensor.expand_shape", "linalg.transpose"))
        return ('%pack = transform.cast %op : !op to !transform.op<"linalg.pack">\n'
                '%new:3 = transform.structured.lower_pack %pack '
                f': (!transform.op<"linalg.pack">) -> ({types})\n')

    def lower_unpack(self) -> str:
        types = ", ".join(f'!transform.op<"{name}">' for name in (
            "tensor.empty", "linalg.transpose", "tensor.collapse_shape", "tensor.extract_slice"))
        return ('%unpack = transform.cast %op : !op to !transform.op<"linalg.unpack">\n'
                '%new:4 = transform.structured.lower_unpack %unpack : '
                f'(!transform.op<"linalg.unpack">) -> ({types})\n')

    def promote_tensor(self) -> str:
        operand = self.chance.randrange(self.target.operands)
        return (f"%value = transform.get_operand %op[{operand}] : (!op) -> !transform.any_value\n"
                "transform.structured.promote_tensor %value : !transform.any_value\n")

    def bufferize_to_allocation(self) -> str:
        options = self.flags("emit_dealloc", "bufferize_destination_only",
                             'memcpy_op = "linalg.copy"')
        return f"transform.structured.bufferize_to_allocation %op {options} : !op\n"

    def promote(self) -> str:
        chosen = [i for i in range(self.target.operands) if self.chance.random() < 0.7]
        flags = self.flags("use_alloca", "use_full_tiles_by_default")[1:-1]
        flags += ", " * bool(flags)
        return self.tiled(self.sizes((2, 3, 4))) + call(
            f"structured.promote %tiled#0 {{{flags}operands_to_promote = {chosen}}}")

    # ---- Vectors ----

    def vectorize(self) -> str:
        flags = self.flags("create_named_contraction")
        return f"transform.structured.vectorize %op {flags} : !op\n"

    def vectorize_masked(self) -> str:
        sizes = self.sizes((1, 2, 3, 4))
        lanes = [size + self.chance.choice([0, 0, 1]) for size in sizes]
        return (self.tiled(sizes) +
                f"transform.structured.vectorize %tiled#0 vector_sizes {lanes} : !op\n")

    def vectorize_children(self) -> str:
        return call("structured.vectorize_children_and_apply_patterns %fn "
                    + self.flags("vectorize_padding", "vectorize_nd_extract"))

    def hoist_subsets(self) -> str:
        return (apply_patterns("tensor.fold_tensor_subset_ops_into_vector_transfers") +
                f"transform.apply_cse to %fn : !op\n%loops = {find('scf.for')}\n"
                "transform.loop.hoist_loop_invariant_subsets %loops : !op\n")

    def hoist_transfers(self) -> str:
        return (f"transform.apply_cse to %fn : !op\n%loops = {find('scf.for')}\n"
                "transform.apply_licm to %loops : !op\n" +
                call("structured.hoist_redundant_vector_transfers %fn"))

    def vector_patterns(self) -> str:
        names = self.chance.sample(PATTERNS["vector"].split(), self.chance.randint(1, 4))
        sets = [f"vector.{name} {self.chance.choice(OPTIONS.get(name, ['']))}" for name in names]
        return "".join(map(apply_patterns, sets))

    # ---- The rest ----

    def patterns(self) -> str:
        sets = [f"{dialect}.{name}" for dialect in ("linalg", "tensor", "memref")
                for name in PATTERNS[dialect].split()]
        return "".join(apply_patterns(each) for each in self.chance.sample(sets, 4))

    def canonicalize(self) -> str:
        return apply_patterns("canonicalization") + "transform.apply_cse to %fn : !op\n"

    def interchange(self) -> str:
        return (call("structured.generalize %op", 1, "generic") +
                call(f"structured.interchange %generic iterator_interchange = {self.order()}"))

    def specialize(self) -> str:
        return self.interchange() + call("structured.specialize %new", 1, "named")

    def decompose(self) -> str:
        sizes = [int(i in (1, 4 - ("hwc " in self.target.line or "pooling" in self.target.name)))
                 for i in range(self.target.loops)]
        return self.tiled(sizes) + call("structured.decompose %tiled#0")

    def restructure(self) -> str:
        name = self.target.name
        if "conv_2d" in name:
            return self.chance.choice([call("structured.convert_conv2d_to_img2col %op", 2),
                                       call("structured.transpose_conv2d %op")])
        if "matmul" in name:
            return call(f"structured.transpose_matmul %op <{self.chance.choice(['lhs', 'rhs'])}>")
        if name == "tensor.pad":
            return call("structured.rewrite_in_destination_passing_style %op")
        return call("structured.flatten_elementwise %op")

    def eliminate_empty_tensors(self) -> str:
        return "".join(f"transform.{family}.eliminate_empty_tensors %fn : !op\n"
                       for family in ("structured", "bufferization"))

    def bufferize(self) -> str:
        options = "{allow_return_allocs_from_loops = true}"
        return (call(f"bufferization.one_shot_bufferize %fn {options}") +
                "transform.bufferization.buffer_loop_hoisting %new : !op\n")


def kinds_for(target: Target, function: str) -> list:
    """The kinds of step that have a fair chance, the likeliest several times."""
    name, is_on_tensors = target.name, "memref<" not in target.line
    kinds = ["patterns", "canonicalize"]
    if target.loops:
        kinds += ["tile_using_for"] * 2 + ["tile_using_forall", "vectorize_masked"]
        kinds += ["fuse", "fuse_into_containing_op"] * 2 * is_on_tensors
    if target.loops and name not in ("tensor.pad", "linalg.pack", "linalg.unpack",
                                     "linalg.softmax"):
        kinds += ["split", "scalarize", "interchange", "vectorize_masked"]
        kinds += ["pad", "hoist_pad", "pad_tiling_interface", "pack"] * is_on_tensors
        kinds += ["promote"] * 2 * (not is_on_tensors) + ["specialize"] * (name != "linalg.generic")
        kinds += ["pack_transpose", "promote_tensor"] * is_on_tensors
    if target.reductions and is_on_tensors:
        kinds += ["tile_reduction_using_for", "tile_reduction_using_forall"]
        kinds += ["split_reduction"] * 3 * (len(target.reductions) == 1 and "?" not in target.line)
    if name:
        kinds += ["vectorize", "vectorize_children", "restructure"]
    kinds += ["pack_greedily"] * ("matmul" in name) + ["lower_pack"] * 3 * (name == "linalg.pack")
    kinds += ["lower_unpack"] * 3 * (name == "linalg.unpack")
    kinds += ["bufferize_to_allocation"] * (bool(name) and is_on_tensors)
    kinds += ["decompose", "restructure"] * 2 * ("2d_nhwc" in name or "pooling_nhwc" in name)
    kinds += ["eliminate_empty_tensors"] * ("tensor.empty" in function)
    kinds += ["bufferize"] * ("to_buffer" not in function and "tensor<" in function)
    if "vector." in function:
        kinds += ["vector_patterns"] * 8
        hoisting = "hoist_transfers" if "memref<" in function else "hoist_subsets"
        kinds += [hoisting] * 4 * ("scf.for" in function)
    return kinds


def random_step(chance: random.Random, function: str) -> tuple:
    """The kind of a step, and a module with a schedule that takes it."""
    targets = targets_in(function)
    # Most steps start from the end of a chain of ops, as schedules do.
    position = max(chance.randrange(len(targets)) for _ in range(2)) if targets else 0
    target = targets[position] if targets else Target("", "", 0, 0, [], "")
    kind = chance.choice(kinds_for(target, function))
    selection = ""
    if targets:
        selection = (f"%all = {find(*sorted({each.name for each in targets}))}\n" +
                     call("split_handle %all", len(targets), "each") +
                     f"%op = transform.cast %each#{position} : !op to !op\n")
    schedule = f"""module attributes {{transform.with_named_sequence}} {{
        transform.named_sequence @__transform_main(%root: !op) {{
          %fn = transform.structured.match ops{{["func.func"]}} in %root : (!op) -> !op
          {selection}{getattr(Steps(chance, target), kind)()}
          %done = transform.param.constant "the step ended" -> !transform.any_param
          transform.debug.emit_param_as_remark %done : !transform.any_param
          transform.yield
        }} }}"""
    return kind, schedule.replace("!op", "!transform.any_op")
