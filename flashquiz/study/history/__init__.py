"""What has been answered: the database, its upgrades, and the log."""
