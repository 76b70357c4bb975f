#!/usr/bin/env python3
"""Each of the Transform dialect's 37 core ops succeeds once and, if it can fail, fails once.

A row gives a schedule's body and a pattern for what rrc-opt must then print. The table must name
exactly the registered ops that belong to no extension.
"""

import re
from pathlib import Path

from cases import RRC_OPT, Failure, check_all, run

TYPES = {"OP": "!transform.any_op", "VALUE": "!transform.any_value", "I64": "!transform.param<i64>",
         "FOR": '!transform.op<"scf.for">', "TYPE": "!transform.type"}
EXTENSION = re.compile(r"transform\.(apply_\w*patterns\.|match\.|type_conversion\.)?"
                       r"(affine|bufferization|debug|func|linalg|loop|memref|rrc|scf|structured"
                       r"|tensor|tune|vector)(\.|$)")

MODULE = """
module attributes {transform.with_named_sequence} {
  func.func @f(%n: index, %x: i32, %cell: memref<i32>) {
    %c1 = arith.constant 1 : index
    %zero = arith.constant 0 : i32
    %same = arith.addi %x, %zero : i32
    %again = arith.addi %x, %zero : i32
    %dead = arith.subi %same, %again : i32
    scf.for %i = %c1 to %n step %c1 {
      %square = arith.muli %same, %again : i32
      memref.store %square, %cell[] : memref<i32>
    }
    return
  }
  transform.named_sequence @is_add(%op: OP {transform.readonly}) -> OP {
    transform.match.operation_name %op ["arith.addi"] : OP
    transform.yield %op : OP
  }
  transform.named_sequence @twice(%op: OP {transform.readonly}) -> OP {
    %both = transform.merge_handles %op, %op : OP
    transform.yield %both : OP
  }
  transform.named_sequence @mark(%op: OP {transform.readonly}) {
    transform.annotate %op "marked" : OP
    transform.yield
  }
  transform.named_sequence @fail(%op: OP {transform.readonly}) {
    transform.match.operation_empty %op : OP
    transform.yield
  }
  transform.named_sequence private @missing(%op: OP {transform.readonly})
  transform.named_sequence @__transform_main(%root: OP) {
    %f = transform.structured.match ops{["func.func"]} in %root : (OP) -> OP
    %loop = transform.structured.match ops{["scf.for"]} in %f : (OP) -> OP
    %adds = transform.structured.match ops{["arith.addi"]} in %f : (OP) -> OP
    %mul = transform.structured.match ops{["arith.muli"]} in %f : (OP) -> OP
    %none = transform.structured.match ops{["scf.if"]} in %f : (OP) -> OP
    %two = transform.param.constant 2 -> I64
    BODY
    transform.yield
  }
}
"""

SHOW = "\ntransform.print %r {skip_regions} : OP"
FAIL = "transform.match.operation_empty %x : OP"
CONVERT = """transform.apply_conversion_patterns to %f {{
  transform.apply_conversion_patterns.dialect_to_llvm "{}"
}} with type_converter {{
  transform.apply_conversion_patterns.memref.memref_to_llvm_type_converter
}} {{legal_dialects = ["llvm"], illegal_ops = ["arith.muli"], partial_conversion}} : OP"""
CANONICALIZE = """transform.apply_patterns to {} {{
  transform.apply_patterns.canonicalization {}
}} : OP"""
CONTAINER = "transform.payload attributes {{normal_forms = [#transform.{}]}} {{ {} }}"
SPIN = """func.func @spin(%n: index) {
  scf.for %i = %n to %n step %n {}
  return
}"""


def printed(*names: str) -> str:
    """Exactly these ops, from `transform.print`."""
    return r"\]\]\]\n" + "".join(rf"(%\w+ = )?{name} .*\n" for name in names) + "module"


def remark(name: str, kind: str = "I64") -> str:
    return f"\ntransform.debug.emit_param_as_remark {name} : {kind}"


ACTS = {
    "sequence": ("%r = transform.sequence %mul : OP -> OP failures(suppress) { ^bb0(%x: OP):\n"
                 f"{FAIL}\ntransform.yield %x : OP }}" + SHOW, printed("arith.muli")),
    "alternatives": ('transform.alternatives %f : OP { ^bb0(%x: OP):\n'
                     'transform.annotate %x "a" : OP\n'
                     f'{FAIL} }}, {{ ^bb0(%x: OP): transform.annotate %x "b" : OP }}',
                     r"attributes \{b\}"),
    "foreach": ("transform.foreach %adds : OP { ^bb0(%x: OP):\n"
                f"%n = transform.num_associations %x : (OP) -> I64 {remark('%n')} }}",
                r"(?s)remark: 1 : i64.*remark: 1 : i64"),
    "foreach_match": ("%r = transform.foreach_match in %f @is_add -> @mark : (OP) -> OP",
                      r"(.*arith.addi.*marked.*\n){2}.*subi %0, %1 : i32"),
    "named_sequence": ("transform.include @mark failures(propagate) (%mul) : (OP) -> ()",
                       r"muli.*marked"),
    "include": ("%r = transform.include @twice failures(propagate) (%mul) : (OP) -> OP" + SHOW,
                printed("arith.muli", "arith.muli")),
    "yield": ("%r = transform.foreach %adds : OP -> OP { ^bb0(%x: OP): transform.yield %mul : OP }"
              + SHOW, printed("arith.muli", "arith.muli")),
    "select": ('%all = transform.merge_handles %adds, %mul : OP\n'
               '%r = transform.select "arith.muli" in %all : (OP) -> OP' + SHOW,
               printed("arith.muli")),
    "collect_matching": ("%r = transform.collect_matching @is_add in %f : (OP) -> OP" + SHOW,
                         printed("arith.addi", "arith.addi")),
    "match.operation_name": ('transform.match.operation_name %mul ["scf.if", "arith.muli"] : OP'
                             + remark("%two"), "remark: 2"),
    "match.operation_empty": ("transform.match.operation_empty %none : OP" + remark("%two"),
                              "remark: 2"),
    "get_parent_op": ("%r = transform.get_parent_op %mul : (OP) -> OP" + SHOW, printed("scf.for")),
    "get_defining_op": ("%v = transform.get_operand %mul[1] : (OP) -> VALUE\n"
                        "%r = transform.get_defining_op %v : (VALUE) -> OP" + SHOW,
                        printed("arith.addi")),
    "get_consumers_of_result": (
        "%r = transform.get_consumers_of_result %mul[0] : (OP) -> OP" + SHOW,
        printed("memref.store")),
    "get_producer_of_operand": (
        "%r = transform.get_producer_of_operand %loop[0] : (OP) -> OP" + SHOW,
        printed("arith.constant")),
    "get_operand": ("%v = transform.get_operand %loop[all] : (OP) -> VALUE\n"
                    "%n = transform.num_associations %v : (VALUE) -> I64" + remark("%n"),
                    "remark: 3"),
    "get_result": ("%v = transform.get_result %mul[0] : (OP) -> VALUE\n"
                   "%r = transform.get_defining_op %v : (VALUE) -> OP" + SHOW,
                   printed("arith.muli")),
    "get_type": ("%v = transform.get_operand %loop[1] : (OP) -> VALUE\n"
                 "%t = transform.get_type %v : (VALUE) -> TYPE" + remark("%t", "TYPE"),
                 "remark: index"),
    "cast": ("%for = transform.cast %loop : OP to FOR\n%r = transform.cast %for : FOR to OP" + SHOW,
             printed("scf.for")),
    "merge_handles": ("%r = transform.merge_handles deduplicate %mul, %loop, %mul : OP" + SHOW,
                      printed("arith.muli", "scf.for")),
    "split_handle": ("%first, %r = transform.split_handle %adds : (OP) -> (OP, OP)" + SHOW,
                     printed("%1 = arith.addi")),
    "replicate": ("%r = transform.replicate num(%adds) %loop : OP, OP" + SHOW,
                  printed("scf.for", "scf.for")),
    "payload": (CONTAINER.format("no_calls", SPIN), r"transform.payload.*no_calls.*\n.*@spin"),
    "num_associations": ("%n = transform.num_associations %adds : (OP) -> I64" + remark("%n"),
                         "remark: 2"),
    "param.constant": ("%p = transform.param.constant 42 -> I64" + remark("%p"), "remark: 42"),
    "match.param.cmpi": ("transform.match.param.cmpi ge %two, %two : I64" + remark("%two"),
                         "remark: 2"),
    "apply_patterns": ("transform.apply_patterns to %f {} : OP", "muli %arg1, %arg1"),
    "apply_patterns.canonicalization": (CANONICALIZE.format("%f", ""), "muli %arg1, %arg1"),
    "apply_conversion_patterns": (CONVERT.format("arith"), "llvm.mul"),
    "apply_conversion_patterns.dialect_to_llvm": (CONVERT.format("arith"), "llvm.mlir.constant"),
    "apply_cse": ("transform.apply_cse to %f : OP", "muli %0, %0"),
    "apply_dce": ("transform.apply_dce to %f : OP", r"addi.*\n *scf.for"),
    "apply_licm": ("transform.apply_licm to %loop : OP", r"muli.*\n *scf.for"),
    "apply_registered_pass": ('%r = transform.apply_registered_pass "cse" to %f : (OP) -> OP',
                              "muli %0, %0"),
    "annotate": ('transform.annotate %mul "size" = %two : OP, I64', r"muli.*size = 2"),
    "verify": ("transform.verify %f : OP" + remark("%two"), "remark: 2"),
    "print": ('transform.print %mul {name = "here"} : OP', "here " + printed("arith.muli")),
}

DECLINES = {
    "sequence": (f"transform.sequence %mul : OP failures(propagate) {{ ^bb0(%x: OP): {FAIL} }}",
                 "operation is not empty"),
    "alternatives": (f"transform.alternatives %f : OP {{ ^bb0(%x: OP): {FAIL} }}",
                     "all alternatives failed"),
    "foreach": ("transform.foreach %adds, %mul : OP, OP { ^bb0(%x: OP, %y: OP): }", "payload size"),
    "foreach_match": ("%r = transform.foreach_match in %f @is_add -> @fail : (OP) -> OP",
                      "actions failed"),
    "named_sequence": ("transform.include @missing failures(suppress) (%mul) : (OP) -> ()",
                       "unresolved"),
    "include": ("transform.include @fail failures(propagate) (%mul) : (OP) -> ()",
                "operation is not empty"),
    "yield": ("%r = transform.sequence %mul : OP -> OP failures(propagate) { ^bb0(%x: OP):\n"
              "transform.yield %two : I64 }", "types"),
    "select": ('%r = transform.select "arith.muli" in %mul : (OP) -> FOR', "incompatible payload"),
    "collect_matching": ("%r = transform.collect_matching @twice in %f : (OP) -> OP", "expected 1"),
    "match.operation_name": ('transform.match.operation_name %mul ["scf.if"] : OP',
                             "wrong operation name"),
    "match.operation_empty": ("transform.match.operation_empty %mul : OP",
                              "operation is not empty"),
    "get_parent_op": ('%r = transform.get_parent_op %mul {op_name = "scf.if"} : (OP) -> OP',
                      "could not find a parent"),
    "get_defining_op": ("%v = transform.get_operand %loop[1] : (OP) -> VALUE\n"
                        "%r = transform.get_defining_op %v : (VALUE) -> OP", "block argument"),
    "get_consumers_of_result": ("%r = transform.get_consumers_of_result %mul[1] : (OP) -> OP",
                                "overflow"),
    "get_producer_of_operand": ("%r = transform.get_producer_of_operand %loop[1] : (OP) -> OP",
                                "could not find a producer"),
    "get_operand": ("%v = transform.get_operand %mul[2] : (OP) -> VALUE", "position overflow"),
    "get_result": ("%v = transform.get_result %loop[0] : (OP) -> VALUE", "position overflow"),
    "get_type": ("%v = transform.get_result %mul[0] : (OP) -> VALUE\n"
                 "%t = transform.get_type %v : (VALUE) -> I64", "expected"),
    "cast": ("%r = transform.cast %mul : OP to FOR", "incompatible payload"),
    "split_handle": ("%r:3 = transform.split_handle %adds : (OP) -> (OP, OP, OP)",
                     "expected to contain 3"),
    "payload": (CONTAINER.format("constant_loop_bounds", SPIN), "not in the normal form"),
    "num_associations": ("%n = transform.num_associations %adds : (OP) -> !transform.param<i32>",
                         "i32"),
    "param.constant": ('%p = transform.param.constant "text" -> I64', "integer"),
    "match.param.cmpi": ("transform.match.param.cmpi lt %two, %two : I64", "less than 2"),
    "apply_patterns": (CANONICALIZE.format("%root", ""), "cannot apply transform to itself"),
    "apply_patterns.canonicalization": (CANONICALIZE.format("%f", '{filter_dialects = ["x"]}'),
                                        "unknown dialect 'x'"),
    "apply_conversion_patterns": (CONVERT.format("memref"),
                                  "failed to legalize operation 'arith.muli'"),
    "apply_conversion_patterns.dialect_to_llvm": (CONVERT.format("nothing"), "nothing"),
    "apply_cse": ("transform.apply_cse to %root : OP", "cannot apply transform to itself"),
    "apply_dce": ("transform.apply_dce to %root : OP", "cannot apply transform to itself"),
    "apply_licm": ("transform.apply_licm to %mul : OP", "wrong op kind"),
    "apply_registered_pass": ('%r = transform.apply_registered_pass "x" to %f : (OP) -> OP',
                              "unknown pass"),
    "annotate": ("%both = transform.merge_handles %two, %two : I64\n"
                 'transform.annotate %mul "size" = %both : OP, I64', "different payload lengths"),
    "verify": (
        'transform.annotate %f "transform.with_named_sequence" : OP\ntransform.verify %f : OP',
        "symbol table"),
}
NEVER_DECLINE = {"merge_handles", "replicate", "print"}


def module(body: str) -> str:
    is_payload = body.startswith("transform.payload")
    text = MODULE.replace("BODY", "") + body if is_payload else MODULE.replace("BODY", body)
    return re.sub(rf"\b({'|'.join(TYPES)})\b", lambda word: TYPES[word[0]], text)


def check(row: tuple, _scratch: Path) -> None:
    name, acts, body, pattern = row
    if f"transform.{name}" not in body and name != "named_sequence":
        raise Failure("the row does not use its op")
    done = run([RRC_OPT, "--transform-interpreter"], module(body))
    if done.status != (0 if acts else 1):
        raise Failure(done.brief(), done.err)
    if not re.search(pattern if acts else f"error: .*{pattern}", done.out + done.err):
        raise Failure(f"nothing matches {pattern}", done.out[:900] + done.err)


def main() -> None:
    core = {name.removeprefix("transform.") for name in run([RRC_OPT, "--list-ops"]).out.split()
            if name.startswith("transform.") and not EXTENSION.match(name)}
    assert len(core) == 37 and core == set(ACTS), core ^ set(ACTS)
    assert core - set(DECLINES) == NEVER_DECLINE, core - set(DECLINES)
    rows = [(name, table is ACTS, *table[name]) for table in (ACTS, DECLINES) for name in table]
    check_all(rows, lambda row: f"{row[0]} {'acts' if row[1] else 'declines'}", check)


if __name__ == "__main__":
    main()
