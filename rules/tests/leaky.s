/* Counts down from x3, so its time depends on that. */
count_down:
  addi x3, x3, -1
  bne  x3, x0, count_down
  ret
