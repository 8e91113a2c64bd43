"""Each function here makes one Section from Measurements."""
