.stage pixel
.colors 0x1
.flat 0x80
  S2R R8, SR_ORDERING_TICKET
  LOP32I.AND R6, R8, 0xff
  ISCADD R6.CC, R6, c[0x0][0x650], 0x2
  IADD.X R7, RZ, c[0x0][0x654]
  SHR.U32.W R8, R8, 0x10
  CAL begin
  LDC.64 R2, c[0x0][0x310]
  LDG.E R0, [R2]
  IPA.CONSTANT R1, a[0x80], RZ
  ISCADD R0, R0, R1, 0x4
  STG.E [R2], R0
  CAL end
  MOV R0, RZ
  EXIT
begin:
  LDG.E.CG R9, [R6]
  SHR.U32.W R9, R9, 0x10
  ISETP.EQ.U32.AND P0, PT, R9, R8, PT
  @!P0 BRA begin
  RET
end:
  MEMBAR.VC
  MOV32I R9, 0x200
  RED.E.ADD [R6], R9
  RET
