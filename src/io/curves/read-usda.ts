// The curves in a USD text file. References and variants are not followed.
import { Euler, MathUtils, Matrix4, Quaternion, type EulerOrder } from 'three';
import { addBatch } from './add-batch';
import type { CurveFile, CurveList } from './curve-list';

/** Each attribute's value, as it is written. */
type Attributes = Map<string, string>;

const DEEPEST = 200;
const CLOSERS: Readonly<Record<string, string>> = { '(': ')', '[': ']', '{': '}' };
const QUOTED = String.raw`"""[\s\S]*?"""|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|@[^@\n]*@|#[^\r\n]*`;

const numbersIn = (value = ''): number[] =>
  Array.from(value.matchAll(/[^\s,()[\]]+/g), ([word]) => Number(word.replace(/inf$/, 'Infinity')));

function matrixOf(name: string, values: readonly number[]): Matrix4 {
  const [x = 0, y = 0, z = 0, w = 0] = values;
  const [kind, matrix] = [name.split(':')[1] ?? '', new Matrix4()];
  if (kind === 'transform') return matrix.fromArray(values);
  if (kind === 'translate') return matrix.makeTranslation(x, y, z);
  if (kind === 'scale') return matrix.makeScale(x, y, z);
  if (kind === 'orient') return matrix.makeRotationFromQuaternion(new Quaternion(y, z, w, x));
  const axes = /^rotate([XYZ]|XYZ|XZY|YXZ|YZX|ZXY|ZYX)$/.exec(kind)?.[1] ?? '';
  const [a, b, c] = [...'XYZ'].map((axis, k) =>
    MathUtils.degToRad(axes.length === 3 ? values[k] : axes === axis ? x : 0),
  );
  return matrix.makeRotationFromEuler(
    new Euler(a, b, c, (axes.length === 3 ? [...axes].reverse().join('') : 'XYZ') as EulerOrder),
  );
}

function transformOf(attributes: Attributes, parent: Matrix4): Matrix4 {
  return Array.from((attributes.get('xformOpOrder') ?? '').matchAll(/"([^"]*)"/g), ([, name]) => name).reduce(
    (so, name) => {
      if (name === '!resetXformStack!') return new Matrix4();
      const value = attributes.get(name.replace('!invert!', ''));
      const own = value ? matrixOf(name, numbersIn(value)) : new Matrix4();
      return so.multiply(name.startsWith('!invert!') ? own.invert() : own);
    },
    parent.clone(),
  );
}

interface Prim {
  readonly type: string;
  readonly name: string;
  readonly attributes: Attributes;
  readonly children: Prim[];
}

function parse(list: CurveList, text: string): Prim {
  const token = new RegExp(`${QUOTED}|[\\w:.!+-]+|\\S`, 'g');
  const bracket = new RegExp(`${QUOTED}|[()[\\]{}]`, 'g');
  const refuse = (cause: string): never =>
    list.refuse(cause, `line ${text.slice(0, token.lastIndex || undefined).split('\n').length}`);
  const cut = (): never => refuse('the file ends inside a bracket, so it is cut short.');

  /** The value that starts with a token, brackets and all. */
  function valueFrom(first: RegExpExecArray | null): string {
    if (!first) return cut();
    if (!CLOSERS[first[0]]) return first[0];
    bracket.lastIndex = token.lastIndex;
    for (let depth = 1; depth > 0;) {
      const [found] = bracket.exec(text) ?? ((token.lastIndex = 0), cut());
      depth += CLOSERS[found] ? 1 : ')]}'.includes(found) ? -1 : 0;
    }
    return text.slice(first.index, (token.lastIndex = bracket.lastIndex));
  }

  const top: Prim = { type: '', name: '', attributes: new Map(), children: [] };
  const open = [top];
  let words: string[] = [];
  for (let found = token.exec(text); found; found = token.exec(text)) {
    const [word, prim] = [found[0], open[open.length - 1]];
    if (word === '=') {
      const [name = '', samples] = words.at(-1)?.split('.') ?? [];
      const value = valueFrom(token.exec(text));
      // Of an animated value, the first.
      const first = /:\s*(\[[^\]]*\]|\(\s*\([^:]*\)\s*\)|\([^)]*\)|[^,}\s]+)/;
      if (samples === 'timeSamples')
        prim.attributes.set(name, prim.attributes.get(name) ?? first.exec(value)?.[1] ?? '');
      else if (!samples) prim.attributes.set(name, value);
      words = [];
    } else if (word === '(') {
      const metadata = valueFrom(found);
      if (prim === top && top.children.length === 0 && words.length === 0) top.attributes.set('', metadata);
    } else if (word === '{') {
      const name = words.at(-1)?.slice(1, -1) ?? '';
      const child = {
        type: words.at(-3) === 'def' ? (words.at(-2) ?? '') : '',
        name,
        attributes: new Map(),
        children: [],
      };
      if (!words.slice(-3, -1).includes('class')) prim.children.push(child);
      if (open.push(child) > DEEPEST) refuse(`prims are nested more than ${DEEPEST} deep.`);
      words = [];
    } else if (word === '}') {
      if (open.length === 1) refuse('this } closes nothing, so the file is damaged.');
      open.pop();
      words = [];
    } else if (!word.startsWith('#')) words = [...words.slice(-2), word];
  }
  return open.length > 1 ? cut() : top;
}

export function readUsda(list: CurveList, text: string): CurveFile {
  if (!/^\s*#usda/.test(text)) list.refuse('this is not a USD text file: it does not start with "#usda".');
  const top = parse(list, text);
  function visit({ type, name, attributes, children }: Prim, parent: Matrix4): void {
    const matrix = transformOf(attributes, parent);
    const read = (size: number, ...names: string[]): number[] | undefined => {
      const key = names.find((each) => attributes.has(each));
      if (!key) return undefined;
      const [values, indices] = [numbersIn(attributes.get(key)), attributes.get(`${key}:indices`)];
      return indices?.startsWith('[')
        ? numbersIn(indices).flatMap((index) => values.slice(index * size, (index + 1) * size))
        : values;
    };
    if (type === 'BasisCurves' || type === 'NurbsCurves')
      addBatch(list, {
        ...{ name, matrix, counts: read(1, 'curveVertexCounts') ?? [], positions: read(3, 'points') ?? [] },
        widths: read(1, 'primvars:widths', 'widths'),
        colors: read(3, 'primvars:displayColor', 'primvars:groom_color'),
        groups: read(1, 'primvars:groom_group_id'),
        isBezier:
          type === 'BasisCurves' &&
          attributes.get('type') !== '"linear"' &&
          (attributes.get('basis') ?? '"bezier"') === '"bezier"',
      });
    for (const child of children) visit(child, matrix);
  }
  visit(top, new Matrix4());
  const header = top.attributes.get('') ?? '';
  const metresPerUnit = Number(/metersPerUnit\s*=\s*([^\s)]+)/.exec(header)?.[1]);
  return list.finish({
    up: /upAxis\s*=\s*"Z"/.test(header) ? 'z' : 'y',
    ...(metresPerUnit > 0 && { metresPerUnit }),
  });
}
