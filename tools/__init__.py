"""Scripts that write parts of the manual. Run them with `make docs`."""
