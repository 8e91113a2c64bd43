title: Urquhart's vector instructions
doc: |
  From section 3.5 of Urquhart's thesis. Sums have sixteen 16-bit elements; products, shifts and the
  broadcast have eight 32-bit ones. Results wrap at that width, and flags and ACC are left alone.

  The thesis gives no encodings, so these are our choice. Nor does it say whether `bn.mulvec` is
  signed. Here it is, because appendix A multiplies signed coefficients without extending their signs,
  which gives the right residue in no other way.
pure: true

instructions:
  - syntax: bn.lshi <wd>, <wa>, <wb> << <shift>
    encoding: shift[7:1] wb wa shift[0] 11 wd 1010111
    doc: Shift the 512 bits of wa above wb left, and keep the high 256.

  - syntax: bn.mulvec <wd>, <wa>, <wb>
    encoding: 0000000 wb wa 001 wd 1010111
    doc: Multiply the signed low halves of the 32-bit elements, keeping the whole products.

  - syntax: bn.mulvec32 <wd>, <wa>, <wb>
    encoding: 0000001 wb wa 001 wd 1010111
    doc: Multiply the 32-bit elements, keeping the low halves.

  - syntax: bn.addvec <wd>, <wa>, <wb>
    encoding: 0000000 wb wa 000 wd 1010111
    doc: Add the 16-bit elements.

  - syntax: bn.subvec <wd>, <wa>, <wb>
    encoding: 0000001 wb wa 000 wd 1010111
    doc: Subtract the 16-bit elements.

  - syntax: bn.lshiftvec <wd>, <wa>, <shift>
    encoding: 0000000 shift[4:0] wa 010 wd 1010111
    doc: Shift each 32-bit element left.

  - syntax: bn.rshiftvec <wd>, <wa>, <shift>
    encoding: 0000001 shift[4:0] wa 010 wd 1010111
    doc: Shift each 32-bit element right, filling with zeros.

  - syntax: bn.arshiftvec <wd>, <wa>, <shift>
    encoding: 0000011 shift[4:0] wa 010 wd 1010111
    doc: Shift each 32-bit element right, filling with its sign.

  - syntax: bn.broadcast <wd>, <xa>
    encoding: 0000000 00000 xa 100 wd 1010111
    doc: Copy xa to each 32-bit element.
