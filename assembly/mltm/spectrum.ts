import { addTo, multiplyAdd } from "../math/lanes";

/**
 * Adds Rᵀ R `vectors` to `products`, both f32 [items][width], without forming Rᵀ R. R is sparse:
 * student s has entries [firstEntry[s], firstEntry[s + 1]), each a u32 item and an f32 value.
 */
export function residualProduct(
  firstEntry: usize,
  entries: usize,
  students: u32,
  rowBytes: u32,
  vectors: usize,
  products: usize,
): void {
  for (let student: u32 = 0; student < students; student++) {
    const first = entries + load<u32>(firstEntry + student * 4) * 8;
    const end = entries + load<u32>(firstEntry + student * 4, 4) * 8;
    for (let column: usize = 0; column < rowBytes; column += 16) {
      let score = f32x4.splat(0);
      for (let entry = first; entry < end; entry += 8) {
        const row = v128.load(vectors + load<u32>(entry) * rowBytes + column);
        score = multiplyAdd(v128.load32_splat(entry, 4), row, score);
      }
      for (let entry = first; entry < end; entry += 8) {
        const row = products + load<u32>(entry) * rowBytes + column;
        addTo(row, f32x4.mul(v128.load32_splat(entry, 4), score));
      }
    }
  }
}
