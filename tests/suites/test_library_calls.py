"""libcore.a, which is src/pipeline and the layers below it, does no input or output of its own.

Every symbol that its objects need is its own, or one of the C library's that only computes. So it
opens no file, prints nothing, reads no environment, starts no process and links no back end.
"""

import re
import sys
from collections import defaultdict

from cases import BUILD, succeed

COMPUTING = re.compile(r"""
    mem(chr|cmp|cpy|move|set) | bcmp | str(n?cmp|ncasecmp|r?chr|c?spn|pbrk|len|str|tod|error)
  | v?snprintf | qsort | bsearch | l*abs | reg(comp|exec|free)
  | (m|c|re)alloc | posix_memalign | free
  | (a?(sin|cos|tan)h? | atan2 | sincos | erfc? | exp(2|m1)? | log(2|10|1p)? | pow | sqrt | cbrt
     | ceil | floor | round | trunc | nearbyint | fabs | copysign | fma | fmod | frexp | ldexp
     | ilogb)f?
  | fe[gs]etround
""", re.X)
# What compilers add: the GOT, assert(), errno, arithmetic helpers, hardening and sanitizers.
GENERATED = re.compile(r"""
    _GLOBAL_OFFSET_TABLE_ | \.TOC\.
  | __(assert_fail | errno_location | stack_chk_\w+ | (a|t|ub)san_\w+ | san(itizer|cov)_\w+
       | (start|stop)_\w+ | [a-z]+[sdt][if]\d? | va_\w+
       | (fpclassify | finite | isnan | isinf | signbit)f?)
""", re.X)
EXCEPTIONS = {
    # xmalloc() reports that memory has run out and ends the process. Large arenas get huge pages.
    "base.o": {"stderr", "fputs", "fwrite", "exit", "madvise"},
}


def is_allowed(member, symbol):
    plain = re.sub(r"^__(\w+)_chk$", r"\1", symbol)  # As _FORTIFY_SOURCE renames them.
    return bool(COMPUTING.fullmatch(plain) or GENERATED.fullmatch(symbol)
                or plain in EXCEPTIONS.get(member, ()))


def forbidden_uses(archive):
    """Each symbol that the archive needs from outside and may not, with the members that do."""
    defined, users = set(), defaultdict(list)
    listing = succeed(["nm", "-APg", str(BUILD / archive)])
    for member, symbol, kind in re.findall(r"\[([^][]+)\]: (\S+) (\w)", listing):
        if kind != "U":
            defined.add(symbol)
        elif not is_allowed(member, symbol):
            users[symbol].append(member)
    return {symbol: members for symbol, members in users.items() if symbol not in defined}, defined


def main():
    # The check can fail: src/api/disk.c does open files.
    assert any("fopen" in symbol for symbol in forbidden_uses("libapi.a")[0])
    assert not any(is_allowed("steps.o", symbol)
                   for symbol in ("stderr", "__printf_chk", "getenv", "fork", "native_backend"))

    uses, defined = forbidden_uses("libcore.a")
    assert {"compile", "optimize"} <= defined, "libcore.a lacks the pipeline"
    for symbol, members in sorted(uses.items()):
        print(f"{symbol}: used by {', '.join(members)}")
    print(f"{len(defined)} symbols defined, {len(uses)} forbidden ones used")
    sys.exit(1 if uses else 0)


main()
