/**
 * A hash layer for the kernels' tests: it squeezes from one buffer, and absorbs into another. Like
 * the real one it needs no GPR, for it borrows x31 and keeps its pointers in memory.
 */

.macro through_pointer instruction, pointer
  lw  x31, %lo(\pointer)(x0)
  \instruction x30, 0(x31++)
  sw  x31, %lo(\pointer)(x0)
  li  x31, 31
.endm

.macro hash_squeeze_word register
  through_pointer bn.lid, next_squeezed
  bn.mov \register, w30
.endm

.macro hash_absorb_word register
  bn.mov w30, \register
  through_pointer bn.sid, next_absorbed
.endm
