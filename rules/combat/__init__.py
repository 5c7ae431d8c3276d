"""What every game's fighting stands on: the scene, actions, turns, and a play in progress."""
