.stage pixel
.colors 0xf
.flat 0x80, 0x84, 0x88, 0x8c
  IPA.CONSTANT R0, a[0x80], RZ
  IPA.CONSTANT R1, a[0x84], RZ
  IPA.CONSTANT R2, a[0x88], RZ
  IPA.CONSTANT R3, a[0x8c], RZ
  EXIT
