"""The data and the steps of one subject, with their slips, for the kinds that are built on it."""
