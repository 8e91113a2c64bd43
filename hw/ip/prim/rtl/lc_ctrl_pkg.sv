// A signal of the life-cycle controller. Test an escalation with `!= Off` and a permission with
// `== On`, so that a damaged value fails safe.
package lc_ctrl_pkg;

  localparam int TxWidth = 4;

  typedef enum logic [TxWidth-1:0] {
    On  = 4'h5,
    Off = 4'ha
  } lc_tx_t;

endpackage
