/** The pages of docs/ that the app links to, in the order of the manual's own list. */
export const MANUAL_PAGES = {
  tutorial: 'Tutorial',
  animal: 'An animal for the web or Godot',
  avatar: 'An avatar for VRChat',
  hairstyle: 'A hairstyle as strands and cards',
  grooming: 'Volumes and brushes',
  coats: 'Coats and the graph',
  shots: 'Hats, motion and cloth',
  projects: 'Saving, recovering and refitting',
  'reference/models': 'Models and their limits',
  'reference/ship': 'What Ship writes',
  'reference/export': 'Maps, strands and cards',
  'reference/command-line': 'Command line',
} as const;

export type ManualPage = keyof typeof MANUAL_PAGES;

export const manualUrl = (page: ManualPage): string => `manual/${page}.html`;
