"""How undo works. Its verbs are in `campaign.undo`."""
