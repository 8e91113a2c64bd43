"""Key files, and the commands that work with them."""
