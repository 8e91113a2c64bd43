// The 256-bit registers: two read ports, and a write port with an enable for each half.
//
// With Lattice, there is a third read port for w16 to w19, register b can be written together with
// one from the other bank, and the data of a bn.ld can be read before it has been written.

module otbn_wdrs
  import otbn_pkg::*;
#(
  parameter bit Lattice = 1'b0
) (
  input  logic         clk_i,
  input  logic         rst_ni,

  input  logic         read_a_i,
  input  logic [4:0]   index_a_i,
  output logic [255:0] a_o,
  output wide_t        a_words_o,  // With its check bits, for a store.

  input  logic         read_b_i,
  input  logic [4:0]   index_b_i,
  output logic [255:0] b_o,

  input  logic [1:0]   write_halves_i,
  input  logic [4:0]   write_index_i,
  input  wide_t        wdata_i,

  input  logic         read_z_i,
  input  logic [1:0]   index_z_i,
  output logic [255:0] z_o,

  input  logic         write_b_i,
  input  wide_t        b_wdata_i,

  input  logic         load_begins_i,   // wdata_i is then what DMEM's output still holds.
  input  logic         load_retires_i,  // A bn.ld, to write_index_i.
  input  wide_t        loaded_i,
  input  logic         wipe_i,
  output logic         load_pending_o,

  output logic         intg_err_o,
  output logic         state_err_o
);

  wide_t regs_q[32];
  wide_t stored_a, stored_b, b_words;
  logic  a_corrupt, b_corrupt, z_corrupt;

  // AND-OR ports are smaller than the trees of multiplexers that indexing would give, and blank
  // themselves: an instruction that reads no wide register brings none out.
  always_comb begin
    stored_a = '0;
    stored_b = '0;
    for (int i = 0; i < 32; i++) begin
      stored_a |= read_a_i && index_a_i == 5'(i) ? regs_q[i] : '0;
      stored_b |= read_b_i && index_b_i == 5'(i) ? regs_q[i] : '0;
    end
  end

  if (Lattice) begin : gen_lattice
    wdr_access_t first, second, pending, read_z;
    wide_t       stored_z, z_words;

    assign first  = '{halves: write_halves_i, index: write_index_i};
    assign second = '{halves: {2{write_b_i}}, index: index_b_i};
    assign read_z = '{halves: {2{read_z_i}}, index: 5'd16 + 5'(index_z_i)};

    always_comb begin
      stored_z = '0;
      for (int i = 16; i < 20; i++) stored_z |= read_z_i && read_z.index == 5'(i) ? regs_q[i] : '0;
    end

    otbn_intg_dec u_z_dec (.words_i(z_words), .data_o(z_o), .err_o(z_corrupt));

    otbn_pending_load u_pending_load (
      .clk_i,
      .rst_ni,
      .start_i  (load_retires_i),
      .end_i    (load_begins_i || wipe_i),
      .data_i   (loaded_i),
      .pending_o(pending),
      .first_i  (first),
      .second_i (second),
      .reads_i  ({{{2{read_a_i}}, index_a_i}, {{2{read_b_i}}, index_b_i}, read_z}),
      .stored_i ({stored_a, stored_b, stored_z}),
      .current_o({a_words_o, b_words, z_words}),
      .state_err_o
    );

    assign load_pending_o = pending.halves != '0;

    // A register's bank is the parity of its number. Each bank has one write port.
    wdr_access_t       write;
    wdr_access_t [1:0] bank_writes;
    wide_t       [1:0] bank_wdata;

    assign write       = load_begins_i ? pending : first;
    assign bank_writes = ^write.index ? {write, second} : {second, write};
    assign bank_wdata  = ^write.index ? {wdata_i, b_wdata_i} : {b_wdata_i, wdata_i};

    for (genvar i = 0; i < 32; i++) begin : gen_registers
      localparam bit Bank = ^5'(i);

      always_ff @(posedge clk_i) begin
        if (bank_writes[Bank].index == 5'(i)) begin
          if (bank_writes[Bank].halves[0]) regs_q[i][3:0] <= bank_wdata[Bank][3:0];
          if (bank_writes[Bank].halves[1]) regs_q[i][7:4] <= bank_wdata[Bank][7:4];
        end
      end
    end
  end else begin : gen_no_lattice
    always_ff @(posedge clk_i) begin
      if (write_halves_i[0]) regs_q[write_index_i][3:0] <= wdata_i[3:0];
      if (write_halves_i[1]) regs_q[write_index_i][7:4] <= wdata_i[7:4];
    end

    logic unused_lattice;
    assign unused_lattice = ^{rst_ni, read_z_i, index_z_i, write_b_i, b_wdata_i, load_begins_i,
                              load_retires_i, loaded_i, wipe_i};
    assign {a_words_o, b_words} = {stored_a, stored_b};
    assign {z_o, z_corrupt, load_pending_o, state_err_o} = '0;
  end

  otbn_intg_dec u_a_dec (.words_i(a_words_o), .data_o(a_o), .err_o(a_corrupt));
  otbn_intg_dec u_b_dec (.words_i(b_words), .data_o(b_o), .err_o(b_corrupt));

  assign intg_err_o = (read_a_i && a_corrupt) || (read_b_i && b_corrupt) || (read_z_i && z_corrupt);

endmodule
