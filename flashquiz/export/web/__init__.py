"""Cards as one page for practice, which needs no network and no Python."""
