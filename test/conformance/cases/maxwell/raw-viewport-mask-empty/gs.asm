.stage geometry
.passthrough 1
.outputs 0x3a0
  MOV R4, c[0x3][0x0]
  AST a[0x3a0], R4
  EXIT
