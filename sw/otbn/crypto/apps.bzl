"""Builds the two layers of a scheme: a kernel set, and the apps on top of it.

Both are assembled once for each parameter set. `parameter_sets` maps a set's name to the
assembler's options for it.
"""

load("@rules_python//python:defs.bzl", "py_binary", "py_library")
load("//rules:otbn.bzl", "otbn_binary", "otbn_consttime_test", "otbn_library", "otbn_sim_py_test")

# The configurations that have every app. extpp runs those of ext.
APP_CONFIGS = ["base", "kmac", "ext", "max"]

_MLDSA_APPS = ["mldsa:apps", "mldsa:benchmark_apps"]
_MLKEM_APPS = ["mlkem:apps", "mlkem:benchmark_apps"]

# The calls of otbn_apps whose results the otbn command carries, for each configuration.
PACKAGED_APPS = {config: _MLDSA_APPS + _MLKEM_APPS for config in APP_CONFIGS} | {
    "nttvec": ["mlkem/nttvec:benchmark_apps"],
    "opentitan": ["mldsa/simd:benchmark_apps", "mlkem/simd:benchmark_apps"],
    "star": _MLDSA_APPS,
}

_COMMON = "//sw/otbn/crypto/common"
_COMPACT = "-DCOMPACT"
_TESTING = "//sw/otbn/crypto/testing"

def _objects(prefix, srcs, **kwargs):
    """Each file is an object of its own, so that its register names stay local."""
    for src in srcs:
        otbn_library(name = prefix + src, srcs = [src], **kwargs)
    return [prefix + src for src in srcs]

def _tables_and_headers(scheme):
    py_binary(name = "print_tables", main = "tables.py", srcs = ["tables.py"], deps = [_COMMON + ":twiddles"])
    native.genrule(name = "tables_source", outs = ["tables.s"], cmd = "$(execpath :print_tables) > $@", tools = [":print_tables"])
    otbn_library(name = "tables", srcs = ["tables.s"], config = "base")
    otbn_library(name = "headers", hdrs = native.glob(["**/*.inc"]), includes = ["."], deps = [scheme, _COMMON])

def otbn_kernels(name, parameter_sets, scheme, hash_layers, compact = False, sweeps = [], test_drivers = [], test_deps = []):
    """The libraries `<name>_<config>_<parameter set>`, which provide "kernels.inc", and their tests.

    The package holds the kernels, tables.py to print their tables, and a directory tests/. There,
    under_test.s lists routines, which each pytest file calls through the harness. If IMEM cannot
    hold them all, under_test_<part>.s lists more, for the programs `<parameter set>_<part>`.

    Args:
      name: The kernel set's name.
      parameter_sets: See above.
      scheme: The library with the scheme's headers.
      hash_layers: For each configuration, the library that provides "hash.inc".
        The tests run over a fake one, on the first configuration; those in tests/<config>/ on that.
      compact: Whether to build `<name>_compact_<config>_<parameter set>` too, with COMPACT defined.
      sweeps: Each x here names a test `x_test` that takes a sample; the manual `x_in_full` takes all.
      test_drivers: Source files with more routines for the tests to call.
      test_deps: Python libraries for the tests.
    """
    _tables_and_headers(scheme)

    for config, layer in hash_layers.items():
        otbn_library(name = "memory_" + config, srcs = [_COMMON + ":memory.s"], deps = [_COMMON], config = config)
        _libraries("{}_{}".format(name, config), parameter_sets, config, layer)
        if compact:
            _libraries("{}_compact_{}".format(name, config), parameter_sets, config, layer, [_COMPACT])

    py_library(
        name = "test_support",
        srcs = native.glob(["tests/**/*.py"], exclude = ["tests/**/*_test.py"]),
        deps = [_TESTING + ":harness"] + test_deps,
        testonly = True,
    )
    for index, config in enumerate(hash_layers):
        _tests(config + "/" if index else "", parameter_sets, config, test_drivers, sweeps)

def otbn_transforms(name, config, parameter_set, options, scheme):
    """A kernel set with only what common/transforms.inc lists, its `benchmark_apps`, and its tests.

    The package holds the kernels, benchmark.s, tables.py and transforms_test.py.

    Args:
      name: The kernel set's name.
      config: Its configuration.
      parameter_set: The one that names the scheme's benchmark app.
      options: The assembler's options for that.
      scheme: The library with the scheme's headers.
    """
    library = "{}_{}_{}".format(name, config, parameter_set)
    kernels = native.glob(["*.s"], exclude = ["benchmark.s"])
    _tables_and_headers(scheme)
    otbn_library(
        name = library,
        deps = _objects(library + "/", kernels, args = options, deps = [":headers"], config = config) + [":tables"],
    )
    otbn_apps("benchmark_apps", {parameter_set: options}, {"kernels": ["benchmark.s"]}, {config: name})
    otbn_sim_py_test(
        name = "transforms_test",
        size = "small",
        sim_test_wrapper = "transforms_test.py",
        deps = ["{}/{}_kernels".format(config, parameter_set)],
        py_deps = [_TESTING + ":transforms"],
    )
    otbn_consttime_test(
        name = "consttime",
        srcs = [_TESTING + ":each_transform.s"],
        deps = [library],
        config = config,
        secrets = ["first", "second"],
    )

def _libraries(name, parameter_sets, config, hash_layer, more_options = [], testonly = False):
    for parameter_set, options in parameter_sets.items():
        library = "{}_{}".format(name, parameter_set)
        objects = _objects(
            library + "/",
            native.glob(["*.s"]),
            args = options + more_options,
            deps = [":headers", hash_layer],
            config = config,
            testonly = testonly,
        )
        otbn_library(name = library, deps = objects + ["memory_" + config, ":tables"], testonly = testonly)

def _tests(directory, parameter_sets, config, drivers, sweeps):
    """Those in one directory under tests/, which also starts their names."""
    tests = native.glob(["tests/{}*_test.py".format(directory)], allow_empty = True)
    if not tests:
        return
    _libraries(directory + "faked", parameter_sets, config, _TESTING + ":fake_hash", testonly = True)
    programs = []
    for parameter_set, options in parameter_sets.items():
        otbn_library(
            name = directory + "drivers_" + parameter_set,
            srcs = drivers,
            args = options,
            deps = [directory + "faked_" + parameter_set],
            config = config,
            testonly = True,
        )
        for listing in native.glob(["tests/under_test*.s"]):
            programs.append(directory + parameter_set + listing.removeprefix("tests/under_test").removesuffix(".s"))
            otbn_binary(
                name = programs[-1],
                srcs = [_TESTING + ":harness.s", listing],
                deps = [directory + "drivers_" + parameter_set],
                config = config,
                testonly = True,
            )
    for test in tests:
        name = test.removeprefix("tests/").removesuffix("_test.py")
        common = {"deps": programs, "py_deps": [":test_support"], "sim_test_wrapper": test}
        otbn_sim_py_test(name = name + "_test", **common)
        if name in sweeps:
            otbn_sim_py_test(name = name + "_in_full", env = {"SWEEP_IN_FULL": "1"}, tags = ["manual"], **common)

def otbn_apps(name, parameter_sets, operations, kernels):
    """A filegroup of the ELF files `<config>/<parameter set>_<operation>.elf`.

    `<name>_<config>` holds those of one configuration.

    Args:
      name: The filegroup's name.
      parameter_sets: See above.
      operations: The source files of each operation, by its name.
      kernels: For each configuration, the package and name of an otbn_kernels.
        With `_compact` added to that, the algorithms are COMPACT too.
    """
    for config, kernel_set in kernels.items():
        apps = []
        for parameter_set, options in parameter_sets.items():
            prefix = "{}/{}_".format(config, parameter_set)
            objects = "{}/{}".format(name, prefix)
            _objects(
                objects,
                depset([src for srcs in operations.values() for src in srcs]).to_list(),
                args = options + ([_COMPACT] if kernel_set.endswith("_compact") else []),
                deps = ["{}_{}_{}".format(kernel_set, config, parameter_set)],
                config = config,
            )
            for operation, srcs in operations.items():
                apps.append(prefix + operation)
                otbn_binary(name = apps[-1], deps = [objects + src for src in srcs], config = config)
        native.filegroup(name = "{}_{}".format(name, config), srcs = apps)
    native.filegroup(name = name, srcs = ["{}_{}".format(name, config) for config in kernels])

def app_labels(scheme, parameter_sets, operations):
    """A scheme's apps for each configuration, as the `deps` of a test. Blanks separate the operations."""
    return [
        "//sw/otbn/crypto/{}:{}/{}_{}".format(scheme, config, parameter_set, operation)
        for config in APP_CONFIGS
        for parameter_set in parameter_sets
        for operation in operations.split(" ")
    ]
