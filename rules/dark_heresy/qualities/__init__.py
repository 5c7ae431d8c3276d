"""Qualities, talents, traits, mods and ammunition: the data, and the Python for what data should not say."""
