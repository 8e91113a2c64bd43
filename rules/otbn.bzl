"""Builds and tests OTBN programs. docs/programs.md describes each rule."""

load("@rules_python//python:defs.bzl", "py_test")
load("//rules:pytest.bzl", "pytest_test")

_DEFAULT_CONFIG = "base"
_SIM_TEST_MAIN = Label("//rules/otbn_testing:sim_test_main.py")
_CONSTTIME_TEST_MAIN = Label("//rules/otbn_testing:consttime_test_main.py")

_LibraryInfo = provider(
    doc = "What a library and all that it depends on give to a dependent.",
    fields = {
        "hdrs": "depset of the files that can be included",
        "include_dirs": "depset of the directories to look for them in",
        "objects": "depset of objects, in link order",
    },
)

OtbnBinaryInfo = provider(
    doc = "A linked program.",
    fields = {
        "config": "the configuration that it was built for",
        "elf": "the ELF file",
        "name": "what tests call it",
    },
)

_SOURCE_ATTRS = {
    "config": attr.string(default = _DEFAULT_CONFIG, doc = "The machine to build for."),
    "copts": attr.string_list(doc = "Options for the assembler."),
    "deps": attr.label_list(providers = [_LibraryInfo]),
    "hdrs": attr.label_list(allow_files = True, doc = "Files for `.include`."),
    "includes": attr.string_list(doc = "Include directories, relative to the package."),
    "srcs": attr.label_list(allow_files = True, doc = "Assembled together into one object."),
    "_toolchain": attr.label(
        default = "//hw/ip/otbn/util:toolchain",
        executable = True,
        cfg = "exec",
    ),
}

# Bazel gives a test an `args` of its own, so only libraries and binaries have this one.
_BUILD_ATTRS = _SOURCE_ATTRS | {"args": attr.string_list(doc = "Upstream's name for `copts`.")}

def _join(*parts):
    return "/".join([part for part in parts if part]) or "."

def _include_dirs(ctx):
    """The workspace root and the `includes`, among both sources and generated files."""
    relative = [""] + [_join(ctx.label.package, path) for path in ctx.attr.includes]
    roots = ["", ctx.bin_dir.path]
    return [_join(root, ctx.label.workspace_root, path) for path in relative for root in roots]

def _run_toolchain(ctx, command, config, arguments, inputs, output):
    ctx.actions.run(
        executable = ctx.executable._toolchain,
        arguments = [command, "--config", config, "-o", output.path, arguments],
        inputs = inputs,
        outputs = [output],
        mnemonic = "Otbn" + command.capitalize(),
        progress_message = "Building %{output}",
        use_default_shell_env = True,  # For RV32_TOOL_AS and its siblings.
    )

def _assemble(ctx, name, config, options):
    """Returns a list of the target's own object, if it has sources, and its _LibraryInfo."""
    deps = [dep[_LibraryInfo] for dep in ctx.attr.deps if _LibraryInfo in dep]
    hdrs = depset(ctx.files.hdrs, transitive = [dep.hdrs for dep in deps])
    include_dirs = depset(
        _include_dirs(ctx),
        transitive = [dep.include_dirs for dep in deps],
        order = "preorder",
    )
    own = []
    if ctx.files.srcs:
        own.append(ctx.actions.declare_file(name + ".o"))
        arguments = ctx.actions.args()
        arguments.add_all(include_dirs, before_each = "-I")
        arguments.add_all(options)
        arguments.add_all(ctx.files.srcs)
        inputs = depset(ctx.files.srcs, transitive = [hdrs])
        _run_toolchain(ctx, "as", config, arguments, inputs, own[0])
    objects = depset(own, transitive = [dep.objects for dep in deps], order = "preorder")
    return own, _LibraryInfo(hdrs = hdrs, include_dirs = include_dirs, objects = objects)

def _link(ctx, name, config, objects):
    if not objects:
        fail("nothing to link: give srcs, or deps that have them")
    elf = ctx.actions.declare_file(name + ".elf")
    arguments = ctx.actions.args().add("--gc-sections").add_all(objects)
    _run_toolchain(ctx, "ld", config, arguments, objects, elf)
    return OtbnBinaryInfo(name = name, elf = elf, config = config)

def _otbn_library_impl(ctx):
    own, library = _assemble(ctx, ctx.label.name, ctx.attr.config, ctx.attr.args + ctx.attr.copts)
    return [DefaultInfo(files = depset(own)), library]

otbn_library = rule(
    implementation = _otbn_library_impl,
    doc = "Assembles `srcs` into `<name>.o`. Dependents get its `deps` and `hdrs` too.",
    attrs = _BUILD_ATTRS,
)

def _otbn_binary_impl(ctx):
    _, library = _assemble(ctx, ctx.label.name, ctx.attr.config, ctx.attr.args + ctx.attr.copts)
    binary = _link(ctx, ctx.label.name, ctx.attr.config, library.objects)
    return [
        DefaultInfo(files = depset([binary.elf]), runfiles = ctx.runfiles([binary.elf])),
        OutputGroupInfo(otbn_objs = library.objects, elf = [binary.elf]),
        binary,
    ]

otbn_binary = rule(
    implementation = _otbn_binary_impl,
    doc = "Links its own object, then `deps`, into `<name>.elf`.",
    attrs = _BUILD_ATTRS,
    provides = [OtbnBinaryInfo],
)

def _test_programs_impl(ctx):
    binaries = [dep[OtbnBinaryInfo] for dep in ctx.attr.deps if OtbnBinaryInfo in dep]
    if ctx.files.srcs or not binaries:
        config = ctx.attr.config or _DEFAULT_CONFIG
        _, library = _assemble(ctx, ctx.attr.test_name, config, ctx.attr.copts)
        binaries.append(_link(ctx, ctx.attr.test_name, config, library.objects))
    manifest = ctx.actions.declare_file(ctx.label.name + ".json")
    ctx.actions.write(manifest, json.encode([
        {
            "config": ctx.attr.config or binary.config,
            "name": binary.name,
            "path": binary.elf.short_path,
        }
        for binary in binaries
    ]))
    files = [manifest] + [binary.elf for binary in binaries]
    return DefaultInfo(files = depset([manifest]), runfiles = ctx.runfiles(files))

_test_programs = rule(
    implementation = _test_programs_impl,
    doc = "The programs of one test, and a manifest that lists them.",
    attrs = _SOURCE_ATTRS | {
        "config": attr.string(),
        "deps": attr.label_list(providers = [[_LibraryInfo], [OtbnBinaryInfo]]),
        "test_name": attr.string(mandatory = True),
    },
)

def _with_programs(name, attrs):
    """Declares a test's programs; returns the attributes that are left for the test itself."""
    programs = name + ".programs"
    _test_programs(
        name = programs,
        test_name = name,
        testonly = True,
        tags = ["manual"],
        visibility = ["//visibility:private"],
        **{key: value for key, value in attrs.items() if key in _SOURCE_ATTRS}
    )
    return {key: value for key, value in attrs.items() if key not in _SOURCE_ATTRS} | {
        "data": attrs.get("data", []) + [":" + programs],
        "env": attrs.get("env", {}) | {"OTBN_PROGRAMS": "$(rootpath :{})".format(programs)},
    }

def otbn_sim_py_test(name, sim_test_wrapper, py_deps = [], args = [], **kwargs):
    """A pytest file that runs OTBN programs through its `otbn` fixture.

    Args:
      name: The test's name, and that of the program linked from `srcs`.
      sim_test_wrapper: The pytest file.
      py_deps: The Python libraries that it imports.
      args: More arguments for pytest.
      **kwargs: `srcs`, `hdrs`, `includes`, `copts`, `config` and `deps` as for otbn_binary, where
        `deps` may also hold binaries; the rest as for py_test.
    """
    pytest_test(
        name = name,
        srcs = [sim_test_wrapper],
        args = ["-p", "rules.otbn_testing.fixture"] + args,
        deps = [Label("//rules/otbn_testing:fixture")] + py_deps,
        **_with_programs(name, kwargs)
    )

def otbn_sim_test(name, binary = None, exp = None, dexp = None, testcase = None, **kwargs):
    """Runs one program, and compares its registers and DMEM with expected values.

    Args:
      name: The test's name.
      binary: An otbn_binary to run, in place of `srcs` and `deps`.
      exp: A file of expected registers.
      dexp: A file of expected DMEM contents.
      testcase: An Hjson file of inputs and expected outputs, in place of `exp` and `dexp`.
      **kwargs: `srcs`, `hdrs`, `includes`, `copts`, `config` and `deps` as for otbn_binary; the
        rest as for py_test.
    """
    if testcase and (exp or dexp):
        fail("{}: testcase excludes exp and dexp".format(name))
    if binary:
        if kwargs.get("srcs") or kwargs.get("deps"):
            fail("{}: binary excludes srcs and deps".format(name))
        kwargs["deps"] = [binary]
    files = {"dexp": dexp, "exp": exp, "testcase": testcase}
    files = {option: file for option, file in files.items() if file}
    options = ["--{}=$(rootpath {})".format(option, file) for option, file in files.items()]
    kwargs["args"] = options + kwargs.get("args", [])
    kwargs["data"] = files.values() + kwargs.get("data", [])
    kwargs.setdefault("size", "small")
    py_test(
        name = name,
        srcs = [_SIM_TEST_MAIN],
        main = _SIM_TEST_MAIN,
        deps = [Label("//rules/otbn_testing:programs")],
        **_with_programs(name, kwargs)
    )

def otbn_consttime_test(name, secrets = [], testcases = [], subroutine = None, initial_constants = [], **kwargs):
    """Runs one program on each test case, and fails if its timing or addresses depend on a secret.

    Args:
      name: The test's name.
      secrets: DMEM symbols, registers or "dmem". By default, all but the `initial_constants`.
      testcases: Hjson files of inputs and expected outputs, or generated directories of them.
      subroutine: A label to start at; the run ends when it returns.
      initial_constants: Inputs for every run, such as "x3:5".
      **kwargs: `srcs`, `hdrs`, `includes`, `copts`, `config` and `deps` as for otbn_binary, or one
        binary in `deps`; the rest as for py_test.
    """
    options = ["--secret=" + secret for secret in secrets]
    options += ["--set=" + constant for constant in initial_constants]
    options += ["--subroutine=" + subroutine] if subroutine else []
    paths = ["$(rootpaths {})".format(testcase) for testcase in testcases]
    kwargs["args"] = options + paths + kwargs.get("args", [])
    kwargs["data"] = testcases + kwargs.get("data", [])
    kwargs.setdefault("size", "small")
    py_test(
        name = name,
        srcs = [_CONSTTIME_TEST_MAIN],
        main = _CONSTTIME_TEST_MAIN,
        deps = [Label("//rules/otbn_testing:programs")],
        **_with_programs(name, kwargs)
    )
