#!/usr/bin/env python3
"""Uses the pages of `rrc explain` in headless Chromium. Skipped where there is none."""

import sys
import tempfile
import unittest
from pathlib import Path

from browser import PROGRAM, Browser
from cases import ROOT, RRC, run

INPUTS = ROOT / "tests" / "lit" / "explain" / "Inputs"
MATMUL = INPUTS / "matmul.rr"
FAILED, SKIPPED = 2, 77


def many_functions(count: int) -> str:
    """A module whose schedule takes a step for each of its functions."""
    functions = "".join(f"""func.func @f{number}(%a: memref<8xindex>) {{
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %c8 = arith.constant 8 : index
      scf.for %i = %c0 to %c8 step %c1 {{
        memref.store %i, %a[%i] : memref<8xindex>
      }}
      return
    }}\n""" for number in range(count))
    return functions + """module attributes {transform.with_named_sequence} {
      transform.named_sequence @__transform_main(%root: !transform.any_op) {
        %loops = transform.structured.match ops{["scf.for"]} in %root
            : (!transform.any_op) -> !transform.any_op
        transform.foreach %loops : !transform.any_op {
        ^bb0(%loop: !transform.any_op):
          transform.loop.unroll %loop {factor = 4} : !transform.any_op
        }
        transform.yield
      }
    }"""


class PageTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls) -> None:
        scratch = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        cls.addClassCleanup(scratch.cleanup)
        cls.scratch = Path(scratch.name)
        cls.tab = Browser(cls.scratch / "profile")
        cls.addClassCleanup(cls.tab.close)

    def open(self, *arguments: object, status: int = 0) -> Path:
        page = self.scratch / f"{self.id()}.html"
        done = run([RRC, "explain", *arguments, "-o", page], seconds=120)
        self.assertEqual(done.status, status, done.err)
        self.tab.open(page)
        return page

    def text(self, selector: str) -> str:
        return "\n".join(self.tab.texts(selector))

    def times(self, figure: int) -> list:
        """The numbers in a picture's boxes, as one reads them."""
        return [time for _, _, time in sorted(self.tab.evaluate(
            f"[...document.querySelectorAll('figure:nth-child({figure}) .time')].map(e =>"
            "[e.getAttribute('y'), e.getAttribute('x'), e.textContent].map(Number))"))]

    def test_keys_and_clicks_step(self) -> None:
        self.open(MATMUL)
        self.assertEqual(self.text("#result"), "the schedule succeeds")
        self.tab.press("ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft")
        self.assertEqual(self.text("#position"), "Step 2 of 8")
        self.tab.click("#next")
        self.assertIn("split_handle", self.text("#schedule .current"))
        self.tab.click("#steps .step", "rrc.pack")
        self.assertIn("transform.rrc.pack", self.text("#story h3"))
        self.tab.click("#schedule .op", "rrc.tile")
        self.assertEqual(self.text("#position"), "Step 5 of 8")
        self.tab.press("End")
        self.assertEqual(self.text("#position"), "Step 8 of 8")

    def test_a_step_shows_its_diff(self) -> None:
        self.open(MATMUL)
        self.tab.click("#steps .step", "rrc.loops")
        self.assertEqual(self.text("#payload .added, #payload .removed"), "")
        self.tab.click("#steps .step", "rrc.vectorize")
        self.assertIn("for 32 trips", self.text("#payload .removed"))
        self.assertIn("for 4 trips, width 8", self.text("#payload .added"))
        self.tab.press("i")
        self.assertIn("memref.store", self.text("#payload .removed"))
        self.assertIn("vector.store", self.text("#payload .added"))

    def test_types_are_shown_on_request(self) -> None:
        self.open(MATMUL)
        self.assertNotIn("!transform.any_op", self.text("#schedule"))
        self.tab.press("t")
        self.assertIn(": (!transform.any_op) -> !transform.any_value", self.text("#schedule"))

    def test_pointing_at_a_handle_highlights_its_ops_and_their_source(self) -> None:
        self.open(MATMUL)
        self.tab.press("ArrowRight")
        self.assertEqual(self.text(".line.pointed"), "")
        self.tab.point_at("#schedule .handle", "%k")
        [loop] = self.tab.texts("#payload .line.pointed")
        [line] = self.tab.texts("#source .pointed")
        self.assertIn("carries 1", loop)
        self.assertIn("while [k = 0", line)
        self.tab.point_at("h1")
        self.assertEqual(self.text(".line.pointed"), "")

    def test_the_keyboard_can_point_too(self) -> None:
        self.open(MATMUL)
        for _ in range(10):
            self.tab.press("Tab")
            if self.text(".handle:focus"):
                break
        self.assertEqual(self.text(".handle:focus"), "%target")
        self.assertIn("pub fn matmul", self.text("#source .pointed"))

    def test_a_stale_handle_is_struck_out_and_leads_to_its_cause(self) -> None:
        self.open(INPUTS / "stale.rr", status=FAILED)
        self.assertEqual(self.text("#position"), "Step 3 of 3")
        self.assertIn("%columns is stale: it points inside %rows", self.text("#story"))
        self.assertEqual(self.tab.texts("#scope .stale"), ["%rows", "%columns"])
        self.assertEqual(self.tab.style("#schedule .stale", "textDecorationLine"), "line-through")
        self.tab.click("#story .link")
        self.assertIn("unroll_and_jam", self.text("#story h3"))
        self.assertEqual(self.times(1), list(range(1, 33)))
        self.assertEqual(self.times(2)[:16], [*range(1, 16, 2), *range(2, 17, 2)])
        self.tab.press("ArrowLeft")
        self.assertEqual(self.tab.texts(".stale"), [])

    def test_a_refusal_draws_the_dependence(self) -> None:
        self.open(INPUTS / "skew.mlir", status=FAILED)
        self.assertEqual(self.text("#result"), "the schedule fails")
        self.assertIn("refused", self.tab.texts("#story .badge"))
        self.assertIn("reads what iteration (i-1, j+1) wrote", self.text("#story"))
        self.assertIn("memref.load", self.text("#source .blamed"))
        self.assertIn("memref.store", self.text("#source .blamed"))
        self.assertIn("iteration (2, 0) must run after (1, 1)",
                      " ".join(self.text("#picture").split()))
        # Six arrows between the rows of each of the three pairs that would be jammed.
        self.assertEqual(len(self.tab.texts(".dependence.bad")), 18)

    def test_a_rolled_back_alternative_shows_as_such(self) -> None:
        self.open(INPUTS / "table.rr", "--transform-script", INPUTS / "fallback.mlir")
        self.assertEqual(self.tab.texts(".step.block.undone .name"),
                         ["alternative 1", "alternative 2"])
        self.tab.click("#steps .step", "loop.unroll")
        self.assertIn("rolled back", self.text("#story h3"))
        self.assertEqual(self.tab.style("#payload .added .text", "textDecorationLine"),
                         "line-through")
        # The other alternatives have handles of the same names.
        self.assertEqual(self.tab.texts("#schedule .stale").count("%loop#1"), 1)

    def test_source_text_stays_text(self) -> None:
        self.open(INPUTS / "skew.mlir", status=FAILED)
        self.assertIn('</script><script>document.title = "owned"</script>', self.text("#source"))
        self.assertTrue(self.tab.evaluate("document.title").endswith("rrc explain"))

    def test_it_loads_nothing_else(self) -> None:
        page = self.open(MATMUL)
        self.tab.press(*["ArrowRight"] * 8, "i")
        self.assertEqual([event["request"]["url"]
                          for event in self.tab.seen("Network.requestWillBeSent")], [page.as_uri()])

    def test_light_and_dark(self) -> None:
        self.open(MATMUL)
        colours = []
        for scheme in ("dark", "light"):
            self.tab.ask("Emulation.setEmulatedMedia",
                         features=[{"name": "prefers-color-scheme", "value": scheme}])
            colours.append(self.tab.style("body", "backgroundColor"))
        self.assertNotEqual(*colours)
        self.tab.click("#theme")
        self.assertEqual(self.tab.style("body", "backgroundColor"), colours[0])

    def test_a_large_payload_gives_a_small_page_that_says_what_it_left_out(self) -> None:
        source = self.scratch / "large.mlir"
        source.write_text(many_functions(3000))
        page = self.open(source)
        self.assertLess(page.stat().st_size, 4 << 20)
        self.assertRegex(self.text("#omissions"), r"Left out: \d+ later steps and \d+ functions")

    def test_a_nest_too_long_to_replay_is_not_drawn(self) -> None:
        source = self.scratch / "long.rr"
        source.write_text((INPUTS / "stale.rr").read_text().replace("4, 8", "4, 100000000"))
        self.open(source, status=FAILED)
        self.tab.press("ArrowLeft")
        self.assertEqual(self.text("#picture"), "")
        self.assertEqual(self.text("#omissions"), "Left out: the pictures of some nests")

    def test_a_program_without_a_schedule(self) -> None:
        self.open(INPUTS / "table.rr")
        self.assertEqual(self.text("#result"), "no schedule ran")


if __name__ == "__main__":
    if not PROGRAM:
        print("skipped: Chromium is not installed")
        sys.exit(SKIPPED)
    unittest.main()
