import { createContext, use } from 'react';
import type { PlatformPort } from '../state/ports/platform';
import type { ViewportPort } from '../state/ports/viewport';

export interface Services {
  readonly viewport: ViewportPort;
  readonly platform: PlatformPort;
}

export const ServicesContext = createContext<Services | null>(null);

export function useServices(): Services {
  const services = use(ServicesContext);
  if (!services) throw new Error('This component must be inside <App>.');
  return services;
}
