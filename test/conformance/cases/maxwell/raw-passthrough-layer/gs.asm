.stage geometry
.passthrough 1
.inputs 0x80
.outputs 0x64, 0x84
  ALD R0, a[0x80]
  FADD R0, R0, R0
  AST a[0x84], R0
  MOV32I R1, 0x1
  AST a[0x64], R1
  EXIT
