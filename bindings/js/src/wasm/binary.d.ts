/** The WebAssembly module in base64. The build writes binary.js. */
export declare const binary: string;
