/** Each of the named tables must be `length` finite floats. The cause follows "The model file is damaged:". */
export function checkTables<T>(tables: T, names: readonly (keyof T)[], length: number): void {
  for (const table of names.map((name) => tables[name])) {
    if (!(table instanceof Float32Array && table.length === length)) {
      throw new Error("a table is missing, or of the wrong size");
    }
    if (!table.every(Number.isFinite)) {
      throw new Error("a table holds a value that is not a number");
    }
  }
}
