"""SystemVerilog libraries, and what Verilator and other tools make of them.

    sv_library(name = "rtl", srcs = ["uart_pkg.sv", "uart.sv"], deps = ["//hw/ip/tlul"])

    # A cc_library that offers "Vuart.h".
    verilator_library(name = "model", top = "uart", parameters = {"Depth": "4"}, deps = [":rtl"])

    verilator_lint_test(name = "lint_test", top = "uart", deps = [":rtl"])

    # For Yosys: read_slang -F bazel-bin/<package>/sources/files.f --top uart
    sv_bundle(name = "sources", deps = [":rtl"])
"""

load("@rules_cc//cc:defs.bzl", "cc_library")

SvInfo = provider(
    doc = "The files of a library and of all its dependencies, as depsets.",
    fields = {
        "srcs": "Sources, in compile order.",
        "hdrs": "Files that a tool finds by name: includes, and modules that it reads on demand.",
        "waivers": "Verilator configuration files.",
    },
)

def _collect(deps, srcs = [], hdrs = [], waivers = []):
    infos = [dep[SvInfo] for dep in deps]
    return SvInfo(
        srcs = depset(srcs, transitive = [info.srcs for info in infos], order = "postorder"),
        hdrs = depset(hdrs, transitive = [info.hdrs for info in infos]),
        waivers = depset(waivers, transitive = [info.waivers for info in infos]),
    )

def _sv_library_impl(ctx):
    info = _collect(ctx.attr.deps, ctx.files.srcs, ctx.files.hdrs, ctx.files.waivers)
    return [info, DefaultInfo(files = depset(ctx.files.srcs + ctx.files.hdrs))]

sv_library = rule(
    implementation = _sv_library_impl,
    doc = "SystemVerilog sources, which are compiled after those of `deps`.",
    attrs = {
        "srcs": attr.label_list(
            allow_files = [".sv"],
            doc = "In compile order. `# do not sort` keeps buildifier from changing it.",
        ),
        "hdrs": attr.label_list(
            allow_files = [".sv", ".svh"],
            doc = "Include files, and modules to be read only if something instantiates them.",
        ),
        "waivers": attr.label_list(allow_files = [".vlt"], doc = "Each with its reason."),
        "deps": attr.label_list(providers = [SvInfo]),
    },
)

def _sv_bundle_impl(ctx):
    info = _collect(ctx.attr.deps)
    links = []
    for file in info.srcs.to_list() + info.hdrs.to_list():
        links.append(ctx.actions.declare_file(ctx.label.name + "/" + file.basename))
        ctx.actions.symlink(output = links[-1], target_file = file)
    listing = ctx.actions.declare_file(ctx.label.name + "/files.f")
    lines = ["+incdir+.", "+libext+.sv", "-y ."] + [src.basename for src in info.srcs.to_list()]
    ctx.actions.write(listing, "\n".join(lines) + "\n")
    files = [listing] + links
    return [DefaultInfo(files = depset(files), runfiles = ctx.runfiles(files))]

sv_bundle = rule(
    implementation = _sv_bundle_impl,
    doc = "One flat directory of all the sources, with a command file `files.f` for a tool's -F.",
    attrs = {"deps": attr.label_list(providers = [SvInfo])},
)

_DESIGN_ATTRS = {
    "top": attr.string(mandatory = True, doc = "The top module."),
    "parameters": attr.string_dict(doc = "Values for the top's parameters."),
    "flags": attr.string_list(doc = "More arguments for Verilator."),
    "vlt": attr.label_list(allow_files = [".vlt"], doc = "Verilator configuration files."),
    "deps": attr.label_list(providers = [SvInfo]),
    "_verilator": attr.label(
        default = "@env//:verilator/verilator_bin",
        allow_single_file = True,
    ),
}

def _design(ctx, path):
    """Verilator's command line and input files. `path` gives the place of a file."""
    info = _collect(ctx.attr.deps)
    listed = info.waivers.to_list() + ctx.files.vlt + info.srcs.to_list()
    command = [path(ctx.file._verilator), "--quiet", "--top-module", ctx.attr.top]
    for directory in {path(file).rpartition("/")[0]: None for file in info.hdrs.to_list()}:
        command += ["-y", directory]
    command += ["-G{}={}".format(*item) for item in ctx.attr.parameters.items()]
    command += ctx.attr.flags + [path(file) for file in listed]
    return command, depset(listed + [ctx.file._verilator], transitive = [info.hdrs])

# Verilator writes many files whose names we cannot predict. Including them in a fixed few also
# saves parsing its headers for each.
_VERILATE = """
directory=$1 slow=$2 even=$3 odd=$4
shift 4
"$@" --cc --Mdir "$directory" || exit
rm -f "$directory"/*.{d,dat,mk}
touch "$slow" "$even" "$odd"
for file in $(ls -S "$directory" | grep '[.]cpp$'); do
  case $file in
    *__Slow.cpp) unit=$slow ;;
    *) unit=$even even=$odd odd=$unit ;;
  esac
  echo "#include \\"$file\\"" >> "$unit"
done
"""

def _verilate_impl(ctx):
    directory = ctx.actions.declare_directory(ctx.label.name + ".h")
    units = [ctx.outputs.slow] + ctx.outputs.fast
    command, inputs = _design(ctx, lambda file: file.path)
    ctx.actions.run_shell(
        command = _VERILATE,
        arguments = [file.path for file in [directory] + units] + command,
        inputs = inputs,
        outputs = [directory] + units,
        use_default_shell_env = True,
        mnemonic = "Verilate",
        progress_message = "Verilating %{label}",
    )

    # Bazel 7 has both built in, and the stand-in for rules_cc does not offer them.
    # buildifier: disable=native-cc-common
    # buildifier: disable=native-cc-info
    return [CcInfo(compilation_context = cc_common.create_compilation_context(
        headers = depset([directory]),
        system_includes = depset([directory.path]),
    ))]

_verilate = rule(
    implementation = _verilate_impl,
    attrs = _DESIGN_ATTRS | {"slow": attr.output(), "fast": attr.output_list()},
)

def verilator_library(
        name,
        top,
        deps,
        parameters = {},
        flags = [],
        vlt = [],
        prefix = None,
        trace = False,
        coverage = False,
        copts = ["-O1"],
        **kwargs):
    """A position-independent cc_library with the Verilated model of a module.

    Args:
      name: The library's name.
      top: The top module.
      deps: The sv_library targets that hold it.
      parameters: Values for its parameters, as strings.
      flags: More arguments for Verilator.
      vlt: Verilator configuration files, such as a list of public signals.
      prefix: The name of the class and its header; V<top> by default. Models in one program need
        different ones.
      trace: Whether the model can write VCD waves.
      coverage: Whether it counts line coverage.
      copts: Compiler options for the code that runs in every cycle.
      **kwargs: Common attributes, such as tags and visibility.
    """
    flags = ["--prefix", prefix or "V" + top, "-O3", "-Wno-fatal", "-Wno-lint"] + flags
    runtime = ["@env//:verilated"]
    if trace:
        flags = flags + ["--trace-vcd", "--trace-structs"]
        runtime.append("@env//:verilated_vcd")
    if coverage:
        flags = flags + ["--coverage-line"]
        runtime.append("@env//:verilated_coverage")
    slow = name + "_slow.cc"
    fast = [name + "_even.cc", name + "_odd.cc"]
    internal = kwargs | {"visibility": ["//visibility:private"]}
    _verilate(
        name = name + "_verilated",
        top = top,
        deps = deps,
        parameters = parameters,
        flags = flags,
        vlt = vlt,
        slow = slow,
        fast = fast,
        **internal
    )
    common = {
        "features": ["-supports_pic"],  # One set of objects serves programs and shared libraries.
        "linkstatic": True,
        "local_defines": ["VM_COVERAGE={}".format(int(coverage))],
    }
    cc_library(
        name = name + "_start_up",
        srcs = [slow],
        copts = ["-fPIC", "-w", "-O0", "-U_FORTIFY_SOURCE"],
        deps = [name + "_verilated"] + runtime,
        alwayslink = True,  # The two libraries call each other.
        **(common | internal)
    )
    cc_library(
        name = name,
        srcs = fast,
        copts = ["-fPIC", "-w", "-fno-semantic-interposition", "-fno-stack-protector"] + copts,
        deps = [name + "_start_up"],
        alwayslink = True,
        **(common | kwargs)
    )

def _lint_test_impl(ctx):
    command, inputs = _design(ctx, lambda file: "./" + file.short_path)
    words = ["'{}'".format(word.replace("'", "'\\''")) for word in command]
    script = ctx.actions.declare_file(ctx.label.name + ".sh")
    ctx.actions.write(script, "#!/bin/sh\nexec {} --lint-only -Wall\n".format(" ".join(words)))
    return [DefaultInfo(executable = script, runfiles = ctx.runfiles(transitive_files = inputs))]

_lint_test = rule(implementation = _lint_test_impl, attrs = _DESIGN_ATTRS, test = True)

def verilator_lint_test(name, tags = [], **kwargs):
    """Fails on any warning of `verilator --lint-only -Wall`. ci/lint finds these by their tag.

    Args:
      name: The test's name.
      tags: More tags.
      **kwargs: top, deps, parameters, flags and vlt, as for verilator_library.
    """
    _lint_test(name = name, size = "small", tags = tags + ["lint"], **kwargs)
