"""One of Bazel's shards of `otbn bench`. It leaves its database in the test's outputs."""

import os
import sys
from pathlib import Path

from otbn_pqc.__main__ import main

if __name__ == "__main__":
    number = int(os.environ.get("TEST_SHARD_INDEX", "0")) + 1
    shards = int(os.environ.get("TEST_TOTAL_SHARDS", "1"))
    if status := os.environ.get("TEST_SHARD_STATUS_FILE"):
        Path(status).touch()
    database = Path(os.environ["TEST_UNDECLARED_OUTPUTS_DIR"], "bench.db")
    sys.argv[1:1] = ["bench", f"--db={database}", f"--shard={number}/{shards}"]
    main()
