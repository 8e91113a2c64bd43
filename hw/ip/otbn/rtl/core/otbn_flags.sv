// The two flag groups. M, L and Z follow from the wide result, whichever unit gave it.

module otbn_flags
  import otbn_pkg::*;
(
  input  logic         clk_i,
  input  logic         rst_ni,

  input  logic         clear_i,

  input  flags_t       update_i,  // Which flags of the group the instruction sets.
  input  logic         group_i,
  input  logic [255:0] result_i,
  input  logic         carry_i,

  input  logic [1:0]   write_groups_i,
  input  flags_t [1:0] wdata_i,

  output flags_t [1:0] flags_o,
  output logic         state_err_o
);

  flags_t       computed;
  flags_t [1:0] flags_d;

  // Only the upper half of a bn.mulqacc.so leaves L alone. It continues the lower half's Z.
  assign computed = '{
    c: carry_i,
    m: result_i[255],
    l: result_i[0],
    z: result_i == '0 && (update_i.l || flags_o[group_i].z)
  };

  for (genvar group = 0; group < 2; group++) begin : gen_groups
    flags_t update;
    assign update = group_i == 1'(group) ? update_i : '0;
    assign flags_d[group] = clear_i ? '0 : write_groups_i[group] ? wdata_i[group] :
                            (computed & update) | (flags_o[group] & ~update);
  end

  checked_flop #(.Width($bits(flags_o))) u_flags (
    .clk_i,
    .rst_ni,
    .d_i  (flags_d),
    .q_o  (flags_o),
    .err_o(state_err_o)
  );

endmodule
