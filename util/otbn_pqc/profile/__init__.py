"""`otbn profile`: where the cycles of one run went."""
