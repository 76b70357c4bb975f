"""The oracle's cache answers a repeated question without running the tool, and no other."""

import os
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from cases import MISSING, TIMED_OUT, Outcome
from oracle import ask


def stand_in(folder, script):
    """A tool that adds a line to the file `runs` each time, and then runs the script."""
    tool = folder / "tool"
    tool.write_text(f'#!/bin/sh\necho >>"{folder}/runs"\n{script}\n')
    tool.chmod(0o755)
    return str(tool)


def runs(folder):
    return len((folder / "runs").read_text())


def a_repeated_question_is_asked_once(folder):
    tool = stand_in(folder, 'cat; echo "$@" >&2; exit 1')
    text = "größe \udcff\n"  # The last character stands for a byte that is not UTF-8.
    for _ in range(2):
        assert ask([tool, "flag"], text) == Outcome(1, text, "flag\n")
    assert runs(folder) == 1


def the_command_and_the_input_are_the_key(folder):
    tool = stand_in(folder, 'printf "%s," "$@"; cat')
    for flags, text, printed in [(["a", "b"], "", "a,b,"), (["a b"], "", "a b,"),
                                 (["ab"], "", "ab,"), (["a"], "b", "a,b"), (["a"], "c", "a,c")]:
        assert ask([tool, *flags], text).out == printed


def nothing_is_kept_without_the_variable(folder):
    del os.environ["RRC_ORACLE_CACHE"]
    tool = stand_in(folder, "cat")
    assert ask([tool], "x").out == ask([tool], "x").out == "x"
    assert runs(folder) == 2


def accidents_are_not_kept(folder):
    command = [str(folder / "tool")]
    assert ask(command, "").status == MISSING
    stand_in(folder, "exec sleep 60")
    assert ask(command, "", seconds=1).status == TIMED_OUT
    stand_in(folder, "kill -KILL $$")
    assert ask(command, "").status == -9
    stand_in(folder, "echo answer")
    assert ask(command, "") == Outcome(0, "answer\n", "")


def no_reader_sees_half_an_answer(folder):
    tool = stand_in(folder, "cat")
    questions = [f"{number // 8}" * 1_000_000 for number in range(32)]
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(lambda text: ask([tool], text).out, questions)) == questions
    assert len(list((folder / "cache").iterdir())) == 4


# One at a time, because they share the environment.
for test in (a_repeated_question_is_asked_once, the_command_and_the_input_are_the_key,
             nothing_is_kept_without_the_variable, accidents_are_not_kept,
             no_reader_sees_half_an_answer):
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "cache").mkdir()
        os.environ["RRC_ORACLE_CACHE"] = f"{scratch}/cache"
        test(Path(scratch))
    print("PASS:", test.__name__)
