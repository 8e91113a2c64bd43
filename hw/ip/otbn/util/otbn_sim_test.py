#!/usr/bin/env python3
"""Builds and runs //hw/ip/otbn/util:otbn_sim_test, which has upstream's command line."""

import os
import sys
from pathlib import Path

if __name__ == "__main__":
    launcher = str(Path(__file__).resolve().parents[4] / "otbn")
    os.execv(launcher, [launcher, "--run", "hw/ip/otbn/util", "otbn_sim_test", *sys.argv[1:]])
