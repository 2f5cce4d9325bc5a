import { FolderInput, Layers, PawPrint, Plus } from 'lucide-react';
import type { ReactElement, ReactNode, PropsWithChildren } from 'react';
import { MARKINGS } from '../../core/edit/markings';
import { FLOWS, PATTERNS } from '../../core/document/tables';
import { SHAPES } from '../../core/document/shapes/table';
import { addFlow, addPattern, addShape } from '../../state/add-actions';
import { chooseMarking } from '../../state/generate-actions';
import { importLayerFile } from '../../state/files/layers';
import { makeLayer } from '../../state/selection-actions';
import { Button } from '../controls/button';
import { CommandItem, Menu, MenuItem, MenuSection, MenuSeparator, Submenu } from '../controls/menu';
import { optionsOf, type Option } from '../controls/select';
import { FLOW_ICONS, PATTERN_ICONS, SHAPE_ICONS, TOOL_ICONS } from '../icons';
import { useServices } from '../services';
import { useMedia } from '../use-media';

function itemsOf<Id extends string>(options: readonly Option<Id>[], run: (id: Id) => void): ReactNode {
  return options.map(({ id, label, help, icon = PawPrint }) => (
    <MenuItem key={id} icon={icon} help={help} onAction={() => run(id)}>
      {label}
    </MenuItem>
  ));
}

export function PatternItems(): ReactElement {
  return (
    <>
      <MenuSection title="Ready-made markings">{itemsOf(optionsOf(MARKINGS), chooseMarking)}</MenuSection>
      <MenuSection title="Patterns">{itemsOf(optionsOf(PATTERNS, PATTERN_ICONS), addPattern)}</MenuSection>
    </>
  );
}

const InPlace = ({ children }: PropsWithChildren): ReactNode => children;

export function AddMenu(): ReactElement {
  const { platform } = useServices();
  // A phone has no room for one menu beside another.
  const flat = useMedia('(max-width: 699px)');
  const Group = flat ? InPlace : Submenu;
  return (
    <Menu label="Add" trigger={<Button icon={Plus}>Add</Button>}>
      {itemsOf(optionsOf(SHAPES, SHAPE_ICONS), addShape)}
      <MenuSeparator />
      <Group label="Pattern" icon={PATTERN_ICONS.stripes}>
        <PatternItems />
      </Group>
      <Group label="Flow" icon={FLOW_ICONS.swirl}>
        <MenuSection title="Flows">
          <CommandItem
            id="tool-flow"
            icon={TOOL_ICONS.flow}
            help="Click the nose to lay the whole groom toward the tail."
          />
          {itemsOf(optionsOf(FLOWS, FLOW_ICONS), addFlow)}
        </MenuSection>
      </Group>
      <MenuSeparator />
      <MenuItem icon={Layers} onAction={() => makeLayer([])}>
        Layer
      </MenuItem>
      <MenuItem icon={FolderInput} onAction={() => void importLayerFile(platform)}>
        Import a layer…
      </MenuItem>
      <CommandItem id="tool-whisker" icon={TOOL_ICONS.whisker}>
        Whiskers
      </CommandItem>
    </Menu>
  );
}
