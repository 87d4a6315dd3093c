// Takes blows, cuts and rays from the world to an island's frame.
import { Matrix3, type Matrix4, type Ray, type Sphere, Vector3 } from 'three';
import type { Blow } from '../blow.js';
import { checkNumber, checkObject, isList, isObject, refuse, refuseAs } from '../checks.js';
import type { Cut } from '../cut.js';

const points = ['at', 'from', 'to', 'a', 'b', 'c'];
const lengths = ['inner', 'outer', 'radius'];

function toVector(value: unknown, name: string): Vector3 {
  if (isList(value) && value.length === 3) {
    return new Vector3().fromArray(Array.from(value, (each, i) => checkNumber(each, `${name}[${i}]`)));
  }
  if (!isObject(value) || isList(value)) refuseAs(name, '{x, y, z}', value);
  return new Vector3().fromArray(['x', 'y', 'z'].map((key) => checkNumber(value[key], `${name}.${key}`)));
}

export function checkRay(ray: Ray): Ray {
  const { origin, direction } = checkObject(ray, 'ray');
  if (origin === undefined) refuse('ray', 'must be a Ray, such as `raycaster.ray`');
  toVector(origin, 'ray.origin');
  if (toVector(direction, 'ray.direction').lengthSq() === 0) refuse('ray.direction', 'must not be zero');
  return ray.clone().set(ray.origin, ray.direction.clone().normalize());
}

/** What is wrong with its shape is left for the body to say. */
export function toRestFrame<T extends Blow | Cut>(harm: T, restToWorld: Matrix4, name: string): T {
  const toRest = restToWorld.clone().invert();
  const scale = Math.cbrt(Math.abs(toRest.determinant()));
  const moved: Record<string, unknown> = { ...checkObject(harm, name) };
  for (const [key, value] of Object.entries(moved)) {
    const path = `${name}.${key}`;
    if (value === undefined) continue;
    if (points.includes(key)) moved[key] = toVector(value, path).applyMatrix4(toRest);
    if (lengths.includes(key)) moved[key] = checkNumber(value, path) * scale;
    if (key === 'direction') moved[key] = toVector(value, path).applyMatrix3(new Matrix3().setFromMatrix4(toRest));
    if (key === 'normal') moved[key] = toVector(value, path).applyMatrix3(new Matrix3().getNormalMatrix(toRest));
  }
  return moved as T;
}

/** The stretch of a ray that can meet what is in the sphere. Short segments keep the core's 32-bit floats exact. */
export function stretchThrough(ray: Ray, { center, radius }: Sphere): [Vector3, Vector3] | null {
  const reach = 1.05 * radius;
  const along = center.clone().sub(ray.origin).dot(ray.direction);
  if (!(reach > 0 && along + reach > 0 && ray.distanceToPoint(center) <= reach)) return null;
  return [ray.at(Math.max(along - reach, 0), new Vector3()), ray.at(along + reach, new Vector3())];
}
