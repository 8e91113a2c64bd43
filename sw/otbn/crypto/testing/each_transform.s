/* Calls each routine of common/transforms.inc, for the constant-time check. */

.include "sw/otbn/crypto/common/program.inc"

begin
  call init_kernels
  call ntt, second, second
  call multiply_ntts, first, second, result
  call inverse_ntt, result
  ecall

.data
.irp name, first, second, result
  buffer \name, 1024
.endr
