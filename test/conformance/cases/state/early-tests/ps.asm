.stage pixel
.colors 0x1
  LDC.64 R2, c[0x0][0x310]
  MOV32I R0, 0x1
  STG.E [R2], R0
  EXIT
