// A port of the entropy distribution network. A request is held until it is acknowledged; the
// word and its FIPS mark then stay valid until the next acknowledgement.
package edn_pkg;

  // verilog_lint: waive parameter-name-style (prim_edn_req expects this name)
  localparam int unsigned ENDPOINT_BUS_WIDTH = 32;

  typedef struct packed {logic edn_req;} edn_req_t;

  typedef struct packed {
    logic                          edn_ack;
    logic                          edn_fips;
    logic [ENDPOINT_BUS_WIDTH-1:0] edn_bus;
  } edn_rsp_t;

endpackage
