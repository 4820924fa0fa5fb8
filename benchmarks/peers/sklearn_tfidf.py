"""scikit-learn computes the bare weights of each corpus. Usage: CORPORA."""

import json
import sys
from pathlib import Path

from sklearn.feature_extraction.text import TfidfVectorizer

corpora = json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))
for corpus in corpora:
    TfidfVectorizer().fit_transform(corpus)
