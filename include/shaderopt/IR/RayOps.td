//===- RayOps.td - Ray tracing operations ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Defines the operations of ray tracing pipelines and ray queries. Flags and
/// other numbers have SPIR-V's values.
///
//===----------------------------------------------------------------------===//

let Group = "Ray tracing" in {
  let Stages = ["RayGeneration", "ClosestHit", "Miss"] in
  def TraceRay : ShaderOp<"ray.trace", Void,
      (ins Scene:$scene, I32:$flags, I32:$mask, I32:$record_offset, I32:$record_stride,
           I32:$miss_index, V3F32:$origin, F32:$t_min, V3F32:$direction, F32:$t_max,
           Pointer:$payload), Synchronizes,
      "Traces a ray. `payload` is an outgoing or incoming ray payload variable.">;
  let Stages = ["RayGeneration", "ClosestHit", "Miss", "Callable"] in
  def CallShader : ShaderOp<"ray.call", Void, (ins I32:$index, Pointer:$data), Synchronizes,
      "Runs a callable shader. `data` is an outgoing or incoming callable data variable.">;
  let Stages = ["Intersection"] in
  def ReportHit : ShaderOp<"ray.report", I1, (ins F32:$t, I32:$kind), Synchronizes,
      "Offers a hit with the hit attributes as they are; true if it is accepted.">;
  let Stages = ["AnyHit"] in {
    def IgnoreHit : ShaderOp<"ray.ignore", Void, (ins), Terminates, "Rejects the hit.">;
    def AcceptHit : ShaderOp<"ray.accept", Void, (ins), Terminates,
        "Accepts the hit and ends the search.">;
  }
  def RayTMax : ShaderOp<"ray.tmax", F32, (ins), Reads,
      "The distance to the hit so far, which `ray.report` changes.">;

  let Feature = "RayQuery" in
  def Query : ShaderOp<"query", RayQuery, (ins Imm:$id, Imm:$count, I32:$index), Pure,
      "Element `index` of the invocation's array of `count` ray queries that has this number.">;
  def QueryStart : ShaderOp<"query.start", Void,
      (ins RayQuery:$query, Scene:$scene, I32:$flags, I32:$mask, V3F32:$origin, F32:$t_min,
           V3F32:$direction, F32:$t_max), Writes, "Starts a search.">;
  def QueryProceed : ShaderOp<"query.proceed", I1, (ins RayQuery:$query), Writes,
      "Finds the next candidate; false if there is none.">;
  def QueryAbort : ShaderOp<"query.abort", Void, (ins RayQuery:$query), Writes,
      "Ends the search.">;
  def QueryConfirm : ShaderOp<"query.confirm", Void, (ins RayQuery:$query), Writes,
      "Commits a candidate triangle.">;
  def QueryGenerate : ShaderOp<"query.generate", Void, (ins RayQuery:$query, F32:$t), Writes,
      "Commits a hit in a candidate box.">;
  def QueryGet : ShaderOp<"query.get", Queried,
      (ins RayQuery:$query, EnumImm<RayProperty>:$property, BoolImm:$committed), Reads,
      "A property of the ray, or of its committed or candidate intersection. A transform is `[4 x <3 x float>]`.">;
}
