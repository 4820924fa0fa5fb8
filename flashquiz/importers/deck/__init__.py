"""The deck that an import writes or brings up to date."""
