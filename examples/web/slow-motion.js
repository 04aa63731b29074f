// Plays a flipbook between its frames, by its motion sheet:
//   brazier render explosion --set sheet.grid=8x8 --set sheet.size=2048 --set passes=motion -o boom.sheet.png

const vertexShader = `#version 300 es
out vec2 place; // within a cell, from its top left
void main() {
  place = vec2(gl_VertexID & 1, gl_VertexID >> 1);
  gl_Position = vec4((2.0 * place - 1.0) * vec2(1, -1), 0, 1);
}`;

const fragmentShader = `#version 300 es
precision highp float;
uniform sampler2D colors, motion;
uniform vec2 grid;
uniform float motionScale, first, second, between;
in vec2 place;
out vec4 color;

vec4 inCell(sampler2D sheet, float cell, vec2 at) {
  vec2 corner = vec2(mod(cell, grid.x), floor(cell / grid.x));
  return texture(sheet, (corner + clamp(at, 0.0, 1.0)) / grid);
}

// In cells a frame. Green is up, and these textures' rows go down.
vec2 velocity(float cell) {
  return (2.0 * inCell(motion, cell, place).rg - 1.0) * vec2(1, -1) * motionScale;
}

void main() {
  vec4 pushed = inCell(colors, first, place - velocity(first) * between);
  vec4 pulled = inCell(colors, second, place + velocity(second) * (1.0 - between));
  color = mix(pushed, pulled, between);
}`;

/** Gives `draw(frame)`, which takes any fraction of a frame. With a `motionScale` of 0 it cross-fades. */
export async function loadFlipbook(canvas, atlasAddress) {
  const { meta, frames, anims } = await (await fetch(atlasAddress)).json();
  const gl = canvas.getContext("webgl2");
  const program = gl.createProgram();
  for (const [kind, source] of [
    [gl.VERTEX_SHADER, vertexShader],
    [gl.FRAGMENT_SHADER, fragmentShader],
  ]) {
    const shader = gl.createShader(kind);
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  gl.useProgram(program);
  const uniform = (name) => gl.getUniformLocation(program, name);

  // Colours are mixed premultiplied. Vectors are data, which must be left as they are.
  const sheets = [
    ["colors", meta.image, !meta.premultipliedAlpha],
    ["motion", meta.passes.motion, false],
  ];
  for (const [unit, [name, file, premultiplies]] of sheets.entries()) {
    const blob = await (await fetch(new URL(file, new URL(atlasAddress, location.href)))).blob();
    const options = { premultiplyAlpha: premultiplies ? "premultiply" : "none", colorSpaceConversion: "none" };
    const image = await createImageBitmap(blob, options);
    gl.activeTexture(gl.TEXTURE0 + unit);
    gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, image);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
    gl.uniform1i(uniform(name), unit);
  }
  gl.uniform2f(uniform("grid"), meta.columns, meta.rows);

  const length = Object.keys(frames).length;
  const draw = (frame, motionScale = meta.motionScale) => {
    const first = Math.floor(frame) % length;
    gl.viewport(0, 0, canvas.width, canvas.height);
    gl.uniform1f(uniform("motionScale"), motionScale);
    gl.uniform1f(uniform("first"), first);
    gl.uniform1f(uniform("second"), anims[0].repeat ? (first + 1) % length : Math.min(first + 1, length - 1));
    gl.uniform1f(uniform("between"), frame % 1);
    gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
  };
  return { draw, frameRate: meta.frameRate };
}
