/** It is given as plain data, which three.js's `Vector3.copy` and Rapier both take. */
export interface Vec3 {
  x: number;
  y: number;
  z: number;
}

/** A `Vec3`, such as three.js's `Vector3`, or three numbers. */
export type Vec3Like = Readonly<Vec3> | ArrayLike<number>;

/** Linear RGB. three.js's `Color` is one. */
export interface Color {
  r: number;
  g: number;
  b: number;
}

/** An affine transform: 16 numbers, column by column as in glTF, or three.js's `Matrix4`. */
export type MatrixLike = ArrayLike<number> | { readonly elements: ArrayLike<number> };

/** 16 numbers for each joint, end to end: its transform from the rest frame to posed space. */
export type Pose = ArrayLike<number>;

/** Stored bytes. Node's `Buffer` is a `Uint8Array`. */
export type Bytes = Uint8Array | ArrayBuffer;
