"""Accounts, campaigns, members, characters, games and the journal."""
