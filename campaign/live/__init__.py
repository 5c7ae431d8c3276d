"""Live updates. They carry no content: each screen hears "changed", and fetches what it may see."""
