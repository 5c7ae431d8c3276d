"""Tests, fate, and the tools that help."""
