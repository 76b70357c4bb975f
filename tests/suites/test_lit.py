"""Runs the lit tests, with the lit that stands beside FileCheck."""

import shutil
import subprocess
import sys
from pathlib import Path

from cases import ROOT

SKIPPED = 77

file_check = shutil.which("FileCheck-22") or shutil.which("FileCheck")
lit = file_check and (shutil.which("lit", path=Path(file_check).resolve().parent)
                      or shutil.which("lit"))
if not lit:
    print("lit and FileCheck are not installed")
    sys.exit(SKIPPED)
sys.exit(subprocess.call([lit, "-sv", ROOT / "tests" / "lit"]))
