// Turns the files that a visitor gives into an exhibit. Nothing that a model names is fetched from a network.
import * as THREE from 'three';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { DRACOLoader } from 'three/addons/loaders/DRACOLoader.js';
import { type GLTF, GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { KTX2Loader } from 'three/addons/loaders/KTX2Loader.js';
import { type Exhibit, isSkinned } from './exhibit.js';

/** The longest side that a model is scaled to, in metres. */
const shownSize = 2.2;

export interface Loaded {
  name: string;
  exhibit: Exhibit;
  /** The names of files that it asked for and were not given. */
  missing: string[];
}

function fileNameOf(url: string): string {
  const name = url.split(/[/\\]/).at(-1) ?? url;
  try {
    return decodeURIComponent(name);
  } catch {
    return name;
  }
}

async function parse(model: File, files: readonly File[], renderer: THREE.WebGLRenderer, missing: string[]):
  Promise<GLTF> {
  const urls = new Map(files.map((file) => [file.name, URL.createObjectURL(file)]));
  const manager = new THREE.LoadingManager().setURLModifier((url) => {
    if (/^(data|blob):/.test(url)) return url;
    const given = urls.get(fileNameOf(url));
    if (given === undefined) missing.push(fileNameOf(url));
    return given ?? 'data:,';
  });
  const draco = new DRACOLoader().setDecoderPath('draco/');
  const ktx2 = new KTX2Loader().setTranscoderPath('basis/').detectSupport(renderer);
  const loader = new GLTFLoader(manager).setDRACOLoader(draco).setKTX2Loader(ktx2).setMeshoptDecoder(MeshoptDecoder);
  try {
    return await loader.parseAsync(await model.arrayBuffer(), '');
  } catch (cause) {
    const why = missing.length > 0 ? `it needs ${missing.join(', ')}; drop them all together` : String(cause);
    throw new Error(`${model.name} cannot be read: ${why}`, { cause });
  } finally {
    for (const url of urls.values()) URL.revokeObjectURL(url);
    draco.dispose();
    ktx2.dispose();
  }
}

/** In the middle of the floor, whatever its units. */
function stand(model: THREE.Object3D): THREE.Object3D {
  const fitted = new THREE.Group().add(model);
  fitted.updateMatrixWorld(true);
  const bounds = new THREE.Box3().setFromObject(fitted, true);
  const scale = shownSize / Math.max(...bounds.getSize(new THREE.Vector3()).toArray());
  if (Number.isFinite(scale)) {
    fitted.scale.setScalar(scale);
    bounds.getCenter(fitted.position).setY(bounds.min.y).multiplyScalar(-scale);
  }
  return new THREE.Group().add(fitted);
}

function chooseClip(clips: readonly THREE.AnimationClip[]): THREE.AnimationClip | undefined {
  return [/walk/i, /run/i, /idle/i, /^/].flatMap((wanted) => clips.filter((clip) => wanted.test(clip.name))).at(0);
}

/** The files are one .glb or .gltf, with any buffers and textures that it names. */
export async function loadModel(files: readonly File[], renderer: THREE.WebGLRenderer): Promise<Loaded> {
  const model = files.find((file) => /\.gl(b|tf)$/i.test(file.name));
  if (!model) throw new Error(`${files.map((file) => file.name).join(', ')}: there is no .glb or .gltf here`);

  const missing: string[] = [];
  const { scenes, scene = scenes.at(0), animations } = await parse(model, files, renderer, missing);
  if (!scene) throw new Error(`${model.name} has no scene`);

  const exhibit: Exhibit = { object: stand(scene), options: { preset: 'stone', pieces: 48 } };
  if (isSkinned(exhibit)) {
    exhibit.options = { preset: 'flesh', pieces: 32 };
    exhibit.clip = chooseClip(animations);
  }
  return { name: model.name, exhibit, missing };
}
