"""Builds a target as if --//rules:otbn_config=opentitan were given."""

_FLAG = "//rules:otbn_config"

_set_flag = transition(
    implementation = lambda _settings, _attr: {_FLAG: "opentitan"},
    inputs = [],
    outputs = [_FLAG],
)

def _with_flag_impl(ctx):
    elf = ctx.actions.declare_file(ctx.label.name + ".elf")
    ctx.actions.symlink(output = elf, target_file = ctx.file.binary)
    return DefaultInfo(files = depset([elf]), runfiles = ctx.runfiles([elf]))

with_flag = rule(
    implementation = _with_flag_impl,
    attrs = {"binary": attr.label(cfg = _set_flag, allow_single_file = True)},
)
