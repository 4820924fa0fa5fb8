"""Solves a problem and writes out its solution, and prints the seconds that took. Usage: KIND GIVENS.json."""

import json
import sys
import time
from pathlib import Path

from flashquiz import api

givens = json.loads(Path(sys.argv[2]).read_text(encoding="utf-8"))
api.markdown(api.generate(sys.argv[1])[0])  # loads the kind
began = time.perf_counter()
api.markdown(api.solve(sys.argv[1], **givens))
print(time.perf_counter() - began)
