"""A block's registers, from the one file that describes them (see util/reggen/reggen.py).

    register_map(name = "uart", src = "registers.yml")

makes `:uart_reg_pkg`, an sv_library, and `:uart_regs`, a cc_library with "<package>/uart_regs.h".
"""

load("@rules_cc//cc:defs.bzl", "cc_library")
load(":verilator.bzl", "sv_library")

def register_map(name, src, **kwargs):
    """Generates a SystemVerilog package and a C header.

    Args:
      name: The block's name.
      src: Its registers, as YAML.
      **kwargs: Common attributes, such as visibility.
    """
    package = name + "_reg_pkg"
    header = name + "_regs"
    native.genrule(
        name = name + "_reggen",
        srcs = [src],
        outs = [package + ".sv", header + ".h"],
        cmd = "$(execpath //util/reggen) {} $< $(OUTS)".format(name),
        tools = ["//util/reggen"],
        **kwargs
    )
    sv_library(name = package, srcs = [package + ".sv"], **kwargs)
    cc_library(name = header, hdrs = [header + ".h"], **kwargs)
