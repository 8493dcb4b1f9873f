.stage pixel
.colors 0xf
.flat 0x180, 0x280, 0x300, 0x30c
  IPA.CONSTANT R0, a[0x180], RZ
  IPA.CONSTANT R1, a[0x280], RZ
  IPA.CONSTANT R2, a[0x300], RZ
  IPA.CONSTANT R3, a[0x30c], RZ
  EXIT
