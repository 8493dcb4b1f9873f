.stage pixel
.colors 0xf
  MOV R4, RZ
  MOV R5, RZ
  PSETP.AND.AND P0, PT, PT, PT, PT
  TEX.LZ P0, R0, R4, 0x8, 2D, 0xf
  @P0 MOV R0, RZ
  EXIT
