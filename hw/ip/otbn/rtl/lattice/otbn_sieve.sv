// bn.keep: appends the candidates that are below q to a partly filled word.
//
// It moves slots of 16 bits, two for a wide element. Only 12 bits of a slot need to travel.

module otbn_sieve
  import otbn_lattice_pkg::*;
(
  input  logic         enable_i,
  input  logic         narrow_i,
  input  logic [4:0]   offset_i,  // The bytes of partial_i that are filled, in whole elements.
  input  logic [255:0] partial_i,
  input  logic [255:0] candidates_i,
  output logic [255:0] word_o,
  output logic [255:0] partial_o,
  output logic [5:0]   bytes_o
);

  logic [255:0] partial, candidates;

  prim_blanker #(.Width(256)) u_partial (.in_i(partial_i), .en_i(enable_i), .out_o(partial));
  prim_blanker #(.Width(256)) u_new (.in_i(candidates_i), .en_i(enable_i), .out_o(candidates));

  logic [15:0][KemBits-1:0] slots, moved_slots;
  logic [15:0]              kept;
  logic [255:0]             moved;

  for (genvar i = 0; i < 8; i++) begin : gen_lanes
    logic [31:0] lane;
    logic [3:0]  rider;  // Bits 12 to 15 of a wide element, which ride in its upper slot.

    assign lane = candidates[32*i+:32];
    assign kept[2*i+:2] = !enable_i ? '0 :
                          narrow_i  ? {lane[31:16] < 16'(KemQ), lane[15:0] < 16'(KemQ)} :
                                      {2{lane < DsaQ}};
    assign slots[2*i+:2] = {narrow_i ? lane[27:24] : lane[15:12], lane[23:16], lane[11:0]};

    assign rider = moved_slots[2*i+1][11:8];
    assign moved[32*i+:32] = {4'b0, narrow_i ? rider : 4'b0, moved_slots[2*i+1][7:0],
                              narrow_i ? 4'b0 : rider, moved_slots[2*i]};
  end

  logic [3:0] start, stop;
  logic [4:0] count;
  logic       full, unused_offset;

  assign {start, unused_offset} = offset_i & {5{enable_i}};

  otbn_compactor #(.Width(KemBits)) u_compactor (
    .slots_i (slots),
    .chosen_i(kept),
    .start_i (start),
    .slots_o (moved_slots),
    .count_o (count)
  );

  assign {full, stop} = 5'(start) + count;
  assign bytes_o      = {count, 1'b0};

  for (genvar i = 0; i < 16; i++) begin : gen_slots
    logic is_old, below_stop;

    assign is_old     = 5'(i) < 5'(start);
    assign below_stop = 5'(i) < 5'(stop);

    function automatic logic [15:0] slot(logic from_partial, logic from_moved);
      return {16{from_partial}} & partial[16*i+:16] | {16{from_moved}} & moved[16*i+:16];
    endfunction

    assign word_o[16*i+:16]    = slot(is_old, !is_old && (full || below_stop));
    assign partial_o[16*i+:16] = slot(is_old && !full, below_stop && (full || !is_old));
  end

endmodule
