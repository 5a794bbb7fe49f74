declare module "*/writeXlsxFileUniversal.js" {
  export function generateXlsxFileSync(
    sheets: import("write-excel-file/universal").Sheet<never>[],
  ): Promise<Blob>;
}
