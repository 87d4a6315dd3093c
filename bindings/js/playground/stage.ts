// The renderer, the lights, the floor and the camera.
import * as THREE from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { RoomEnvironment } from 'three/addons/environments/RoomEnvironment.js';

const backdrop = 0x1b1f27;

function makeSun(): THREE.DirectionalLight {
  const sun = new THREE.DirectionalLight(0xffe8cc, 2.8);
  sun.position.set(-4, 7, 6);
  sun.castShadow = true;
  sun.shadow.mapSize.set(2048, 2048);
  sun.shadow.normalBias = 0.015;
  sun.shadow.radius = 3;
  Object.assign(sun.shadow.camera, { left: -5, right: 5, top: 5, bottom: -5, far: 20 });
  return sun;
}

function makeFloor(): THREE.Mesh {
  const material = new THREE.MeshLambertMaterial({ color: 0x454c59 });
  const floor = new THREE.Mesh(new THREE.CircleGeometry(40, 32).rotateX(-Math.PI / 2), material);
  floor.receiveShadow = true;
  return floor;
}

export class Stage {
  readonly scene = new THREE.Scene();
  readonly camera = new THREE.PerspectiveCamera(34, 1, 0.1, 100);
  readonly renderer: THREE.WebGLRenderer;
  readonly controls: OrbitControls;

  constructor(canvas: HTMLCanvasElement) {
    this.renderer = new THREE.WebGLRenderer({ canvas, antialias: true });
    this.renderer.shadowMap.enabled = true;
    this.renderer.toneMapping = THREE.NeutralToneMapping;

    const rim = new THREE.DirectionalLight(0x9db8ff, 1.1);
    rim.position.set(6, 3, -3);
    this.scene.add(makeSun(), rim, makeFloor());
    this.scene.background = new THREE.Color(backdrop);
    this.scene.fog = new THREE.Fog(backdrop, 8, 17);
    const prefilter = new THREE.PMREMGenerator(this.renderer);
    this.scene.environment = prefilter.fromScene(new RoomEnvironment(), 0, 0.1, 100, { size: 64 }).texture;
    this.scene.environmentIntensity = 0.35;
    prefilter.dispose();

    this.camera.position.set(1.9, 1.9, 5.8);
    this.controls = new OrbitControls(this.camera, canvas);
    this.controls.target.set(0, 1, 0);
    this.controls.maxPolarAngle = Math.PI / 2;
    this.controls.maxDistance = 10;
    this.controls.update();

    this.#resize();
    addEventListener('resize', () => this.#resize());
  }

  /** Through a point of the window, in CSS pixels. */
  rayThrough({ x, y }: THREE.Vector2Like): THREE.Ray {
    const raycaster = new THREE.Raycaster();
    this.camera.updateMatrixWorld();
    raycaster.setFromCamera(new THREE.Vector2((2 * x) / innerWidth - 1, 1 - (2 * y) / innerHeight), this.camera);
    return raycaster.ray;
  }

  render(): void {
    this.renderer.render(this.scene, this.camera);
  }

  #resize(): void {
    this.renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    this.renderer.setSize(innerWidth, innerHeight, false);
    this.camera.aspect = innerWidth / innerHeight;
    // A narrow window sees as much from side to side as a wide one.
    this.camera.zoom = Math.min(1, this.camera.aspect / 1.6);
    this.camera.updateProjectionMatrix();
  }
}
