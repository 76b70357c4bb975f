"""Uses the package `rrc` as it is installed. It writes into the working folder."""

import gc
import inspect
import mmap
import multiprocessing
import os
import pickle
import random
import subprocess
import sys
import threading
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import rrc

COMPILER = os.environ["RRC"]
os.environ["RRC_CACHE"] = "cache"
SOURCE = """
/// Doubles each element.
#[export] fn doubled(a: [f32; ?, 3]) -> [f32; ?, 3] {
    array::tabulate(array::dim(a, 0), |i, j| 2.0 * a[i, j])
}
#[export] fn pick(a: [u8; ?], at: i64) -> u8 { a[at] }
#[export] fn total(a: [i64; 2]) -> i64 { a[0] + a[1] }
#[export] fn mixed(lambda: i8, x: f32, pair: (bool, u64)) -> (f32, (u64, bool), ()) {
    (lambda as f32 + x, (pair.1, pair.0), ())
}
#[export] fn hoard(n: u64, at: i64) -> ([i64; ?], [i64; 100000]) {
    let a: [i64; ?] = array::splat(n, 1);
    (a, array::splat(a[at]))
}
#[export] fn greet() { print!("hello") }
#[ffi(import)] fn read(file: i32, into: u64, count: u64) -> i64;
#[export] fn receive(file: i32, into: u64) -> i64 { read(file, into, 1) }
"""


def mapped_megabytes():
    return int(Path("/proc/self/statm").read_text().split()[0]) * mmap.PAGESIZE >> 20


class Package(unittest.TestCase):
    def test_is_installed_and_typed(self):
        folder = Path(rrc.__file__).parent
        self.assertIn("site-packages", folder.parts)
        self.assertTrue((folder / "py.typed").exists())

    def test_calls(self):
        self.assertEqual(rrc.compile(SOURCE).total(np.array([3, 4])), 7)


class Calls(unittest.TestCase):
    def setUp(self):
        self.kernels = rrc.compile(SOURCE)

    def test_arrays_in_any_layout(self):
        base = np.arange(24, dtype="float32").reshape(4, 6)
        unaligned = np.frombuffer(b"x" + base.tobytes(), "float32", offset=1).reshape(8, 3)
        for array in (base.reshape(8, 3), base[:, ::2], base[:3].T, base[::-1, :3], base[:0, :3],
                      unaligned, unaligned.astype(">f4"), pickle.loads(pickle.dumps(unaligned)),
                      np.broadcast_to(np.float32(1), (5, 3))):
            result = self.kernels.doubled(array)
            self.assertEqual(result.dtype, np.float32)
            np.testing.assert_array_equal(result, 2 * array)
            self.assertTrue(result.flags.writeable and result.flags.c_contiguous)
        self.assertEqual(self.kernels.total(np.array([1, 2], np.longlong)), 3)

    def test_input_is_not_copied(self):
        untouched = np.frombuffer(mmap.mmap(-1, 1 << 30, prot=mmap.PROT_READ), np.uint8)
        before = mapped_megabytes()
        for array in untouched, untouched.view(np.recarray):
            self.assertEqual(self.kernels.pick(array, 1 << 29), 0)
        status = Path("/proc/self/status").read_text()
        self.assertLess(int(status.split("VmPeak:")[1].split()[0]) >> 10, before + 900)

    def test_numbers_tuples_and_names(self):
        wanted = (-126.5, (2 ** 64 - 1, True), None)
        self.assertEqual(self.kernels.mixed(-128, 1.5, (True, 2 ** 64 - 1)), wanted)
        self.assertEqual(self.kernels.mixed(pair=[np.True_, np.uint64(2 ** 64 - 1)],
                                            x=np.float32(1.5), lambda_=np.int16(-128)), wanted)
        self.assertEqual(str(inspect.signature(self.kernels.mixed)), "(lambda_, x, pair)")
        self.assertIn("Doubles each element.", self.kernels.doubled.__doc__)

    def test_wrong_arguments_name_the_parameter(self):
        rows, pair = np.ones((2, 3), "float32"), (True, 0)
        for error, name, function, *arguments in [
                (TypeError, "a", "doubled", rows.astype("float64")),
                (TypeError, "a", "doubled", rows.tolist()),
                (TypeError, "a", "doubled", np.ma.masked_array(rows)),
                (TypeError, "a", "doubled"),
                (ValueError, "a", "doubled", rows.T),
                (ValueError, "a", "doubled", rows[0]),
                (TypeError, "lambda_", "mixed", 1.0, 1, pair),
                (ValueError, "lambda_", "mixed", 128, 1, pair),
                (ValueError, "lambda_", "mixed", -129, 1, pair),
                (ValueError, "lambda_", "mixed", 2 ** 70, 1, pair),
                (TypeError, "x", "mixed", 1, 1j, pair),
                (ValueError, "x", "mixed", 1, 10 ** 400, pair),
                (TypeError, "pair", "mixed", 1, 1, (1, 0)),
                (ValueError, "pair", "mixed", 1, 1, (True, -1)),
                (ValueError, "pair", "mixed", 1, 1, (True,))]:
            with self.subTest(arguments), self.assertRaisesRegex(error, f"{function}.*'{name}'"):
                getattr(self.kernels, function)(*arguments)
        with self.assertRaisesRegex(AttributeError, "there are: doubled, pick"):
            self.kernels.dubled

    def test_panics_and_results_free_their_memory(self):
        def work(_):
            with self.assertRaisesRegex(rrc.Panic, "<stdin>:13:.* the index is -1"):
                self.kernels.hoard(1 << 17, -1)
            return self.kernels.hoard(1 << 17, 0)[1][99999]

        with ThreadPoolExecutor(4) as pool:
            self.assertEqual(set(pool.map(work, range(100))), {1})
            before = mapped_megabytes()
            self.assertEqual(set(pool.map(work, range(1000))), {1})
            self.assertLess(mapped_megabytes() - before, 300)

    def test_releases_the_lock(self):
        """With the lock held, nothing would ever be written."""
        reader, writer = os.pipe()
        byte = np.zeros(1, np.uint8)
        threading.Timer(0.1, os.write, (writer, b"!")).start()
        self.assertEqual(self.kernels.receive(reader, byte.ctypes.data), 1)
        self.assertEqual(byte[0], ord("!"))

    def test_other_processes(self):
        for method in "fork", "spawn":
            with multiprocessing.get_context(method).Pool(1) as pool:
                self.assertEqual(pool.map(self.kernels.total, np.eye(2, dtype="int64")), [1, 1])
                self.assertRaises(rrc.Panic, pool.apply, self.kernels.hoard, (1, 1))
        self.assertEqual(pickle.loads(pickle.dumps(self.kernels)).total(np.array([3, 4])), 7)

    def test_output_keeps_its_order(self):
        script = f"import rrc; rrc.compile({SOURCE!r}).greet(); print('!', flush=True)"
        self.assertEqual(subprocess.check_output([sys.executable, "-c", script]), b"hello!\n")


class RandomSignatures(unittest.TestCase):
    """Each function returns its arguments in another order."""

    DTYPES = {"bool": "?", "f16": "f2", "f32": "f4", "f64": "f8",
              **{f"{sign}{8 * size}": f"{sign}{size}" for sign in "iu" for size in (1, 2, 4, 8)}}

    def random_value(self, chance, depth):
        """A type, and a value of it."""
        if depth and chance.random() < 0.3:
            types, values = zip(*(self.random_value(chance, depth - 1)
                                  for _ in range(chance.randint(2, 3))))
            return f"({', '.join(types)})", values
        number = chance.choice(list(self.DTYPES))
        shape = [chance.choice([1, 3, 40]) for _ in range(chance.choice([0, 0, 1, 2, 3]))]
        value = np.random.default_rng(chance.getrandbits(32)).integers(-99, 99, shape)
        value = value.astype(self.DTYPES[number])
        extents = ", ".join(chance.choice(["?", str(extent)]) for extent in shape)
        return (f"[{number}; {extents}]", value) if shape else (number, value.item())

    def test_round_trips(self):
        chance, source, calls = random.Random(1), "", []
        for index in range(30):
            count = chance.randint(1, 9)
            types, values = zip(*(self.random_value(chance, 2) for _ in range(count)))
            order = chance.choices(range(len(types)), k=chance.randint(2, 5))
            source += "#[export] fn f{}({}) -> ({}) {{ ({}) }}\n".format(
                index, ", ".join(f"p{i}: {type_}" for i, type_ in enumerate(types)),
                ", ".join(types[i] for i in order), ", ".join(f"p{i}" for i in order))
            calls.append((f"f{index}", values, tuple(values[i] for i in order)))
        kernels = rrc.compile(source)
        for name, values, wanted in calls:
            np.testing.assert_equal(getattr(kernels, name)(*values), wanted)


class Loading(unittest.TestCase):
    def setUp(self):
        """The compiler becomes a script that logs its runs."""
        self.folder = Path(f"{self.id()} $x #é").absolute()
        self.folder.mkdir()
        self.log, self.compiler = self.folder / "log", self.folder / "rrc"
        self.compiler.write_text(f"#!/bin/sh\necho >>'{self.log}'\nexec '{COMPILER}' \"$@\"\n")
        self.compiler.chmod(0o700)
        os.environ["RRC"] = str(self.compiler)
        self.addCleanup(os.environ.update, RRC=COMPILER)

    def answer(self, flags, compiles):
        self.log.write_text("")
        kernels = rrc.load(self.folder / "lib.rr", flags)
        self.assertEqual(bool(self.log.read_text()), compiles)
        return kernels.answer()

    def test_compiles_only_after_a_change(self):
        flags = ["--package-name", "app"]
        (self.folder / "lib.rr").write_text("mod part; #[export] fn answer() -> i64 { part::n() }")
        for number in 1, 2:
            (self.folder / "part.rr").write_text(f"pub fn n() -> i64 {{ {number} }}")
            self.assertEqual(self.answer(flags, compiles=True), number)
            (self.folder / "part.rr").touch()
            self.assertEqual(self.answer(flags, compiles=False), number)
        self.answer([*flags, "-O0"], compiles=True)
        self.compiler.write_text(self.compiler.read_text() + "# Another version.\n")
        self.answer(flags, compiles=True)
        self.log.write_text("")
        script = "import rrc, sys; rrc.load(sys.argv[1], sys.argv[2:]).answer()"
        subprocess.run([sys.executable, "-c", script, self.folder / "lib.rr", *flags], check=True)
        self.log.write_text("")
        subprocess.run([sys.executable, "-c", script, self.folder / "lib.rr", *flags], check=True)
        self.assertEqual(self.log.read_text(), "")

    def test_a_new_file_may_hide_a_module(self):
        (self.folder / "lib.rr").write_text("mod part; #[export] fn answer() -> i64 { part::n() }")
        (self.folder / "part").mkdir()
        for number, file in enumerate(["part/mod.rr", "part.rr"]):
            (self.folder / file).write_text(f"pub fn n() -> i64 {{ {number} }}")
            for compiles in True, False:
                self.assertEqual(self.answer(["--package-name", "app"], compiles), number)

    def test_linked_code_is_part_of_the_key(self):
        (self.folder / "lib.rr").write_text(
            "#[ffi(import)] fn from_c() -> i32; #[export] fn answer() -> i32 { from_c() }")
        for number in 1, 2:
            (self.folder / "from.c").write_text(f"int from_c(void) {{ return {number}; }}")
            self.assertEqual(self.answer(["--link-lib", self.folder / "from.c"], True), number)

    def test_a_damaged_cache_is_rebuilt(self):
        os.environ["RRC_CACHE"] = str(self.folder / "cache")
        self.addCleanup(os.environ.update, RRC_CACHE="cache")
        (self.folder / "lib.rr").write_text("#[export] fn answer() -> i64 { 5 }")
        self.answer([], compiles=True)
        for pattern in "*.so", "*.json":
            for file in (self.folder / "cache").glob(pattern):
                file.unlink()
                file.write_bytes(b"{")
            self.assertEqual(self.answer([], compiles=True), 5)

    def test_errors_and_warnings(self):
        with self.assertRaises(rrc.CompileError) as caught:
            rrc.compile("#[export] fn f() -> i64 { missing }")
        self.assertIn("unknown variable `missing`", caught.exception.diagnostics)
        for _ in "compiled", "cached":
            with self.assertWarnsRegex(rrc.CompileWarning, "unknown attribute `fast`"):
                rrc.compile("#[fast] #[export] fn f() {}")
        with self.assertRaisesRegex(rrc.CompileError, "undefined symbol: nowhere"):
            rrc.compile("#[ffi(import)] fn nowhere(); #[export] fn f() { nowhere() }")
        self.assertRaises(FileNotFoundError, rrc.load, "absent.rr")
        os.environ["RRC"] = "absent"
        self.assertRaisesRegex(FileNotFoundError, r"\$RRC", rrc.compile, "")

    def test_a_library_lives_as_long_as_its_results(self):
        def count():
            lines = Path("/proc/self/maps").read_text().splitlines()
            return len({line.split()[-1] for line in lines if "/cache/" in line})

        rrc.compile(SOURCE)
        gc.collect()
        before = count()
        template = "#[export] fn f() -> [i64; ?] {{ array::splat(1 << 20, {}) }}"
        results = [rrc.compile(template.format(number)).f()[5:] for number in range(3)]
        self.assertEqual([result[-1] for result in results], [0, 1, 2])
        self.assertEqual(count(), before + 3)
        del results
        self.assertEqual(count(), before)

    def test_a_finalizer_may_call_its_library(self):
        class Owner:
            def __del__(self):
                answers.append(self.kernels.f())

        answers, owner = [], Owner()
        owner.kernels, owner.cycle = rrc.compile("#[export] fn f() -> i64 { 77 }"), owner
        del owner
        gc.collect()
        self.assertEqual(answers, [77])


if __name__ == "__main__":
    unittest.main()
