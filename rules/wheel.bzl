"""Packs Python libraries and their data into a wheel, as pyproject.toml describes it."""

def _place(ctx, file, roots):
    """The file's path in the wheel: that below the nearest import root."""
    path = ctx.workspace_name + "/" + file.short_path
    below = [path.removeprefix(root + "/") for root in roots if path.startswith(root + "/")]
    if not below:
        fail("{} is under no library's `imports`".format(file.short_path))
    return min(below, key = len)

def _python_wheel_impl(ctx):
    files = depset(transitive = [dep[DefaultInfo].default_runfiles.files for dep in ctx.attr.deps])

    # buildifier: disable=native-py
    roots = depset(transitive = [dep[PyInfo].imports for dep in ctx.attr.deps]).to_list()
    contents = ctx.actions.declare_file(ctx.label.name + ".json")
    ctx.actions.write(contents, json.encode({
        _place(ctx, file, roots): file.path
        for file in files.to_list()
    }))
    inputs = [ctx.file.pyproject, contents, ctx.info_file]
    ctx.actions.run(
        executable = ctx.executable._write,
        arguments = [file.path for file in inputs + [ctx.outputs.out]],
        inputs = depset(inputs + ctx.files.documents, transitive = [files]),
        outputs = [ctx.outputs.out],
        mnemonic = "Wheel",
        progress_message = "Packing %{output}",
        use_default_shell_env = True,
    )

python_wheel = rule(
    implementation = _python_wheel_impl,
    attrs = {
        # buildifier: disable=native-py
        "deps": attr.label_list(providers = [PyInfo]),
        "documents": attr.label_list(allow_files = True, doc = "The files that `pyproject` names."),
        "out": attr.output(mandatory = True, doc = "Its name gives the version and the tags."),
        "pyproject": attr.label(allow_single_file = True, mandatory = True),
        "_write": attr.label(
            default = "//util/distribution:write_wheel",
            executable = True,
            cfg = "exec",
        ),
    },
)
