#!/usr/bin/env python3
"""docs/ops.md is what the op tables say today, and describes every op."""

import re
import sys

from cases import ROOT, RRC_OPT, run

page = (ROOT / "docs" / "ops.md").read_text()
if page != run([RRC_OPT, "--op-reference"]).out:
    sys.exit("docs/ops.md is out of date: run build/rrc-opt --op-reference -o docs/ops.md")
described = set(re.findall(r"^\| `([\w.]+)` \| [^| ]", page, re.M))
missing = set(run([RRC_OPT, "--list-ops"]).out.split()) - described
if missing or not described:
    sys.exit(f"these ops have no summary: {sorted(missing)}")
