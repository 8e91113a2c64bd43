// Keys that the key manager sideloads, each as two shares.
package keymgr_pkg;

  typedef struct packed {
    logic              valid;
    logic [1:0][255:0] key;
  } hw_key_req_t;

  typedef struct packed {
    logic              valid;
    logic [1:0][383:0] key;
  } otbn_key_req_t;

endpackage
