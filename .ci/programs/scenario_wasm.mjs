// Writes the saves of the scenario in the WebAssembly file named first to the file named second.
import { readFileSync, writeFileSync } from "node:fs";

const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]));
const { memory, save_address, save_length } = instance.exports;
const [address, length] = [save_address(), save_length()];
writeFileSync(process.argv[3], new Uint8Array(memory.buffer, address, length));
