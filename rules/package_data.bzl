"""Places files from elsewhere in the repository inside a Python package."""

def _package_data_impl(ctx):
    outputs = []
    for file in ctx.files.srcs:
        path = file.short_path.removeprefix("../{}/".format(file.owner.workspace_name))
        name = path.removeprefix(file.owner.package + "/")
        output = ctx.actions.declare_file(ctx.attr.directory + "/" + name)
        ctx.actions.symlink(output = output, target_file = file)
        outputs.append(output)
    return DefaultInfo(files = depset(outputs), runfiles = ctx.runfiles(outputs))

package_data = rule(
    implementation = _package_data_impl,
    doc = "Links `srcs` under `directory`, where importlib.resources finds them.",
    attrs = {
        "directory": attr.string(mandatory = True),
        "srcs": attr.label_list(allow_files = True),
    },
)
