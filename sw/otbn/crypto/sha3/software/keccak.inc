/* What callers of keccak_f1600 must know. */

.equ STATE_WORDS, 7

/* It works in the wide registers from this one up to w30. */
.equ KECCAK_FIRST_REGISTER, 11
