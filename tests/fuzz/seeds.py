"""seeds.py TARGET FOLDER: starts a fuzzer's corpus and dictionary from the tests and examples.

A target whose name starts with `mlir` gets the .mlir files, and any other the .rr files. Each case
becomes one file in FOLDER, or one for each function if the fuzzer would cut it short. The words
that they use go to FOLDER.dict.
"""

import hashlib
import re
import sys
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent.parent
DICTIONARY_WORDS = 1500
MAX_SEED_BYTES = 6000  # The -max_len in `dev`.
WORD = re.compile(r"(?<![\w%@^])[!#]?[a-z][\w.]{1,60}", re.ASCII)


def pieces(case):
    """Each function of a long MLIR case, after the aliases that it may use."""
    functions = re.findall(rb"^func\.func .*\n(?:[ ^].*\n|\n)+}.*\n", case, flags=re.M)
    if len(case) <= MAX_SEED_BYTES or not functions:
        return [case]
    aliases = b"".join(re.findall(rb"^[#!].*\n(?:[ \]}].*\n)*", case, flags=re.M))
    return [aliases + function for function in functions]


def cases(suffix):
    for file in sorted([*ROOT.glob(f"tests/**/*{suffix}"), *ROOT.glob(f"examples/**/*{suffix}")]):
        for case in re.split(rb"^// -----[ \t]*\n", file.read_bytes(), flags=re.M):
            yield from pieces(re.sub(rb"^[ \t]*//.*\n", b"", case, flags=re.M))


def main(target, folder):
    folder.mkdir(parents=True, exist_ok=True)
    words = Counter()
    for case in cases(".mlir" if target.startswith("mlir") else ".rr"):
        (folder / hashlib.sha1(case).hexdigest()).write_bytes(case)
        words.update(set(WORD.findall(case.decode("latin-1"))))
    lines = [f'"{word}"\n' for word, _count in words.most_common(DICTIONARY_WORDS)]
    folder.with_suffix(".dict").write_text("".join(lines))


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
