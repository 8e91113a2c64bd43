"""What a WORKSPACE file calls, ours or that of a dependent: see docs/building.md."""

load("@bazel_tools//tools/build_defs/repo:utils.bzl", "maybe")
load("//third_party/env:repository.bzl", "pinned_environment")

def _stand_in_impl(ctx):
    root = ctx.path(Label("//:WORKSPACE")).dirname
    for entry in root.get_child("third_party", ctx.name).readdir():
        ctx.symlink(entry, entry.basename)

# A local_repository would take its path from the root of the dependent's workspace.
_stand_in = repository_rule(implementation = _stand_in_impl, local = True)

# buildifier: disable=unnamed-macro
def otbn_pqc_repositories():
    """Declares the pinned tools, and stand-ins for the repositories that Bazel would download."""
    pinned_environment(name = "env")
    native.register_toolchains("@env//:python_toolchain")
    for name in ("remote_coverage_tools", "rules_cc", "rules_python"):
        maybe(_stand_in, name = name)
