"""Backups of a whole installation. Whichever database one comes from, it holds an SQLite file."""
