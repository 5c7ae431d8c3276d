"""What stands after a game.

The wizard's answers and dice are stored as facts. `replay` works out what follows from them, in the wizard's
own order, and `hook` brings the gear into line at the end of every change.
"""
