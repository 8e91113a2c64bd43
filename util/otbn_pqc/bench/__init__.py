"""Measures every operation, and checks its outputs against an independent implementation."""
