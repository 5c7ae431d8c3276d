"""The games, in plain Python: snapshots and dice go in, outcomes come out."""
