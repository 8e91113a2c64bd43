// Connects hosts to devices without a cycle of delay. An unmapped address gets an error response.
//
// A host has one request in flight, so its responses stay in order; the next may leave in the cycle
// of the answer. At each device the host with the lowest number wins. That number travels as the
// source, so hosts must not rely on their own. They must also take a response at once, and a
// device must not answer in the cycle of the request.
module tlul_crossbar
  import tlul_pkg::*;
#(
  parameter int                          Hosts   = 1,
  parameter int                          Devices = 1,
  parameter logic [Devices-1:0][31:0]    Bases   = '0,
  parameter logic [Devices-1:0][31:0]    Sizes   = '1,
  parameter bit [Hosts-1:0][Devices-1:0] Reaches = '1
) (
  input  logic    clk_i,
  input  logic    rst_ni,
  input  tl_h2d_t host_i  [Hosts],
  output tl_d2h_t host_o  [Hosts],
  output tl_h2d_t device_o[Devices],
  input  tl_d2h_t device_i[Devices]
);

  // All of tl_d2h_t but a_ready. Ibex's next request depends on the response, and a_ready on that
  // request, so a simulator that copied them together would see a loop.
  typedef logic [$bits(tl_d2h_t)-1:1] d_channel_t;

  d_channel_t         responses[Devices];
  logic [Devices-1:0] wants[Hosts];
  logic [Hosts-1:0]   served[Devices];

  for (genvar h = 0; h < Hosts; h++) begin : gen_hosts
    logic [Devices-1:0] selected, answering, taking;
    logic               waiting_q, unmapped_q, read_q, answered, asking;
    /* verilator lint_off UNOPTFLAT */  // The false loop above, which a model's -O3 sees through.
    logic               accepted;
    /* verilator lint_on UNOPTFLAT */
    logic [1:0]         size_q;
    tl_d_op_e           d_opcode;
    tl_d2h_t            refusal;
    d_channel_t         response;

    for (genvar d = 0; d < Devices; d++) begin : gen_routes
      assign selected[d]  = Reaches[h][d] && host_i[h].a_address - Bases[d] < Sizes[d];
      assign answering[d] = Reaches[h][d] && device_i[d].d_valid && device_i[d].d_source == h;
      assign taking[d]    = served[d][h] && device_i[d].a_ready;
    end

    assign answered = unmapped_q || |answering;
    assign asking   = host_i[h].a_valid && (!waiting_q || answered);
    assign wants[h] = asking ? selected : '0;
    assign accepted = |taking || (asking && selected == '0);

    always_ff @(posedge clk_i or negedge rst_ni) begin
      if (!rst_ni) begin
        {waiting_q, unmapped_q, read_q, size_q} <= '0;
      end else begin
        waiting_q  <= accepted || (waiting_q && !answered);
        unmapped_q <= asking && selected == '0;
        read_q     <= host_i[h].a_opcode == Get;
        size_q     <= host_i[h].a_size;
      end
    end

    assign d_opcode = read_q ? AccessAckData : AccessAck;

    assign refusal = '{
      d_valid:  unmapped_q,
      d_opcode: d_opcode,
      d_size:   size_q,
      d_data:   '1,
      d_user:   '{rsp_intg: rsp_check_bits(d_opcode, size_q, 1), data_intg: data_check_bits('1)},
      d_error:  1'b1,
      default:  '0
    };

    always_comb begin
      response = d_channel_t'(refusal >> 1);
      for (int d = 0; d < Devices; d++) if (answering[d]) response = responses[d];
    end

    assign host_o[h] = {response, accepted};
  end

  for (genvar d = 0; d < Devices; d++) begin : gen_devices
    assign responses[d] = device_i[d][$bits(tl_d2h_t)-1:1];

    always_comb begin
      device_o[d] = '0;
      served[d]   = '0;
      for (int h = Hosts - 1; h >= 0; h--) begin
        if (wants[h][d]) begin
          device_o[d]          = host_i[h];
          device_o[d].a_source = 8'(h);
          served[d]            = Hosts'(1) << h;
        end
      end
      device_o[d].d_ready = 1'b1;
    end
  end

endmodule
