"""Reading users' files, writing ours safely, and where lasting state lives."""

from flashquiz.files.encodings import decode
from flashquiz.files.folders import cache_folder, home, safe_name
from flashquiz.files.reading import read_bytes, read_text, reason
from flashquiz.files.writing import Batch, batch, replacing, write_atomically

__all__ = [
    "Batch", "batch", "cache_folder", "decode", "home", "read_bytes", "read_text", "reason", "replacing",
    "safe_name", "write_atomically",
]  # fmt: skip
