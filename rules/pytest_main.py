"""Entry point of the tests that pytest.bzl declares."""

import os
import sys
from pathlib import Path

import pytest


class Sharding:
    """Bazel's `shard_count`: each shard takes every n-th test."""

    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        if total := int(os.environ.get("TEST_TOTAL_SHARDS", "0")):
            Path(os.environ["TEST_SHARD_STATUS_FILE"]).touch()
            items[:] = items[int(os.environ["TEST_SHARD_INDEX"]) :: total]


if __name__ == "__main__":
    options = ["-q", "-p", "no:cacheprovider", "--import-mode=importlib"]
    if report := os.environ.get("XML_OUTPUT_FILE"):
        options.append(f"--junitxml={report}")
    if only := os.environ.get("TESTBRIDGE_TEST_ONLY"):  # Bazel's --test_filter.
        options += ["-k", only]
    status = pytest.main([*options, *sys.argv[1:]], plugins=[Sharding()])
    # The first shard gets the first test, so only it can tell that there is none.
    later_shard = int(os.environ.get("TEST_SHARD_INDEX", "0")) > 0
    sys.exit(0 if later_shard and status == pytest.ExitCode.NO_TESTS_COLLECTED else status)
