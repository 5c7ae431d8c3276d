"""Pages that leave the screen, for paper or for a chat."""
