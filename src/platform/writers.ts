// What writes a groom on the page. Its schemas are large, and nothing is written before the editor is there.
export { writeGroom, writeLayer } from '../io/groom/write-groom';
export { MANIFEST } from '../io/project/store-project';
export { describeProject } from './autosave/describe-project';
