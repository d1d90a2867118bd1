const files = import.meta.glob<string>('../*/*.{ts,tsx}', { query: '?raw', import: 'default' });
const page = new URLSearchParams(location.search).get('page');
const isEntry = (path: string) => /\/(main|hero)\.tsx?$/.test(path);
const inFolder = (folder: string | null) =>
  Object.entries(files)
    .filter(([path]) => path.split('/')[1] === folder)
    .sort(([a], [b]) => Number(isEntry(b)) - Number(isEntry(a)));

for (const [path, load] of [...inFolder(page), ...inFolder('shared')]) {
  const section = Object.assign(document.createElement('details'), { open: isEntry(path) });
  section.append(
    Object.assign(document.createElement('summary'), { textContent: path.slice('../'.length) }),
    Object.assign(document.createElement('pre'), { textContent: await load() }),
  );
  document.querySelector('main')?.append(section);
}
