"""Grappling and fighting bare-handed."""
