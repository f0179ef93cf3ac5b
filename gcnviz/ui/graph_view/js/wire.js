// Reads the messages that wire.py packs.

const ARRAY_TYPES = {
  uint8: Uint8Array,
  uint16: Uint16Array,
  uint32: Uint32Array,
  float32: Float32Array,
};

/** The first message in `bytes`, and the bytes that follow it. */
export function unpack(bytes) {
  const lengths = new DataView(bytes.buffer, bytes.byteOffset, 8);
  const bodyStart = 8 + lengths.getUint32(0, true);
  const end = bodyStart + lengths.getUint32(4, true);
  // Copied, because Streamlit's bytes may start at any offset and typed arrays may not.
  const body = new Uint8Array(bytes.subarray(bodyStart, end)).buffer;
  const revive = (value) => {
    if (value?.dtype) return new ARRAY_TYPES[value.dtype](body, value.offset, value.length);
    if (value && typeof value === "object" && typeof value[0] !== "string") {
      for (const name of Object.keys(value)) value[name] = revive(value[name]);
    }
    return value;
  };
  const header = JSON.parse(new TextDecoder().decode(bytes.subarray(8, bodyStart)));
  return [revive(header), bytes.subarray(end)];
}
