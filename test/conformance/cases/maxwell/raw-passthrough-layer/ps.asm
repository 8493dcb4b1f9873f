.stage pixel
.colors 0xf
.flat 0x80, 0x84, 0xa0, 0xac
  IPA.CONSTANT R0, a[0x80], RZ
  IPA.CONSTANT R1, a[0x84], RZ
  IPA.CONSTANT R2, a[0xa0], RZ
  IPA.CONSTANT R3, a[0xac], RZ
  EXIT
