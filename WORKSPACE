workspace(name = "otbn_pqc")

load("//third_party/env:repository.bzl", "pinned_environment")

pinned_environment(name = "env")

register_toolchains("@env//:python_toolchain")

# Stand-ins for repositories that Bazel would otherwise download: see docs/building.md.
local_repository(
    name = "rules_cc",
    path = "third_party/rules_cc",
)

local_repository(
    name = "rules_python",
    path = "third_party/rules_python",
)

local_repository(
    name = "remote_coverage_tools",
    path = "third_party/remote_coverage_tools",
)
