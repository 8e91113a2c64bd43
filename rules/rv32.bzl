"""Compiles for Ibex, and embeds OTBN apps in its programs."""

RV32_TARGET = ["--no-default-config", "--target=riscv32-unknown-elf", "-mabi=ilp32"]
RV32IMC = ["-march=rv32imc_zicsr"]

CLANG_ATTRS = {"_clang": attr.label(default = Label("@env//:llvm/clang"), allow_single_file = True)}

EMBED_ATTRS = CLANG_ATTRS | {
    "_ar": attr.label(default = Label("@env//:binutils/ar"), allow_single_file = True),
    "_embed": attr.label(default = Label("//hw/ip/otbn/util:embed"), executable = True, cfg = "exec"),
}

def compile_rv32(ctx, source, output, options = [], hdrs = depset()):
    ctx.actions.run(
        executable = ctx.file._clang,
        arguments = RV32_TARGET + options + ["-c", source.path, "-o", output.path],
        inputs = depset([source], transitive = [hdrs]),
        outputs = [output],
        mnemonic = "IbexCompile",
        progress_message = "Building %{output}",
    )

def embed(ctx, elf):
    """Declares the actions that embed an app. They run only if something needs their outputs.

    Args:
      ctx: Of a rule with EMBED_ATTRS. The last part of its name is the app's.
      elf: The app.

    Returns:
      An Ibex object that holds the app, and an archive that holds the object.
    """
    stem = ctx.label.name + ".rv32embed"
    source, output, archive = [ctx.actions.declare_file(stem + suffix) for suffix in (".s", ".o", ".a")]
    ctx.actions.run(
        executable = ctx.executable._embed,
        arguments = [ctx.label.name.rpartition("/")[2], elf.path, source.path],
        inputs = [elf],
        outputs = [source],
        mnemonic = "OtbnEmbed",
        use_default_shell_env = True,
    )
    compile_rv32(ctx, source, output, RV32IMC)
    ctx.actions.run(
        executable = ctx.file._ar,
        arguments = ["rcsD", archive.path, output.path],
        inputs = [output],
        outputs = [archive],
        mnemonic = "OtbnArchive",
    )
    return output, archive
