import { X } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { Dialog as AriaDialog, Heading, Modal, ModalOverlay } from 'react-aria-components';
import { manualUrl, type ManualPage } from '../../state/manual';
import { IconButton } from './button';

interface DialogProps {
  readonly title: string;
  readonly onClose: () => void;
  readonly size?: 'small' | 'medium' | 'large';
  /** The page of the manual that explains it. */
  readonly manual?: ManualPage;
  readonly footer?: ReactNode;
  readonly children: ReactNode;
}

/** Open for as long as it is mounted. */
export function Dialog({
  title,
  onClose,
  size = 'medium',
  manual,
  footer,
  children,
}: DialogProps): ReactElement {
  return (
    <ModalOverlay className="dialog-backdrop" isOpen isDismissable onOpenChange={onClose}>
      <Modal className={`dialog dialog-${size}`}>
        <AriaDialog className="dialog-frame">
          <div className="dialog-header">
            <Heading slot="title">{title}</Heading>
            {manual && (
              <a className="link dialog-manual" href={manualUrl(manual)} target="_blank">
                Manual
              </a>
            )}
            <IconButton icon={X} label="Close" shortcut="Escape" onPress={onClose} />
          </div>
          <div className="dialog-body" tabIndex={0}>
            {children}
          </div>
          {footer && <div className="dialog-footer">{footer}</div>}
        </AriaDialog>
      </Modal>
    </ModalOverlay>
  );
}
