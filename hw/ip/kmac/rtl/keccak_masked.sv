// Keccak-f[1600] on two shares, with the domain-oriented masking of Gross, Schaffenrath and Mangard
// ("Higher-order side-channel protected implementations of Keccak", 2017). kmac_sponge drives it.
//
// 800 masked AND gates serve the lower half of every lane, so a round has four phases:
//
//   0     theta, rho and pi, on each share alone
//   1, 2  chi of the lower halves, which then change places with the upper ones
//   3     iota
//
// A product of both domains gets a fresh mask and goes into a register. It joins its share only
// in the next phase, so that no glitch can carry it there unmasked.
module keccak_masked
  import keccak_pkg::*;
  import kmac_pkg::*;
(
  input  logic        clk_i,

  input  random_t     random_i,
  output logic        random_used_o,

  input  logic        clear_i,         // Two cycles of it leave a random sharing of zero.

  input  logic        permute_i,
  input  logic [4:0]  round_i,
  input  logic [1:0]  phase_i,

  input  logic        absorb_i,
  input  logic [4:0]  absorb_index_i,
  input  lane_t [1:0] absorb_lane_i,   // Masked afresh as it enters.
  input  logic        close_i,         // Also flip the block's last bit, if in another lane.
  input  strength_e   strength_i,

  output shares_t     state_o
);

  logic linear, chi, iota;
  assign linear = permute_i && phase_i == 2'd0;
  assign chi    = permute_i && phase_i inside {2'd1, 2'd2};
  assign iota   = permute_i && phase_i == 2'd3;
  assign random_used_o = clear_i || chi || absorb_i;

  for (genvar share = 0; share < 2; share++) begin : gen_share
    // Inverting one share inverts the value.
    localparam half_lane_t Invert = share == 0 ? '1 : '0;

    state_t state_q;
    half_lane_t cross_q[Lanes];  // Zero, except after a phase of chi.

    always_ff @(posedge clk_i) begin
      cross_q <= '{default: '0};
      if (clear_i) begin
        for (int i = 0; i < Lanes; i++) state_q[i] <= {random_i[i], state_q[i][63:32]};
      end else if (linear) begin
        state_q <= theta_rho_pi(state_q);
      end else if (chi) begin
        for (int i = 0; i < Lanes; i++) begin
          automatic half_lane_t factor = state_q[along_row(i, 1)][31:0] ^ Invert;
          automatic half_lane_t own = state_q[along_row(i, 2)][31:0];
          automatic half_lane_t other = gen_share[1-share].state_q[along_row(i, 2)][31:0];
          state_q[i] <= {state_q[i][31:0] ^ (factor & own), state_q[i][63:32] ^ cross_q[i]};
          cross_q[i] <= (factor & other) ^ random_i[i];
        end
      end else if (iota) begin
        for (int i = 0; i < Lanes; i++) begin
          state_q[i] <= state_q[i] ^ {cross_q[i], 32'b0} ^
                        (share == 0 && i == 0 ? RoundConstants[round_i] : '0);
        end
      end else if (absorb_i) begin
        for (int i = 0; i < Lanes; i++) begin
          if (absorb_index_i == 5'(i)) begin
            state_q[i] <= state_q[i] ^ (absorb_lane_i[share] ^ random_i[1:0]);
          end else if (share == 0 && close_i && rate_lanes(strength_i) == 5'(i + 1)) begin
            state_q[i][63] <= !state_q[i][63];
          end
        end
      end
    end

    for (genvar i = 0; i < Lanes; i++) begin : gen_lane
      assign state_o[share][i] = state_q[i];
    end
  end

endmodule
