# Shared by the CI scripts: runs named steps from the repository's root, and counts the outcomes.

cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/.." || exit

passed=0
failed=()

# step NAME COMMAND...: a failure is recorded, and the steps after it still run.
step() {
  local name=$1
  shift
  echo "== $name"
  if "$@"; then
    passed=$((passed + 1))
  else
    failed+=("$name")
  fi
}

finish() {
  for name in "${failed[@]}"; do
    echo "FAILED: $name"
  done
  echo "$passed passed, ${#failed[@]} failed"
  exit $((${#failed[@]} > 0))
}
