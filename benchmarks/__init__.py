"""`make bench`: a real server on loopback, timed from outside. docs/performance.md has the figures."""
