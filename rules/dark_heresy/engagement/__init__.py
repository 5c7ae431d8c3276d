"""Who is in melee with whom, and what that provokes."""
