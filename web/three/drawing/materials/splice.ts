import type { IUniform, Material } from 'three';

/** For each line of a Three.js shader, what takes its place. `$&` stands for the line itself. */
type Edits = Readonly<Record<string, string>>;

export interface Splices {
  readonly vertex?: Edits;
  readonly fragment?: Edits;
  readonly uniforms?: Readonly<Record<string, IUniform>>;
}

/** Makes all the edits in one sweep, so that none of them can match what another put in. */
function edit(source: string, edits: Edits, name: string): string {
  const places = Object.keys(edits);
  for (const place of places.filter((each) => !source.includes(each))) {
    console.warn(
      `Decant: this version of Three.js has no "${place}" in its shaders, so "${name}" is drawn ` +
        'wrongly. Use a newer Decant, or an older Three.js.',
    );
  }
  return source.replace(/#include <\w+>|void main\(\) \{/g, (line) => {
    return edits[line]?.replace('$&', line) ?? line;
  });
}

/**
 * Puts code of our own into one of Three.js's materials, which brings the scene's lights and
 * environment. Materials of one name share a program, so a new stream or cube compiles nothing.
 * A function is asked for the splices only once the material is rendered.
 */
export function splice(material: Material, splices: Splices | (() => Splices)): void {
  const { name } = material;
  material.customProgramCacheKey = () => name;
  material.onBeforeCompile = (shader) => {
    const {
      vertex = {},
      fragment = {},
      uniforms,
    } = splices instanceof Function ? splices() : splices;
    Object.assign(shader.uniforms, uniforms);
    shader.vertexShader = edit(shader.vertexShader, vertex, name);
    shader.fragmentShader = edit(shader.fragmentShader, fragment, name);
  };
}
