.stage compute
.workgroup_size 1, 1, 1
  LDC.64 R10, c[0x0][0x140]
  MOV32I R4, 0x1
  // rgba8
  SULD.D.2D.IGN R0, [RZ], 0x0
  STG.E [R10], R0
  SUST.D.2D.IGN [R4], R0, 0x0
  // rgba8_snorm
  SULD.D.2D.IGN R0, [RZ], 0x1
  STG.E [R10+0x8], R0
  SUST.D.2D.IGN [R4], R0, 0x1
  // rg16f
  SULD.D.2D.IGN R0, [RZ], 0x2
  STG.E [R10+0x10], R0
  SUST.D.2D.IGN [R4], R0, 0x2
  // rg16i
  SULD.D.2D.IGN R0, [RZ], 0x3
  STG.E [R10+0x18], R0
  SUST.D.2D.IGN [R4], R0, 0x3
  // rgb10_a2
  SULD.D.2D.IGN R0, [RZ], 0x4
  STG.E [R10+0x20], R0
  SUST.D.2D.IGN [R4], R0, 0x4
  // r11f_g11f_b10f
  SULD.D.2D.IGN R0, [RZ], 0x5
  STG.E [R10+0x28], R0
  SUST.D.2D.IGN [R4], R0, 0x5
  // rgba16
  SULD.D.2D.64.IGN R0, [RZ], 0x6
  STG.E.64 [R10+0x30], R0
  SUST.D.2D.64.IGN [R4], R0, 0x6
  // r8ui
  SULD.D.2D.U8.IGN R0, [RZ], 0x7
  STG.E [R10+0x38], R0
  SUST.D.2D.U8.IGN [R4], R0, 0x7
  // rg8
  SULD.D.2D.U16.IGN R0, [RZ], 0x8
  STG.E [R10+0x40], R0
  SUST.D.2D.U16.IGN [R4], R0, 0x8
  EXIT
