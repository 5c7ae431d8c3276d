"""Moving, terrain and falling."""
