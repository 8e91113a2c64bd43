// bn.cbd: sixteen samples of the centred binomial distribution, or zeros if no eta is chosen.

module otbn_binomial
  import otbn_lattice_pkg::*;
(
  input  logic         eta_2_i,
  input  logic         eta_3_i,
  input  logic [95:0]  bits_i,
  output logic [255:0] samples_o
);

  function automatic logic [1:0] ones(logic [2:0] bits);
    return {bits[0] & bits[1] | (bits[0] ^ bits[1]) & bits[2], ^bits};
  endfunction

  for (genvar i = 0; i < 16; i++) begin : gen_samples
    logic [2:0] plus, minus, difference;

    assign {minus, plus} = (eta_2_i ? {1'b0, bits_i[4*i+2+:2], 1'b0, bits_i[4*i+:2]} : '0) |
                           (eta_3_i ? bits_i[6*i+:6] : '0);
    assign difference = 3'(ones(plus)) - 3'(ones(minus));

    always_comb begin
      unique case (difference)
        -3'd1:        samples_o[16*i+:16] = 16'(KemQ - 1);
        -3'd2:        samples_o[16*i+:16] = 16'(KemQ - 2);
        -3'd3, -3'd4: samples_o[16*i+:16] = 16'(KemQ - 3);
        default:      samples_o[16*i+:16] = 16'(difference[1:0]);
      endcase
    end
  end

endmodule
