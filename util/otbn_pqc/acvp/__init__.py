"""Answers prompts of NIST's Automated Cryptographic Validation Protocol."""
