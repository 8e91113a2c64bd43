/* Montgomery multiplication of 1,024-bit numbers, as in RSA: x = x * y / 2^1024 mod n, many times.
   Only the mix of instructions matters here, so the operands are whatever the host writes. */

.equ LIMBS, 4
.equ PRODUCTS, 100

/* high:low = a * b. */
.macro multiply high, low, a, b
  bn.mulqacc.z           \a\().0, \b\().0, 0
  bn.mulqacc             \a\().1, \b\().0, 64
  bn.mulqacc.so \low\().L,  \a\().0, \b\().1, 64
  bn.mulqacc             \a\().2, \b\().0, 0
  bn.mulqacc             \a\().1, \b\().1, 0
  bn.mulqacc             \a\().0, \b\().2, 0
  bn.mulqacc             \a\().3, \b\().0, 64
  bn.mulqacc             \a\().2, \b\().1, 64
  bn.mulqacc             \a\().1, \b\().2, 64
  bn.mulqacc.so \low\().U,  \a\().0, \b\().3, 64
  bn.mulqacc             \a\().3, \b\().1, 0
  bn.mulqacc             \a\().2, \b\().2, 0
  bn.mulqacc             \a\().1, \b\().3, 0
  bn.mulqacc             \a\().3, \b\().2, 64
  bn.mulqacc.so \high\().L, \a\().2, \b\().3, 64
  bn.mulqacc.so \high\().U, \a\().3, \b\().3, 0
.endm

.section .text.start
  li     x20, 0
  li     x21, 1
  li     x22, 2
  li     x23, 3
  la     x2, n_inverse
  bn.lid x23, 0(x2)
  loopi  PRODUCTS
    jal  x1, montgomery_multiply
    nop
  endloop
  ecall

/* The sum is in w16..w20, and w3 is -1/n mod 2^256. */
montgomery_multiply:
  li x4, 16
  li x5, 31
  loopi LIMBS + 1
    bn.movr x4++, x5
  endloop
  la x2, y
  loopi LIMBS
    bn.lid   x20, 0(x2++)
    la       x3, x
    jal      x1, add_multiple
    multiply w5, w0, w16, w3
    la       x3, n
    jal      x1, add_multiple
    li       x4, 16
    li       x5, 17
    loopi LIMBS
      bn.movr x4++, x5
      addi    x5, x5, 1
    endloop
    bn.mov   w20, w31
  endloop
  la x3, x
  li x4, 16
  loopi LIMBS
    bn.sid x4, 0(x3++)
    addi   x4, x4, 1
  endloop
  ret

/* Adds w0 times the number at x3 to the sum. */
add_multiple:
  li     x4, 16
  bn.mov w6, w31
  loopi LIMBS
    bn.lid   x21, 0(x3++)
    multiply w5, w4, w0, w1
    bn.movr  x22, x4
    bn.add   w2, w2, w4
    bn.addc  w5, w5, w31
    bn.add   w2, w2, w6, FG1
    bn.addc  w6, w5, w31, FG1
    bn.movr  x4++, x22
  endloop
  bn.add w20, w20, w6
  ret

.bss
.balign 32
.globl operands
operands:
x:         .zero 32 * LIMBS
y:         .zero 32 * LIMBS
n:         .zero 32 * LIMBS
n_inverse: .zero 32
.size operands, . - operands
