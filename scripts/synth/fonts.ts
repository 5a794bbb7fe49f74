// docs/training.md names the packages that hold these typefaces.

// biome-ignore format: lists of names
export const FONTS = {
  tex: ["CMU Serif", "CMU Serif", "CMU Serif", "Nimbus Roman", "Nimbus Roman", "Nimbus Roman",
    "Linux Libertine O", "Charis SIL", "P052", "STIXGeneral", "CMU Sans Serif"],
  serif: ["Liberation Serif", "Liberation Serif", "Nimbus Roman", "P052", "Caladea", "Charis SIL", "C059",
    "EB Garamond", "PT Serif", "Noto Serif", "STIXGeneral", "Linux Libertine O", "URW Bookman", "DejaVu Serif"],
  sans: ["Liberation Sans", "Liberation Sans", "Liberation Sans", "Nimbus Sans", "Nimbus Sans", "Carlito",
    "Carlito", "Open Sans", "Lato", "Roboto", "PT Sans", "Cabin", "DejaVu Sans", "Noto Sans", "CMU Bright",
    "Liberation Sans Narrow", "Roboto Condensed", "Linux Biolinum O", "URW Gothic"],
  mono: ["Liberation Mono", "Nimbus Mono PS", "DejaVu Sans Mono", "CMU Typewriter Text"],
};
export const FALLBACK_FONTS = ["DejaVu Sans", "WenQuanYi Micro Hei"];
export const REQUIRED_FONTS = [...new Set([...Object.values(FONTS).flat(), ...FALLBACK_FONTS])];
