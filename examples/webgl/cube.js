// Draws a cube with each pair of shaders. The data follows Direct3D's conventions, as a game's would.

import { loadStage, useStages } from "./program.js";

// The rows of a matrix that looks down on the edge between the faces +x and -z, and then the direction of the light.
const CONSTANTS = [
  [0.36, 0, 0.36, 0],
  [-0.18, 0.44, 0.18, 0],
  [-0.15, -0.125, 0.15, 0.5],
  [0, 0, 0, 1],
  [0.5, 1, -0.75, 0],
];

/** Two triangles for each face, as lists of numbers by semantic. */
function makeCube() {
  const cube = { POSITION: [], NORMAL: [], TEXCOORD: [] };
  for (const axis of [0, 1, 2]) {
    const rotate = (vector) => [0, 1, 2].map((component) => vector[(component + 3 - axis) % 3]);
    for (const side of [-1, 1]) {
      for (const [u, v] of [[0, 0], [1, 0], [0, 1], [0, 1], [1, 0], [1, 1]]) {
        cube.POSITION.push(...rotate([side, 2 * u - 1, 2 * v - 1]));
        cube.NORMAL.push(...rotate([side, 0, 0]));
        cube.TEXCOORD.push(u, v, 0);
      }
    }
  }
  return cube;
}

function makeBuffer(gl, target, numbers) {
  const buffer = gl.createBuffer();
  gl.bindBuffer(target, buffer);
  gl.bufferData(target, new Float32Array(numbers), gl.STATIC_DRAW);
  return buffer;
}

function bindChessboard(gl, unit) {
  const squares = Array.from({ length: 25 }, (_, index) => (index % 2 ? [240, 240, 240, 255] : [240, 120, 40, 255]));
  gl.activeTexture(gl.TEXTURE0 + unit);
  gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, 5, 5, 0, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(squares.flat()));
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
}

async function draw(canvas) {
  // Keeping the picture lets the user save it.
  const gl = canvas.getContext("webgl2", { preserveDrawingBuffer: true });
  if (!gl) throw new Error("This browser has no WebGL 2.");
  const stages = await Promise.all(["vertex", "pixel"].map((stage) => loadStage(`${canvas.id}-${stage}.asm`)));
  useStages(gl, stages);

  for (const { descriptor, binding } of stages.flatMap((stage) => stage.resources)) {
    if (descriptor === "uniform_buffer") {
      gl.bindBufferBase(gl.UNIFORM_BUFFER, binding, makeBuffer(gl, gl.UNIFORM_BUFFER, CONSTANTS.flat()));
    } else {
      bindChessboard(gl, binding);
    }
  }
  const cube = makeCube();
  for (const { semantic, location } of stages[0].inputs) {
    makeBuffer(gl, gl.ARRAY_BUFFER, cube[semantic]);
    gl.vertexAttribPointer(location, 3, gl.FLOAT, false, 0, 0);
    gl.enableVertexAttribArray(location);
  }

  gl.enable(gl.DEPTH_TEST);
  gl.clearColor(0.1, 0.1, 0.15, 1);
  gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
  gl.drawArrays(gl.TRIANGLES, 0, cube.POSITION.length / 3);
}

const status = document.getElementById("status");
try {
  await Promise.all([...document.querySelectorAll("canvas")].map(draw));
  status.textContent = "";
} catch (error) {
  status.textContent = error.message;
}
