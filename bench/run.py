"""./dev bench [GROUP]...: runs the named groups of benchmarks, or all of them.

A group is a module in this folder with a function `run`.
"""
import importlib
import sys
from pathlib import Path


def main(wanted: list[str]) -> int:
    groups = sorted(path.stem for path in Path(__file__).parent.glob("*.py")
                    if "\ndef run(" in path.read_text())
    for group in wanted:
        if group not in groups:
            print(f"bench: no group `{group}`; there are: {', '.join(groups)}", file=sys.stderr)
            return 2
    for group in wanted or groups:
        importlib.import_module(group).run()
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
