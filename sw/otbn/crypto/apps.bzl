"""Builds the apps of a scheme: one for each operation of each parameter set."""

load("//rules:otbn.bzl", "otbn_binary", "otbn_library")

def otbn_kernels(name, srcs, tables, hdrs, deps, config, **kwargs):
    """A kernel set, which provides "kernels.inc". Each source file is an object of its own.

    Args:
      name: The library's name.
      srcs: The kernels.
      tables: A py_binary that prints their tables as assembly.
      hdrs: The files that they include.
      deps: The libraries that they need, a hash layer among them.
      config: The machine.
      **kwargs: As for any rule.
    """
    native.genrule(
        name = name + "_tables",
        outs = [name + "/tables.s"],
        cmd = "$(execpath {}) > $@".format(tables),
        tools = [tables],
    )
    otbn_library(name = name + "_headers", hdrs = hdrs, includes = ["."], deps = deps, **kwargs)
    objects = {name + "_" + src.rpartition("/")[2]: src for src in srcs + [name + "/tables.s"]}
    for library, src in objects.items():
        otbn_library(name = library, srcs = [src], deps = [name + "_headers"], config = config, **kwargs)
    otbn_library(name = name, deps = objects.keys(), **kwargs)

def otbn_apps(name, parameter_sets, operations, deps, config):
    """A filegroup of the ELF files `<config>/<parameter set>_<operation>.elf`.

    Args:
      name: The filegroup's name.
      parameter_sets: The assembler's options for each parameter set, by its name.
      operations: The source files of each operation, by its name.
      deps: The libraries that they need, a kernel set among them.
      config: The machine.
    """
    apps = []
    for parameter_set, options in parameter_sets.items():
        prefix = "{}/{}_".format(config, parameter_set)
        for src in {src: None for srcs in operations.values() for src in srcs}:
            otbn_library(name = prefix + src, srcs = [src], args = options, deps = deps, config = config)
        for operation, srcs in operations.items():
            apps.append(prefix + operation)
            otbn_binary(name = apps[-1], deps = [prefix + src for src in srcs], config = config)
    native.filegroup(name = name, srcs = apps)
