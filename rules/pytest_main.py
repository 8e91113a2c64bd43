"""Entry point of the tests that pytest.bzl declares."""

import os
import sys

import pytest

if __name__ == "__main__":
    options = ["-q", "-p", "no:cacheprovider", "--import-mode=importlib"]
    if report := os.environ.get("XML_OUTPUT_FILE"):
        options.append(f"--junitxml={report}")
    if only := os.environ.get("TESTBRIDGE_TEST_ONLY"):  # Bazel's --test_filter.
        options += ["-k", only]
    sys.exit(pytest.main([*options, *sys.argv[1:]]))
