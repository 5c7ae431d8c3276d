"""The catalogue, inventories, faults, power, repairs and the post-game wizard."""
