//===- Enums.td - The enumerations of the shader IR -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Defines the enumerations that operations and the interface use.
///
//===----------------------------------------------------------------------===//

def Stage : ShaderEnum<
    ["Vertex", "Hull", "Domain", "Geometry", "Pixel", "Compute",
     "Amplification", "Mesh", "Library", "RayGeneration", "Intersection",
     "AnyHit", "ClosestHit", "Miss", "Callable"],
    "Where a shader runs. The ray tracing stages are entry points of a library.">;

def ScalarType : ShaderEnum<
    ["F32", "U32", "I32", "F16", "U16", "I16", "F64", "U64", "I64", "U8", "I8",
     "Bool"],
    "A scalar as the host sees it. Unlike LLVM's types, these have a sign.">;

def Descriptor : ShaderEnum<
    ["UniformBuffer", "StorageBuffer", "UniformTexelBuffer",
     "StorageTexelBuffer", "SampledImage", "StorageImage", "Sampler",
     "CombinedImageSampler", "InputAttachment", "AccelerationStructure",
     "PushConstants", "ShaderRecord"],
    "How the host provides a resource. The last two have no binding.">;

def RegisterClass : ShaderEnum<["None", "B", "T", "S", "U"],
    "The letter of a Direct3D register.">;

def Dimension : ShaderEnum<["D1", "D2", "D3", "Cube", "Buffer", "Subpass"],
    "The shape of a texture, apart from layers and samples.">;

def Interpolation : ShaderEnum<["Smooth", "Flat", "NoPerspective", "PerVertex"],
    "How a pixel input comes from the vertices. `per_vertex` gives all three.">;

def Sampling : ShaderEnum<["Center", "Centroid", "Sample"],
    "Where in the pixel an input is interpolated.">;

def Rate : ShaderEnum<["Vertex", "Patch", "Primitive"],
    "What a varying has one value for.">;

def Primitive : ShaderEnum<
    ["None", "Points", "Lines", "LinesAdjacency", "Triangles",
     "TrianglesAdjacency", "Isolines", "Quads"],
    "What a stage takes, makes or tessellates. A geometry shader makes strips.">;

def Spacing : ShaderEnum<["None", "Equal", "FractionalOdd", "FractionalEven"],
    "How the tessellator divides an edge.">;

def Winding : ShaderEnum<["None", "Cw", "Ccw"],
    "The order of tessellated triangles, with Vulkan's domain origin.">;

def DepthBound : ShaderEnum<["Any", "Greater", "Less", "Unchanged"],
    "How the depth that a pixel shader writes compares with the rasterizer's.">;

def Interlock : ShaderEnum<
    ["None", "PixelOrdered", "PixelUnordered", "SampleOrdered",
     "SampleUnordered"],
    "Which invocations exclude each other in the critical section.">;

def DerivativeGroup : ShaderEnum<["None", "Linear", "Quads"],
    "Which invocations of a workgroup form a quad.">;

def Denormals : ShaderEnum<["Any", "Preserve", "Flush"],
    "What the device must do with denormal floats.">;

def DataKind : ShaderEnum<["Numeric", "Array", "Struct"],
    "The kind of a type in a buffer's layout.">;

def LayoutRules : ShaderEnum<["Std140", "Std430", "Scalar"],
    "The rules that give the members of a block their offsets.">;

def AtomicKind : ShaderEnum<
    ["Add", "And", "Or", "Xor", "SMin", "SMax", "UMin", "UMax", "Exchange",
     "CompareExchange", "Load", "Store", "FAdd", "FMin", "FMax"],
    "An atomic access, which orders no other. `load` ignores the value, and the result of `store` is unspecified.">;

def Scope : ShaderEnum<["None", "Subgroup", "Workgroup", "Device"],
    "A set of invocations.">;

def Granularity : ShaderEnum<["Any", "Coarse", "Fine"],
    "Whether a derivative is one for the quad or one for each row or column.">;

def Reduction : ShaderEnum<
    ["Add", "Mul", "SMin", "SMax", "UMin", "UMax", "And", "Or", "Xor", "FAdd",
     "FMul", "FMin", "FMax"],
    "How lanes' values combine. `and`, `or` and `xor` also take i1.">;

def Scan : ShaderEnum<["Reduce", "Inclusive", "Exclusive"],
    "Which lanes count: all, those up to this one, or those before it.">;

def QuadDirection : ShaderEnum<["Horizontal", "Vertical", "Diagonal"],
    "The neighbour in a quad.">;

def RayProperty : ShaderEnum<
    ["TMin", "Flags", "WorldOrigin", "WorldDirection", "CandidateIsOpaque",
     "Type", "T", "InstanceCustomIndex", "InstanceId", "RecordOffset",
     "GeometryIndex", "PrimitiveIndex", "Barycentrics", "FrontFace",
     "ObjectDirection", "ObjectOrigin", "ObjectToWorld", "WorldToObject"],
    "What a ray query tells, with SPIR-V's values. Those from `type` on belong to an intersection.">;

def HitProperty : ShaderEnum<
  ["IsEmpty", "IsHit", "IsMiss", "Flags", "TMin", "TMax", "WorldOrigin", "WorldDirection",
   "RecordIndex", "RecordAddress", "ObjectOrigin", "ObjectDirection", "ObjectToWorld",
   "WorldToObject", "GeometryIndex", "InstanceId", "InstanceCustomIndex", "PrimitiveIndex", "Kind"],
  "What a hit object tells. Those from `flags` on need a hit or a miss, and those from `object_origin` on need a hit.">;
