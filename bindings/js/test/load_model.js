// Loads the models of ../shared in node, which cannot decode their textures.
import { existsSync, readFileSync } from 'node:fs';
import * as THREE from 'three';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { FBXLoader } from 'three/addons/loaders/FBXLoader.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { OBJLoader } from 'three/addons/loaders/OBJLoader.js';
import { PLYLoader } from 'three/addons/loaders/PLYLoader.js';
import { STLLoader } from 'three/addons/loaders/STLLoader.js';
import { repository } from './support.js';

export const models = new URL('../shared/models/', repository);

/** For a test's `skip`. */
export const noModels = !existsSync(new URL('index.tsv', models)) && 'there is no ../shared';

const blankTextures = { name: 'blank_textures', loadTexture: async () => new THREE.Texture() };

/** Gives `{ scene, animations }`. */
export async function loadModel(path) {
  const file = readFileSync(new URL(path, models));
  const bytes = file.buffer.slice(file.byteOffset, file.byteOffset + file.length);
  const still = (scene) => ({ scene, animations: scene.animations });
  switch (path.split('.').at(-1)) {
    case 'obj':
      return still(new OBJLoader().parse(file.toString()));
    case 'stl':
      return still(new THREE.Mesh(new STLLoader().parse(bytes)));
    case 'ply':
      return still(new THREE.Mesh(new PLYLoader().parse(bytes)));
    case 'fbx': {
      const textures = { setPath: () => textures, load: () => new THREE.Texture() };
      return still(new FBXLoader(new THREE.LoadingManager().addHandler(/./, textures)).parse(bytes, ''));
    }
    default:
      return new GLTFLoader().setMeshoptDecoder(MeshoptDecoder).register(() => blankTextures).parseAsync(bytes, '');
  }
}
