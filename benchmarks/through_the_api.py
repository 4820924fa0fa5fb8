"""Calls the API once, and prints the seconds that took, with its import. Usage: EXPRESSION."""

import io
import sys
import time
from contextlib import redirect_stdout

began = time.perf_counter()
from flashquiz import api  # noqa: E402

with redirect_stdout(io.StringIO()):
    eval(sys.argv[1], vars(api))
print(time.perf_counter() - began)
