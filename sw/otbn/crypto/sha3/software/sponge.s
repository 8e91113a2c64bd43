/**
 * The sponge behind hash.inc (FIPS 202, section 4).
 *
 * Words pass through a queue, where a block starts at any lane, since no rate is a whole number of
 * words. Most calls only move a word. The one that runs out of queue sets the caller's registers
 * aside, and moves a block between queue and state.
 */

.include "sw/otbn/crypto/common/program.inc"
.include "sw/otbn/crypto/common/bitstream.inc"
.include "sw/otbn/crypto/sha3/software/keccak.inc"
.include "hash.inc"

.equ QUEUE_WORDS, 6  /* The longest block, after up to three lanes of the one before. */
.equ SAVED_WORDS, 31 - KECCAK_FIRST_REGISTER

/* Borrowed like sponge_argument. */
.equ base, x29
.equ cursor, x30

/* Only while the caller's registers are set aside. */
.equ variables, t1
.equ block_start, t2  /* An offset in the queue's first word. */
.equ block_end, a1    /* An address. */
.equ BLOCK, 16        /* The first of QUEUE_WORDS wide registers. */
.equ shared_word, w[BLOCK + QUEUE_WORDS]  /* Where one block ends and the next starts. */
.equ state_word, w[BLOCK + QUEUE_WORDS + 1]

.macro give_back
  li base, %number(base)
  li cursor, %number(cursor)
.endm

/* Moves a word with bn.lid or bn.sid, after a call of `make_room` if the pointer is at its limit. */
.macro step_queue instruction, next, limit, make_room
  lui base, %hi(sponge_variables)
  lw  cursor, %lo(\next)(base)
  lw  base, %lo(\limit)(base)
  beq cursor, base, \make_room
  \instruction sponge_argument, 0(cursor++)
  lui base, %hi(sponge_variables)
  sw  cursor, %lo(\next)(base)
  give_back
  ret
.endm

/* Stores or loads all that the work on a block clobbers, but for the flags. */
.macro move_registers instruction, wide_instruction
  la base, sponge_saved
  li cursor, KECCAK_FIRST_REGISTER
  .for .Lword, SAVED_WORDS
    \wide_instruction cursor++, WORD_BYTES * .Lword(base)
  .endr
  .set .Lplace, WORD_BYTES * SAVED_WORDS
  .irp register, t0, t1, t2, a0, a1, gp, sponge_argument
    \instruction \register, .Lplace(base)
    .set .Lplace, .Lplace + 4
  .endr
.endm

.macro get register, variable
  lw \register, %lo(\variable)(variables)
.endm

.macro set register, variable
  sw \register, %lo(\variable)(variables)
.endm

.macro find_block
  get block_start, sponge_block_start
  get block_end, sponge_first_end
  add block_end, block_end, block_start
.endm

/* Starts the hash that sponge_argument describes. */
routine sponge_start, hashing
  lui  base, %hi(sponge_variables)
  sw   sponge_argument, %lo(sponge_description)(base)
  andi sponge_argument, sponge_argument, (1 << SUFFIX_SHIFT) - 1
  la   cursor, sponge_queue
  sw   cursor, %lo(sponge_write_next)(base)
  add  sponge_argument, sponge_argument, cursor
  sw   sponge_argument, %lo(sponge_first_end)(base)
  addi sponge_argument, sponge_argument, WORD_BYTES - 1
  andi sponge_argument, sponge_argument, -WORD_BYTES
  sw   sponge_argument, %lo(sponge_write_limit)(base)
  .irp variable, sponge_block_start, sponge_read_next, sponge_read_limit
    sw x0, %lo(\variable)(base)
  .endr
  li sponge_argument, %number(zeros)
  .for .Lword, STATE_WORDS + QUEUE_WORDS
    store zeros, WORD_BYTES * (.Lword - STATE_WORDS)(cursor)
  .endr
  give_back
  ret

/* Absorbs the wide register whose number is in sponge_argument. */
routine sponge_absorb, hashing
  step_queue bn.sid, sponge_write_next, sponge_write_limit, make_room=1f
1:
  call save_registers
  call absorb_block
  call restore_registers
  jal  x0, sponge_absorb

/* Squeezes into the wide register whose number is in sponge_argument. `refill` fills the queue. */
.macro define_squeeze name, refill
  routine \name, hashing
    step_queue bn.lid, sponge_read_next, sponge_read_limit, make_room=1f
  1:
    call save_registers
    get  t0, sponge_read_next
    beq  t0, x0, .Lend_message\@
    call keccak_f1600, sponge_state
  .Lpermuted\@:
    call \refill
    call restore_registers
    jal  x0, \name

  /* The last word may have filled a block, or reach into the next. */
  .Lblock_is_full\@:
    call absorb_block
  .Lend_message\@:
    find_block
    get  t0, sponge_description
    srli t0, t0, LENGTH_SHIFT
    sub  t0, x0, t0
    andi t0, t0, WORD_BYTES - 1
    get  a0, sponge_write_next
    sub  a0, a0, t0
    sub  t0, a0, block_end
    srli t0, t0, 31
    beq  t0, x0, .Lblock_is_full\@
    call pad
    call absorb_block
    set  x0, sponge_block_start
    jal  x0, .Lpermuted\@
.endm

define_squeeze sponge_squeeze, queue_block
define_squeeze sponge_squeeze_24, queue_sevenths

.section .text.sponge_blocks
.group hashing

/* Pads the message, which ends at a0, up to block_end. Junk may fill the rest of its last word. */
pad:
  slli t2, a0, 3  /* A shift takes this mod 32. */
  andi a0, a0, -4
  lw   t0, 0(a0)
  li   gp, -1
  sll  gp, gp, t2
  xori gp, gp, -1
  and  t0, t0, gp
  get  gp, sponge_description
  srli gp, gp, SUFFIX_SHIFT
  andi gp, gp, 0xff
  sll  gp, gp, t2
  or   t0, t0, gp
  sw   t0, 0(a0)
  .for .Lafter, WORD_BYTES / 4 - 1
    sw x0, 4 * (.Lafter + 1)(a0)
  .endr
  lw   t0, -4(block_end)
  li   gp, 1 << 31
  or   t0, t0, gp
  sw   t0, -4(block_end)
  ret

save_registers:
  move_registers sw, bn.sid
  give_back
  li  sponge_argument, %number(sponge_argument)
  lui variables, %hi(sponge_variables)
  ret

restore_registers:
  move_registers lw, bn.lid
  ret

/* Adds the queue's block to the state, and permutes. The queue keeps what follows, then zeros. */
absorb_block:
  find_block
  addi t0, block_end, -1
  andi t0, t0, -WORD_BYTES
  load shared_word, 0(t0)
  .for .Lafter, 3 * 8 / 4
    sw x0, 4 * .Lafter(block_end)
  .endr
  la a0, sponge_queue
  .for .Lword, QUEUE_WORDS
    load w[BLOCK + .Lword], WORD_BYTES * .Lword(a0)
    .if .Lword
      store zeros, WORD_BYTES * .Lword(a0)
    .endif
  .endr
  store shared_word, 0(a0)

  beq  block_start, x0, 1f
  srli t0, block_start, 3
  loop t0
    .for .Lword, QUEUE_WORDS - 1
      bn.rshi w[BLOCK + .Lword], w[BLOCK + .Lword + 1], w[BLOCK + .Lword] >> 64
    .endr
    bn.rshi w[BLOCK + QUEUE_WORDS - 1], zeros, w[BLOCK + QUEUE_WORDS - 1] >> 64
  endloop
1:
  andi block_start, block_end, WORD_BYTES - 1
  set  block_start, sponge_block_start
  beq  block_start, x0, 2f
  addi a0, a0, WORD_BYTES
2:
  set  a0, sponge_write_next
  get  t0, sponge_first_end
  add  t0, t0, block_start
  addi t0, t0, WORD_BYTES - 1
  andi t0, t0, -WORD_BYTES
  set  t0, sponge_write_limit

  la a0, sponge_state
  .for .Lword, QUEUE_WORDS
    load   state_word, WORD_BYTES * .Lword(a0)
    bn.xor state_word, state_word, w[BLOCK + .Lword]
    store  state_word, WORD_BYTES * .Lword(a0)
  .endr
  jal x0, keccak_f1600

/* Fills the queue with the lanes that are left of the last block, and then the state's. */
queue_block:
  find_block
  la a0, sponge_state
  .for .Lword, QUEUE_WORDS
    load w[BLOCK + .Lword], 0(a0++)
  .endr

  beq  block_start, x0, 1f
  get  t0, sponge_read_limit
  load shared_word, 0(t0)
  srli t0, block_start, 3
  loop t0
    bn.rshi shared_word, shared_word, shared_word >> 64
  endloop
  loop t0
    .for .Ldown, QUEUE_WORDS - 1
      .set .Lword, BLOCK + QUEUE_WORDS - 1 - .Ldown
      bn.rshi w[.Lword], w[.Lword], w[.Lword - 1] >> 192
    .endr
    bn.rshi w[BLOCK], w[BLOCK], shared_word >> 192
    bn.rshi shared_word, shared_word, zeros >> 192
  endloop
1:
  la  a0, sponge_queue
  set a0, sponge_read_next
  .for .Lword, QUEUE_WORDS
    store w[BLOCK + .Lword], 0(a0++)
  .endr
  andi t0, block_end, -WORD_BYTES
  set  t0, sponge_read_limit
  andi block_start, block_end, WORD_BYTES - 1
  set  block_start, sponge_block_start
  ret

/* Fills the queue with a block of SHAKE128, 24 bytes to a word. */
.section .text.queue_sevenths
.group hashing
queue_sevenths:
  la  a0, sponge_state
  la  t0, sponge_queue
  set t0, sponge_read_next
  read_bits BLOCK
  .rept 7
    take    state_word, 192, from_memory
    bn.rshi state_word, state_word, zeros >> 192
    bn.rshi state_word, zeros, state_word >> 64
    store   state_word, 0(t0++)
  .endr
  set t0, sponge_read_limit
  ret

.section .scratchpad
buffer sponge_state, STATE_WORDS * WORD_BYTES
buffer sponge_queue, (QUEUE_WORDS + 1) * WORD_BYTES  /* Zeros overshoot into the last. */
buffer sponge_saved, (SAVED_WORDS + 1) * WORD_BYTES

/* In one wide word, so that they share their %hi. */
buffer sponge_variables, WORD_BYTES
part sponge_description, sponge_variables,      4
part sponge_first_end,   sponge_variables + 4,  4  /* Of a block that starts with the queue. */
part sponge_block_start, sponge_variables + 8,  4
part sponge_write_next,  sponge_variables + 12, 4
part sponge_write_limit, sponge_variables + 16, 4
part sponge_read_next,   sponge_variables + 20, 4  /* Zero until the message has been padded. */
part sponge_read_limit,  sponge_variables + 24, 4
