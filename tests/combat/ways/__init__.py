"""Each rule that has more than one way in, tried by every one of them, in every game."""
