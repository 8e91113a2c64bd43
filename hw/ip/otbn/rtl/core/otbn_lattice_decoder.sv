// Adds the lattice instructions to what otbn_decoder makes of the others.

module otbn_lattice_decoder
  import otbn_isa_pkg::*;
  import otbn_pkg::*;
(
  input  logic [31:0] insn_i,
  input  mnemonic_e   mnemonic_i,
  input  ctrl_t       ctrl_i,
  input  operands_t   operands_i,
  output ctrl_t       ctrl_o,
  output operands_t   operands_o
);

  always_comb begin
    operands_o = operands_i;
    operands_o.z = bn_bfly_wz(insn_i);
    operands_o.width = bn_packv_width(insn_i);

    if (mnemonic_i == InsnBnLd) operands_o.immediate = 32'(bn_ld_imm(insn_i));
    if (mnemonic_i == InsnBnSd) operands_o.immediate = 32'(bn_sd_imm(insn_i));
    if (mnemonic_i == InsnBnCbd) operands_o.width = bn_cbd_eta(insn_i) ? 5'd6 : 5'd4;
    if (mnemonic_i inside {InsnBnPackv, InsnBnUnpackv, InsnBnCbd}) begin
      operands_o.funnel_shift = bn_packv_shift(insn_i);
    end
  end

  ctrl_t ctrl;
  logic  is_lattice;

  always_comb begin
    ctrl = '0;
    is_lattice = 1'b1;

    unique case (mnemonic_i)
      InsnBnLd: {ctrl.direct, ctrl.load} = '1;
      InsnBnSd: {ctrl.direct, ctrl.store, ctrl.read_wa} = '1;
      InsnBnKeep: begin
        {ctrl.direct, ctrl.store, ctrl.lattice.sieve} = '1;
        {ctrl.read_wa, ctrl.read_wb, ctrl.write_halves} = '1;
        ctrl.lattice.narrow = bn_keep_type(insn_i);
        ctrl.wide_source = WideLattice;
      end

      InsnBnMulvq, InsnBnMulvqLo, InsnBnMacvq, InsnBnBfly, InsnBnZip, InsnBnUnzip: begin
        {ctrl.read_wa, ctrl.read_wb, ctrl.write_halves, ctrl.lattice.butterflies} = '1;
        ctrl.lattice.narrow = bn_bfly_type(insn_i);
        ctrl.lattice.multiply = !(mnemonic_i inside {InsnBnZip, InsnBnUnzip});
        ctrl.lattice.by_wa = mnemonic_i inside {InsnBnMulvq, InsnBnMulvqLo};
        ctrl.lattice.by_wz = mnemonic_i inside {InsnBnMacvq, InsnBnBfly};
        ctrl.lattice.low = mnemonic_i == InsnBnMulvqLo;
        ctrl.write_pair = mnemonic_i inside {InsnBnBfly, InsnBnZip, InsnBnUnzip};
        ctrl.lattice.order = bn_bfly_order(insn_i);  // The others have fixed bits to match.
        ctrl.wide_source = WideLattice;
      end

      InsnBnPackv: begin
        {ctrl.read_wa, ctrl.read_wb, ctrl.write_halves, ctrl.alu.b_to_lower} = '1;
        ctrl.alu.op = AluShift;
        ctrl.alu.lanes = bn_packv_type(insn_i) ? Lanes16 : Lanes32;
        ctrl.alu.to_packer = 1'b1;
        ctrl.wide_source = WideAlu;
      end
      InsnBnUnpackv, InsnBnCbd: begin
        {ctrl.read_wa, ctrl.read_wb, ctrl.write_halves, ctrl.alu.b_to_lower} = '1;
        ctrl.alu.binomial = mnemonic_i == InsnBnCbd;
        ctrl.alu.lanes = ctrl.alu.binomial || bn_unpackv_type(insn_i) ? Lanes16 : Lanes32;
        {ctrl.alu.a_to_upper, ctrl.alu.to_unpacker} = '1;
        ctrl.wide_source = WideAlu;
      end

      default: is_lattice = 1'b0;
    endcase

    ctrl.read_xa = ctrl.direct;
    if (ctrl.direct && bn_ld_inc_a(insn_i)) ctrl.gpr_source = GprStepA;
  end

  always_comb begin
    ctrl_o = is_lattice && !operands_clash(mnemonic_i, insn_i) ? ctrl : ctrl_i;
    // Every load, even lw, first writes the data of a pending bn.ld to its register.
    if (ctrl_o.load) ctrl_o.wide_source = WideLoad;
  end

endmodule
