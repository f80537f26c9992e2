export default {
  entry: ["workers/*.ts"],
  // A type that an exported signature mentions is part of that interface.
  ignoreExportsUsedInFile: { interface: true, type: true },
  compilers: { css: (text) => [...text.matchAll(/(?<=@)import[^;]+;/g)].join("\n") },
};
