"""Test cases for programs, and the files that hold them."""
