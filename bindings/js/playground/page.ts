// The page's elements. Whatever comes from a model is only ever set as `textContent`.

function element<T extends Element>(selector: string): T {
  const found = document.querySelector<T>(selector);
  if (!found) throw new Error(`the page has no ${selector}`);
  return found;
}

export const page = {
  view: element<HTMLCanvasElement>('#view'),
  stroke: element<SVGLineElement>('#stroke line'),
  hint: element<HTMLElement>('#hint'),
  subject: element<HTMLElement>('#subject'),
  fragments: element<HTMLElement>('#fragments'),
  loose: element<HTMLElement>('#loose'),
  timing: element<HTMLElement>('#timing'),
  problem: element<HTMLElement>('#problem'),
  controls: element<HTMLFormElement>('#controls'),
  preset: element<HTMLSelectElement>('#preset'),
  mend: element<HTMLButtonElement>('#mend'),
  open: element<HTMLButtonElement>('#open'),
  files: element<HTMLInputElement>('#files'),
};

export function chosenWeapon(): string {
  return element<HTMLInputElement>('[name=weapon]:checked').value;
}

/** With null, it hides the last. */
export function showProblem(problem: unknown): void {
  page.problem.hidden = problem === null;
  page.problem.textContent = problem instanceof Error ? problem.message : String(problem);
}

/** Calls back with the files that are dropped on the window, or picked. */
export function onFiles(take: (files: File[]) => void): void {
  const give = (files: FileList | null | undefined): void => {
    if (files?.length) take([...files]);
  };
  addEventListener('dragover', (event) => {
    event.preventDefault();
    document.body.classList.add('dragging');
  });
  addEventListener('dragleave', () => document.body.classList.remove('dragging'));
  addEventListener('drop', (event) => {
    event.preventDefault();
    document.body.classList.remove('dragging');
    give(event.dataTransfer?.files);
  });
  page.open.addEventListener('click', () => page.files.click());
  page.files.addEventListener('change', () => {
    give(page.files.files);
    page.files.value = '';
  });
}

export interface Point {
  x: number;
  y: number;
}

function showStroke(from: Point, to: Point): void {
  for (const [name, value] of Object.entries({ x1: from.x, y1: from.y, x2: to.x, y2: to.y })) {
    page.stroke.setAttribute(name, String(value));
  }
}

/** Calls back with where the main button went down on the view, and where it came up. */
export function onStroke(take: (from: Point, to: Point) => void): void {
  let from: Point | null = null;
  const end = (to: Point): void => {
    showStroke(to, to);
    from = null;
  };
  page.view.addEventListener('pointerdown', (event) => {
    from = event.button === 0 && event.isPrimary ? event : null;
  });
  addEventListener('pointermove', (event) => {
    if (from && chosenWeapon() === 'blade') showStroke(from, event);
  });
  addEventListener('pointercancel', end);
  addEventListener('pointerup', (event) => {
    if (from) take(from, event);
    end(event);
  });
}
