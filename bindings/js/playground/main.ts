// The playground: drop a model, and shoot it.
import { init, type Preset } from 'sunder-js';
import { disposeExhibit, type Exhibit } from './exhibit.js';
import { gallery } from './gallery.js';
import { loadModel } from './loading.js';
import { chosenWeapon, onFiles, onStroke, page, type Point, showProblem } from './page.js';
import { Physics } from './physics.js';
import { Range } from './range.js';
import { Stage } from './stage.js';
import { guns } from './weapons.js';

/** A pointer that moves fewer pixels than this has clicked. */
const clickSlop = 6;
/** A slow computer sees slow motion, and does not fall ever further behind. */
const mostStepsInFrame = 4;

class Playground {
  readonly #stage = new Stage(page.view);
  readonly #range: Range;
  #exhibits: Exhibit[] = [];
  #clock = performance.now();

  constructor(physics: Physics) {
    this.#range = new Range(this.#stage.scene, physics);
    this.#show('A wall, a vase and a figure', gallery());
    this.#arm();

    const mend = (): void => this.#attempt(() => this.#setUp(this.#exhibits));
    page.mend.addEventListener('click', mend);
    page.preset.addEventListener('change', mend);
    page.controls.addEventListener('change', () => this.#arm());
    onFiles((files) => void this.#open(files).catch(showProblem));
    onStroke((from, to) => this.#attempt(() => this.#attack(from, to)));
    this.#stage.renderer.setAnimationLoop(() => this.#frame());
  }

  #attempt(work: () => void): void {
    showProblem(null);
    try {
      work();
    } catch (error) {
      showProblem(error);
    }
  }

  #arm(): void {
    const slashing = chosenWeapon() === 'blade';
    this.#stage.controls.enableRotate = !slashing;
    page.hint.textContent = slashing ? 'Drag across something to slice it.' : 'Click to shoot. Drag to look around.';
  }

  async #open(files: File[]): Promise<void> {
    const { name, exhibit, missing } = await loadModel(files, this.#stage.renderer);
    this.#show(name, [exhibit]);
    showProblem(missing.length > 0 ? `${name} is shown without ${missing.join(', ')}; drop them all together` : null);
  }

  /** If they cannot be broken, what was there comes back. */
  #show(name: string, exhibits: Exhibit[]): void {
    try {
      this.#setUp(exhibits);
    } catch (cause) {
      this.#setUp(this.#exhibits);
      throw new Error(`${name} cannot be broken: ${(cause as Error).message}`, { cause });
    }
    this.#exhibits.forEach(disposeExhibit);
    this.#exhibits = exhibits;
    page.subject.textContent = name;
  }

  #setUp(exhibits: Exhibit[]): void {
    const started = performance.now();
    this.#range.setUp(exhibits, (page.preset.value || undefined) as Preset | undefined);
    this.#report('Baked', started);
  }

  #attack(from: Point, to: Point): void {
    const started = performance.now();
    const weapon = chosenWeapon();
    const dragged = Math.hypot(to.x - from.x, to.y - from.y) >= clickSlop;
    if (weapon === 'blade' && dragged) {
      if (this.#range.slash(this.#stage.rayThrough(from), this.#stage.rayThrough(to))) this.#report('Sliced', started);
    } else if (weapon !== 'blade' && !dragged) {
      if (this.#range.fire(guns[weapon], this.#stage.rayThrough(to))) this.#report('Broken', started);
    }
  }

  #report(what: string, started: number): void {
    page.timing.textContent = `${what} in ${Math.round(performance.now() - started)} ms, physics included`;
    page.fragments.textContent = String(this.#range.fragmentCount);
    page.loose.textContent = String(this.#range.looseCount);
  }

  #frame(): void {
    const tick = 1000 / 60;
    const now = performance.now();
    this.#clock = Math.max(this.#clock, now - mostStepsInFrame * tick);
    for (; this.#clock + tick <= now; this.#clock += tick) this.#range.step();
    this.#range.draw();
    this.#stage.render();
  }
}

try {
  const [physics] = await Promise.all([Physics.start(), init()]);
  new Playground(physics);
} catch (error) {
  showProblem(error);
}
