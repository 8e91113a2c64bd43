// The butterfly on one element of 32 bits, or two of 16.

module otbn_butterfly_lane
  import otbn_lattice_pkg::*;
(
  input  logic        narrow_i,
  input  logic        low_i,
  input  logic [31:0] a_i,
  input  logic [31:0] b_i,
  input  logic [31:0] z_i,
  output logic [31:0] x_o,
  output logic [31:0] y_o
);

  function automatic logic [63:0] butterfly(longint q, longint a, longint b, longint z);
    longint t = b * z % q;
    return {32'(a - t + (a < t ? q : 0)), 32'(low_i ? b * z : a + t - (a + t >= q ? q : 0))};
  endfunction

  logic [31:0] unused_upper;

  always_comb begin
    unused_upper = a_i ^ b_i ^ z_i;
    {y_o, x_o} = butterfly(64'(DsaQ), 64'(a_i[0+:DsaBits]), 64'(b_i[0+:DsaBits]),
                           64'(z_i[0+:DsaBits]));
    for (int i = 0; i < 32 && narrow_i; i += 16) begin
      {unused_upper[31:16], y_o[i+:16], unused_upper[15:0], x_o[i+:16]} =
          butterfly(64'(KemQ), 64'(a_i[i+:KemBits]), 64'(b_i[i+:KemBits]), 64'(z_i[i+:KemBits]));
    end
  end

endmodule
