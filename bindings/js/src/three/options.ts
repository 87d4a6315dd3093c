import type { Material, Mesh } from 'three';
import type { BakeOptions, Part } from '../bake.js';

/** How one of the source's meshes breaks. */
export interface PartOptions extends Pick<Part, 'role' | 'keepGroup' | 'material'> {
  /** What its cut faces are drawn with. It stays yours. */
  interior?: Material;
}

/**
 * Positions and lengths here are in model space: the source's own frame, at the scale that it has in the world.
 * The joints' parents come from the source's bones.
 */
export interface SubjectOptions extends Omit<BakeOptions, 'jointParents'> {
  /** What cut faces are drawn with. It stays yours. By default, the textures of each material's `interior`. */
  interior?: Material;
  /** Is called for each mesh of the source, to say for example that a sword is `kept`. */
  part?: (mesh: Mesh) => PartOptions | undefined;
  /** Is called for each mesh that a game would not draw, and which is therefore left out. True brings it back. */
  include?: (mesh: Mesh) => boolean;
}
