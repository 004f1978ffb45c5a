/** Raise it when a fold gives other views or learns a new type: devices then fold everything again. */
export const FOLD_VERSION = 7;
