"""Runs a module's `@main() -> i64` through MLIR's own lowering and runner."""

from cases import ORACLE, RUNNER, Failure, run

LOWERING = [
    "--scf-forall-to-for", "--convert-vector-to-scf", "--expand-strided-metadata", "--lower-affine",
    "--convert-scf-to-cf", "--arith-expand", "--convert-vector-to-llvm", "--convert-to-llvm",
    "--reconcile-unrealized-casts",
]


def oracle_result(ir: str) -> str:
    lowered = run([ORACLE, *LOWERING], ir)
    ran = lowered if lowered.status else run(
        [RUNNER, "-e", "main", "--entry-point-result=i64"], lowered.out)
    if ran.status:
        raise Failure(f"MLIR cannot run it ({ran.brief()})", ir)
    return ran.out.strip()
