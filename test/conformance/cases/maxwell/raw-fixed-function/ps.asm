.stage pixel
.colors 0xf
.sample_mask 1
.depth 1
.inputs 0x7c
.perspective 0x290-0x294, 0x320-0x324
  IPA.PASS R6, a[0x7c], RZ
  MUFU.RCP R6, R6
  IPA.SC R0, a[0x290], R6
  IPA R1, a[0x294], R6
  IPA R2, a[0x324], R6
  IPA.PASS R3, a[0x320], RZ
  MOV32I R4, 0x5
  MOV32I R5, 0x3e800000
  EXIT
