"""Stage 1: a file's bytes and text, and the limits on them."""
