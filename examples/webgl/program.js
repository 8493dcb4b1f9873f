// Links shaders that shader-opt has translated for WebGL 2, and binds their resources as their reflections say.

async function load(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url}: ${response.status} ${response.statusText}`);
  return response.text();
}

/** Loads `<name>.glsl` and its reflection, `<name>.json`. */
export async function loadStage(name) {
  const [source, reflection] = await Promise.all([load(`${name}.glsl`), load(`${name}.json`)]);
  return { name, source, ...JSON.parse(reflection) };
}

export function compile(gl, stage) {
  const shader = gl.createShader(stage.stage === "vertex" ? gl.VERTEX_SHADER : gl.FRAGMENT_SHADER);
  gl.shaderSource(shader, stage.source);
  gl.compileShader(shader);
  if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS)) throw new Error(`${stage.name}: ${gl.getShaderInfoLog(shader)}`);
  return shader;
}

/** GLSL ES 3.00 cannot declare bindings, so they are set by name. The browser may have dropped a name that is unused. */
function setBinding(gl, program, resource, name) {
  for (let index = 0; index < resource.count; index++) {
    // An array of one element and a single resource look the same in the reflection.
    for (const element of index === 0 ? [name, `${name}[0]`] : [`${name}[${index}]`]) {
      if (resource.descriptor !== "uniform_buffer") {
        gl.uniform1i(gl.getUniformLocation(program, element), resource.binding + index);
        continue;
      }
      const block = gl.getUniformBlockIndex(program, element);
      if (block !== gl.INVALID_INDEX) gl.uniformBlockBinding(program, block, resource.binding + index);
    }
  }
}

/** Links the stages and makes the program current. Each resource then reads the unit that is its `binding`. */
export function useStages(gl, stages) {
  const program = gl.createProgram();
  for (const stage of stages) gl.attachShader(program, compile(gl, stage));
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS)) throw new Error(gl.getProgramInfoLog(program));
  gl.useProgram(program);
  for (const resource of stages.flatMap((stage) => stage.resources)) {
    for (const name of resource.glsl_names ?? []) setBinding(gl, program, resource, name);
  }
}
