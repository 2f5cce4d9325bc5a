import type { ReactElement } from 'react';
import { HAIRSTYLES } from '../../core/document/hairstyles';
import { idsOf } from '../../core/document/tables';
import { chooseHairstyle } from '../../state/preset-actions';
import { PresetTile } from '../controls/preset-tile';
import { useServices } from '../services';

export function HairstyleGallery(): ReactElement {
  const { platform } = useServices();
  return (
    <div className="preset-gallery small">
      {idsOf(HAIRSTYLES).map((id) => (
        <PresetTile
          key={id}
          id={id}
          label={HAIRSTYLES[id].label}
          help={HAIRSTYLES[id].help}
          onPress={() => void chooseHairstyle(platform.run, id)}
        />
      ))}
    </div>
  );
}
