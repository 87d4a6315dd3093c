// The pictures on the built-in exhibits, which are drawn here so that the page needs no image file.
import * as THREE from 'three';

const side = 512;

type Painter = (pen: CanvasRenderingContext2D, random: () => number) => void;

function paint(painter: Painter): THREE.CanvasTexture {
  const canvas = document.createElement('canvas');
  canvas.width = canvas.height = side;
  THREE.MathUtils.seededRandom(1);
  painter(canvas.getContext('2d', { willReadFrequently: true }) as CanvasRenderingContext2D, () =>
    THREE.MathUtils.seededRandom());

  const texture = new THREE.CanvasTexture(canvas);
  texture.colorSpace = THREE.SRGBColorSpace;
  texture.wrapS = texture.wrapT = THREE.RepeatWrapping;
  texture.anisotropy = 4;
  return texture;
}

function fill(pen: CanvasRenderingContext2D, color: string): void {
  pen.fillStyle = color;
  pen.fillRect(0, 0, side, side);
}

function speckle(pen: CanvasRenderingContext2D, random: () => number): void {
  for (let i = 0; i < 9000; i++) {
    pen.fillStyle = random() < 0.5 ? '#00000016' : '#ffffff14';
    pen.fillRect(random() * side, random() * side, 1 + 3 * random(), 1 + 2 * random());
  }
}

/** Four bricks by twelve courses. */
export function bricks(): THREE.Texture {
  return paint((pen, random) => {
    const [width, height] = [side / 4, side / 12];
    fill(pen, '#b5aa9a');
    for (let row = 0; row < 12; row++) {
      for (let column = 0; column < 4; column++) {
        pen.fillStyle = `hsl(${10 + 10 * random()} ${42 + 12 * random()}% ${33 + 11 * random()}%)`;
        const left = (column + (row % 2) / 2) * width;
        for (const wrap of [0, -side]) pen.fillRect(left + wrap + 2, row * height + 2, width - 4, height - 4);
      }
    }
    speckle(pen, random);
  });
}

export function grit(color: string): THREE.Texture {
  return paint((pen, random) => {
    fill(pen, color);
    speckle(pen, random);
  });
}

export function grain(): THREE.Texture {
  return paint((pen, random) => {
    fill(pen, '#d39f62');
    for (let i = 0; i < 160; i++) {
      pen.fillStyle = `rgb(110 60 20 / ${0.16 * random()})`;
      pen.fillRect(random() * side, 0, 1 + 7 * random(), side);
    }
  });
}

/** Blue on white: bands at the lip, the shoulder and the foot, and waves between. */
export function porcelain(): THREE.Texture {
  return paint((pen) => {
    fill(pen, '#f1f1ea');
    pen.fillStyle = pen.strokeStyle = '#1c3f94';
    for (const [top, height] of [[0, 26], [34, 5], [128, 5], [140, 16], [420, 16], [443, 5], [486, 26]]) {
      pen.fillRect(0, top, side, height);
    }
    pen.lineWidth = 3;
    for (let row = 0; row < 6; row++) {
      for (let column = 0; column <= 10; column++) {
        for (const radius of [6, 14, 22]) {
          pen.beginPath();
          pen.ellipse(((column + (row % 2) / 2) * side) / 10, 204 + 41 * row, radius, 1.6 * radius, 0, Math.PI, 0);
          pen.stroke();
        }
      }
    }
  });
}
