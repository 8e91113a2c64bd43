"""Builds and tests OTBN programs. docs/programs.md describes each rule."""

load("@rules_python//python:defs.bzl", "py_test")
load("//rules:otbn_config.bzl", "OtbnConfigInfo")
load("//rules:pytest.bzl", "pytest_test")
load("//rules:rv32.bzl", "EMBED_ATTRS", "embed")

_HELPER = {"tags": ["manual"], "testonly": True, "visibility": ["//visibility:private"]}
_WORKER = {"requires-worker-protocol": "json", "supports-workers": "1", "worker-key-mnemonic": "Otbn"}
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
        "embedded": "an Ibex object that holds it; None for a test's own program",
        "name": "what tests call it",
    },
)

_SOURCE_ATTRS = {
    "config": attr.string(doc = "The machine to build for; by default, --//rules:otbn_config."),
    "copts": attr.string_list(doc = "Options for the assembler."),
    "deps": attr.label_list(providers = [_LibraryInfo]),
    "hdrs": attr.label_list(allow_files = True, doc = "Files for `.include`."),
    "includes": attr.string_list(doc = "Include directories, relative to the package."),
    "srcs": attr.label_list(allow_files = True, doc = "Assembled together into one object."),
    "_default_config": attr.label(default = Label("//rules:otbn_config")),
    "_toolchain": attr.label(
        default = Label("//hw/ip/otbn/util:toolchain"),
        executable = True,
        cfg = "exec",
    ),
}

# Bazel gives a test an `args` of its own, so only libraries and binaries have this one.
_BUILD_ATTRS = _SOURCE_ATTRS | {"args": attr.string_list(doc = "Upstream's name for `copts`.")}

def _join(*parts):
    return "/".join([part for part in parts if part]) or "."

def _config(ctx):
    return ctx.attr.config or ctx.attr._default_config[OtbnConfigInfo].name

def _include_dirs(ctx):
    """The workspace root and the `includes`, among both sources and generated files."""
    relative = [""] + [_join(ctx.label.package, path) for path in ctx.attr.includes]
    roots = ["", ctx.bin_dir.path]
    return [_join(root, ctx.label.workspace_root, path) for path in relative for root in roots]

def _arguments(ctx, command, output):
    """The start of a command line, in the file that a worker needs."""
    arguments = ctx.actions.args().use_param_file("@%s", use_always = True)
    arguments.set_param_file_format("multiline")
    return arguments.add_all([command, "--config", _config(ctx), "-o", output])

def _run_toolchain(ctx, mnemonic, arguments, inputs, output):
    ctx.actions.run(
        executable = ctx.executable._toolchain,
        arguments = [arguments],
        execution_requirements = _WORKER,
        inputs = inputs,
        outputs = [output],
        mnemonic = mnemonic,
        progress_message = "Building %{output}",
        use_default_shell_env = True,  # For RV32_TOOL_AS and its siblings.
    )

def _assemble(ctx, name, options):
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
        arguments = _arguments(ctx, "as", own[0])
        arguments.add_all(include_dirs, before_each = "-I")
        arguments.add_all(options)
        arguments.add_all(ctx.files.srcs)
        inputs = depset(ctx.files.srcs, transitive = [hdrs])
        _run_toolchain(ctx, "OtbnAs", arguments, inputs, own[0])
    objects = depset(own, transitive = [dep.objects for dep in deps], order = "preorder")
    return own, _LibraryInfo(hdrs = hdrs, include_dirs = include_dirs, objects = objects)

def _link(ctx, name, objects):
    if not objects:
        fail("nothing to link: give srcs, or deps that have them")
    elf = ctx.actions.declare_file(name + ".elf")
    arguments = _arguments(ctx, "ld", elf).add("--gc-sections").add_all(objects)
    _run_toolchain(ctx, "OtbnLd", arguments, objects, elf)
    return elf

def _otbn_library_impl(ctx):
    own, library = _assemble(ctx, ctx.label.name, ctx.attr.args + ctx.attr.copts)
    return [DefaultInfo(files = depset(own)), library]

otbn_library = rule(
    implementation = _otbn_library_impl,
    doc = "Assembles `srcs` into `<name>.o`. Dependents get its `deps` and `hdrs` too.",
    attrs = _BUILD_ATTRS,
)

def _otbn_binary_impl(ctx):
    _, library = _assemble(ctx, ctx.label.name, ctx.attr.args + ctx.attr.copts)
    elf = _link(ctx, ctx.label.name, library.objects)
    embedded, archive = embed(ctx, elf)
    return [
        DefaultInfo(files = depset([elf]), runfiles = ctx.runfiles([elf])),
        OutputGroupInfo(otbn_objs = library.objects, elf = [elf], rv32embed = [embedded], archive = [archive]),
        OtbnBinaryInfo(name = ctx.label.name, elf = elf, config = _config(ctx), embedded = embedded),
        _cc_info(ctx, archive),
    ]

# buildifier: disable=native-cc-common
# buildifier: disable=native-cc-info
def _cc_info(ctx, archive):
    """What a `cc_*` rule with a toolchain for Ibex links."""
    library = cc_common.create_library_to_link(actions = ctx.actions, static_library = archive)
    linked = cc_common.create_linker_input(owner = ctx.label, libraries = depset([library]))
    return CcInfo(linking_context = cc_common.create_linking_context(linker_inputs = depset([linked])))

otbn_binary = rule(
    implementation = _otbn_binary_impl,
    doc = "Links its own object, then `deps`, into `<name>.elf`.",
    attrs = _BUILD_ATTRS | EMBED_ATTRS,
    provides = [OtbnBinaryInfo],
)

def _test_programs_impl(ctx):
    binaries = [dep[OtbnBinaryInfo] for dep in ctx.attr.deps if OtbnBinaryInfo in dep]
    if ctx.files.srcs or not binaries:
        name = ctx.attr.test_name
        _, library = _assemble(ctx, name, ctx.attr.copts)
        elf = _link(ctx, name, library.objects)
        binaries.append(OtbnBinaryInfo(name = name, elf = elf, config = _config(ctx), embedded = None))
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
        **(_HELPER | {key: value for key, value in attrs.items() if key in _SOURCE_ATTRS})
    )
    return {key: value for key, value in attrs.items() if key not in _SOURCE_ATTRS} | {
        "data": attrs.get("data", []) + [":" + programs],
        "env": attrs.get("env", {}) | {"OTBN_PROGRAMS": "$(rootpath :{})".format(programs)},
    }

def _script_test(name, main, options, files, attrs):
    """A test that runs one of our own scripts, with the `files` that its `options` name."""
    attrs = {"size": "small"} | attrs | {
        "args": options + attrs.get("args", []),
        "data": files + attrs.get("data", []),
    }
    py_test(
        name = name,
        srcs = [main],
        main = main,
        deps = [Label("//rules/otbn_testing:programs")],
        **_with_programs(name, attrs)
    )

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
    _script_test(name, _SIM_TEST_MAIN, options, files.values(), kwargs)

def otbn_consttime_test(name, secrets = [], testcases = [], subroutine = None, initial_constants = [], ignore = [], **kwargs):
    """Runs one program on each test case, and fails if its timing or addresses depend on a secret.

    Args:
      name: The test's name.
      secrets: DMEM symbols, registers or "dmem". By default, all but the `initial_constants`.
      testcases: Hjson files of inputs and expected outputs, or generated directories of them.
      subroutine: A label to start at; the run ends when it returns.
      initial_constants: Inputs for every run, such as "x3:5".
      ignore: Labels of routines whose own leaks do not count.
      **kwargs: `srcs`, `hdrs`, `includes`, `copts`, `config` and `deps` as for otbn_binary, or one
        binary in `deps`; the rest as for py_test.
    """
    options = ["--secret=" + secret for secret in secrets]
    options += ["--set=" + constant for constant in initial_constants]
    options += ["--ignore=" + label for label in ignore]
    options += ["--subroutine=" + subroutine] if subroutine else []
    paths = ["$(rootpaths {})".format(testcase) for testcase in testcases]
    _script_test(name, _CONSTTIME_TEST_MAIN, options + paths, testcases, kwargs)

def otbn_sim_test_suite(name, tests, **kwargs):
    """An otbn_sim_test `<name>case_<stem>` for each Hjson file, and a manual suite of them.

    Args:
      name: The suite's name.
      tests: The test cases.
      **kwargs: As for otbn_sim_test.
    """
    names = []
    for file in tests:
        stem = file.replace(":", "/").rpartition("/")[2].rsplit(".", 1)[0]
        names.append("{}case_{}".format(name, stem))
        otbn_sim_test(name = names[-1], testcase = file, **kwargs)
    _manual_suite(name, names, kwargs)

def otbn_autogen_sim_test(name, testgen, seed = 0, type = "expectation", **kwargs):
    """An otbn_sim_test whose inputs and expected outputs a program writes.

    Args:
      name: The test's name.
      testgen: The program. It gets `-s SEED` and the files to write.
      seed: For the program.
      type: "expectation" for a source file of data and a .exp file, or "testcase" for Hjson.
      **kwargs: As for otbn_sim_test.
    """
    generator = name + ".testgen"
    if type == "expectation":
        outs = [generator + ".s", generator + ".exp"]
        kwargs |= {"exp": outs[1], "srcs": kwargs.get("srcs", []) + outs[:1]}
    elif type == "testcase":
        outs = [generator + ".hjson"]
        kwargs["testcase"] = outs[0]
    else:
        fail("{}: type is \"expectation\" or \"testcase\", not {}".format(name, repr(type)))
    native.genrule(
        name = generator,
        outs = outs,
        cmd = "$(execpath {}) -s {} $(OUTS)".format(testgen, seed),
        tools = [testgen],
        **_HELPER
    )
    otbn_sim_test(name = name, **kwargs)

def otbn_sim_testgen(name, testgen, number, **kwargs):
    """An otbn_autogen_sim_test `<name><seed>` for each seed from 0, and a manual suite of them.

    Args:
      name: The suite's name.
      testgen: As for otbn_autogen_sim_test.
      number: How many tests.
      **kwargs: As for otbn_autogen_sim_test.
    """
    names = [name + str(seed) for seed in range(number)]
    for seed, test in enumerate(names):
        otbn_autogen_sim_test(name = test, testgen = testgen, seed = seed, **kwargs)
    _manual_suite(name, names, kwargs)

def _manual_suite(name, tests, attrs):
    if not tests:  # An empty suite would stand for all the tests of its package.
        fail("{}: there are no tests".format(name))
    native.test_suite(name = name, tests = tests, tags = ["manual"], visibility = attrs.get("visibility"))

def _otbn_insn_count_range_impl(ctx):
    if len(ctx.attr.deps) != 1:
        fail("deps must be exactly one otbn_binary")
    elf = ctx.attr.deps[0][OtbnBinaryInfo].elf
    output = ctx.actions.declare_file(ctx.label.name + ".txt")
    ctx.actions.run(
        executable = ctx.executable._counter,
        arguments = [elf.path, output.path],
        inputs = [elf],
        outputs = [output],
        mnemonic = "OtbnInsnCountRange",
        use_default_shell_env = True,
    )
    return DefaultInfo(files = depset([output]))

otbn_insn_count_range = rule(
    implementation = _otbn_insn_count_range_impl,
    doc = "Writes `<name>.txt`, with bounds on the instructions that a binary executes.",
    attrs = {
        "deps": attr.label_list(providers = [OtbnBinaryInfo]),
        "_counter": attr.label(
            default = Label("//rules/otbn_testing:insn_count_range"),
            executable = True,
            cfg = "target",  # Shares the tests' build of the native engine.
        ),
    },
)

def _unsupported_campaign(name, **_kwargs):
    """Lets an upstream BUILD file load. Wildcards skip the target, and asking for it fails."""
    native.genrule(
        name = name,
        outs = [name + ".unsupported"],
        cmd = "echo 'otbn-pqc cannot run fault or leakage campaigns of upstream.' >&2; exit 1",
        tags = ["manual"],
    )

otbn_fi_sim_test = _unsupported_campaign
otbn_tvla_sim_test = _unsupported_campaign
