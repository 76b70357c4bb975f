"""The pipelines in examples/ beside Halide's on one thread, and on two cores beside one.

The work is done in halide_peers/, by Debian's Python, which has Halide and NumPy.
"""
import subprocess

from measure import ROOT


def run() -> None:
    subprocess.run(["env", f"PYTHONPATH={ROOT / 'bench'}", "/usr/bin/python3", "-B",
                    ROOT / "bench" / "halide_peers" / "tables.py"], check=True)
