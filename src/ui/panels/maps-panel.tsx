import { useEffect, useRef, useState, type ReactElement } from 'react';
import { Button } from 'react-aria-components';
import { useLayout } from '../../state/layout';
import { changeScene, useView } from '../../state/view';
import { Switch } from '../controls/switch';
import { isSameMode, useMapChoices, type MapChoice } from '../map-choices';
import { useServices } from '../services';

const MAP_SIZE = 256;

function MapTile({ choice: { label, mode } }: { readonly choice: MapChoice }): ReactElement {
  const { viewport } = useServices();
  const canvas = useRef<HTMLCanvasElement>(null);
  const withLayout = useLayout((layout) => layout.showUvLayout);
  const shown = useView(({ scene }) => isSameMode(scene.mode, mode));
  const [inView, setInView] = useState(false);

  // A map that is scrolled out of sight costs the viewport nothing.
  useEffect(() => {
    const observer = new IntersectionObserver((entries) =>
      setInView(entries[entries.length - 1].isIntersecting),
    );
    if (canvas.current) observer.observe(canvas.current);
    return () => observer.disconnect();
  }, []);
  useEffect(
    () => (inView && canvas.current ? viewport.showMap(canvas.current, mode, withLayout) : undefined),
    [viewport, mode, withLayout, inView],
  );

  return (
    <Button
      className="tile map-tile"
      aria-label={`${label} map`}
      aria-pressed={shown}
      onPress={() => changeScene({ mode: shown ? { kind: 'fur' } : mode })}
    >
      <canvas ref={canvas} width={MAP_SIZE} height={MAP_SIZE} />
      <span className="ellipsis">{label}</span>
    </Button>
  );
}

export function MapsPanel(): ReactElement {
  const choices = useMapChoices();
  const showUvLayout = useLayout((layout) => layout.showUvLayout);
  return (
    <div className="panel">
      <div className="maps-header">
        <span className="muted ellipsis">Choose a map to see it on the model.</span>
        <Switch
          label="UV layout"
          value={showUvLayout}
          onChange={(on) => useLayout.setState({ showUvLayout: on })}
        />
      </div>
      <div
        className="map-strip"
        onWheel={({ currentTarget, deltaY }) => currentTarget.scrollBy({ left: deltaY })}
      >
        {choices.map((choice) => (
          <MapTile key={choice.key} choice={choice} />
        ))}
      </div>
    </div>
  );
}
