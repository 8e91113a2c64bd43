.equ STEP, 1
