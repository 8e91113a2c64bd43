// Moves the chosen ones of sixteen slots next to each other, in order, from slot `start_i` on and
// round the end. The other slots' outputs mean nothing.
//
// One inverse butterfly network both gathers and rotates (Hilewitz and Lee, 2008). Stage s gives
// each slot bit s of its destination, by swapping slots between the halves of blocks of 2^(s+1).

module otbn_compactor #(
  parameter int Width = 1
) (
  input  logic [15:0][Width-1:0] slots_i,
  input  logic [15:0]            chosen_i,
  input  logic [3:0]             start_i,
  output logic [15:0][Width-1:0] slots_o,
  output logic [4:0]             count_o
);

  // For each block, how many it has chosen and where the first of those goes. Block 1 is the whole,
  // block n has the halves 2n and 2n + 1, and so block 16 + i is slot i.
  logic [4:0] count[1:31];
  logic [3:0] start[1:31];

  always_comb begin
    for (int i = 0; i < 16; i++) count[16+i] = 5'(chosen_i[i]);
    for (int n = 15; n > 0; n--) count[n] = count[2*n] + count[2*n+1];

    start[1] = start_i;
    for (int n = 1; n < 16; n++) begin
      start[2*n]   = start[n];
      start[2*n+1] = start[n] + count[2*n][3:0];
    end
  end

  assign count_o = count[1];

  // The upper half's destinations count up from its start, and the lower half's lead up to it. So
  // the two slots of a pair never want the same half.
  always_comb begin
    slots_o = slots_i;
    for (int s = 0; s < 4; s++) begin
      for (int pair = 0; pair < 8; pair++) begin
        automatic int         half   = 1 << s;
        automatic int         lower  = pair / half * 2 * half + pair % half;
        automatic logic [3:0] middle = start[(16+lower+half)/half];
        automatic logic       wraps  = 4'(pair % half) < (middle & 4'(half - 1));

        if (middle[s] == wraps) begin
          {slots_o[lower], slots_o[lower+half]} = {slots_o[lower+half], slots_o[lower]};
        end
      end
    end
  end

endmodule
