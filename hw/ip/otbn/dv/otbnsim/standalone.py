#!/usr/bin/env python3
"""Builds and runs //hw/ip/otbn/dv/otbnsim:standalone, which has upstream's command line."""

import os
import sys
from pathlib import Path

if __name__ == "__main__":
    launcher = str(Path(__file__).resolve().parents[5] / "otbn")
    os.execv(launcher, [launcher, "--run", "hw/ip/otbn/dv/otbnsim", "standalone", *sys.argv[1:]])
