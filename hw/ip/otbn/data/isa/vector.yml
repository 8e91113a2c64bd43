title: Vector instructions
doc: |
  These see a wide register as eight 32-bit (`8S`) or sixteen 16-bit (`16H`) unsigned elements,
  element 0 being the lowest. Results wrap at the element width w, and flags are left alone.

  The modular forms take q from the low w bits of MOD. `bn.mulvm` also takes −1/q mod 2^w from the
  w bits at bit 32 of MOD. Every multiply leaves its result in ACC too.

operands:
  type: {type: choice, choices: [8S, 16H], doc: Element width}
  size: {type: choice, choices: [16H, 8S, 4D, 2Q], doc: "Elements of 16, 32, 64 or 128 bits"}
  lane: {type: unsigned, doc: "Element of `wb`; ignored without `.l`, and taken mod 8 for `8S`"}
  arithmetic: {type: choice, choices: ["", a], doc: Fill a right shift with the sign}

# Classic OTBN ignores the bits that now select the vector forms.
narrowed:
  bn.addm: "- 0 -- 000 wb wa 101 wd 0101011"
  bn.subm: "- 1 -- 000 wb wa 101 wd 0101011"

instructions:
  - syntax: bn.addv[.<type>] <wd>, <wa>, <wb>
    encoding: "- 0 -- 0 type 1 wb wa 101 wd 0101011"
    doc: Add the elements.

  - syntax: bn.addvm.<type> <wd>, <wa>, <wb>
    encoding: "- 0 -- 1 type 1 wb wa 101 wd 0101011"
    doc: Add the elements, and take q from each sum that is at least q.

  - syntax: bn.subv[.<type>] <wd>, <wa>, <wb>
    encoding: "- 1 -- 0 type 1 wb wa 101 wd 0101011"
    doc: Subtract the elements.

  - syntax: bn.subvm.<type> <wd>, <wa>, <wb>
    encoding: "- 1 -- 1 type 1 wb wa 101 wd 0101011"
    doc: Subtract the elements, and add q to each negative difference.

  - syntax: bn.mulv.<type> <wd>, <wa>, <wb>[, <lane>]
    encoding: lane[3:0] 0 0 type wb wa 110 wd 1001011
    cycles: mulv
    doc: Multiply the elements, keeping the low halves.

  - syntax: bn.mulv.l.<type> <wd>, <wa>, <wb>[, <lane>]
    encoding: lane[3:0] 0 1 type wb wa 110 wd 1001011
    cycles: mulv
    doc: As `bn.mulv`, by one element of wb.

  - syntax: bn.mulvm.<type> <wd>, <wa>, <wb>[, <lane>]
    encoding: lane[3:0] 1 0 type wb wa 110 wd 1001011
    cycles: mulvm
    doc: >-
      Montgomery product a · b / 2^w mod q of the elements. It is below q if either factor is.

  - syntax: bn.mulvm.l.<type> <wd>, <wa>, <wb>[, <lane>]
    encoding: lane[3:0] 1 1 type wb wa 110 wd 1001011
    cycles: mulvm
    doc: As `bn.mulvm`, by one element of wb.

  - syntax: bn.trn1.<size> <wd>, <wa>, <wb>
    encoding: "---- 0 size[1:0] wb wa 010 wd 1011111"
    doc: Interleave the even-numbered elements of wa and wb, wa's first.

  - syntax: bn.trn2.<size> <wd>, <wa>, <wb>
    encoding: "---- 1 size[1:0] wb wa 010 wd 1011111"
    doc: Interleave the odd-numbered elements of wa and wb, wa's first.

  - syntax: bn.shv.<type> <wd>, <wb>[ <arithmetic>] <direction> <shift>
    encoding: "- direction shift[4:0] wb --- type arithmetic 011 wd 1111111"
    doc: Shift each element.
