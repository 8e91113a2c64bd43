-- A database of format version 1. Every release must read it, so it never changes.
PRAGMA application_id = 1330922062;
PRAGMA user_version = 1;

CREATE TABLE series (
  id INTEGER PRIMARY KEY, config TEXT NOT NULL, backend TEXT NOT NULL, parameter_set TEXT NOT NULL,
  operation TEXT NOT NULL, seed INTEGER NOT NULL, fingerprint TEXT NOT NULL,
  git_commit TEXT NOT NULL, last_used TEXT NOT NULL, code_bytes INTEGER NOT NULL,
  constant_bytes INTEGER NOT NULL, io_bytes INTEGER NOT NULL,
  UNIQUE (config, backend, parameter_set, operation, seed, fingerprint)
) STRICT;
CREATE TABLE parts (
  series INTEGER NOT NULL REFERENCES series, position INTEGER NOT NULL, function_name TEXT NOT NULL,
  group_name TEXT NOT NULL, instructions INTEGER NOT NULL, stalls INTEGER NOT NULL,
  PRIMARY KEY (series, position)
) STRICT, WITHOUT ROWID;
CREATE TABLE runs (
  series INTEGER NOT NULL REFERENCES series, iteration INTEGER NOT NULL,
  cycles INTEGER NOT NULL CHECK (cycles > 0),
  correct INTEGER NOT NULL, attempts INTEGER, dmem_bytes INTEGER, ibex_cycles INTEGER, profile BLOB,
  PRIMARY KEY (series, iteration)
) STRICT, WITHOUT ROWID;

-- Older code; the newest; the newest with another seed and fewer runs; and a series without runs.
INSERT INTO series VALUES
  (1, 'max', 'native', 'ML-DSA-44', 'sign', 7, 'old', 'aaa', '2026-01-01T00:00:00+00:00', 4, 4, 4),
  (2, 'max', 'native', 'ML-DSA-44', 'sign', 7, 'new', 'bbb', '2026-01-02T00:00:00+00:00', 40, 64, 96),
  (3, 'max', 'native', 'ML-DSA-44', 'sign', 8, 'new', 'ccc', '2026-01-03T00:00:00+00:00', 40, 64, 96),
  (4, 'max', 'native', 'ML-DSA-44', 'sign', 7, 'cut', 'ddd', '2026-01-04T00:00:00+00:00', 4, 4, 4);

INSERT INTO parts VALUES
  (2, 0, 'ntt', 'arithmetic', 60, 10),
  (2, 1, 'ntt', 'hashing', 10, 20);

WITH numbers (n) AS (VALUES (0), (1), (2), (3), (4))
INSERT INTO runs SELECT 1, n, 999, 1, 1, 4, NULL, NULL FROM numbers;

-- Each profile is one stored block: five bytes of header, then four differences.
INSERT INTO runs VALUES
  (2, 0, 100, 1, 1, 200, NULL, x'011000efff00000000000000000000000000000000'),
  (2, 1, 400, 0, 4, 232, NULL, x'011000efff2c010000000000000000000000000000'),
  (2, 2, 92, 1, 1, 200, NULL, x'011000efff000000000000000000000000f8ffffff'),
  (2, 3, 208, 1, 2, 200, NULL, x'011000efff64000000080000000000000000000000'),
  (3, 0, 555, 1, 5, 200, NULL, NULL);
