import type { Groom } from '../core/groom/groom';
import type { Mesh } from '../core/mesh/mesh';
import type { Project } from '../core/project';
import { useDocument } from '../state/document';

/** For components inside a <Guarded> part of the page. */
export function useProject<Value>(select: (project: Project) => Value): Value {
  return useDocument(({ project }) => {
    if (!project) throw new Error('No project is open.');
    return select(project);
  });
}

export function useGroom<Value>(select: (groom: Groom) => Value): Value {
  return useProject(({ groom }) => select(groom));
}

export function useMesh(): Mesh {
  return useProject(({ mesh }) => mesh);
}
